"""The account of one round."""

from collections.abc import Iterator
from dataclasses import dataclass

from combat.rules.outcomes import Outcome


@dataclass(frozen=True)
class Faces:
    agility: int
    technique: int
    power: int
    maneuver: int | None = None


@dataclass(frozen=True)
class TurnReport:
    """Everything that happened in one fighter's turn, to anyone. `fighter` is "" for someone unseen."""

    fighter: str
    outcomes: tuple[Outcome, ...]


@dataclass(frozen=True)
class Report:
    """`order` lists those standing at the start. `stances` are paid before any of the `turns`."""

    round: int
    order: tuple[str, ...]
    dice: dict[str, Faces]
    stances: tuple[TurnReport, ...]
    turns: tuple[TurnReport, ...]

    def outcomes(self) -> Iterator[Outcome]:
        for turn in (*self.stances, *self.turns):
            yield from turn.outcomes
