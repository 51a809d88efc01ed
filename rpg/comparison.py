"""What changed between two tellings of the same steps."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from rpg.markup.document import Block, Inline, Spoiler, plain
from rpg.markup.text import lines_of
from rpg.systems import Telling


def changed_lines(old: Iterable[Telling], new: Iterable[Telling]) -> tuple[list[Inline], list[Inline]]:
    """The lines in plain view that went, and those that came."""
    before, after = _lines(old), _lines(new)
    matcher = SequenceMatcher(None, [*map(plain, before)], [*map(plain, after)], autojunk=False)
    differences = [opcode for opcode in matcher.get_opcodes() if opcode[0] != "equal"]
    return (
        [line for _, start, end, _, _ in differences for line in before[start:end]],
        [line for _, _, _, start, end in differences for line in after[start:end]],
    )


def folded(tellings: Iterable[Telling]) -> list[Block]:
    """What the tellings keep in spoilers: their arithmetic."""
    return [block for telling in tellings for block in telling.blocks if isinstance(block, Spoiler)]


def _lines(tellings: Iterable[Telling]) -> Sequence[Inline]:
    return [
        line
        for telling in tellings
        for line in (telling.title, *lines_of(b for b in telling.blocks if not isinstance(b, Spoiler)))
    ]
