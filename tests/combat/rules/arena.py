"""Tiny scripted battles.

Unless a test says otherwise everyone has 1000 HP, 6 AP and stats of 0 but for technique 10 and strength 9,
and every die shows 1. So every attack hits, for 30, and every maneuver works.
"""

from dataclasses import dataclass, fields, replace

from combat.rules.catalog.rulebook import Rulebook
from combat.rules.outcomes import Fizzled, ManeuverDropped
from combat.rules.report import Report
from combat.rules.round import play_round
from combat.rules.sheet import Loadout, Sheet
from combat.rules.state import Board, Fight, enlist

WEAPONS = {
    "sword": ("melee", "edged"),
    "club": ("melee", "blunt"),
    "daggers": ("paired", "edged"),
    "bow": ("bow", "edged"),
    "sling": ("bow", "blunt"),
    "crossbow": ("crossbow", "edged"),
}


def fighter(cell, facing, *weapons, side=None, **given):
    """It holds the first of its weapons. `given` may set fields of its loadouts, its sheet or itself."""

    def take(kind):
        return {field.name: given.pop(field.name) for field in fields(kind) if field.name in given}

    stats = {"technique": 10, "strength": 9, **take(Loadout)}
    loadouts = {name: Loadout(**stats, weapon=WEAPONS[name][0], edge=WEAPONS[name][1]) for name in weapons}
    sheet = Sheet(**{"hp": 1000, "ap": 6, **take(Sheet)}, loadouts={"unarmed": Loadout(**stats), **loadouts})
    fresh = enlist(sheet, id="?", name="?", side=side, cell=cell, facing=facing)
    return replace(fresh, **{"holding": weapons[0] if weapons else "unarmed", **given})


def battle(rules=None, board=None, **fighters):
    """Each is its own side unless it names one, and they act in the order listed."""
    named = (
        replace(one, id=name, name=name.title(), side=one.side or name) for name, one in fighters.items()
    )
    return Battle(Rulebook(**rules or {}), Fight(Board(12, 12, **board or {}), tuple(named)))


class LoadedDice:
    def __init__(self, every_die, faces):
        self.every_die, self.faces = every_die, faces

    def roll(self, purpose, sides):
        _, fighter_id, die = purpose.split("/")
        return self.faces.get(f"{fighter_id}/{die}", self.every_die)


@dataclass(frozen=True)
class Battle:
    rulebook: Rulebook
    fight: Fight
    before: Fight | None = None
    report: Report | None = None

    def play(self, every_die=1, dice=None, **orders):
        after, report = play_round(self.rulebook, self.fight, orders, LoadedDice(every_die, dice or {}))
        return Battle(self.rulebook, after, self.fight, report)

    def __getattr__(self, fighter_id):
        for one in self.fight.fighters:
            if one.id == fighter_id:
                return one
        raise AttributeError(fighter_id)

    @property
    def board(self):
        return self.fight.board

    def all(self, kind):
        return [outcome for outcome in self.report.outcomes() if isinstance(outcome, kind)]

    @property
    def fizzles(self):
        return [(fizzle.position, fizzle.reason) for fizzle in self.all(Fizzled)]

    @property
    def dropped_maneuvers(self):
        return [dropped.reason for dropped in self.all(ManeuverDropped)]
