"""Crowded little fights with every kind of row and action, made from a seed."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from combat.rules import effect_kinds as effects
from combat.rules import grid, orders
from combat.rules.catalog.rows import Creature, Potion, Spell
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.placement import misplaced
from combat.rules.round import play_round
from combat.rules.sheet import Sheet
from combat.rules.state import Board, Fight
from tests.combat.rules.arena import WEAPONS, fighter

SIDE = 6
CELLS = list(grid.body_at("A1", (SIDE, SIDE)).cells())
EFFECTS = (
    *(effects.Damage(25), effects.Heal(30), effects.Push(2, collision=5), effects.Disarm(), effects.Reveal()),
    *(effects.GiveStatus("invisible", turns=1), effects.GiveStatus("stunned"), effects.FindWeakSpot()),
    *(
        effects.Boost("attacks", add=1),
        effects.Boost("ap", add=-9),
        effects.Boost("agility", times=Fraction(1, 3)),
    ),
    *(effects.ChangeCover(1), effects.Curse(hidden=True), effects.Summon("Imp"), effects.Note("psst")),
)


class RandomDice:
    def __init__(self, seed):
        self.seed = seed

    def roll(self, purpose, sides):
        return Random(f"{self.seed}/{purpose}").randint(1, sides)


def random_rulebook(rng):
    def spell():
        return Spell(
            power=rng.choice([None, 0, 30]),
            effects=tuple(rng.sample(EFFECTS, 2)),
            mana=rng.choice([0, 15]),
            turns=rng.choice([1, 1, 2]),
            dodgeable=rng.random() < 0.5,
            targets=2,
            radius=rng.choice([0, 0, 1]),
        )

    return Rulebook(
        multiply_die=rng.random() < 0.3,
        spells={"one": spell(), "two": spell()},
        potions={"brew": Potion(tuple(rng.sample(EFFECTS, 2)))},
        creatures={"Imp": Creature(Sheet(hp=20, ap=3, size=(rng.randint(1, 2), 1)), hidden=True)},
    )


def random_fighter(rng, rulebook, name, **given):
    made = fighter(
        rng.choice(CELLS),
        rng.choice(grid.DIRECTIONS),
        *rng.sample(sorted(WEAPONS), 2),
        side=rng.choice("abc"),
        **{stat: rng.randint(5, 15) for stat in ("agility", "technique", "strength", "intellect", "speed")},
        hp=rng.randint(30, 200),
        mp=30,
        ap=rng.randint(3, 8),
        armour=rng.randint(0, 12),
        shield=rng.random() < 0.5,
        count=rng.choice([1, 1, 5]),
        size=rng.choice([(1, 1)] * 5 + [(2, 2), (1, 2)]),
        supplies={supply: rng.randint(1, 3) for supply in rng.sample(rulebook.supplies, 12)},
        statuses={"invisible": None} if rng.random() < 0.15 else {},
        illusion=rng.random() < 0.1,
        hidden=rng.random() < 0.2,
        player=rng.random() < 0.5,
    )
    return replace(made, id=name, name=name, **given)


def with_room_for(fight, newcomer):
    joined = replace(fight, fighters=(*fight.fighters, newcomer))
    return fight if any(misplaced(joined)) else joined


def random_fight(rng, rulebook):
    cover = {cell: rng.choice(["low", "high"]) for cell in rng.sample(CELLS, 3)}
    cursed = tuple(sorted(rng.sample(CELLS, 3)))
    fight = Fight(Board(SIDE, SIDE, cover, cursed, cursed[:1]))
    while len(fight.fighters) < 6:
        fight = with_room_for(fight, random_fighter(rng, rulebook, f"fighter-{len(fight.fighters)}"))
    return fight


def random_action(rng, rulebook, fight, actor):
    target, fallback = (rng.choice(fight.fighters).id for _ in range(2))
    aim = rng.choice([{"target": target}] * 2 + [{"cell": rng.choice(CELLS)}])
    maneuver, dust = rng.choice(["", *rulebook.maneuvers]), rng.choice(list(rulebook.dusts))
    loadout, arrow = rng.choice(list(actor.sheet.loadouts)), rng.choice(list(rulebook.arrows))
    return rng.choice(
        [
            *(orders.Step(), orders.Step(), orders.Turn(rng.choice(grid.DIRECTIONS)), orders.Stand()),
            *(orders.Strike(target, maneuver, fallback), orders.Throw(target, maneuver), orders.Reload()),
            orders.Shoot(target, arrow=arrow, potion=rng.choice(["", "brew"]), maneuver=maneuver),
            orders.Shoot(**aim, arrow="dust", dust=dust),
            *(orders.PickUp(loadout), orders.Switch(loadout), orders.Drink("brew"), orders.Mix("energy")),
            orders.Cast(rng.choice(["one", "two"]), **aim, also=(fallback,)),
            orders.ThrowDust(dust, **aim, portions=rng.choice([1, 1, 3])),
            orders.Improvise("Tries", **aim, effects=(rng.choice(EFFECTS),)),
            *(orders.Defend(), orders.Intercept(), orders.Concentrate("technique", rng.randint(1, 3))),
        ]
    )


def random_orders(rng, rulebook, fight):
    return {
        one.id: tuple(random_action(rng, rulebook, fight, one) for _ in range(6)) for one in fight.fighters
    }


def random_rounds(seed, rounds=4):
    """Yields the rulebook, the fight before, the orders, the report and the fight after."""
    rng = Random(seed)
    rulebook = random_rulebook(rng)
    fight = random_fight(rng, rulebook)
    for _ in range(rounds):
        given = random_orders(rng, rulebook, fight)
        after, report = play_round(rulebook, fight, given, RandomDice(seed))
        yield rulebook, fight, given, report, after
        fight = after
