"""A fighter's sheet: its stats, weapons, spells and abilities at full strength."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Len

from combat.rules.bounds import MOST_LOADOUTS, MOST_ROWS, ONE, Positive, Ratio, Reach, Side
from combat.rules.effect_kinds import Effects
from rpg.core.limits import Name, Reason, Stat

UNARMED = "unarmed"
MOST_ABILITIES = 20

Weapon = Literal["melee", "paired", "bow", "crossbow"]
Edge = Literal["edged", "blunt"]
ArmourClass = Literal["none", "light", "heavy"]
Temperament = Literal["win", "charge", "hunt", "distance", "guard"]


@dataclass(frozen=True)
class Loadout:
    """`weapon` and `edge` are None when unarmed. `range` is how far this weapon carries a dust arrow."""

    agility: Stat = 0
    technique: Stat = 0
    strength: Stat = 0
    intellect: Stat = 0
    endurance: Stat = 0
    speed: Stat = 0
    weapon: Weapon | None = None
    edge: Edge | None = None
    range: Reach | None = None

    @property
    def shoots(self) -> bool:
        return self.weapon in ("bow", "crossbow")


@dataclass(frozen=True)
class Ability:
    """An `Improvise` that is kept on a sheet, with no aim. Its `text` is its name."""

    text: Reason
    ap: Stat = 1
    mana: Stat = 0
    effects: Effects = ()


# None stands for every spell that there is.
SpellList = Annotated[tuple[Name, ...], Len(0, MOST_ROWS)] | None
Abilities = Annotated[tuple[Ability, ...], Len(0, MOST_ABILITIES)]


@dataclass(frozen=True)
class Sheet:
    """Full values. `hp` is one creature's, `count` a whole stack's, and `size` is width and height.

    With no list of `spells`, it knows them all.
    """

    hp: Positive
    ap: Stat
    loadouts: Annotated[dict[Name, Loadout], Len(1, MOST_LOADOUTS)] = field(
        default_factory=lambda: {UNARMED: Loadout()}
    )
    mp: Stat = 0
    resist: Stat = 0
    armour: Stat = 0
    armour_class: ArmourClass = "none"
    shield: bool = False
    shooting: Ratio = ONE
    count: Positive = 1
    grows: Literal["strength", "intellect"] = "strength"
    size: tuple[Side, Side] = (1, 1)
    spells: SpellList = None
    abilities: Abilities = ()

    def knows(self, spell: str) -> bool:
        return self.spells is None or spell in self.spells
