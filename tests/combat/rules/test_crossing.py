from combat.rules.orders import Intercept, Step, Strike, Switch, ThrowDust, Turn
from combat.rules.outcomes import Attacked, Crossed
from tests.combat.rules.arena import battle, fighter


def passing(guard=None, **walker):
    """Ann walks east along row 2, past a guard whose zone starts at B2."""
    return battle(ann=fighter("A2", "E", **walker), guard=guard or fighter("C3", "N"))


def test_leaving_the_zone_one_started_in_is_no_crossing():
    game = battle(ann=fighter("D2", "E"), guard=fighter("C3", "N"))
    after = game.play(ann=[Step(), Step()], guard=[Intercept()])
    assert (after.all(Crossed), after.ann.hp) == ([], 1000)


def test_a_step_that_cannot_be_taken_crosses_nothing_but_stopping_still_draws_the_intercept():
    after = passing(ap=1, agility=9).play(ann=[Step(), Step()], guard=[Intercept()])
    assert (after.all(Crossed), after.all(Attacked)[0].agility.total) == ([], 10)


def test_the_penalty_lasts_the_round_and_only_against_that_enemy():
    game = battle(ann=fighter("A2", "E", agility=30), guard=fighter("C3", "N"), orc=fighter("E2", "W"))
    after = game.play(ann=[Step(), Step(), Step(), Turn("S")], guard=[Strike("ann")], orc=[Strike("ann")])
    assert [attack.agility.total for attack in after.all(Attacked)] == [20 + 1, 24 + 1]


def test_pushing_the_guard_away_first_avoids_the_crossing():
    game = passing(supplies={"dust.air": 1})
    after = game.play(ann=[Step(), ThrowDust("air", "guard"), Step()], guard=[Intercept()])
    assert (after.all(Crossed), after.ann.hp) == ([], 1000)


def test_being_pushed_through_a_zone_is_no_crossing():
    game = battle(
        orc=fighter("A2", "E", supplies={"dust.air": 3}), ann=fighter("B2", "E"), guard=fighter("D3", "N")
    )
    after = game.play(orc=[ThrowDust("air", "ann", portions=3)], guard=[Intercept()])
    assert (after.ann.cell, after.ann.hp) == ("E2", 1000)


def test_an_intercept_needs_a_loadout_that_strikes_when_paid_and_when_made():
    assert passing(fighter("C3", "N", "bow")).play(guard=[Intercept()]).fizzles == [(0, "wrong_weapon")]
    game = passing(fighter("C3", "N", "sword", "bow", speed=1))
    after = game.play(guard=[Intercept(), Switch("bow")], ann=[Step()])
    assert (after.fizzles, after.ann.hp) == ([], 1000)


def test_whom_an_intercept_may_name():
    game = passing(statuses={"invisible": None})
    after = game.play(guard=[Intercept("guard"), Intercept("ann"), Intercept()], ann=[Step(), Step()])
    assert (after.fizzles, after.ann.hp) == ([(0, "target_self"), (1, "target_invisible")], 1000)


def test_an_intercept_on_an_ally_is_paid_and_never_strikes():
    after = passing(side="guard").play(guard=[Intercept("ann"), Strike("ann")], ann=[Step()])
    assert (after.fizzles, after.ann.hp) == ([(1, "already_attacked")], 1000)


def test_an_intercept_waits_for_the_one_it_names():
    game = battle(ann=fighter("A2", "E"), bob=fighter("E2", "W"), guard=fighter("C3", "N"))
    after = game.play(guard=[Intercept("bob")], ann=[Step()], bob=[Step()])
    assert (after.ann.hp, after.bob.hp) == (1000, 970)
