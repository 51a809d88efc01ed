"""Turning a combat sheet's cells into a character or a creature."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from combat.models.repertoire import ALL
from combat.models.stats import LOADOUT_STATS, VITALS
from combat.rules.bounds import MOST_LOADOUTS
from combat.rules.sheet import UNARMED
from combat.sheet_format import columns
from combat.sheet_format.armour import armour_questions, lacks_class
from combat.sheet_format.stores import CombatSheetStore, CreatureStore
from combat.sheet_format.supplies import inflected, usual_supply
from combat.sheet_format.weapons import weapon_questions, weapons_in
from rpg.core.goods import Good
from rpg.core.refusals import Refusal
from rpg.models import Campaign
from rpg.sheets.columns import OFF_RECORD
from rpg.sheets.formats import Pair, Question, Sheet, SheetFormat, SheetStore, StoredSheet
from rpg.sheets.goods_columns import KINDS
from rpg.sheets.words import Words, code_of, key_of

CHARACTERS, CREATURES = CombatSheetStore(), CreatureStore()
IN_HAND = Words("in hand | kézben | в руках", _("in hand"))
NO_CLASS = Words("no armour class | nincs páncélosztály | без класса брони", _("no armour class"))
RANGE = Words("range of a dust arrow | lőtáv | дальность", _("range of a dust arrow %(cells)s"))
MONSTERS = Words(
    "creature, creatures, monster, monsters, enemies, bestiary | lény, lények, szörny, szörnyek, ellenségek,"
    " bestiárium | существо, существа, монстр, монстры, враги, бестиарий"
)
SIZE_WORDS = Words("size | méret | размер")
SIZE = re.compile(r"[^\W\d]+:? (\d+)×(\d+)")


class CombatFormat(SheetFormat):
    other_labels = columns.OTHER_LABELS
    borrowed_labels = columns.BORROWED_LABELS
    columns = (
        *columns.SHARED,
        *columns.CHARACTER_ONLY,
        *columns.CREATURE_ONLY,
        columns.TEMPERAMENT,
        *columns.REPERTOIRE,
        *OFF_RECORD,
    )
    shelves = (CHARACTERS, CREATURES)
    part_column = "loadout"
    plain_part = UNARMED
    opening = "hp"
    pair_heads = Words(
        "alone in a stack | egyedül osztagban | один в стаке",
        format_lazy("{} {}", _("Alone"), _("In a stack")),
    )
    if_zero = {"ap": Refusal("A fighter with 0 action points cannot act.")}

    def as_json(self, sheet: Sheet) -> dict[str, Any]:
        usual = dict.fromkeys(VITALS, 0) | {"count": 1}
        stated = {key: value for key, value in sheet.values.items() if key not in KINDS}
        if stated.get("spells") == ALL:
            del stated["spells"]
        if (saved := stated.pop("saved_abilities", None)) is not None:
            stated["abilities"] = [{"text": one.text, "ap": one.ap, "mana": one.mana} for one in saved]
        grows = {"grows": "intellect"} if sheet.implied.get("grows") == "intellect" else {}
        parts = sheet.parts or {UNARMED: {}}
        loadouts = {name: dict.fromkeys(LOADOUT_STATS, 0) | part for name, part in parts.items()}
        return {"name": sheet.name, **usual, **grows, **stated, "loadouts": loadouts}

    def part_names(self, name: str) -> tuple[Sequence[str], Refusal | None]:
        return weapons_in(name)

    def usual_good(self, typed: Good) -> Good | None:
        return usual_supply(typed)

    def goods_like(self, typed: Good, known: Iterable[Good]) -> Sequence[Good]:
        return inflected(typed, known)

    def remark(self, text: str) -> Mapping[str, str]:
        """The lines under the tables of the product's own post."""
        said: dict[str, str] = {}
        for phrase in text.split(", ", len(self.columns)):
            if (cells := _phrase(phrase)) is None:
                return {}
            said |= cells
        return said

    def settle(self, sheet: Sheet, pairs: Mapping[str, Pair]) -> None:
        if len(sheet.parts.keys() - {UNARMED}) >= MOST_LOADOUTS:
            raise sheet.cells["loadout"].refusal(
                Refusal("“%(name)s” has more than two weapons.", name=sheet.name)
            )
        if any(sheet.parts.get(UNARMED, {}).get(column.key) for column in columns.WEAPON_COLUMNS):
            raise Refusal("“%(name)s” has a kind of weapon in a row that names no weapon.", name=sheet.name)
        if "count" in pairs and pairs["count"].first == 1:
            _settle_stack(sheet, pairs)
        else:
            super().settle(sheet, pairs)

    def shelf_for(self, sheet: Sheet) -> SheetStore | None:
        is_creature = sheet.implied or "rank" in sheet.values or sheet.values.get("count", 1) > 1
        return CREATURES if is_creature else None

    def store_suggested_by(self, labels: Collection[str]) -> SheetStore | None:
        """A table of monsters has a column such as Count, even where its boss counts 1 or leaves it empty."""
        of_monsters = any(
            label in MONSTERS or self.column(label) in columns.CREATURE_ONLY for label in labels
        )
        return CREATURES if of_monsters else None

    def left_open(self, sheet: Sheet) -> Sequence[Refusal]:
        note = Refusal(
            "“%(name)s” has armour but no armour class. The import page asks for it.", name=sheet.name
        )
        return [note] if lacks_class(sheet) else []

    def questions(self, campaign: Campaign, dossiers: Sequence[StoredSheet]) -> Sequence[Question]:
        return [*weapon_questions(campaign, dossiers), *armour_questions(dossiers)]


def _settle_stack(sheet: Sheet, pairs: Mapping[str, Pair]) -> None:
    """The creature's table has a column for one, and one for all in which a single stat is multiplied."""
    count = sheet.values["count"] = pairs["count"].second
    sheet.implied["creature"] = True
    for key, pair in pairs.items():
        if key == "count" or pair.first == pair.second:
            continue
        if (
            key not in ("strength", "intellect")
            or "grows" in sheet.implied
            or pair.second != pair.first * count
        ):
            raise pair.refusal()
        sheet.implied["grows"] = key


def _phrase(phrase: str) -> dict[str, str] | None:
    if phrase in NO_CLASS:
        return {"armour_class": "none"}
    words, _space, number = phrase.rpartition(" ")
    armour = code_of(phrase, columns.ARMOUR_CLASSES)
    # A bare `Light` may as well be the next character's name.
    if armour and (words or key_of(phrase) in columns.ARMOUR_CLASSES[armour].echoed):
        return {"armour_class": phrase}
    for key, terms in (("kind", columns.KINDS), ("edge", columns.EDGES)):
        if code_of(phrase, terms):
            return {key: phrase}
    if words in columns.SHOOTING and number.startswith("×"):
        return {"shooting": number}
    if number.isdigit() and (words in RANGE or f"{words} %(cells)s" in RANGE):
        return {"range": number}
    if size := SIZE.fullmatch(phrase):
        return {"width": size[1], "height": size[2]} if phrase.split()[0] in SIZE_WORDS else None
    if phrase in columns.SHIELD and phrase.isalpha():
        return {"shield": "yes"}
    return {} if phrase in IN_HAND else None
