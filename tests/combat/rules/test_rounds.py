from dataclasses import replace

from combat.rules.orders import Concentrate, Defend, Stand, Step, Strike, Switch, Turn
from combat.rules.round import dice_wanted, turn_order
from tests.combat.rules.arena import battle, fighter


def test_three_sides_go_by_summed_speed_and_a_stack_counts_once():
    game = battle(
        rats=fighter("A1", "S", speed=4, count=10),
        ann=fighter("B1", "S", speed=3, side="heroes"),
        bob=fighter("C1", "S", speed=5, side="heroes"),
        orc=fighter("D1", "S", speed=7),
    )
    assert turn_order(game.fight) == ("bob", "ann", "orc", "rats")
    assert turn_order(replace(game.fight, boss_side="heroes")) == ("orc", "rats", "bob", "ann")


def test_a_tie_between_sides_looks_at_their_first_fighter_even_if_fallen():
    game = battle(
        ann=fighter("A1", "S", side="heroes", hp=30),
        orc=fighter("A2", "N"),
        bob=fighter("C1", "S", side="heroes"),
    )
    assert game.play(orc=[Strike("ann")]).play().report.order == ("bob", "orc")


def test_only_a_declared_maneuver_calls_for_the_d100():
    game = battle({"die": 20}, ann=fighter("A1", "S"), orc=fighter("A2", "N"))
    wanted = dice_wanted(game.rulebook, game.fight, {"orc": (Strike("ann", "stun"),)})
    assert [(die.purpose, die.sides) for die in wanted[2:]] == [
        ("round-1/ann/power", 20),
        ("round-1/orc/agility", 20),
        ("round-1/orc/technique", 20),
        ("round-1/orc/power", 20),
        ("round-1/orc/maneuver", 100),
    ]


def test_the_fight_is_decided_when_one_side_is_left():
    game = battle(ann=fighter("B1", "S"), orc=fighter("A2", "N", hp=30), rat=fighter("C2", "N", hp=30))
    game = game.play(ann=[Strike("orc")])
    assert not game.fight.decided
    assert game.play(ann=[Strike("rat")]).fight.decided


def test_what_would_change_nothing_fizzles():
    after = battle(ann=fighter("A1", "S")).play(ann=[Turn("S"), Switch("unarmed"), Stand()])
    assert after.fizzles == [(0, "already_facing"), (1, "already_in_hand"), (2, "already_upright")]


def test_a_fizzled_stance_does_not_use_up_its_once():
    game = battle(ann=fighter("A1", "S"), orc=fighter("A2", "N"))
    after = game.play(
        ann=[Concentrate("agility", 7), Concentrate("power", 2), Concentrate("power", 1), Strike("orc")]
    )
    assert after.fizzles == [(0, "no_ap"), (2, "stance_taken")]
    assert after.orc.hp == 1000 - (9 * 3 + 1) * 3


def test_a_paid_stance_is_no_fizzle_when_its_fighter_falls():
    game = battle(ann=fighter("A1", "S"), orc=fighter("A2", "N", hp=30))
    assert game.play(ann=[Strike("orc")], orc=[Step(), Defend()]).fizzles == [(0, "fallen")]


def test_a_step_may_pass_diagonally_between_two_obstacles():
    game = battle(board={"cover": {"B1": "high"}}, ann=fighter("A1", "SE"), orc=fighter("A2", "N"))
    assert game.play(ann=[Step()]).ann.cell == "B2"
