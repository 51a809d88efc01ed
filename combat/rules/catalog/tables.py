"""The built-in rows, each beside where it comes from."""

from fractions import Fraction
from typing import Literal, TypeVar

from combat.rules import effect_kinds as effects
from combat.rules.catalog.rows import INVISIBLE, ORDINARY, Arrow, Dust, Maneuver, Recipe, Status

Source = Literal["rulebook", "reading", "house"]
Row = TypeVar("Row")
BuiltIn = dict[str, tuple[Source, Row]]

NONE = Fraction(0)
HALF = Fraction(1, 2)
DOUBLE = Fraction(2)

STATUSES: BuiltIn[Status] = {
    "bleeding": ("house", Status(turns=3, damage=10)),
    "spiked": ("rulebook", Status(turns=2, ap=-1)),
    "immobilised": ("rulebook", Status(turns=1, stops_steps=True)),
    "stunned": ("house", Status(turns=2, agility=HALF, breaks_cast=True)),
    "knocked_down": ("house", Status(agility=HALF, stops_steps=True, ends_on_standing=True)),
    INVISIBLE: ("house", Status()),
}

MANEUVERS: BuiltIn[Maneuver] = {
    "bleed": ("house", Maneuver(40, (effects.GiveStatus("bleeding", needs_damage=True),), edge="edged")),
    "damage_shield": ("house", Maneuver(40, (effects.DamageShield(5),), edge="blunt", needs_shield=True)),
    "disarm": ("house", Maneuver(30, (effects.Disarm(),), needs_armed_target=True)),
    "immobilise": ("house", Maneuver(30, (effects.GiveStatus("immobilised"),))),
    "knock_down": ("house", Maneuver(30, (effects.GiveStatus("knocked_down"),))),
    "stun": ("house", Maneuver(30, (effects.GiveStatus("stunned"),))),
    "backstab": ("house", Maneuver(50, damage=DOUBLE, from_behind=True)),
    "weak_spot": ("house", Maneuver(50, (effects.FindWeakSpot(),), damage=NONE)),
}

ARROWS: BuiltIn[Arrow] = {
    ORDINARY: ("rulebook", Arrow(counted=False)),
    "serrated": ("rulebook", Arrow(Fraction(3, 2))),
    "spiked": ("rulebook", Arrow(effects=(effects.GiveStatus("spiked"),))),
    "flask": ("rulebook", Arrow(carries="potion", potion_times=2)),
    "blunt": ("reading", Arrow(HALF, (effects.GiveStatus("stunned", lead=20), effects.Push(per_pips=3)))),
    "piercing": ("rulebook", Arrow(defence=Fraction(7, 10), falloff=False)),
    "needle": ("house", Arrow(against_none=DOUBLE, against_heavy=HALF, skilled=True)),
    "chain": ("rulebook", Arrow(NONE, (effects.GiveStatus("immobilised"),))),
    "dust": ("house", Arrow(NONE, carries="dust")),
}

DUSTS: BuiltIn[Dust] = {
    "fire": ("rulebook", Dust((effects.Damage(30),))),
    "water": ("reading", Dust((effects.Damage(20),), (effects.ChangeCover(-1),))),
    "earth": ("reading", Dust((effects.Damage(20),), (effects.ChangeCover(1),))),
    "air": ("reading", Dust((effects.Push(1, collision=20),))),
    "darkness": ("rulebook", Dust(on_cell=(effects.Curse(),), single=True)),
    "light": ("rulebook", Dust(on_cell=(effects.Reveal(),), single=True)),
    "energy": ("house", Dust((effects.Damage(45), effects.Push(1)))),
}

RECIPES: BuiltIn[Recipe] = {
    "energy": ("rulebook", Recipe({"fire": 1, "air": 1})),
}


def rows_of(table: BuiltIn[Row]) -> dict[str, Row]:
    return {key: row for key, (_, row) in table.items()}
