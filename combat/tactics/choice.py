"""One thing that a fighter can do, with its cost and what may come of it."""

from dataclasses import dataclass, field
from fractions import Fraction

from combat.rules.effect_kinds import Effects
from combat.rules.grid import Arc, Cell
from combat.rules.orders import Action, Order


@dataclass(frozen=True)
class Harm:
    """The chance to hit, and the damage of a hit. Of several strikes, it is that of the first."""

    hit: Fraction
    least: int
    most: int
    mean: Fraction


@dataclass(frozen=True, kw_only=True)
class Choice:
    """`order` is the whole order, and `deed` its main action. `ap` leaves out a Defend made of spare AP."""

    key: str
    order: Order
    deed: Action
    ap: int
    mana: int = 0
    supplies: dict[str, int] = field(default_factory=dict)
    # What it holds for the deed, and the cell that it walks to, if it walks.
    weapon: str = ""
    to: Cell | None = None

    # None where nobody is attacked, or the viewer may not see the target's sheet.
    harm: Harm | None = None
    strikes: int = 1
    # The target's arc that the blow comes from, and the chance that a hit's maneuver works.
    arc: Arc | None = None
    maneuver: Fraction | None = None
    # What it does besides a weapon's or a spell's own damage.
    effects: Effects = ()
    healing: int = 0

    # For a spell: which of its `turns` this is, and whom it would reach as things stand.
    turn: int = 1
    turns: int = 1
    caught: tuple[str, ...] = ()
    more_targets: int = 0
    area: tuple[Cell, ...] = ()

    @property
    def expected_damage(self) -> Fraction:
        """To the target, misses included."""
        return self.harm.hit * self.harm.mean * self.strikes if self.harm else Fraction(0)
