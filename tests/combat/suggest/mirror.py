"""Mirror fights made from a seed, in which suggested orders meet a party that only walks up and attacks."""

from collections import Counter
from dataclasses import replace
from random import Random

from combat.rules import grid
from combat.rules.catalog.rows import Spell
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.effect_kinds import Heal
from combat.rules.orders import Cast, Defend, Reload, Stand
from combat.rules.outcomes import Acted, Fizzled
from combat.rules.planning.dry_run import start_dry_run
from combat.rules.planning.routes import plan_attack
from combat.rules.round import play_round, turn_order
from combat.rules.state import Board, Fight
from combat.rules.turn import take_turn
from combat.tactics.suggest import suggest
from combat.trials.running import MOST_ROUNDS, SeededDice
from tests.combat.rules.arena import fighter

RULEBOOK = Rulebook(
    spells={
        "bolt": Spell(power=20, mana=15),
        "mend": Spell(effects=(Heal(45),), mana=25, range=4, dodgeable=False),
    }
)
PARTIES = {
    "melee": ("sword", "club", "daggers"),
    "archers": ("bow", "crossbow"),
    "casters": ("caster", "caster", "sword"),
    "mixed": ("sword", "club", "daggers", "bow", "crossbow", "caster"),
}


def recruit(rng, role, cell):
    caster = role == "caster"
    made = fighter(
        cell,
        "S",
        "club" if caster else role,
        agility=rng.randint(44, 54),
        technique=rng.randint(50, 58),
        strength=rng.randint(15, 22) if caster else rng.randint(32, 46),
        intellect=40 * caster,
        speed=rng.randint(5, 15),
        hp=rng.randint(140, 280),
        mp=120 * caster,
        ap=rng.randint(4, 6),
        armour=rng.randint(8, 26),
        resist=rng.randint(5, 20),
        spells=("bolt", "mend") if caster else (),
    )
    fists = replace(made.loadout, weapon=None, edge=None, strength=made.loadout.strength * 2 // 3)
    return replace(made, sheet=replace(made.sheet, loadouts=made.sheet.loadouts | {"unarmed": fists}))


def mirror_fight(seed):
    """The seed runs through the parties, and through which side moves first."""
    rng, roles = Random(seed), list(PARTIES.values())[seed // 2 % len(PARTIES)]
    width, height = rng.randint(8, 14), rng.randint(7, 14)

    def opposite(cell):
        column, row = grid.coordinates(cell)
        return grid.cell_at(column, height - 1 - row)

    back = [grid.cell_at(column, row) for column in range(width) for row in (0, 1)]
    north = [recruit(rng, rng.choice(roles), cell) for cell in rng.sample(back, rng.randint(2, 4))]
    south = [replace(one, cell=opposite(one.cell), facing="N") for one in north]
    cover = {}
    for _ in range(rng.choice([0, 2, 5])):
        cell = grid.cell_at(rng.randrange(width), rng.randint(2, height - 3))
        cover[cell] = cover[opposite(cell)] = rng.choice(["low", "high"])
    sides = ("suggested", "plain") if seed % 2 else ("plain", "suggested")
    fighters = [
        replace(one, id=f"{side}-{place}", name=f"{side} {place}", side=side)
        for side, party in zip(sides, (north, south), strict=True)
        for place, one in enumerate(party)
    ]
    return Fight(Board(width, height, cover), tuple(fighters))


def plain_orders(fight):
    """Each walks to the nearest enemy and attacks, around the allies that moved before it."""
    state, found = start_dry_run(RULEBOOK, fight, {}, None)[0], {}
    enemies = [one for one in fight.standing if one.side != "plain"]
    for one in map(fight.fighter, turn_order(fight)):
        if one.side == "plain":
            target = min(enemies, key=lambda enemy: grid.distance(one.body, enemy.body))
            now = replace(fight, fighters=tuple(state.fighters.values()))
            order = plan_attack(RULEBOOK, now, one.id, viewer=None, target=target.id)
            if one.mp >= RULEBOOK.spells["bolt"].mana and grid.distance(one.body, target.body) <= 8:
                order = (*order[: one.sheet.ap - 1], Cast("bolt", target.id))
            if "knocked_down" in one.statuses and Stand() not in order:
                order = (Stand(), *order)
            if one.loadout.weapon == "crossbow":
                order = (*order, Reload())
            take_turn(state, one.id, order)
            state.take_outcomes()
            found[one.id] = (*order, Defend()) if state.progress[one.id].ap_spent < one.sheet.ap else order
    return found


def play_mirror(seed):
    """Counts the win, and the suggested actions that were made and that fizzled."""
    fight, count = mirror_fight(seed), Counter()
    while not fight.decided and fight.round <= MOST_ROUNDS:
        ours = suggest(RULEBOOK, fight, [one.id for one in fight.standing if one.side == "suggested"])
        orders = plain_orders(fight) | {key: one.order for key, one in ours.items()}
        fight, report = play_round(RULEBOOK, fight, orders, SeededDice(seed, 0))
        for outcome in report.outcomes():
            if isinstance(outcome, Acted | Fizzled) and outcome.fighter in ours:
                count["actions"] += 1
                count["fizzles"] += isinstance(outcome, Fizzled)
    count["wins"] += fight.sides == ("suggested",)
    count["undecided"] += not fight.decided
    return count
