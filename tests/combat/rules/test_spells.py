from combat.rules.catalog.rows import Spell
from combat.rules.effect_kinds import GiveStatus, Heal
from combat.rules.orders import Cast, Step, ThrowDust
from combat.rules.outcomes import CastLost
from tests.combat.rules.arena import battle, fighter

SPELLS = {
    "bolt": Spell(power=19, mana=10),
    "lance": Spell(power=99, mana=20, turns=2, range=3, dodgeable=False),
    "mend": Spell(effects=(Heal(40),)),
    "sear": Spell(power=29, effects=(Heal(10),)),
}


def duel(board=None, **ann):
    return battle(
        {"spells": SPELLS},
        board,
        ann=fighter("B2", "E", mp=50, **ann),
        orc=fighter("D2", "W", supplies={"dust.air": 1}),
        far=fighter("L12", "N"),
    )


def test_a_fizzled_cast_takes_no_mana_and_leaves_the_turn_s_cast():
    after = duel().play(ann=[Cast("bolt", "far"), Cast("bolt", "orc"), Cast("bolt", "orc")])
    assert (after.fizzles, after.ann.mp, after.orc.hp) == (
        [(0, "out_of_reach"), (2, "already_cast")],
        40,
        980,
    )


def test_the_target_is_checked_only_at_the_release_and_another_may_be_tried():
    game = duel().play(ann=[Cast("lance", "far")])
    after = game.play(ann=[Cast("lance", "far"), Step(), Cast("bolt", "orc"), Cast("lance", "orc"), Step()])
    assert after.fizzles == [(0, "out_of_reach"), (1, "casting"), (2, "casting")]
    assert (after.ann.mp, after.ann.cell, after.orc.hp) == (30, "C2", 900)


def test_a_cast_whose_release_fizzled_is_lost():
    after = duel().play(ann=[Cast("lance", "far")]).play(ann=[Cast("lance", "far")])
    assert after.all(CastLost) == [CastLost("ann", "lance", "unpaid")]


def test_a_push_that_moves_nobody_breaks_nothing():
    after = duel({"cover": {"A2": "low"}}).play(ann=[Cast("lance", "orc")], orc=[ThrowDust("air", "ann")])
    assert (after.ann.hp, after.ann.casting.paid) == (980, 1)


def test_one_who_is_already_stunned_can_cast():
    game = duel(statuses={"stunned": 2})
    assert game.play(ann=[Cast("lance", "orc")]).play(ann=[Cast("lance", "orc")]).orc.hp == 900


def test_a_fresh_stun_breaks_the_cast_of_one_who_is_already_stunned():
    after = battle(
        {"spells": SPELLS | {"daze": Spell(dodgeable=False, effects=(GiveStatus("stunned"),))}},
        ann=fighter("B2", "E", mp=50, statuses={"stunned": 2}),
        orc=fighter("D2", "W"),
    ).play(ann=[Cast("lance", "orc")], orc=[Cast("daze", "ann")])
    assert (after.ann.mp, after.ann.casting) == (30, None)


def test_a_spell_on_oneself_needs_no_hit_and_hurts_before_it_heals():
    assert duel(agility=99).play(ann=[Cast("sear", "ann")]).ann.hp == 980


def test_a_spell_with_no_power_does_no_damage():
    assert duel(intellect=500).play(ann=[Cast("mend", "orc")]).orc.hp == 1000
