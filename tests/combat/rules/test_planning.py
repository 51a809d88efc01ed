from fractions import Fraction
from itertools import product

import icepool
import pytest

from combat.rules.catalog.rows import Potion, Spell
from combat.rules.effect_kinds import Damage
from combat.rules.orders import (
    Cast,
    Concentrate,
    Defend,
    Intercept,
    Reload,
    Shoot,
    Stand,
    Step,
    Strike,
    ThrowDust,
    Turn,
)
from combat.rules.outcomes import Attacked
from combat.rules.planning.forecast import Caution, Crossing, forecast
from combat.rules.planning.reach import reach, zone
from combat.rules.planning.routes import plan_attack, route
from combat.rules.view import gm_view
from rpg.core.refusals import Refusal
from tests.combat.rules.arena import battle, fighter


def foreseen(game, viewer=None, **orders):
    return forecast(game.rulebook, game.fight, orders, viewer=viewer)


def planned(game, plan=plan_attack, viewer=None, **aim):
    return plan(game.rulebook, game.fight, "ann", viewer=viewer, **aim)


def test_a_route_counts_turns_as_well_as_steps():
    game = battle(ann=fighter("A1", "S"))
    assert planned(game, route, cell="C4") == (Step(), Turn("SE"), Step(), Step())


def test_a_large_body_does_not_fit_through_a_narrow_gap():
    wall = {"cover": {f"{column}3": "high" for column in "ACDEFGHIJKL"}}
    assert planned(battle(board=wall, ann=fighter("B1", "S")), route, cell="B4") == (Step(),) * 3
    assert planned(battle(board=wall, ann=fighter("B1", "S", size=(2, 2))), route, cell="B4") is None


def test_of_two_equal_ways_the_one_without_a_curse_is_taken():
    for cursed, clear in (("C2", "E2"), ("E2", "C2")):
        game = battle(board={"cover": {"D2": "low"}, "cursed": (cursed,)}, ann=fighter("D1", "S"))
        assert foreseen(game, ann=planned(game, route, cell="D3"))["ann"].path == ("D1", clear, "D3")


def test_a_player_s_route_runs_straight_through_an_invisible_fighter():
    game = battle(ann=fighter("A1", "S", owner="c1"), lurker=fighter("A2", "N", statuses={"invisible": None}))
    assert planned(game, route, "c1", cell="A3") == (Step(), Step())
    assert len(planned(game, route, cell="A3")) == 4


@pytest.mark.parametrize(
    ("ann", "order"),
    [
        (fighter("A1", "S", "daggers"), (Step(), Step(), Strike("orc"), Strike("orc"))),
        (fighter("A1", "S", "daggers", ap=3), (Step(), Step(), Strike("orc"))),
        (fighter("A1", "N", "bow"), (Turn("S"), Shoot("orc"))),
        (fighter("A1", "S", "crossbow"), (Shoot("orc"), Reload())),
        (fighter("A1", "S", "crossbow", unloaded=("crossbow",)), (Reload(),)),
        (fighter("A2", "S", statuses={"knocked_down": None}), (Stand(), Step(), Strike("orc"))),
    ],
)
def test_the_ordinary_order_suits_the_weapon(ann, order):
    game = battle(ann=ann, orc=fighter("A4", "N"))
    assert planned(game, target="orc") == order
    assert game.play(ann=order).fizzles == []


def test_a_plan_keeps_stances_and_allows_for_earlier_turns():
    game = battle(orc=fighter("A5", "N"), ann=fighter("A1", "S"))
    order = planned(game, target="orc", orders={"orc": (Step(), Step()), "ann": (Step(), Defend())})
    assert order == (Defend(), Step(), Strike("orc"))


def test_a_cell_with_no_way_to_it_is_refused():
    with pytest.raises(Refusal, match="Ann has no way to A2"):
        planned(battle(ann=fighter("A1", "S"), orc=fighter("A2", "N")), cell="A2")


def test_warnings_look_at_the_board_as_it_will_then_be():
    game = battle(
        ann=fighter("A1", "S", "bow", supplies={"dust.earth": 2, "dust.fire": 2}), orc=fighter("A4", "N")
    )
    order = (ThrowDust("fire", "orc", portions=3), ThrowDust("earth", cell="A3", portions=2), Shoot("orc"))
    ann = foreseen(game, ann=order)["ann"]
    assert [action.warnings for action in ann.actions] == [
        (Caution("fizzles", "no_supplies", key="dust.fire", left=2),),
        (),
        (Caution("fizzles", "line_blocked", "orc"),),
    ]
    assert ann.ap_left == 4


def test_a_hopeless_attack_and_a_dropped_maneuver_are_warned_of():
    game = battle(ann=fighter("A1", "S"), orc=fighter("A2", "N", agility=15))
    (strike,) = foreseen(game, ann=(Strike("orc", "backstab"),))["ann"].actions
    assert {warning.code for warning in strike.warnings} == {"maneuver_dropped", "no_chance"}


def test_who_will_walk_into_whose_zone():
    game = battle(
        ann=fighter("A2", "E", agility=12), guard=fighter("C3", "N"), archer=fighter("F2", "W", "bow")
    )
    orders = {"ann": (Step(),) * 4, "guard": (Intercept(),)}
    ahead = foreseen(game, **orders)
    assert tuple(crossing for one in ahead.values() for crossing in one.crossings) == (
        Crossing("ann", "guard", stops=False, can_intercept=True),
        Crossing("ann", "archer", stops=True, can_intercept=False),
    )
    assert ahead["ann"].actions[1].warnings == (Caution("crosses", other="guard"),)
    assert ahead["guard"].actions[0].odds[0].hit == Fraction(26, 36)


@pytest.mark.parametrize("sides", [2, 6, 20, 100])
def test_odds_equal_icepool_s(sides):
    game = battle({"die": sides}, ann=fighter("A1", "S", technique=37), orc=fighter("A2", "E", agility=47))
    (odds,) = foreseen(game, ann=(Strike("orc", "stun"),))["ann"].actions[0].odds
    expected = (37 + icepool.d(sides) > 37 + icepool.d(sides)).probability(True)
    assert (odds.hit, odds.maneuver) == (expected, expected * Fraction(3, 10))


@pytest.mark.parametrize("multiply_die", [False, True])
@pytest.mark.parametrize("action", [Shoot("orc", potion="venom", maneuver="backstab"), Cast("bolt", "orc")])
def test_odds_equal_what_playing_every_roll_gives(multiply_die, action):
    game = battle(
        {
            "die": 4,
            "multiply_die": multiply_die,
            "potions": {"venom": Potion((Damage(5),))},
            "spells": {"bolt": Spell(9)},
        },
        {"cover": {"A7": "low"}},
        ann=fighter("A1", "S", "bow", count=3, technique=4, supplies={"potion.venom": 1}),
        orc=fighter("A8", "S", agility=14, armour=5),
    )
    order = (Concentrate("technique", 1), action)
    purposes = ("ann/technique", "ann/power", "orc/agility", "ann/maneuver")
    rolls = product(range(1, 5), range(1, 5), range(1, 5), (1, 100))
    rounds = [game.play(ann=order, dice=dict(zip(purposes, roll, strict=True))) for roll in rolls]
    wounds = [1000 - after.orc.hp for after in rounds if after.all(Attacked)[0].hit]
    (odds,) = foreseen(game, ann=order)["ann"].actions[1].odds
    assert 0 < odds.hit < 1
    assert (odds.hit, odds.least, odds.most) == (Fraction(len(wounds), len(rounds)), min(wounds), max(wounds))


def test_a_player_gets_no_odds_against_a_hidden_sheet():
    game = battle(ann=fighter("A1", "S", owner="c1"), boss=fighter("A2", "N", hidden=True, agility=99))
    ahead = foreseen(game, "c1", ann=(Strike("boss", "disarm"),))
    assert (list(ahead), ahead["ann"].actions[0].odds, ahead["ann"].actions[0].warnings) == (["ann"], (), ())


def test_zone_and_reach_for_the_map():
    game = battle(
        {"shot_range": 2}, {"cover": {"B2": "high"}}, ann=fighter("A1", "SE", "bow"), orc=fighter("E5", "N")
    )
    view = gm_view(game.fight)
    assert zone(view, view.fighter("orc")) == ("D4", "E4", "F4", "D5", "F5")
    assert reach(game.rulebook, view, view.fighter("ann")) == ("B1", "C1", "A2", "B2", "A3")
