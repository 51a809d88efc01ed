"""Columns and labels that a game does not know, and what the GM may say they are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rpg.core import limits
from rpg.sheets.applications import as_profile
from rpg.sheets.bullets import with_lists_joined
from rpg.sheets.cells import Row, excerpt, filled
from rpg.sheets.formats import SheetFormat
from rpg.sheets.labels import is_number, label_and_value, labelled_in
from rpg.sheets.tables import columns_under
from rpg.sheets.topics import bare, is_section, is_topic
from rpg.sheets.words import key_of

MOST_ASKED = 40
# The answer that makes a campaign stat of a label. Any other is a column's key, or empty to skip it.
NEW_STAT = "new"


@dataclass(frozen=True)
class UnknownLabel:
    """`example` is the first value under it."""

    text: str
    example: str

    @property
    def key(self) -> str:
        return key_of(self.text)


def unknown_in_table(rows: Sequence[Row], game: SheetFormat) -> Iterator[UnknownLabel]:
    """The first row is the headings."""
    for position, (cell, column) in enumerate(zip(rows[0], columns_under(rows[0], game), strict=True)):
        if not column and key_of(bare(cell.text)):
            values = (row[position].text for row in rows[1:] if position < len(row))
            if example := next(filter(None, values), ""):
                yield UnknownLabel(bare(cell.text), excerpt(example))


def unknown_in_profiles(rows: Sequence[Row], game: SheetFormat) -> Iterator[UnknownLabel]:
    """Nobody is asked what a biography, a race or an age is."""
    lines = list(with_lists_joined(as_profile(rows, game), game))
    for position, row in enumerate(lines):
        if sum(bool(game.column(cell.text)) for cell in filled(row)) > 2:
            yield from unknown_in_table(lines[position : position + 2], game)
            continue
        found = labelled_in(row, game)
        for piece in [[one.cell] for one in found if not one.column] if found else [row]:
            label, value = label_and_value(piece) or ("", "")
            if not label or game.column(label) or game.remark(value) or len(value) > limits.NAME:
                continue
            if not is_topic(label) and (is_number(value) or not is_section(label)):
                yield UnknownLabel(bare(label), excerpt(value))
