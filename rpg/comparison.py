"""What a correction changed, step by step. The preview, the post and the log all tell it this way."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher

from django.utils.translation import gettext as _

from rpg.markup.document import Block, Bullets, Heading, Inline, Lines, Own, Spoiler, Styled, bold, plain
from rpg.markup.text import lines_of
from rpg.models import Entry
from rpg.systems import Telling

Pair = tuple[Telling, Telling]


def paired(voided: Sequence[Entry], redone: Sequence[Entry], tell: Callable[[Entry], Telling]) -> list[Pair]:
    """Each step that was done again: as it was, and as it is."""
    again = {entry.said.redo.of: entry for entry in redone if entry.said.redo}
    return [(tell(step), tell(again[step.number])) for step in voided if step.number in again]


def changes(pairs: Sequence[Pair]) -> list[Block]:
    """Before and after for each step that differs, and then the new arithmetic. Empty if none differs."""
    blocks: list[Block] = []
    working: list[Block] = []
    for old, new in pairs:
        went, came = _differences(_in_plain_view(old), _in_plain_view(new))
        if went or came:
            # A telling's last spoiler is its working.
            working += [block for last in new.folded[-1:] for block in (Heading(new.title), *last.blocks)]
        else:
            went, came = _differences(lines_of(old.folded), lines_of(new.folded))
        if went or came:
            blocks += [Heading(new.title), *_before_and_after(went, came)]
    return [*blocks, Spoiler(Own(_("Arithmetic")), tuple(working))] if working else blocks


def dropped(
    voided: Sequence[Entry], redone: Sequence[Entry], tell: Callable[[Entry], Telling]
) -> list[Block]:
    """The steps that were struck out and not done again."""
    again = {entry.said.redo.of for entry in redone if entry.said.redo}
    titles = tuple(tell(step).title for step in voided if step.number not in again)
    goods = Lines((Own(_("Any goods that these steps moved have gone back.")),))
    return [Heading(Own(_("No longer stands"))), Bullets(titles), goods] if titles else []


def _before_and_after(went: list[Inline], came: list[Inline]) -> Iterator[Block]:
    for label, lines in ((_("Before"), [Styled("muted", line) for line in went]), (_("After"), came)):
        if lines:
            yield from (Lines((bold(Own(label)),)), Bullets(tuple(lines)))


def _in_plain_view(telling: Telling) -> list[Inline]:
    return lines_of(block for block in telling.blocks if not isinstance(block, Spoiler))


def _differences(before: list[Inline], after: list[Inline]) -> tuple[list[Inline], list[Inline]]:
    matcher = SequenceMatcher(None, [*map(plain, before)], [*map(plain, after)], autojunk=False)
    spans = [opcode for opcode in matcher.get_opcodes() if opcode[0] != "equal"]
    return (
        [line for _tag, start, end, *_new in spans for line in before[start:end]],
        [line for *_old, start, end in spans for line in after[start:end]],
    )
