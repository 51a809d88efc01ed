"""From records to sheets: reading each cell, and bringing a character's rows together."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from rpg.core.goods import GOLD
from rpg.core.refusals import Refusal
from rpg.core.text import tidy
from rpg.sheets.cells import Cell, Record, is_dash, skipped
from rpg.sheets.columns import Column
from rpg.sheets.faults import MOST_FAULTS, Unreadable
from rpg.sheets.formats import Pair, Sheet, SheetFormat
from rpg.sheets.names import without_markup

NAMES_LISTED = 5
# The faults in a sheet that only a campaign can tell.
Check: TypeAlias = Callable[[Sheet], Iterable[Refusal]]


@dataclass
class PartialSheet:
    """A sheet so far, with the cells that it came from."""

    sheet: Sheet
    start: Cell
    part_starts: dict[str, Cell] = field(default_factory=dict)
    pairs: dict[str, Pair] = field(default_factory=dict)


def gather(
    records: Iterable[Record],
    game: SheetFormat,
    warnings: list[Refusal],
    check: Check | None = None,
    *,
    is_export: bool = False,
) -> list[Sheet]:
    """A fault does not stop the reading, so that the GM hears of them all at once.

    The names in an export are taken letter for letter.
    """
    builder = SheetBuilder(game, warnings, is_export=is_export)
    faults, sheets = builder.faults, []
    for record in filter(None, records):
        if len(faults) < MOST_FAULTS:
            builder.attempt(builder.add, record)
    for one in builder.everyone.values():
        if one.sheet.values or one.sheet.parts:
            builder.attempt(_move_gold_from_items, one.sheet)
            builder.attempt(game.settle, one.sheet, one.pairs)
            faults += check(one.sheet) if check and len(faults) < MOST_FAULTS else ()
            sheets.append(one.sheet)
        else:
            warnings.append(skipped([one.start]))
    if faults:
        raise Unreadable(faults)
    warnings += lacking(sheets, game)
    return sheets


class SheetBuilder:
    def __init__(self, game: SheetFormat, warnings: list[Refusal], *, is_export: bool = False) -> None:
        self.game, self.warnings, self.is_export = game, warnings, is_export
        self.faults: list[Refusal] = []
        self.everyone: dict[str, PartialSheet] = {}
        self.current: PartialSheet | None = None

    def attempt(self, step: Callable[..., None], *arguments: object) -> None:
        try:
            step(*arguments)
        except Refusal as fault:
            self.faults.append(fault)

    def add(self, record: Record) -> None:
        """Where a game has loadouts, a row with no name or with the same name adds one to the character."""
        has_part = any(self.game.by_key[key].of_part for key in record)
        if named := record.pop("name", None):
            # If the name cannot be read, the rows below it must not go to the character above.
            self.current = PartialSheet(Sheet(""), named)
            text = named.text if self.is_export else without_markup(named)
            name = self.game.by_key["name"].value_in(replace(named, text=text))
            sheet = Sheet(name, written=tidy(named.text))
            self.current = self.everyone.setdefault(name.casefold(), PartialSheet(sheet, named))
            if self.current.start is not named and not has_part:
                raise _repeated(named, self.current.start)
        elif self.current is None or not has_part:
            raise next(iter(record.values())).refusal(Refusal("This row has no name."))
        part: dict[str, Any] = {}
        for key, cell in record.items():
            self.attempt(self._read, self.current, part, key, cell)
        if self.game.part_column in part or self.game.part_column not in record:
            self._add_part(self.current, part, record, named)

    def _read(self, one: PartialSheet, part: dict[str, Any], key: str, cell: Cell) -> None:
        column = self.game.by_key[key]
        try:
            value = column.value_in(cell)
        except Refusal:
            if not column.asked:
                raise
            self.warnings.append(skipped([cell]))
            return
        self.warnings += map(cell.refusal, column.doubts(cell.text))
        if cell.beside:
            one.pairs[key] = Pair(value, column.value_in(cell.beside), cell)
        if column.of_part:
            part[key] = value
        elif key == "notes" and value not in (earlier := one.sheet.values.get(key, "")):
            one.sheet.values[key] = f"{earlier}\n{value}".strip()
        elif key != "notes" and one.sheet.values.setdefault(key, value) != value:
            raise cell.contradicting(one.sheet.cells[key])
        one.sheet.cells.setdefault(key, cell)

    def _add_part(self, one: PartialSheet, part: dict[str, Any], record: Record, named: Cell | None) -> None:
        game = self.game
        naming, title = record.get(game.part_column), part.pop(game.part_column, game.plain_part)
        is_unnamed = naming is None or is_dash(naming.text)
        # The rulebook's table has spare rows of zeros.
        if not (part or naming) or (is_unnamed and one.sheet.parts and not any(part.values())):
            return
        start = naming or named or next(iter(record.values()))
        names, doubt = game.part_names(title)
        self.warnings += [start.refusal(doubt)] if doubt else []
        if names[1:]:
            # Two weapons in a cell share its stats, but hardly their kind.
            part = {key: value for key, value in part.items() if not game.by_key[key].asked}
        for name in names:
            if first := one.part_starts.get(name.casefold()):
                if naming or named:
                    raise _repeated(start, first)
                raise start.refusal(Refusal("This row names neither a character nor a weapon."))
            one.part_starts[name.casefold()], one.sheet.parts[name] = start, dict(part)


def _move_gold_from_items(sheet: Sheet) -> None:
    """Gold among the items is the sheet's gold."""
    items = sheet.values.get("items", ())
    if sums := [one.amount for one in items if one.good == GOLD]:
        sheet.values["items"] = tuple(one for one in items if one.good != GOLD)
        if sheet.values.setdefault("gold", sum(sums)) != sum(sums):
            raise sheet.cells["items"].contradicting(sheet.cells["gold"])


def _repeated(cell: Cell, first: Cell) -> Refusal:
    return cell.refusal(Refusal("“%(text)s” is already in row %(row)s.", text=cell.text, row=first.row))


def lacking(sheets: Sequence[Sheet], game: SheetFormat) -> Iterator[Refusal]:
    """One warning for all the columns that the same characters lack, and one for each 0 that matters."""
    lacked: dict[tuple[str, ...], list[Column]] = {}
    for column in game.columns:
        if column.expected and (names := tuple(n for s in sheets for n in _without(s, column.key, game))):
            lacked.setdefault(names, []).append(column)
    for names, columns in lacked.items():
        warning = Refusal(
            "Missing for %(names)s: %(columns)s. That means 0, unless a value is already stored.",
            names=_some(names),
            columns=", ".join(column.words.label for column in columns),
        )
        for effect in (game.if_zero[column.key] for column in columns if column.key in game.if_zero):
            warning = Refusal("%(warning)s %(effect)s", warning=warning, effect=effect)
        yield warning
    for key, effect in game.if_zero.items():
        if idle := [sheet.name for sheet in sheets if sheet.values.get(key) == 0]:
            yield Refusal("%(name)s: %(problem)s", name=_some(idle), problem=effect)
    if armed := [sheet.name for sheet in sheets if sheet.parts and game.plain_part not in sheet.parts]:
        yield Refusal(
            "No unarmed stats for %(names)s. A new sheet gets those of its first weapon. "
            "To set others, add them under the weapon “%(unarmed)s”.",
            names=_some(armed),
            unarmed=game.by_key[game.part_column].write(game.plain_part),
        )


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:NAMES_LISTED]) + ("…" if names[NAMES_LISTED:] else "")


def _without(sheet: Sheet, key: str, game: SheetFormat) -> list[str]:
    """The character, if it lacks this column; or those of its loadouts that do, if others have it."""
    if not game.by_key[key].of_part:
        return [] if key in sheet.values else [sheet.name]
    parts = [name for name, part in sheet.parts.items() if key not in part]
    if len(parts) == len(sheet.parts):
        return [sheet.name]
    return [f"{sheet.name} ({game.by_key[game.part_column].write(name)})" for name in parts]
