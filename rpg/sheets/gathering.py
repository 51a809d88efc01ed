"""From records to sheets: reading each cell, and bringing a character's rows together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from rpg.core.refusals import Refusal
from rpg.sheets.cells import Cell, Record, is_dash, skipped
from rpg.sheets.formats import Pair, Sheet, SheetFormat

NAMES_LISTED = 5


@dataclass
class Gathered:
    """A sheet so far, with the cells that it came from."""

    sheet: Sheet
    start: Cell
    cells: Record = field(default_factory=dict)
    part_starts: dict[str, Cell] = field(default_factory=dict)
    pairs: dict[str, Pair] = field(default_factory=dict)


def gather(records: Iterable[Record], game: SheetFormat, warnings: list[Refusal]) -> list[Sheet]:
    """Where a game has loadouts, a row with no name or with the same name adds one to the character."""
    everyone: dict[str, Gathered] = {}
    current = None
    for record in filter(None, records):
        has_part = any(game.by_key[key].of_part for key in record)
        if cell := record.pop("name", None):
            name = game.by_key["name"].value_in(cell)
            current = everyone.setdefault(name.casefold(), Gathered(Sheet(name), cell))
            if current.start is not cell and not has_part:
                raise _repeated(cell, current.start)
        elif current is None or not has_part:
            raise next(iter(record.values())).refusal(Refusal("This row has no name."))
        _add(current, record, game, named=cell)
    sheets = []
    for one in everyone.values():
        if one.sheet.values or one.sheet.parts:
            game.settle(one.sheet, one.pairs)
            sheets.append(one.sheet)
        else:
            warnings.append(skipped([one.start]))
    warnings += _lacking(sheets, game)
    return sheets


def _add(one: Gathered, record: Record, game: SheetFormat, *, named: Cell | None) -> None:
    part = {}
    for key, cell in record.items():
        column = game.by_key[key]
        value = column.value_in(cell)
        if cell.beside:
            one.pairs[key] = Pair(value, column.value_in(cell.beside), cell)
        if column.of_part:
            part[key] = value
        elif one.sheet.values.setdefault(key, value) != value:
            raise cell.contradicting(one.cells[key])
        one.cells.setdefault(key, cell)
    naming = record.get(game.part_column)
    is_unnamed = naming is None or is_dash(naming.text)
    # The rulebook's table has spare rows of zeros.
    if not part or (
        is_unnamed and one.sheet.parts and not any(v for k, v in part.items() if k != game.part_column)
    ):
        return
    name = part.pop(game.part_column, game.plain_part)
    start = naming or named or next(iter(record.values()))
    if (first := one.part_starts.setdefault(name.casefold(), start)) is not start:
        if naming or named:
            raise _repeated(start, first)
        raise start.refusal(Refusal("This row names neither a character nor a weapon."))
    one.sheet.parts[name] = part


def _repeated(cell: Cell, first: Cell) -> Refusal:
    return cell.refusal(Refusal("“%(text)s” is already in row %(row)s.", text=cell.text, row=first.row))


def _lacking(sheets: Sequence[Sheet], game: SheetFormat) -> Iterator[Refusal]:
    """One warning for all the columns that the same characters lack."""
    lacked: dict[tuple[str, ...], list[str]] = {}
    for column in game.columns:
        if column.expected and (names := tuple(s.name for s in sheets if _lacks(s, column.key, game))):
            lacked.setdefault(names, []).append(str(column.words))
    for names, columns in lacked.items():
        yield Refusal(
            "Missing for %(names)s: %(columns)s. That means 0, unless a value is already stored.",
            names=", ".join(names[:NAMES_LISTED]) + ("…" if names[NAMES_LISTED:] else ""),
            columns=", ".join(columns),
        )


def _lacks(sheet: Sheet, key: str, game: SheetFormat) -> bool:
    if not game.by_key[key].of_part:
        return key not in sheet.values
    return game.plain_part not in sheet.parts or any(key not in part for part in sheet.parts.values())
