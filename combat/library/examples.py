"""What a new campaign starts with. Only the Strong Skeleton's numbers are the rulebook's."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from combat.models import Creature, CreatureLoadout, SavedMap, TableRow, Weapon
from combat.models.repertoire import write_spells
from combat.models.stats import LOADOUT_STATS, Slot
from combat.rules.catalog.row_types import Row
from combat.rules.catalog.rows import Potion, Spell
from combat.rules.effect_kinds import Boost, Damage, GiveStatus, Heal, Push, Summon
from rpg.access import Actor
from rpg.models import Campaign, Recorded
from rpg.services.edits import save_rows


def add_examples(campaign: Campaign) -> None:
    """Add the examples, named in the campaign's language, as one entry."""
    marks = {"campaign": campaign, "example": True}
    with translation.override(campaign.language):
        rows = [*_weapons(marks), *_creatures(marks), *_spells(marks), *_potions(marks), *_maps(marks)]
    save_rows(actor=Actor.of(campaign.owner), rows=rows)


def _weapons(marks: dict[str, Any]) -> Iterator[Weapon]:
    yield Weapon(name=_("Sword"), kind="melee", edge="edged", **marks)
    yield Weapon(name=_("Mace"), kind="melee", edge="blunt", **marks)
    yield Weapon(name=_("Daggers"), kind="paired", edge="edged", **marks)
    yield Weapon(name=_("Bow"), kind="bow", edge="edged", **marks)
    yield Weapon(name=_("Crossbow"), kind="crossbow", edge="edged", **marks)


def _creatures(marks: dict[str, Any]) -> Iterator[Recorded]:
    # The rulebook gives the skeleton no endurance and no speed.
    skeleton = Creature(name=_("Strong Skeleton"), rank="common", hp=150, resist=15, armour=23, ap=5, **marks)
    skeleton.spells = ""
    yield from (skeleton, _loadout(skeleton, 50, 50, 4, 0, 0, 0))

    guard = Creature(name=_("Town guard"), rank="strong", hp=120, resist=5, armour=20, ap=5, **marks)
    guard.armour_class, guard.shield, guard.spells = "light", True, ""
    yield from (guard, _loadout(guard, 45, 45, 6, 0, 30, 35))
    yield _loadout(guard, 42, 52, 9, 0, 30, 30, slot=Slot.FIRST, name=_("Sword"), kind="melee", edge="edged")

    dragon = Creature(
        name=_("Dragon"), hp=900, mp=200, resist=30, armour=35, ap=6, width=2, height=2, **marks
    )
    dragon.armour_class, dragon.spells = "heavy", write_spells([_("Firebolt"), _("Fireball")])
    yield from (dragon, _loadout(dragon, 40, 58, 55, 45, 80, 40))


def _loadout(creature: Creature, *stats: int, **weapon: Any) -> CreatureLoadout:
    return CreatureLoadout(creature=creature, **dict(zip(LOADOUT_STATS, stats, strict=True)), **weapon)


def _spells(marks: dict[str, Any]) -> Iterator[TableRow]:
    spells = {
        _("Firebolt"): Spell(power=20, mana=15),
        _("Fireball"): Spell(power=50, mana=40, turns=2, radius=1),
        _("Healing touch"): Spell(effects=(Heal(40),), mana=20, range=1, dodgeable=False),
        _("Haste"): Spell(effects=(Boost("attacks", add=1, turns=2),), mana=25, range=5, dodgeable=False),
        _("Thunderclap"): Spell(effects=(GiveStatus("stunned"), Push(1)), mana=30, range=4, targets=2),
        _("Raise skeletons"): Spell(effects=(Summon(_("Strong Skeleton")),), mana=80, turns=2, range=3),
    }
    return (_row("spells", name, spell, **marks) for name, spell in spells.items())


def _potions(marks: dict[str, Any]) -> Iterator[TableRow]:
    might = Boost("strength", times=Fraction(3, 2), turns=3)
    yield _row("potions", _("Healing potion"), Potion((Heal(50),)), colour="red", **marks)
    yield _row("potions", _("Poison"), Potion((Damage(25),)), colour="green", **marks)
    yield _row("potions", _("Potion of might"), Potion((might,)), colour="yellow", **marks)


def _row(table: str, name: str, value: Row, **columns: Any) -> TableRow:
    row = TableRow(table=table, key=name, **columns)
    row.value = value
    return row


def _maps(marks: dict[str, Any]) -> Iterator[SavedMap]:
    yield SavedMap(name=_("Clearing"), width=8, height=8, low="C4 F5", **marks)
    yield SavedMap(
        name=_("Ruined crypt"),
        width=12,
        height=10,
        low="E5 H5 E6 H6",
        high="C3 J3 C8 J8",
        cursed="A5",
        hidden_curses="L6",
        **marks,
    )
