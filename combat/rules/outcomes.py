"""What happened, in codes, ids and numbers.

`fighter` is always the one that an outcome is about. In a public report an id is "" for someone unseen,
and a number is None where it is secret.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from combat.rules.arithmetic import Final, PushDistance, SpellDamage, WeaponDamage
from combat.rules.effect_kinds import Boost, Boostable
from combat.rules.grid import Arc, Cell
from combat.rules.orders import FIGHTER_ID, Action
from combat.rules.reasons import DropReason, FizzleReason
from combat.rules.state import Band, Cover
from rpg.core.schema import TAGGED

FighterId = Annotated[str, FIGHTER_ID]
AttackKind = Literal["strike", "shoot", "throw", "intercept", "spell"]
Cause = Literal[
    "weapon", "spell", "potion", "dust", "arrow", "maneuver", "improvise", "status", "curse", "collision"
]


@dataclass(frozen=True)
class Acted:
    """An action was paid for, and what it did follows. `position` is its place in the order, from 0."""

    fighter: FighterId
    position: int
    action: Action
    ap: int
    type: Literal["acted"] = "acted"


@dataclass(frozen=True)
class Fizzled:
    """`other` is the target or whoever is in the way, `key` the supply or status, `left` what there was."""

    fighter: FighterId
    position: int
    action: Action
    reason: FizzleReason
    other: FighterId = ""
    key: str = ""
    left: int | None = None
    type: Literal["fizzled"] = "fizzled"


@dataclass(frozen=True)
class Retargeted:
    """The first target was impossible for `reason`, so the action went to its fallback, `target`."""

    fighter: FighterId
    target: FighterId
    reason: FizzleReason
    other: FighterId = ""
    type: Literal["retargeted"] = "retargeted"


@dataclass(frozen=True)
class TargetSkipped:
    """One of a spell's further targets, `other`, was impossible. The spell went on without it."""

    fighter: FighterId
    other: FighterId
    reason: FizzleReason
    type: Literal["target_skipped"] = "target_skipped"


@dataclass(frozen=True)
class Spent:
    """`supply` is a key such as `arrow.serrated`, or `mana`."""

    fighter: FighterId
    supply: str
    amount: int | None
    type: Literal["spent"] = "spent"


@dataclass(frozen=True)
class Stepped:
    fighter: FighterId
    start: Cell
    end: Cell
    type: Literal["stepped"] = "stepped"


@dataclass(frozen=True)
class Crossed:
    """It crossed the zone of `other`."""

    fighter: FighterId
    other: FighterId
    type: Literal["crossed"] = "crossed"


@dataclass(frozen=True)
class Pushed:
    """`end` is `start` if it did not move."""

    fighter: FighterId
    by: FighterId
    start: Cell
    end: Cell
    cells: int
    stopped_by: Literal["edge", "obstacle"] | None
    type: Literal["pushed"] = "pushed"
    working: PushDistance | None = None


@dataclass(frozen=True)
class Attacked:
    """A roll to hit. `key` is the arrow or the spell, and `arc` the target's."""

    fighter: FighterId
    target: FighterId
    kind: AttackKind
    key: str
    arc: Arc | None
    technique: Final | None
    agility: Final | None
    hit: bool
    type: Literal["attacked"] = "attacked"


@dataclass(frozen=True)
class ManeuverTried:
    """It works if the attack hit and `roll` is at most `chance`."""

    fighter: FighterId
    maneuver: str
    chance: int
    roll: int | None
    worked: bool
    type: Literal["maneuver_tried"] = "maneuver_tried"


@dataclass(frozen=True)
class ManeuverDropped:
    fighter: FighterId
    maneuver: str
    reason: DropReason
    type: Literal["maneuver_dropped"] = "maneuver_dropped"


@dataclass(frozen=True)
class Hurt:
    """`key` is the row behind the `cause`, or the cursed cell. `hp`, `count` and `band` are what is left."""

    fighter: FighterId
    by: FighterId
    cause: Cause
    key: str
    amount: int
    deaths: int
    hp: int | None
    count: int
    band: Band
    working: Annotated[WeaponDamage | SpellDamage, TAGGED] | None = None
    type: Literal["hurt"] = "hurt"


@dataclass(frozen=True)
class Healed:
    fighter: FighterId
    by: FighterId
    amount: int | None
    hp: int | None
    band: Band
    type: Literal["healed"] = "healed"


@dataclass(frozen=True)
class Fell:
    """`dispelled` if it was an illusion that Light removed."""

    fighter: FighterId
    dispelled: bool = False
    type: Literal["fell"] = "fell"


@dataclass(frozen=True)
class StatusGiven:
    fighter: FighterId
    status: str
    turns: int | None
    type: Literal["status_given"] = "status_given"


@dataclass(frozen=True)
class StatusEnded:
    """With the status `invisible`, the fighter has been revealed."""

    fighter: FighterId
    status: str
    type: Literal["status_ended"] = "status_ended"


@dataclass(frozen=True)
class Boosted:
    fighter: FighterId
    boost: Boost | None
    type: Literal["boosted"] = "boosted"


@dataclass(frozen=True)
class BoostEnded:
    fighter: FighterId
    stat: Boostable
    type: Literal["boost_ended"] = "boost_ended"


@dataclass(frozen=True)
class ShieldDamaged:
    fighter: FighterId
    amount: int
    type: Literal["shield_damaged"] = "shield_damaged"


@dataclass(frozen=True)
class WeakSpotFound:
    fighter: FighterId
    target: FighterId
    type: Literal["weak_spot_found"] = "weak_spot_found"


@dataclass(frozen=True)
class WeaponDropped:
    """Thrown, or knocked from the hand. `loadout` is "" where the sheet is secret."""

    fighter: FighterId
    loadout: str
    cell: Cell
    type: Literal["weapon_dropped"] = "weapon_dropped"


@dataclass(frozen=True)
class CastPaid:
    """The spell is released when `paid` reaches `turns`."""

    fighter: FighterId
    spell: str
    paid: int
    turns: int
    type: Literal["cast_paid"] = "cast_paid"


@dataclass(frozen=True)
class CastLost:
    fighter: FighterId
    spell: str
    reason: Literal["dropped", "unpaid", "status", "pushed"]
    type: Literal["cast_lost"] = "cast_lost"


@dataclass(frozen=True)
class Summoned:
    fighter: FighterId
    by: FighterId
    name: str
    cell: Cell
    count: int
    type: Literal["summoned"] = "summoned"


@dataclass(frozen=True)
class CoverChanged:
    cell: Cell
    before: Cover | None
    after: Cover | None
    type: Literal["cover_changed"] = "cover_changed"


@dataclass(frozen=True)
class Cursed:
    """A cell was cursed, or a hidden curse was `sprung` and is now known."""

    cell: Cell
    hidden: bool = False
    sprung: bool = False
    type: Literal["cursed"] = "cursed"


@dataclass(frozen=True)
class Noted:
    """For the GM alone."""

    fighter: FighterId
    text: str
    type: Literal["noted"] = "noted"


Outcome = Annotated[
    Acted
    | Fizzled
    | Retargeted
    | TargetSkipped
    | Spent
    | Stepped
    | Crossed
    | Pushed
    | Attacked
    | ManeuverTried
    | ManeuverDropped
    | Hurt
    | Healed
    | Fell
    | StatusGiven
    | StatusEnded
    | Boosted
    | BoostEnded
    | ShieldDamaged
    | WeakSpotFound
    | WeaponDropped
    | CastPaid
    | CastLost
    | Summoned
    | CoverChanged
    | Cursed
    | Noted,
    TAGGED,
]
