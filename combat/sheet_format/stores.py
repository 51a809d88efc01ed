"""Where combat sheets are stored: on characters, or as creatures with their stacks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, cast

from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from combat.models import CombatSheet, Creature, CreatureLoadout, Loadout, Stack
from combat.models.creatures import STACK_SIZES
from combat.models.stats import LOADOUT_STATS, TRAITS, VITALS, LoadoutColumns, Slot
from combat.rules.sheet import UNARMED
from combat.sheet_format import columns
from combat.sheet_format.armour import fill_class
from combat.sheet_format.repertoire import fill_repertoire, values_of
from combat.sheet_format.weapons import answer_key, edge_mark
from combat.text import sheet_blocks
from rpg.core.refusals import Refusal
from rpg.core.text import fold
from rpg.markup.document import Own
from rpg.models import Campaign, Character, Recorded
from rpg.sheets.characters import CharacterStore
from rpg.sheets.exposure import Exposure
from rpg.sheets.formats import Sheet, SheetStore, StoredSheet, assign
from rpg.systems import Section

GRID = (*columns.VITAL_COLUMNS, *columns.STAT_COLUMNS)
WEAPON = ("kind", "edge", "range")


class CombatSheetStore(CharacterStore):
    key = "combat"
    title = _("Combat sheets")
    offer = _("Bring them in as characters")
    offer_for_one = _("Bring in as a character")
    columns = (*columns.SHARED, *columns.CHARACTER_ONLY, *columns.REPERTOIRE)
    stats = GRID
    idle = {"grows": "strength"}

    def with_sheets(self, characters: QuerySet[Character]) -> Iterable[Character]:
        return characters.select_related("combat_sheet").prefetch_related("loadouts")

    def rows_of(self, character: Character) -> dict[str, Recorded]:
        sheet = {"sheet": character.combat_sheet} if hasattr(character, "combat_sheet") else {}
        return {**sheet, **_by_slot(character.loadouts.all())}

    def fill(self, dossier: StoredSheet, sheet: Sheet, answers: Mapping[str, str]) -> None:
        super().fill(dossier, sheet, answers)
        if "sheet" not in dossier.rows:
            dossier.rows = {
                "sheet": CombatSheet(character=dossier.character, hp=0, ap=0, spells=""),
                **dossier.rows,
            }
        fill_class(dossier, dossier.rows["sheet"], sheet, answers)
        _fill_stats(dossier.rows["sheet"], sheet, "commander")
        dossier.notes += fill_repertoire(cast(CombatSheet, dossier.rows["sheet"]), sheet)
        _fill_loadouts(dossier, sheet, answers, partial(Loadout, character=dossier.character))

    def exposure(self, values: Mapping[str, Any]) -> Exposure:
        exposure = super().exposure(values)
        return "name" if exposure == "sheet" and values.get("hidden") else exposure

    def sheet_of(self, dossier: StoredSheet) -> Sheet:
        row = cast(CombatSheet, dossier.rows["sheet"])
        values = super().sheet_of(dossier).values | row.facts() | values_of(row)
        return Sheet(dossier.name, values, _parts(dossier))

    def lines(self, dossier: StoredSheet) -> Sequence[tuple[str, Sequence[Recorded]]]:
        return _lines(dossier.rows["sheet"], dossier) if "sheet" in dossier.rows else []

    def post(self, dossier: StoredSheet) -> Section:
        sheet = cast(CombatSheet, dossier.rows["sheet"]).sheet
        _heading, *blocks = sheet_blocks(dossier.name, sheet)
        return Section((Own(f"{capfirst(columns.TITLE)}: "), dossier.name), tuple(blocks))


class CreatureStore(SheetStore):
    """A sheet's count is that of the stack which bears the creature's own name."""

    key = "creatures"
    title = _("Creatures")
    offer = _("Bring them in as creatures")
    offer_for_one = _("Bring in as a creature")
    why_only_here = _(
        "A sheet with a Count above 1, a creature rank or a creature's table can only be a creature:"
    )
    columns = (*columns.SHARED, *columns.CREATURE_ONLY, columns.TEMPERAMENT, *columns.REPERTOIRE)
    stats = GRID

    def exposure(self, values: Mapping[str, Any]) -> Exposure:
        return "nothing"

    def name_key(self, name: str) -> str:
        return fold(name)

    def dossiers(self, campaign: Campaign) -> list[StoredSheet]:
        creatures = Creature.objects.filter(campaign=campaign).prefetch_related("loadouts", "stacks")
        dossiers = []
        for one in creatures:
            namesakes = [stack for stack in one.stacks.all() if fold(stack.name) == fold(one.name)]
            stack = {"stack": namesakes[0]} if namesakes else {}
            dossiers.append(
                StoredSheet(one.name, one, {**_by_slot(one.loadouts.all()), **stack}, one.archived)
            )
        return dossiers

    def blank(self, campaign: Campaign, name: str) -> StoredSheet:
        return StoredSheet(name, Creature(campaign=campaign, name=name, hp=0, ap=0, spells=""))

    def fill(self, dossier: StoredSheet, sheet: Sheet, answers: Mapping[str, str]) -> None:
        creature = cast(Creature, dossier.owner)
        fill_class(dossier, creature, sheet, answers)
        _fill_stats(creature, sheet, "rank", "width", "height", "illusion", "temperament")
        dossier.notes += fill_repertoire(creature, sheet)
        _fill_loadouts(dossier, sheet, answers, partial(CreatureLoadout, creature=creature))
        if "count" in sheet.values:
            _fill_stack(dossier, creature, sheet)

    def sheet_of(self, dossier: StoredSheet) -> Sheet:
        count = {"count": dossier.rows["stack"].facts()["count"]} if "stack" in dossier.rows else {}
        creature = cast(Creature, dossier.owner)
        return Sheet(dossier.name, creature.facts() | values_of(creature) | count, _parts(dossier))

    def lines(self, dossier: StoredSheet) -> Sequence[tuple[str, Sequence[Recorded]]]:
        return _lines(dossier.owner, dossier)


def _by_slot(loadouts: Iterable[LoadoutColumns]) -> dict[str, Recorded]:
    return {str(row.slot): row for row in loadouts}


def _loadouts(stored: StoredSheet) -> list[LoadoutColumns]:
    rows = (row for row in stored.rows.values() if isinstance(row, LoadoutColumns))
    return sorted(rows, key=lambda row: row.slot)


def _parts(stored: StoredSheet) -> dict[str, dict[str, object]]:
    keys = (*LOADOUT_STATS, *WEAPON)
    return {row.key: {"loadout": row.key} | {k: getattr(row, k) for k in keys} for row in _loadouts(stored)}


def _lines(vitals: Recorded, stored: StoredSheet) -> list[tuple[str, Sequence[Recorded]]]:
    lines = [(row.title, [row]) for row in _loadouts(stored)]
    (caption, first), *others = lines or [("", [])]
    return [(caption, [vitals, *first]), *others]


def _fill_stats(row: Recorded, sheet: Sheet, *more: str) -> None:
    assign(row, sheet.implied | sheet.values, (*VITALS, *TRAITS, "hidden", *more))
    if not row.facts()["hp"]:
        raise Refusal("A fighter needs at least 1 HP.")


def _fill_loadouts(
    target: StoredSheet, sheet: Sheet, answers: Mapping[str, str], blank: Callable[..., LoadoutColumns]
) -> None:
    """A stored weapon that the sheet leaves out stays, unless a new one needs its slot."""
    if not target.rows.get("0") and (UNARMED in sheet.parts or not _loadouts(target)):
        target.rows["0"] = blank(slot=Slot.UNARMED)
        if UNARMED not in sheet.parts:
            assign(target.rows["0"], next(iter(sheet.parts.values()), {}), LOADOUT_STATS)
    stored = {fold(row.key): row for row in _loadouts(target)}
    named = {fold(name) for name in sheet.parts}
    if len(named) < len(sheet.parts):
        raise Refusal("Give the two weapons different names.")
    vacant = [blank(slot=slot) for slot in (Slot.FIRST, Slot.SECOND) if str(slot) not in target.rows]
    spare = vacant + [row for key, row in reversed(stored.items()) if row.name and key not in named]
    for name, part in sheet.parts.items():
        if (row := stored.get(fold(name))) is None:
            row = spare.pop(0)
            assign(row, vars(blank(name=name)), row.recorded)
            target.rows[str(row.slot)] = row
        assign(row, part, LOADOUT_STATS)
        if row.name:
            _fill_weapon(target, row, part, answers)


def _fill_weapon(
    stored: StoredSheet, row: LoadoutColumns, part: Mapping[str, object], answers: Mapping[str, str]
) -> None:
    stored_kind = row.kind
    assign(row, part, WEAPON)
    row.kind = row.kind or stored_kind
    # With no edge, a new weapon for close combat could neither cause bleeding nor damage a shield.
    lacks_edge = not stored_kind and row.kind in ("melee", "paired") and "edge" not in part
    if lacks_edge:
        stored.asked.add(edge_mark(row))
    if lacks_edge or not row.kind:
        row.kind = row.kind or answers.get(answer_key("kind", row.name), "")
        row.edge = row.edge or answers.get(answer_key("edge", row.name), "")


def _fill_stack(stored: StoredSheet, creature: Creature, sheet: Sheet) -> None:
    count = sheet.values["count"]
    if count > creature.stack_size and "rank" not in sheet.values:
        creature.rank = next((rank for rank, size in STACK_SIZES.items() if count <= size), "common")
    if "stack" not in stored.rows:
        if count == 1:
            return
        stored.rows["stack"] = stack = Stack(
            campaign=creature.campaign, name=creature.name, creature=creature
        )
        if fold(stack.name) in map(fold, stack.other_names()):
            raise Refusal("The name “%(name)s” is already taken.", name=stack.name)
    stack = cast(Stack, stored.rows["stack"])
    stack.count = count
    stack.check_count(creature.stack_size)
