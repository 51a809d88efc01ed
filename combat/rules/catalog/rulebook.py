"""Everything that a GM may change, as one value that is copied into a fight. `Rulebook()` is the default."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated

from annotated_types import Interval, Len

from combat.rules.bounds import MOST_ROWS, Positive, Ratio, Reach
from combat.rules.catalog.rows import Arrow, Creature, Dust, Maneuver, Potion, Recipe, Spell, Status
from combat.rules.catalog.tables import ARROWS, DUSTS, MANEUVERS, RECIPES, STATUSES, rows_of
from rpg.core.limits import Name, Stat

Sides = Annotated[int, Interval(ge=2, le=100)]
ROWS = Len(0, MOST_ROWS)
TABLES = ("maneuvers", "statuses", "arrows", "dusts", "recipes", "spells", "potions", "creatures")


@dataclass(frozen=True)
class Rulebook:
    die: Sides = 6
    spell_die: bool = True
    multiply_die: bool = False

    damage_per_point: Stat = 3
    defend: Ratio = Fraction(3, 2)
    weak_spot: Ratio = Fraction(1, 2)

    # What multiplies agility.
    flank: Ratio = Fraction(8, 10)
    rear_flank: Ratio = Fraction(7, 10)
    rear: Ratio = Fraction(6, 10)
    crossing: Ratio = Fraction(2, 3)
    low_cover: Ratio = Fraction(5, 4)

    concentration_base: Ratio = Fraction(2)
    concentration_per_ap: Ratio = Fraction(1, 2)
    concentration_others: Ratio = Fraction(1, 2)
    # Rounds to sit out after a use.
    concentration_wait: Stat = 1
    maneuver_wait: Stat = 1

    bow_ap: Stat = 2
    crossbow_ap: Stat = 1
    shot_range: Reach = 8
    throw_range: Reach = 5
    # A shot loses `falloff_per_cell` at `falloff_from` cells, and as much again for each cell beyond.
    falloff_from: Positive = 6
    falloff_per_cell: Ratio = Fraction(1, 10)

    dust_range: Reach = 5
    dust_actions: Stat = 5
    # Dust actions, and as many AP, for each portion that goes into a mixture.
    mix_cost: Stat = 1
    curse_damage: Stat = 60

    maneuvers: Annotated[dict[Name, Maneuver], ROWS] = field(default_factory=lambda: rows_of(MANEUVERS))
    statuses: Annotated[dict[Name, Status], ROWS] = field(default_factory=lambda: rows_of(STATUSES))
    arrows: Annotated[dict[Name, Arrow], ROWS] = field(default_factory=lambda: rows_of(ARROWS))
    dusts: Annotated[dict[Name, Dust], ROWS] = field(default_factory=lambda: rows_of(DUSTS))
    recipes: Annotated[dict[Name, Recipe], ROWS] = field(default_factory=lambda: rows_of(RECIPES))
    spells: Annotated[dict[Name, Spell], ROWS] = field(default_factory=dict)
    potions: Annotated[dict[Name, Potion], ROWS] = field(default_factory=dict)
    creatures: Annotated[dict[Name, Creature], ROWS] = field(default_factory=dict)

    def is_mixture(self, supply: str) -> bool:
        """Whether a supply such as `dust.energy` is mixed in the fight, and so vanishes with it."""
        kind, _, name = supply.partition(".")
        return kind == "dust" and name in self.recipes

    @property
    def supplies(self) -> tuple[str, ...]:
        """The key of everything that a fighter can carry and use."""
        tables = {"arrow": list(self.arrows), "dust": list(self.dusts), "potion": list(self.potions)}
        return tuple(f"{kind}.{name}" for kind, table in tables.items() for name in table)
