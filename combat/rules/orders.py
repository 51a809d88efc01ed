"""What a fighter can be told to do. A `fallback` is aimed at only when the `target` is impossible."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Len

from combat.rules.bounds import Key, Positive
from combat.rules.catalog.rows import ORDINARY
from combat.rules.effect_kinds import Effects
from combat.rules.grid import Cell, Direction
from combat.rules.state import Ids
from rpg.core import limits
from rpg.core.limits import Name, Reason, Stat
from rpg.core.schema import TAGGED

# Marks each field of an action or outcome that names fighters, so that `secrets` leaves out the unseen.
FIGHTER_ID = object()
Target = Annotated[Key, FIGHTER_ID]
Focus = Literal["agility", "technique", "power"]


@dataclass(frozen=True)
class Step:
    type: Literal["step"] = "step"


@dataclass(frozen=True)
class Turn:
    to: Direction
    type: Literal["turn"] = "turn"


@dataclass(frozen=True)
class Strike:
    target: Target
    maneuver: Key = ""
    fallback: Target = ""
    type: Literal["strike"] = "strike"


@dataclass(frozen=True)
class Shoot:
    """Only an arrow that carries dust can go to a `cell`."""

    target: Target = ""
    cell: Cell | None = None
    arrow: Name = ORDINARY
    potion: Key = ""
    dust: Key = ""
    maneuver: Key = ""
    fallback: Target = ""
    type: Literal["shoot"] = "shoot"


@dataclass(frozen=True)
class Reload:
    type: Literal["reload"] = "reload"


@dataclass(frozen=True)
class Throw:
    target: Target
    maneuver: Key = ""
    fallback: Target = ""
    type: Literal["throw"] = "throw"


@dataclass(frozen=True)
class PickUp:
    loadout: Key
    type: Literal["pick_up"] = "pick_up"


@dataclass(frozen=True)
class Switch:
    loadout: Key
    type: Literal["switch"] = "switch"


@dataclass(frozen=True)
class Stand:
    type: Literal["stand"] = "stand"


@dataclass(frozen=True)
class Drink:
    potion: Name
    type: Literal["drink"] = "drink"


@dataclass(frozen=True)
class Cast:
    """`also` names the further targets of a spell that has several."""

    spell: Name
    target: Target = ""
    cell: Cell | None = None
    also: Annotated[Ids, FIGHTER_ID] = ()
    fallback: Target = ""
    type: Literal["cast"] = "cast"


@dataclass(frozen=True)
class ThrowDust:
    dust: Name
    target: Target = ""
    cell: Cell | None = None
    portions: Positive = 1
    fallback: Target = ""
    type: Literal["dust"] = "dust"


@dataclass(frozen=True)
class Mix:
    dust: Name
    type: Literal["mix"] = "mix"


@dataclass(frozen=True)
class Improvise:
    """An ability that no table holds. Its effects need no hit; with no aim they act on its user."""

    text: Reason
    ap: Stat = 1
    mana: Stat = 0
    target: Target = ""
    cell: Cell | None = None
    effects: Effects = ()
    type: Literal["improvise"] = "improvise"


@dataclass(frozen=True)
class Defend:
    type: Literal["defend"] = "defend"


@dataclass(frozen=True)
class Concentrate:
    on: Focus
    ap: Positive
    type: Literal["concentrate"] = "concentrate"


@dataclass(frozen=True)
class Intercept:
    """With no `target`, it strikes whoever comes first."""

    target: Target = ""
    type: Literal["intercept"] = "intercept"


Stance = Defend | Concentrate | Intercept
Attack = Strike | Shoot | Throw
Action = Annotated[
    Step
    | Turn
    | Attack
    | Reload
    | PickUp
    | Switch
    | Stand
    | Drink
    | Cast
    | ThrowDust
    | Mix
    | Improvise
    | Stance,
    TAGGED,
]
Order = Annotated[tuple[Action, ...], Len(0, limits.ACTIONS)]
# By fighter id. Store them as `dict[str, Order]`.
Orders = Mapping[str, Order]


def maneuvers_in(order: Order) -> tuple[str, ...]:
    return tuple(action.maneuver for action in order if isinstance(action, Attack) and action.maneuver)
