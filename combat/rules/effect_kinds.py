"""The small set of things that an arrow, a dust, a maneuver, a spell or a potion can do."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len

from combat.rules.bounds import MOST_EFFECTS, ONE, Ratio, Reach, Turns
from rpg.core.limits import Name, Reason, SignedStat, Stat
from rpg.core.schema import TAGGED

Boostable = Literal[
    "agility", "technique", "strength", "intellect", "endurance", "speed", "armour", "resist", "ap", "attacks"
]


@dataclass(frozen=True)
class Damage:
    """Ignores defence and resist."""

    amount: Stat
    type: Literal["damage"] = "damage"


@dataclass(frozen=True)
class Heal:
    amount: Stat
    type: Literal["heal"] = "heal"


@dataclass(frozen=True)
class Push:
    """`cells`, plus one for every `per_pips` on the pusher's three dice. An obstacle does `collision`."""

    cells: Reach = 0
    collision: Stat = 0
    per_pips: Stat = 0
    type: Literal["push"] = "push"


@dataclass(frozen=True)
class GiveStatus:
    """`turns` replaces the status's own. On an attack, it may need damage or a `lead` in technique."""

    status: Name
    turns: Turns | None = None
    lead: Stat = 0
    needs_damage: bool = False
    type: Literal["status"] = "status"


@dataclass(frozen=True)
class Boost:
    """Adds to a stat, then multiplies it. Adding to `attacks` grants extra attacks."""

    stat: Boostable
    add: SignedStat = 0
    times: Ratio = ONE
    turns: Turns = 1
    type: Literal["boost"] = "boost"


@dataclass(frozen=True)
class DamageShield:
    amount: Stat
    type: Literal["damage_shield"] = "damage_shield"


@dataclass(frozen=True)
class Disarm:
    type: Literal["disarm"] = "disarm"


@dataclass(frozen=True)
class FindWeakSpot:
    type: Literal["weak_spot"] = "weak_spot"


@dataclass(frozen=True)
class ChangeCover:
    levels: Annotated[int, Interval(ge=-2, le=2)]
    type: Literal["cover"] = "cover"


@dataclass(frozen=True)
class Curse:
    hidden: bool = False
    type: Literal["curse"] = "curse"


@dataclass(frozen=True)
class Reveal:
    """Ends invisibility and removes an illusion."""

    type: Literal["reveal"] = "reveal"


@dataclass(frozen=True)
class Summon:
    creature: Name
    type: Literal["summon"] = "summon"


@dataclass(frozen=True)
class Note:
    """A reminder for the GM, which players never get."""

    text: Reason
    type: Literal["note"] = "note"


Effect = Annotated[
    Damage
    | Heal
    | Push
    | GiveStatus
    | Boost
    | DamageShield
    | Disarm
    | FindWeakSpot
    | ChangeCover
    | Curse
    | Reveal
    | Summon
    | Note,
    TAGGED,
]
Effects = Annotated[tuple[Effect, ...], Len(0, MOST_EFFECTS)]
