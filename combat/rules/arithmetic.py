"""Totals with the numbers behind them. They are stored, so that history never works them out again."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import PlainSerializer, PlainValidator

from combat.rules.bounds import read_fraction

Label = Literal[
    "stack",
    "concentration",
    "arc",
    "crossing",
    "low_cover",
    "status",
    "boost",
    "defend",
    "weak_spot",
    "arrow",
    "armour_class",
    "shooting",
    "maneuver",
    "falloff",
]


@dataclass(frozen=True)
class Factor:
    """One multiplier. `key` says which arc, status, arrow, armour class or maneuver, or a boost's source."""

    label: Label
    value: Annotated[Fraction, PlainValidator(read_fraction), PlainSerializer(str)]
    key: str = ""


@dataclass(frozen=True)
class Final:
    """floor((base + bonus) × factors) + die, where `bonus` is what boosts add.

    If `die_multiplied`, the die is added after the `stack` factor and before the others.
    """

    stat: Literal["agility", "technique", "strength", "intellect"]
    base: int
    bonus: int
    factors: tuple[Factor, ...]
    die: int | None
    die_multiplied: bool
    total: int


@dataclass(frozen=True)
class Defence:
    """floor(max(0, armour + bonus − shield_damage) × factors)"""

    armour: int
    bonus: int
    shield_damage: int
    factors: tuple[Factor, ...]
    total: int


@dataclass(frozen=True)
class WeaponDamage:
    """floor(max(0, strength − defence) × per_point × factors). A part is None where it is secret."""

    strength: Final | None
    defence: Defence | None
    per_point: int
    factors: tuple[Factor, ...]
    total: int
    type: Literal["weapon"] = "weapon"


@dataclass(frozen=True)
class SpellDamage:
    """max(0, intellect + power − resist). A part is None where it is secret."""

    intellect: Final | None
    power: int | None
    resist: int | None
    total: int
    type: Literal["spell"] = "spell"


@dataclass(frozen=True)
class PushDistance:
    """(cells + floor(pips / per_pips)) × portions. `pips` is the sum of the pusher's dice, if they count."""

    dust: str
    cells: int
    pips: int
    per_pips: int
    portions: int

    @property
    def total(self) -> int:
        return (self.cells + (self.pips // self.per_pips if self.per_pips else 0)) * self.portions
