"""What a theft knows of a character."""

from dataclasses import dataclass, field, fields
from typing import Annotated, Literal

from annotated_types import Interval

from rpg.core.tally import Term
from thievery.rules.house import HouseRules

BEST_RATING = 6

Rating = Annotated[int, Interval(ge=0, le=BEST_RATING)]
Side = Literal["thief", "victim"]
SIDES: tuple[Side, Side] = ("thief", "victim")


@dataclass(frozen=True)
class Ratings:
    charisma: Rating = 0
    disguise: Rating = 0
    dexterity: Rating = 0
    thievery: Rating = 0
    speed: Rating = 0
    insight: Rating = 0
    intelligence: Rating = 0
    tracking: Rating = 0
    search: Rating = 0

    def terms(self, *names: str) -> list[Term]:
        return [Term(name, getattr(self, name)) for name in names]


RATINGS = tuple(rating.name for rating in fields(Ratings))


@dataclass(frozen=True)
class Party:
    """A `hidden` party is one whose name and ratings players may not read."""

    id: str
    name: str
    ratings: Ratings
    citizen: bool = False
    hidden: bool = False
    npc: bool = False

    @property
    def public_name(self) -> str:
        return "" if self.hidden else self.name


@dataclass(frozen=True)
class Sheets:
    """All that a theft copies when it starts. `marks` counts what the victim already knows of the thief."""

    thief: Party
    victim: Party
    marks: int = 0
    house: HouseRules = field(default_factory=HouseRules)

    def of(self, side: Side) -> Party:
        return self.thief if side == "thief" else self.victim
