"""Finding labels and their values in a line of a profile."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rpg.core.refusals import Refusal
from rpg.sheets.cells import Cell, Row, filled, is_dash
from rpg.sheets.columns import Column
from rpg.sheets.formats import SheetFormat
from rpg.sheets.topics import bare, is_section
from rpg.sheets.words import LONGEST

# The dash of `HP -5` belongs to the number.
SEPARATOR = re.compile(r" ?(?:[:=→]|\.{2,}|…+) ?| ?[-–—] |(?<=[^\W\d])[-–—](?=\w)| ")
# Punctuation between digits is part of a number.
BETWEEN_PAIRS = re.compile(r"(?!(?<=\d )/ ?\d|(?<=\d)/ \d)(?:(?<!\d)[,;/·] ?|[,;/·](?!\d) ?)")
# Any label, known or not. Without a colon it has a spaced dash, or a number for its value.
ANY_LABEL = re.compile(
    r"\W{0,3}(?P<label>[^\W\d][^:=]{0,60}?)(?: ?[:=] ?| [-–—] | (?=[-+]?\d+\Z))(?P<value>\S.*)", re.DOTALL
)
LABEL_WORDS = 5


class Labelled(NamedTuple):
    """A value with its column, or with none if its label is unknown."""

    column: Column | None
    cell: Cell


def is_number(text: str) -> bool:
    return is_dash(text) or bool(re.fullmatch(r"[-+−]?\d[\d ,.]*", text))


def label_and_value(row: Row) -> tuple[str, str] | None:
    """What a line would say if its label were known."""
    first, *others = filled(row)
    text = f"{first.text.rstrip(':')}: {others[0].text}" if len(others) == 1 else first.text
    found = None if others[1:] else ANY_LABEL.fullmatch(text)
    if not found or len(bare(found["label"]).split()) > LABEL_WORDS or found["value"].startswith("//"):
        return None
    return found["label"], found["value"]


def labelled_in(row: Row, game: SheetFormat) -> list[Labelled]:
    """`HP | 90 | 90`, `HP: 90`, `HP 90, MP 0` or `HP | 90 | MP | 0`. Nothing, if it has no known label."""
    cells = filled(row)
    if cells[0].prose:
        return []
    if len(cells) == 2 and (whole := game.column(cells[0].text)) and (whole.is_list or whole.key == "notes"):
        return [Labelled(whole, _value(cells[0].text, cells[1:]))]
    pieces = [
        cell if text == cell.text else replace(cell, text=text)
        for cell in cells
        for text in BETWEEN_PAIRS.split(cell.text)
        if text
    ]
    if several := _several(pieces, game) or (pieces != cells and _several(cells, game)):
        return several
    columns = [game.column(cell.text) for cell in cells]
    if len(cells) > 3 and len(cells) % 2 == 0 and all(columns[::2]) and not any(columns[1::2]):
        triples = zip(columns[::2], cells[::2], cells[1::2], strict=True)
        return [Labelled(column, _value(label.text, [value])) for column, label, value in triples]
    if first := _split(cells[0], game):
        return [Labelled(first.column, _value(first.cell.label, [first.cell, *cells[1:]]))]
    if columns[0] and cells[1:]:
        values = (
            cells[2:]
            if cells[1].text in (":", "=") or (is_dash(cells[1].text) and _is_word(cells[2:]))
            else cells[1:]
        )
        return [Labelled(columns[0], _value(cells[0].text, values))] if values else []
    return []


def _is_word(cells: Row) -> bool:
    return bool(cells) and not is_dash(cells[0].text)


def _several(cells: Row, game: SheetFormat) -> list[Labelled]:
    if not 1 < len(cells) <= 2 * len(game.columns):
        return []
    found = [_split(cell, game) or Labelled(None, cell) for cell in cells]
    known = sum(one.column is not None for one in found)
    return found if known > 1 and all(one.column or ":" in one.cell.text for one in found) else []


def _value(label: str, cells: Row) -> Cell:
    first, *others = (replace(cell, label=label.rstrip(": ")) for cell in cells)
    if others[1:]:
        return replace(first, fault=Refusal("This label has more than two values."))
    return replace(first, beside=others[0] if others else None)


def _split(cell: Cell, game: SheetFormat) -> Labelled | None:
    """The longest label that the cell starts with. After a mere space, only a readable value counts."""
    colon = cell.text.find(":")
    gaps = [gap for gap in SEPARATOR.finditer(cell.text[:LONGEST]) if colon < 0 or gap.start() <= colon]
    for gap in reversed(gaps):
        label, text = cell.text[: gap.start()], cell.text[gap.end() :]
        # Punctuation is lost on a label, so `HP -` would take the sign of `HP - -5`.
        if not text or not (label[-1:].isalnum() or label.endswith((")", ".", "?"))):
            continue
        if (column := game.column(label)) and (
            gap[0].strip() not in ("", "-") or _suits(column, text, gap[0])
        ):
            return Labelled(column, replace(cell, text=text, label=label))
    return None


def _suits(column: Column, text: str, gap: str) -> bool:
    if " " in gap and "-" in gap:
        return True
    try:
        return isinstance(column.value(text), int)
    except Refusal:
        return is_number(text)


def with_values_below(rows: Sequence[Row], game: SheetFormat) -> Iterator[Row]:
    """Browsers often copy a label and its value as two lines."""
    waiting: Row = []
    for row in rows:
        cells = filled(row)
        if waiting and len(cells) == 1 and _belongs(cells[0], waiting, game):
            # Bold type under a bold heading may be the next heading.
            is_doubtful = cells[0].bold and waiting[0].bold
            waiting.append(replace(cells[0], loose=waiting[0].loose, below=True, guessed=is_doubtful))
            continue
        if waiting:
            yield waiting
        waiting = (
            cells if len(cells) == 1 and game.column(cells[0].text) and not _split(cells[0], game) else []
        )
        if not waiting:
            yield row
    if waiting:
        yield waiting


def _belongs(cell: Cell, waiting: Row, game: SheetFormat) -> bool:
    if is_number(cell.text):
        return True
    label, *values = waiting
    if (
        values
        or cell.loose
        or is_section(cell.text)
        or ":" in cell.text
        or game.column(cell.text)
        or _split(cell, game)
    ):
        return False
    column = game.column(label.text)
    return label.text.endswith(":") or (column is not None and _suits(column, cell.text, " "))
