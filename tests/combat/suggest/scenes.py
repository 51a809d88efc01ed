"""Small fights for suggestions. `me` is asked for, and moves first unless a foe is given speed."""

from combat.rules.catalog.rows import Creature, Potion, Spell
from combat.rules.effect_kinds import Boost, Heal, Summon
from combat.rules.sheet import Sheet
from combat.tactics.suggest import suggest
from tests.combat.rules.arena import battle, fighter

RULES = {
    "spells": {
        "bolt": Spell(power=60, mana=10),
        "dread": Spell(power=30, mana=10, dodgeable=False),
        "doom": Spell(power=400, mana=10, turns=2),
        "blast": Spell(power=60, mana=10, radius=1),
        "forks": Spell(power=60, mana=10, targets=2),
        "mend": Spell(effects=(Heal(100),), mana=10, dodgeable=False),
        "might": Spell(effects=(Boost("strength", add=40, turns=3),), mana=10, dodgeable=False),
        "raise": Spell(effects=(Summon("Imp"),), mana=10),
    },
    "potions": {"salve": Potion((Heal(100),))},
    "creatures": {"Imp": Creature(Sheet(hp=100, ap=3))},
}
# Every attack hits. Concentration is not to be had unless a test allows it.
USUAL = {"technique": 50, "agility": 40, "strength": 30, "spells": (), "mp": 50, "concentrate_from": 99}


def ours(cell, facing, *weapons, **given):
    return fighter(cell, facing, *weapons, side="ours", **USUAL | given)


def foe(cell, facing, *weapons, **given):
    return fighter(cell, facing, *weapons, side="foes", **USUAL | given)


def scene(board=None, **fighters):
    return battle(RULES, board, **fighters)


class Advice:
    """What `me` is told, and the round in which our side does as it is told and the foes do nothing."""

    def __init__(self, before, **options):
        asked = [
            one.id
            for one in before.fight.fighters
            if one.side == "ours" and one.id not in options.get("given", ())
        ]
        found = suggest(before.rulebook, before.fight, asked, **options)
        self.orders = {key: one.order for key, one in found.items()}
        self.order, self.reason = found["me"].order, (found["me"].reason.code, found["me"].reason.target)
        self.after = before.play(**self.orders | options.get("given", {}))
        assert self.after.fizzles == []

    def all(self, kind):
        return [action for action in self.order if isinstance(action, kind)]


def advice(board=None, **fighters):
    return Advice(scene(board, **fighters))
