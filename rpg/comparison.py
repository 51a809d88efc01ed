"""What changed between two tellings of the same steps."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from rpg.markup.document import Block, Inline, Spoiler, plain
from rpg.markup.text import lines_of
from rpg.systems import Telling


def changed_lines(old: Sequence[Telling], new: Sequence[Telling]) -> tuple[list[Inline], list[Inline]]:
    """The lines that went, and those that came: in plain view or, if none did there, in the spoilers."""
    went, came = _differences(_in_plain_view(old), _in_plain_view(new))
    return (went, came) if went or came else _differences(lines_of(folded(old)), lines_of(folded(new)))


def folded(tellings: Sequence[Telling]) -> list[Block]:
    """What the tellings keep in spoilers: their arithmetic."""
    return [block for telling in tellings for block in telling.blocks if isinstance(block, Spoiler)]


def _in_plain_view(tellings: Sequence[Telling]) -> list[Inline]:
    return [
        line
        for telling in tellings
        for line in (telling.title, *lines_of(b for b in telling.blocks if not isinstance(b, Spoiler)))
    ]


def _differences(before: list[Inline], after: list[Inline]) -> tuple[list[Inline], list[Inline]]:
    matcher = SequenceMatcher(None, [*map(plain, before)], [*map(plain, after)], autojunk=False)
    changes = [opcode for opcode in matcher.get_opcodes() if opcode[0] != "equal"]
    return (
        [line for _, start, end, _, _ in changes for line in before[start:end]],
        [line for _, _, _, start, end in changes for line in after[start:end]],
    )
