from combat.play.drafts import DraftOrder
from combat.play.planning import Planning
from combat.rules.catalog.rows import Potion, Spell
from combat.rules.effect_kinds import Heal

MAGIC = {
    "spells": {
        "Bolt": Spell(power=20, mana=10),
        "Ball": Spell(power=40, mana=30, turns=2, radius=1),
        "Fork": Spell(power=5, mana=10, targets=2),
        "Mend": Spell(effects=(Heal(40),), mana=5, range=1, dodgeable=False),
    },
    "potions": {"Tonic": Potion((Heal(50),))},
}


def planning(game, viewer=None, **orders):
    drafts = {name: DraftOrder(tuple(order)) for name, order in orders.items()}
    return Planning(game.rulebook, game.fight, drafts, viewer)


def offered(game, target="", cell=None, viewer=None, **orders):
    """Ann's choices, by key."""
    return {one.key: one for one in planning(game, viewer, **orders).choices("ann", target, cell)}
