"""The table of who can hurt whom."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from combat.rules.catalog.rows import Spell
from combat.rules.effect_kinds import Boost, Damage, Heal
from combat.rules.orders import Cast, Shoot, Strike
from combat.rules.outcomes import Attacked
from combat.rules.state import ActiveBoost
from combat.trials.matchups import matchups
from tests.combat.rules.arena import WEAPONS, battle, fighter

DIE = 3


def table_of(field):
    return matchups(field.rulebook, field.fight)


def against_orc(attacker, rules=None, **orc):
    return table_of(battle(rules, hero=attacker, orc=fighter("L12", "N", **orc)))["hero", "orc"]


def anyone(rng, cell, side):
    boost = Boost(rng.choice(["agility", "technique", "strength", "armour", "resist"]), add=2)
    return fighter(
        cell,
        "N",
        *rng.sample(sorted(WEAPONS), rng.randint(0, 2)),
        side=side,
        **{stat: rng.choice([10, 11]) for stat in ("agility", "technique", "strength", "intellect")},
        armour=rng.choice([0, 11]),
        resist=rng.choice([0, 15]),
        mp=rng.choice([0, 9000]),
        count=rng.choice([1, 1, 3]),
        grows=rng.choice(["strength", "intellect"]),
        armour_class=rng.choice(["none", "heavy"]),
        shooting=rng.choice([Fraction(1), Fraction(3, 2)]),
        statuses=rng.choice([{}, {}, {"stunned": 2}]),
        boosts=rng.choice([(), (ActiveBoost("", boost),)]),
    )


def enumerated(field, found):
    """The chance to hit and the mean damage of a hit, from a real round for every throw of the dice."""
    attacker = replace(getattr(field, found.attacker), cell="A1", facing="S", holding=found.loadout)
    target = replace(getattr(field, found.target), cell="A2", facing="N")
    pair = replace(field, fight=replace(field.fight, fighters=(attacker, target)))
    attack = Shoot(target.id) if attacker.loadout.shoots else Strike(target.id)
    order = (Cast(found.spell, target.id) if found.spell else attack,)
    purposes = f"{attacker.id}/technique", f"{attacker.id}/power", f"{target.id}/agility"
    hits = []
    for faces in product(range(1, DIE + 1), repeat=3):
        after = pair.play(dice=dict(zip(purposes, faces, strict=True)), **{attacker.id: order})
        assert not after.fizzles
        if all(one.hit for one in after.all(Attacked)):
            hits.append(target.pool - getattr(after, target.id).pool)
    return Fraction(len(hits), DIE**3), Fraction(sum(hits), len(hits)) if hits else found.damage


@pytest.mark.parametrize("seed", range(8))
def test_every_cell_equals_an_enumeration_through_the_rules(seed):
    rng = Random(seed)
    spell = Spell(power=rng.choice([0, 20]), effects=(Damage(4),), mana=1, dodgeable=seed % 2 == 0)
    rules = {"die": DIE, "multiply_die": seed % 3 == 0, "spell_die": seed != 5, "spells": {"bolt": spell}}
    field = battle(rules, **{f"f{n}": anyone(rng, f"A{n}", "ab"[n % 2]) for n in range(1, 6)})
    table = table_of(field)
    assert len(table) == 2 * 3 * 2
    for found in table.values():
        assert (found.hit, found.damage) == enumerated(field, found), found


def test_allies_and_the_fallen_have_no_cells():
    field = battle(
        hero=fighter("A1", "S", side="us"),
        friend=fighter("C1", "S", side="us"),
        orc=fighter("A2", "N", hp=1),
        elf=fighter("C2", "N"),
    )
    table = table_of(field.play(hero=(Strike("orc"),)))
    assert set(table) == {("hero", "elf"), ("elf", "hero"), ("friend", "elf"), ("elf", "friend")}


@pytest.mark.parametrize(
    ("weapon", "ap", "rounds"),
    [
        ("sword", 6, 10),
        ("sword", 0, None),
        ("daggers", 2, 5),
        ("daggers", 1, 10),
        ("bow", 2, 10),
        ("bow", 1, None),
        ("crossbow", 2, 10),
        ("crossbow", 1, 20),
    ],
)
def test_rounds_to_fell_follow_the_weapon_s_pace(weapon, ap, rounds):
    # A hit does (9 + 3.5) * 3 on average.
    assert against_orc(fighter("A1", "S", weapon, ap=ap), hp=375).rounds == rounds


def test_misses_and_a_whole_stack_are_counted():
    found = against_orc(fighter("A1", "S"), agility=10, hp=125, count=5)
    assert (found.hit, found.rounds) == (Fraction(15, 36), 40)


@pytest.mark.parametrize(("mp", "spell", "rounds"), [(0, "", 27), (20, "bolt", 24), (100, "bolt", 10)])
def test_the_weapon_does_the_rest_when_mana_runs_out(mp, spell, rounds):
    rules = {"spells": {"bolt": Spell(effects=(Damage(100),), mana=10), "mend": Spell(effects=(Heal(500),))}}
    found = against_orc(fighter("A1", "S", mp=mp), rules)
    assert (found.spell, found.rounds) == (spell, rounds)


def test_a_slow_spell_is_found_when_no_quick_one_gets_through():
    spells = {f"quick {n}": Spell(power=60 + n) for n in range(5)} | {"slow": Spell(power=110, turns=2)}
    found = against_orc(fighter("A1", "S"), {"spells": spells}, armour=99, resist=100, hp=27)
    assert (found.spell, found.damage, found.rounds) == ("slow", Fraction(27, 2), 4)


def test_a_small_fixed_amount_is_found_when_resist_stops_all_else():
    spells = {f"bolt {n}": Spell(power=60 + n) for n in range(5)} | {"sting": Spell(effects=(Damage(2),))}
    found = against_orc(fighter("A1", "S"), {"spells": spells}, armour=99, resist=100)
    assert (found.spell, found.damage) == ("sting", 2)


def test_a_spell_that_is_being_cast_counts_though_its_mana_is_spent():
    rules = {"spells": {"doom": Spell(effects=(Damage(1000),), mana=10, turns=2)}}
    field = battle(rules, hero=fighter("A1", "S", mp=10), orc=fighter("A2", "N", armour=99))
    found = table_of(field.play(hero=(Cast("doom", "orc"),)))["hero", "orc"]
    assert (found.spell, found.hurts) == ("doom", True)
