"""Playing a scenario's rounds, and the result that `rollbook resolve` prints."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from combat.rules.catalog.rulebook import Rulebook
from combat.rules.orders import Order, Orders
from combat.rules.outcomes import Fizzled
from combat.rules.report import Report
from combat.rules.round import dice_for, play_round
from combat.rules.state import Fight, Fighter
from combat.scenario.actions import read_orders
from combat.scenario.reading import Scenario
from combat.scenario.shapes import need_known
from rpg.core.dice import GivenDice
from rpg.core.schema import Malformed


@dataclass(frozen=True)
class Played:
    before: Fight
    orders: dict[str, Order]
    report: Report
    after: Fight


def play(scenario: Scenario) -> tuple[Played, ...]:
    """Raises `Malformed` for a faulty order or die."""
    fight, played = scenario.fight, []
    for index, given in enumerate(scenario.rounds):
        orders = read_orders(f"rounds[{index}].orders", scenario, fight, given.orders)
        dice = _dice(f"rounds[{index}].dice", scenario.rulebook, fight, orders, given.dice)
        after, report = play_round(scenario.rulebook, fight, orders, dice)
        played.append(Played(fight, orders, report, after))
        fight = after
    return tuple(played)


def _dice(
    place: str, rulebook: Rulebook, fight: Fight, orders: Orders, given: Mapping[str, tuple[int, ...]]
) -> GivenDice:
    known = {fighter.id for fighter in fight.fighters}
    for fighter_id in given:
        need_known(f"{place}.{fighter_id}", "fighter", fighter_id, known)
    faces = {}
    for fighter in fight.standing:
        wanted, rolled = dice_for(rulebook, fight, orders, fighter.id), given.get(fighter.id, ())
        if len(rolled) < len(wanted):
            missing = wanted[len(rolled)].purpose.rpartition("/")[2]
            raise Malformed(f"{place}.{fighter.id}", f"the {missing} die is missing")
        for index, (die, face) in enumerate(zip(wanted, rolled, strict=False)):
            if not 1 <= face <= die.sides:
                raise Malformed(f"{place}.{fighter.id}[{index}]", f"should be from 1 to {die.sides}")
            faces[die.purpose] = face
    return GivenDice(faces)


def result(rounds: Iterable[Played]) -> dict[str, Any]:
    return {
        "rounds": [
            {
                "order": list(played.report.order),
                "fighters": {fighter.id: _fighter(fighter) for fighter in played.after.fighters},
                "cover": dict(sorted(played.after.board.cover.items())),
                "cursed": sorted(played.after.board.cursed),
                "fizzled": _fizzled(played.report),
            }
            for played in rounds
        ]
    }


def _fighter(fighter: Fighter) -> dict[str, Any]:
    return {
        "hp": fighter.hp,
        "count": fighter.count,
        "mp": fighter.mp,
        "cell": fighter.cell,
        "facing": fighter.facing,
        "holding": fighter.holding,
        "statuses": sorted(fighter.statuses),
        "supplies": dict(sorted(fighter.supplies.items())),
    }


def _fizzled(report: Report) -> dict[str, list[int]]:
    positions = defaultdict(list)
    for outcome in report.outcomes():
        if isinstance(outcome, Fizzled):
            positions[outcome.fighter].append(outcome.position)
    return {fighter_id: sorted(found) for fighter_id, found in positions.items()}
