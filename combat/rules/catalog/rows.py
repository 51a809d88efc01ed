"""One row of each table. A row's key is its code if it is built in, and otherwise its name."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Interval, Len

from combat.rules.bounds import MOST_EFFECTS, ONE, Positive, Ratio, Reach, Turns
from combat.rules.effect_kinds import Effects
from combat.rules.sheet import UNARMED, Edge, Sheet, Temperament
from rpg.core import limits
from rpg.core.limits import Name, SignedStat, Stat

INVISIBLE = "invisible"
ORDINARY = "ordinary"


@dataclass(frozen=True)
class Status:
    """With no `turns` it lasts until something ends it. `damage` comes at the start of each turn."""

    turns: Turns | None = None
    damage: Stat = 0
    ap: SignedStat = 0
    agility: Ratio = ONE
    technique: Ratio = ONE
    power: Ratio = ONE
    defence: Ratio = ONE
    stops_steps: bool = False
    breaks_cast: bool = False
    ends_on_standing: bool = False


@dataclass(frozen=True)
class Maneuver:
    """On success the hit's damage is multiplied by `damage`; at 0 none is worked out."""

    chance: Annotated[int, Interval(ge=0, le=100)]
    effects: Effects = ()
    damage: Ratio = ONE
    edge: Edge | None = None
    needs_shield: bool = False
    needs_armed_target: bool = False
    from_behind: bool = False


@dataclass(frozen=True)
class Arrow:
    """At a `damage` of 0 none is worked out. A `skilled` arrow uses the shooting multiplier."""

    damage: Ratio = ONE
    effects: Effects = ()
    defence: Ratio = ONE
    against_none: Ratio = ONE
    against_light: Ratio = ONE
    against_heavy: Ratio = ONE
    skilled: bool = False
    falloff: bool = True
    carries: Literal["potion", "dust"] | None = None
    potion_times: Positive = 1
    counted: bool = True


@dataclass(frozen=True)
class Dust:
    """What one portion does. It cannot be thrown where it has no effects, nor two at once if `single`."""

    on_fighter: Effects = ()
    on_cell: Effects = ()
    single: bool = False


@dataclass(frozen=True)
class Recipe:
    """Keyed by the dust that it makes one portion of. Ingredients are portions by dust."""

    ingredients: Annotated[dict[Name, Positive], Len(1, MOST_EFFECTS)]


@dataclass(frozen=True)
class Spell:
    """It reaches up to `targets` named fighters, and those it `affects` within `radius` of its aim."""

    power: Stat | None = None
    effects: Effects = ()
    mana: Stat = 0
    turns: Turns = 1
    range: Stat = 8
    dodgeable: bool = True
    targets: Annotated[int, Interval(ge=1, le=limits.FIGHTERS)] = 1
    radius: Reach = 0
    affects: Literal["everyone", "enemies", "allies"] = "everyone"
    hidden: bool = False


@dataclass(frozen=True)
class Potion:
    effects: Effects = ()


@dataclass(frozen=True)
class Creature:
    """What a summons brings. Its key is the new fighter's name."""

    sheet: Sheet
    holding: Name = UNARMED
    hidden: bool = False
    illusion: bool = False
    # These two are no rules, so they are never an amendment. The template gives the fighter its picture.
    template: str = field(default="", compare=False)
    temperament: Temperament = field(default="win", compare=False)
