"""Tables of loadouts that were narrowed to fit a phone, as Rollbook's own posts have them.

Their columns are one space apart, or else each weapon stands above its numbers. Both become plain rows again.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rpg.sheets.cells import Row, filled
from rpg.sheets.formats import SheetFormat

FEWEST_STATS = 3
# The longest name wraps over no more lines than this.
MOST_NAME_LINES = 6


def with_tables_widened(rows: Sequence[Row], game: SheetFormat) -> Iterator[Row]:
    position = 0
    while position < len(rows):
        table, taken = _close_set(rows, position, game) or _names_above(rows, position, game) or ([], 1)
        yield from table or [rows[position]]
        position += taken


def _close_set(rows: Sequence[Row], start: int, game: SheetFormat) -> tuple[list[Row], int] | None:
    """The table that begins here, if one does, and how many lines it takes."""
    headings = _words(rows[start])
    if len(headings) == len(filled(rows[start])) or not _are_headings(headings, game):
        return None
    table, stats = [_row(rows[start], headings)], len(headings) - 1
    for position in range(start + 1, len(rows)):
        row, words = rows[position], _words(rows[position])
        if not (words[stats:] and all(map(str.isdigit, words[:stats]))):
            break
        is_plain = len(filled(row)) == len(headings)
        table.append(row if is_plain else _row(row, [*words[:stats], " ".join(words[stats:])]))
    return (table, len(table)) if table[1:] else None


def _names_above(rows: Sequence[Row], start: int, game: SheetFormat) -> tuple[list[Row], int] | None:
    if start + 1 == len(rows) or len(title := _words(rows[start])) != 1:
        return None
    stats = _words(rows[start + 1])
    if not _are_headings([*stats, *title], game):
        return None
    table, end = [_row(rows[start + 1], [*stats, *title])], start + 2
    name: list[str] = []
    for position in range(end, len(rows)):
        words = _words(rows[position])
        if name and len(words) == len(stats) and all(map(str.isdigit, words)):
            table.append(_row(rows[position], [*words, " ".join(name)]))
            name, end = [], position + 1
        elif position - end < MOST_NAME_LINES and not _are_headings([*words, *title], game):
            name += words
        else:
            break
    return (table, end - start) if table[1:] else None


def _are_headings(words: Sequence[str], game: SheetFormat) -> bool:
    """Whether these are a loadout's stats, and then the column that names it."""
    if not FEWEST_STATS < len(words) <= len(game.columns):
        return False
    last = game.column(words[-1])
    if not last or last.key != game.part_column:
        return False
    return all((column := game.column(word)) and column.of_part and column.expected for word in words[:-1])


def _words(row: Row) -> list[str]:
    return [word for cell in row for word in cell.text.split()]


def _row(line: Row, texts: Sequence[str]) -> Row:
    return [replace(line[0], text=text, bulleted=False) for text in texts]
