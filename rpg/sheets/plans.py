"""What an import would do. Making a plan changes nothing."""

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.text import capfirst

from rpg.core.events import Balance, Fact
from rpg.core.goods import GOLD
from rpg.core.refusals import Refusal
from rpg.core.text import fold
from rpg.models import Campaign, CampaignStat, Character, Recorded, StatValue, StatValues
from rpg.sheets.cells import excerpt
from rpg.sheets.characters import CharacterStore
from rpg.sheets.columns import OFF_RECORD
from rpg.sheets.exposure import Exposure, exposure_notes
from rpg.sheets.faults import in_order
from rpg.sheets.formats import Question, Sheet, SheetStore, StoredSheet
from rpg.sheets.gathering import lacking
from rpg.sheets.known_goods import CampaignGoods
from rpg.sheets.reading import Reading
from rpg.sheets.stat_columns import stat_columns, stat_key


class Difference(NamedTuple):
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class RowPlan:
    """`unstated` are the fields that the sheet does not give, and `asked` those that the GM is asked for."""

    row: Recorded
    is_new: bool
    before: Mapping[str, Fact]
    idle: Mapping[str, str]
    unstated: Collection[str] = ()
    asked: Collection[str] = ()

    @property
    def caption(self) -> str:
        return str(getattr(self.row, "title", "") or capfirst(self.row._meta.verbose_name))

    @property
    def differences(self) -> list[Difference]:
        """A new row's blanks and unticked boxes are left out, and so is its name."""
        facts = self.row.facts()
        if not self.is_new:
            return self._told([name for name in facts if facts[name] != self.before[name]])
        given = [name for name in facts if name != "name" and name not in self.unstated]
        return self._told(
            [name for name in given if facts[name] not in ("", None) and facts[name] is not False]
        )

    @property
    def defaults(self) -> list[Difference]:
        """What a new row gets although the sheet does not say so."""
        return self._told([name for name in self.row.facts() if self.is_new and name in self.unstated])

    def _told(self, names: Sequence[str]) -> list[Difference]:
        row, facts = self.row, self.row.facts()
        return [
            Difference(
                str(capfirst(row.fact_label(name))),
                row.fact_text(name, self.before.get(name)),
                row.fact_text(name, facts[name]),
            )
            for name in names
            if name not in self.asked and not (self.is_new and (name, facts[name]) in self.idle.items())
        ]


@dataclass(frozen=True)
class SheetPlan:
    """One sheet, and the rows and goods that it changes. `seen` tells what was stored before.

    `alternatives` are the other stores that could take it, and `name` is as the file spells it.
    `off_record` are the changes to the character's player and notes.
    """

    shelf: SheetStore
    dossier: StoredSheet
    is_new: bool
    rows: Sequence[RowPlan]
    goods: Sequence[Balance]
    seen: str
    alternatives: Sequence[SheetStore] = ()
    name: str = ""
    off_record: Sequence[Difference] = ()

    @property
    def is_recorded(self) -> bool:
        """Whether the log will tell of it."""
        return any(one.row.facts() != one.before for one in self.rows)

    @property
    def exposure(self) -> Exposure:
        return self.shelf.exposure(self.shelf.sheet_of(self.dossier).values)

    @property
    def sheet_rows(self) -> list[RowPlan]:
        return [one for one in self.rows if not isinstance(one.row, StatValue)]

    @property
    def stat_differences(self) -> list[Difference]:
        """Those in the campaign's own stats, which are a row each."""
        return [told for one in self.rows if isinstance(one.row, StatValue) for told in one.differences]

    @property
    def id(self) -> str:
        return str(self.dossier.owner.pk)

    @property
    def tick(self) -> str:
        """What the GM agrees to: these goods of this character, from these amounts."""
        return f"{self.id}:{digest(repr(self.goods))}"


@dataclass(frozen=True)
class Plan:
    """`shelf` takes the sheets that could go in either. `alternatives` are where they could go instead."""

    arrivals: Sequence[SheetPlan]
    warnings: Sequence[Refusal]
    questions: Sequence[Question]
    shelf: SheetStore
    alternatives: Sequence[SheetStore]
    new_stats: Sequence[CampaignStat] = ()

    @property
    def seen(self) -> str:
        return digest(" ".join(planned.seen for planned in self.arrivals))

    @property
    def movable(self) -> list[SheetPlan]:
        return [one for one in self.arrivals if one.alternatives]

    @property
    def unmovable(self) -> list[SheetPlan]:
        return [one for one in self.arrivals if not one.alternatives]

    @property
    def exposure_notes(self) -> list[Refusal]:
        return exposure_notes((one.dossier.name, one.exposure) for one in self.arrivals if one.is_recorded)

    @property
    def is_public(self) -> bool:
        return any(one.exposure == "sheet" for one in self.arrivals if one.is_recorded)

    @property
    def new(self) -> list[SheetPlan]:
        return [one for one in self.arrivals if one.is_new]

    @property
    def changed(self) -> list[SheetPlan]:
        return [one for one in self.arrivals if not one.is_new and (one.rows or one.goods)]

    @property
    def unchanged(self) -> list[SheetPlan]:
        return [one for one in self.arrivals if not one.rows and not one.goods]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def plan_import(
    campaign: Campaign,
    reading: Reading,
    shelf_key: str = "",
    answers: Mapping[str, str] | None = None,
    placed: Mapping[str, str] | None = None,
) -> Plan:
    """`shelf_key` is the GM's choice for the whole file, and `placed` for single sheets, by name."""
    game = reading.game
    planner = Planner(campaign, game.shelves, answers or {})
    planner.values.stats += reading.new_stats
    stores = {store.key: store for store in game.shelves}
    free = [sheet for sheet in reading.sheets if game.shelf_for(sheet) is None]
    usual = stores.get(shelf_key) or reading.suggested or planner.likeliest(free)

    def plan_sheet(sheet: Sheet) -> SheetPlan:
        if only := game.shelf_for(sheet):
            return planner.arrival(sheet, only)
        chosen = stores.get((placed or {}).get(sheet.name, shelf_key))
        store = chosen or planner.home(sheet, usual)
        others = [other for other in game.shelves if other is not store]
        return replace(planner.arrival(sheet, store), alternatives=others)

    plans = [plan_sheet(sheet) for sheet in reading.sheets]
    # The reader had to take every sheet for a new one.
    if_new = set(map(str, lacking(reading.sheets, game)))
    of_file = (warning for warning in reading.warnings if str(warning) not in if_new)
    return Plan(
        plans,
        warnings=in_order([*of_file, *lacking(planner.merged, game), *planner.warnings]),
        questions=game.questions(campaign, [one.dossier for one in plans]),
        shelf=usual,
        alternatives=[store for store in game.shelves if any(store in one.alternatives for one in plans)],
        new_stats=reading.new_stats if any(one.dossier.character for one in plans) else (),
    )


def _merged(stored: Sheet, sheet: Sheet) -> Sheet:
    """The file's sheet, with the stored values where it gives none."""
    known = {fold(name): part for name, part in stored.parts.items()}
    parts = {name: known.get(fold(name), {}) | part for name, part in sheet.parts.items()}
    return replace(sheet, values=stored.values | sheet.values, parts=stored.parts | parts)


def _off_record(stored: StoredSheet, sheet: Sheet) -> list[Difference]:
    keys = [column.key for column in OFF_RECORD if stored.character and column.key in sheet.values]
    return [
        Difference(capfirst(Character.fact_label(key)), excerpt(before) or "—", excerpt(after) or "—")
        for key in keys
        if (before := getattr(stored.owner, key)).split() != (after := sheet.values[key]).split()
    ]


class Planner:
    def __init__(self, campaign: Campaign, shelves: Sequence[SheetStore], answers: Mapping[str, str]) -> None:
        self.campaign, self.answers = campaign, answers
        self.stored = {store: {one.name: one for one in store.dossiers(campaign)} for store in shelves}
        self.by_key = {store: {store.name_key(n): n for n in names} for store, names in self.stored.items()}
        self.folded = {store: {fold(name): name for name in names} for store, names in self.stored.items()}
        self.stock = CampaignGoods(campaign)
        self.values = StatValues(campaign)
        self.warnings: list[Refusal] = []
        self.merged: list[Sheet] = []
        self.taken: dict[tuple[SheetStore, str], str] = {}

    def likeliest(self, sheets: Sequence[Sheet]) -> SheetStore:
        """The store that already has most of these names."""
        return max(self.stored, key=lambda shelf: sum(bool(self._find(shelf, one.name)) for one in sheets))

    def home(self, sheet: Sheet, usual: SheetStore) -> SheetStore:
        """The store that already has this sheet, or else the usual one."""
        for store in (usual, *self.stored):
            if (found := self._find(store, sheet.name)) and store.lines(found):
                return store
        return usual

    def _find(self, store: SheetStore, name: str) -> StoredSheet | None:
        stored = self.stored[store]
        return stored.get(name) or stored.get(self.by_key[store].get(store.name_key(name), ""))

    def arrival(self, sheet: Sheet, shelf: SheetStore) -> SheetPlan:
        if (other := self.taken.setdefault((shelf, shelf.name_key(sheet.name)), sheet.name)) != sheet.name:
            raise Refusal("“%(name)s” and “%(other)s” would be the same name.", name=sheet.name, other=other)
        # A stored name may really have markup in it.
        found = self.stored[shelf].get(sheet.written) or self._find(shelf, sheet.name)
        target = found or shelf.blank(self.campaign, sheet.name)
        stored = [found.owner, *found.rows.values()] if found else []
        values = self._stated_values(target, sheet)
        before = {row.pk: row.facts() for row in (*stored, *values)}
        seen = " ".join(f"{row.pk}:{row.revision}" for row in stored) or f"new:{shelf.key}"
        seen += "".join(f" {row.stat_id}:{row.stat.revision}:{row.revision}" for row in values)
        off_record = _off_record(target, sheet)
        self.merged.append(_merged(self._as_stored(found, shelf), sheet) if found else sheet)
        for value in values:
            value.value = sheet.values[stat_key(value.stat)]
        try:
            shelf.fill(target, sheet, self.answers)
            goods = self._goods(target, sheet)
        except Refusal as problem:
            raise Refusal("%(name)s: %(problem)s", name=sheet.name, problem=problem) from None
        self.warnings += [*self._doubts(sheet, shelf, found), *target.notes]
        # The expected columns that are missing have a warning.
        optional = {column.key for column in shelf.columns if not column.expected and not column.of_part}
        unstated = optional - {"name", *sheet.values, *sheet.implied}
        rows = [
            RowPlan(
                row,
                row.pk not in before,
                before.get(row.pk, {}),
                shelf.idle,
                unstated=() if isinstance(row, Character) else unstated,
                asked=target.asked,
            )
            for row in (target.owner, *target.rows.values(), *values)
            if row.facts() != before.get(row.pk) or (off_record and row is target.owner)
        ]
        return SheetPlan(
            shelf, target, found is None, rows, goods, seen, name=sheet.name, off_record=off_record
        )

    def _as_stored(self, found: StoredSheet, store: SheetStore) -> Sheet:
        """A character has its gold even before it has a sheet of this game."""
        sheet = store.sheet_of(found) if store.lines(found) else Sheet(found.name)
        gold = self.stock.held.get(found.owner.pk, {}).get(GOLD, 0)
        return replace(sheet, values=sheet.values | {"gold": gold})

    def _stated_values(self, stored: StoredSheet, sheet: Sheet) -> list[StatValue]:
        """The character's rows for those of the campaign's own stats that the sheet gives."""
        rows = self.values.of(stored.character) if stored.character else []
        return [row for row in rows if stat_key(row.stat) in sheet.values]

    def _goods(self, stored: StoredSheet, sheet: Sheet) -> list[Balance]:
        held = self.stock.held.get(stored.owner.pk, {})
        wanted = self.stock.wanted(sheet, held) if stored.character else {}
        balances = (Balance(good, held.get(good, 0), amount) for good, amount in sorted(wanted.items()))
        return [balance for balance in balances if balance.before != balance.after]

    def _doubts(self, sheet: Sheet, store: SheetStore, found: StoredSheet | None) -> Iterator[Refusal]:
        yield from self.stock.notes(sheet)
        if found and found.archived:
            yield Refusal("“%(name)s” is archived, and stays so.", name=found.name)
        if not found and (alike := self.folded[store].get(fold(sheet.name))):
            yield Refusal(
                "“%(name)s” is new, though it looks like “%(other)s”.", name=sheet.name, other=alike
            )
        own = {column.key for column in store.columns}
        elsewhere = {c.key: c for other in self.stored for c in other.columns if c.key not in own}
        if not isinstance(store, CharacterStore):
            elsewhere |= {column.key: column for column in (*stat_columns(self.values.stats), *OFF_RECORD)}
        for key, column in elsewhere.items():
            if sheet.values.get(key, column.nothing) != column.nothing:
                yield Refusal(
                    "“%(column)s” does not apply to “%(name)s”.", column=str(column.words), name=sheet.name
                )
