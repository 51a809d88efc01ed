"""What an import would do. Making a plan changes nothing."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import capfirst

from rpg.core.events import Balance, Fact
from rpg.core.refusals import Refusal
from rpg.core.text import fold
from rpg.models import Campaign, Recorded
from rpg.sheets.faults import in_order
from rpg.sheets.formats import Dossier, Question, Sheet, Shelf
from rpg.sheets.reading import Reading
from rpg.sheets.stock import Stock


class Difference(NamedTuple):
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class RowPlan:
    row: Recorded
    is_new: bool
    before: Mapping[str, Fact]
    idle: Mapping[str, str]

    @property
    def caption(self) -> str:
        return str(getattr(self.row, "title", "") or capfirst(self.row._meta.verbose_name))

    @property
    def differences(self) -> list[Difference]:
        """A new row's blanks and unticked boxes go without saying, and so does its name."""
        row, facts = self.row, self.row.facts()
        if self.is_new:
            names = [name for name, fact in facts.items() if name != "name" and fact not in ("", None)]
            names = [
                name for name in names if facts[name] is not False and facts[name] != self.idle.get(name)
            ]
        else:
            names = [name for name in facts if facts[name] != self.before[name]]
        return [
            Difference(
                str(capfirst(row.fact_label(name))),
                row.fact_text(name, self.before.get(name)),
                row.fact_text(name, facts[name]),
            )
            for name in names
        ]


@dataclass(frozen=True)
class Arrival:
    """One sheet, and the rows and goods that it changes. `seen` tells what was stored before."""

    shelf: Shelf
    dossier: Dossier
    is_new: bool
    rows: Sequence[RowPlan]
    goods: Sequence[Balance]
    seen: str

    @property
    def id(self) -> str:
        return str(self.dossier.owner.pk)

    @property
    def tick(self) -> str:
        """What the GM agrees to: these goods of this character, from these amounts."""
        return f"{self.id}:{digest(repr(self.goods))}"


@dataclass(frozen=True)
class Plan:
    """`shelf` takes the sheets that could go on either. `alternatives` are where they could go instead."""

    arrivals: Sequence[Arrival]
    warnings: Sequence[Refusal]
    questions: Sequence[Question]
    shelf: Shelf
    alternatives: Sequence[Shelf]

    @property
    def seen(self) -> str:
        return digest(" ".join(arrival.seen for arrival in self.arrivals))

    @property
    def new(self) -> list[Arrival]:
        return [one for one in self.arrivals if one.is_new]

    @property
    def changed(self) -> list[Arrival]:
        return [one for one in self.arrivals if not one.is_new and (one.rows or one.goods)]

    @property
    def unchanged(self) -> list[Arrival]:
        return [one for one in self.arrivals if not one.rows and not one.goods]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def plan_import(
    campaign: Campaign, reading: Reading, shelf_key: str = "", answers: Mapping[str, str] | None = None
) -> Plan:
    game = reading.game
    planner = Planner(campaign, game.shelves, answers or {})
    free = [sheet for sheet in reading.sheets if game.shelf_for(sheet) is None]
    chosen = next((shelf for shelf in game.shelves if shelf.key == shelf_key), planner.likeliest(free))
    arrivals = [planner.arrival(sheet, game.shelf_for(sheet) or chosen) for sheet in reading.sheets]
    return Plan(
        arrivals,
        warnings=in_order([*reading.warnings, *planner.warnings]),
        questions=game.questions(campaign, [arrival.dossier for arrival in arrivals]),
        shelf=chosen,
        alternatives=[shelf for shelf in game.shelves if free and shelf is not chosen],
    )


class Planner:
    def __init__(self, campaign: Campaign, shelves: Sequence[Shelf], answers: Mapping[str, str]) -> None:
        self.campaign, self.answers = campaign, answers
        self.stored = {shelf: {one.name: one for one in shelf.dossiers(campaign)} for shelf in shelves}
        self.by_key = {shelf: {shelf.name_key(n): n for n in names} for shelf, names in self.stored.items()}
        self.folded = {shelf: {fold(name): name for name in names} for shelf, names in self.stored.items()}
        self.stock = Stock(campaign)
        self.warnings: list[Refusal] = []
        self.taken: dict[tuple[Shelf, str], str] = {}

    def likeliest(self, sheets: Sequence[Sheet]) -> Shelf:
        """The shelf that already has most of these names."""
        return max(self.stored, key=lambda shelf: sum(bool(self._find(shelf, one.name)) for one in sheets))

    def _find(self, shelf: Shelf, name: str) -> Dossier | None:
        stored = self.stored[shelf]
        return stored.get(name) or stored.get(self.by_key[shelf].get(shelf.name_key(name), ""))

    def arrival(self, sheet: Sheet, shelf: Shelf) -> Arrival:
        if (other := self.taken.setdefault((shelf, shelf.name_key(sheet.name)), sheet.name)) != sheet.name:
            raise Refusal("“%(name)s” and “%(other)s” would be the same name.", name=sheet.name, other=other)
        found = self._find(shelf, sheet.name)
        dossier = found or shelf.blank(self.campaign, sheet.name)
        stored = [found.owner, *found.rows.values()] if found else []
        before = {row.pk: row.facts() for row in stored}
        seen = " ".join(f"{row.pk}:{row.revision}" for row in stored) or "new"
        try:
            shelf.fill(dossier, sheet, self.answers)
            goods = self._goods(dossier, sheet)
        except Refusal as problem:
            raise Refusal("%(name)s: %(problem)s", name=sheet.name, problem=problem) from None
        self.warnings += self._doubts(sheet, shelf, found)
        rows = [
            RowPlan(row, row.pk not in before, before.get(row.pk, {}), shelf.idle)
            for row in (dossier.owner, *dossier.rows.values())
            if row.facts() != before.get(row.pk)
        ]
        return Arrival(shelf, dossier, found is None, rows, goods, seen)

    def _goods(self, dossier: Dossier, sheet: Sheet) -> list[Balance]:
        held = self.stock.held.get(dossier.owner.pk, {})
        wanted = self.stock.wanted(sheet, held) if dossier.character else {}
        balances = (Balance(good, held.get(good, 0), amount) for good, amount in sorted(wanted.items()))
        return [balance for balance in balances if balance.before != balance.after]

    def _doubts(self, sheet: Sheet, shelf: Shelf, found: Dossier | None) -> Iterator[Refusal]:
        yield from self.stock.notes(sheet)
        if found and found.archived:
            yield Refusal("“%(name)s” is archived, and stays so.", name=found.name)
        if not found and (alike := self.folded[shelf].get(fold(sheet.name))):
            yield Refusal(
                "“%(name)s” is new, though it looks like “%(other)s”.", name=sheet.name, other=alike
            )
        own = {column.key for column in shelf.columns}
        elsewhere = {c.key: c for other in self.stored for c in other.columns if c.key not in own}
        for key, column in elsewhere.items():
            if sheet.values.get(key, column.nothing) != column.nothing:
                yield Refusal(
                    "“%(column)s” does not apply to “%(name)s”.", column=str(column.words), name=sheet.name
                )
