"""Each kind of action is chosen where it should be, and left where it should not."""

from dataclasses import replace

import pytest

from combat.rules import grid, orders, outcomes
from combat.rules.effect_kinds import Damage
from combat.rules.sheet import Ability
from combat.rules.state import Dropped
from tests.combat.suggest.scenes import Advice, advice, foe, ours, scene


def test_it_goes_to_the_flank_only_if_the_front_is_hard_to_hit():
    def against(agility):
        return advice(me=ours("E6", "N", "sword", ap=4, maneuver_from=9), orc=foe("E5", "S", agility=agility))

    assert against(55).reason == ("flank", "orc")
    assert against(55).after.all(outcomes.Attacked)[0].hit
    assert against(40).after.me.cell == "E6"


def test_it_goes_behind_a_foe_that_it_cannot_hit_otherwise_and_stabs_its_back():
    told = advice(me=ours("D5", "N", "sword"), orc=foe("E5", "S", agility=80))
    assert told.reason == ("rear", "orc")
    assert told.after.me.cell == "E4"
    assert told.all(orders.Strike)[0].maneuver == "backstab"


def test_it_takes_two_turns_to_get_around_a_foe_if_one_is_not_enough():
    first = advice(me=ours("E6", "N", "sword", ap=2), orc=foe("E5", "S", agility=58, technique=1))
    assert first.reason == ("closes_in", "orc")
    assert Advice(first.after).after.orc.hp < 1000


def test_no_maneuver_is_declared_during_its_wait():
    for wait, declared in ((0, True), (2, False)):
        told = advice(me=ours("E6", "N", "sword", maneuver_from=wait), orc=foe("E5", "S"))
        assert bool(told.all(orders.Strike)[0].maneuver) is declared


def test_an_archer_gets_behind_low_cover():
    me = ours("D12", "E", "bow", agility=46)
    told = advice({"cover": {"E11": "low"}}, me=me, orc=foe("E7", "S", "bow"))
    answer = told.after.play(orc=(orders.Shoot("me"),)).all(outcomes.Attacked)[0]
    assert told.all(orders.Shoot)
    assert not answer.hit


def test_it_walks_around_a_wall_to_shoot():
    told = advice({"cover": {"E7": "high"}}, me=ours("E8", "N", "bow"), orc=foe("E3", "S", ap=1))
    assert told.after.orc.hp < 1000


def test_it_defends_with_ap_to_spare():
    told = advice(me=ours("E6", "N", "sword", armour=15, ap=2), orc=foe("E5", "S"))
    assert [one.type for one in told.order] == ["strike", "defend"]


@pytest.mark.parametrize(
    ("focus", "mine", "theirs"),
    [
        ("technique", {}, {"agility": 120}),
        ("power", {}, {"agility": 10, "armour": 40}),
        ("agility", {"hp": 50}, {"agility": 900}),
    ],
)
def test_it_concentrates_on_what_it_lacks(focus, mine, theirs):
    told = advice(me=ours("E6", "N", "sword", concentrate_from=0, **mine), orc=foe("E5", "S", **theirs))
    assert [one.on for one in told.all(orders.Concentrate)] == [focus]
    assert told.reason[0] == ("dodges" if focus == "agility" else "concentrates")


def test_paired_weapons_strike_twice_unless_once_is_enough():
    for hp, strikes in ((1000, 2), (10, 1)):
        told = advice(me=ours("E6", "N", "daggers"), orc=foe("E5", "S", hp=hp))
        assert len(told.all(orders.Strike)) == strikes
    assert told.reason == ("finishes_off", "orc")


def test_a_crossbow_is_reloaded_after_its_shot_or_in_place_of_one():
    loaded = advice(me=ours("E9", "N", "crossbow"), orc=foe("E5", "S"))
    assert (loaded.after.me.unloaded, len(loaded.all(orders.Shoot))) == ((), 1)
    empty = advice(me=ours("E9", "N", "crossbow", unloaded=("crossbow",), strength=9), orc=foe("E2", "S"))
    assert (empty.after.me.unloaded, empty.reason) == ((), ("reloads", ""))


def test_it_stands_up_and_picks_up_its_weapon():
    me = ours("E8", "N", "sword", holding="unarmed", statuses={"knocked_down": None})
    fists = replace(me.loadout, strength=5)
    me = replace(me, sheet=replace(me.sheet, loadouts=me.sheet.loadouts | {"unarmed": fists}))
    told = advice({"dropped": (Dropped("me", "sword", "E6"),)}, me=me, orc=foe("L1", "S"))
    assert (told.after.me.holding, told.after.me.statuses, told.reason) == ("sword", {}, ("rearms", ""))


def test_it_takes_its_bow_for_a_foe_that_it_cannot_reach():
    told = advice(me=ours("E9", "N", "sword", "bow", ap=4), orc=foe("E3", "S"))
    assert (told.after.me.holding, len(told.all(orders.Shoot))) == ("bow", 1)


def test_it_intercepts_a_foe_that_should_walk_up_first():
    told = advice(me=ours("E9", "N", "sword", ap=3), orc=foe("E5", "S", speed=9))
    assert (told.reason, len(told.all(orders.Intercept))) == (("intercepts", "orc"), 1)


def test_it_casts_only_its_own_spells_and_only_with_mana():
    for mp, cast in ((50, ["bolt"]), (5, [])):
        told = advice(me=ours("E11", "N", spells=("bolt",), mp=mp), orc=foe("E3", "S"))
        assert [one.spell for one in told.all(orders.Cast)] == cast


def test_a_long_spell_is_begun_and_finished():
    first = advice(me=ours("E11", "N", spells=("bolt", "doom")), orc=foe("E3", "S"))
    second = Advice(first.after)
    assert (first.reason[0], second.reason[0]) == ("starts_spell", "continues_spell")
    assert second.after.orc.hp < 600


@pytest.mark.parametrize("spell", ["blast", "forks"])
def test_a_spell_catches_several_foes(spell):
    told = advice(me=ours("E11", "N", spells=("bolt", spell)), orc=foe("E3", "S"), imp=foe("F3", "S"))
    assert told.reason[0] == "several_foes"
    assert told.after.orc.hp == told.after.imp.hp < 1000


def test_an_area_spell_spares_an_ally():
    told = advice(me=ours("E11", "N", spells=("blast",)), pal=ours("E4", "N"), orc=foe("E3", "S"))
    assert told.after.pal.hp == 1000


def test_the_wounded_are_healed_once_and_the_whole_are_not():
    def healers(hp):
        mender = {"spells": ("mend",)}
        pal = replace(ours("A12", "N"), hp=hp)
        return advice(
            me=ours("C12", "N", **mender), other=ours("D12", "N", **mender), pal=pal, orc=foe("L1", "S")
        )

    told = healers(900)
    assert (told.reason, len(told.after.all(outcomes.CastPaid)), told.after.pal.hp) == (
        ("heals", "pal"),
        1,
        1000,
    )
    assert not healers(990).after.all(outcomes.CastPaid)


def test_a_potion_is_drunk_when_it_is_needed():
    for hp, drinks in ((300, 1), (1000, 0)):
        me = replace(ours("E6", "N", supplies={"potion.salve": 1}), hp=hp)
        assert len(advice(me=me, orc=foe("E5", "S")).all(orders.Drink)) == drinks


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"spells": ("might",)}, "strengthens"),
        ({"spells": ("raise",)}, "summons"),
        ({"abilities": (Ability("Bite", effects=(Damage(500),)),)}, "uses_ability"),
    ],
)
def test_boosts_summons_and_abilities(given, code):
    assert advice(me=ours("E6", "N", **given), orc=foe("E5", "S")).reason[0] == code


@pytest.mark.parametrize(
    ("target", "arrow"),
    [
        ({"armour": 35}, "piercing"),
        ({"armour_class": "none"}, "needle"),
        ({"armour_class": "heavy"}, "serrated"),
        ({"hp": 10}, "ordinary"),
    ],
)
def test_the_arrow_suits_the_target(target, arrow):
    quiver = {"arrow.piercing": 1, "arrow.needle": 1, "arrow.serrated": 1}
    told = advice(me=ours("E9", "N", "bow", supplies=quiver), orc=foe("E5", "S", **target))
    assert [one.arrow for one in told.all(orders.Shoot)] == [arrow]


def test_dust_goes_through_armour_and_no_more_is_thrown_than_needed():
    told = advice(me=ours("E9", "N", supplies={"dust.fire": 5}), orc=foe("E5", "S", armour=500, hp=60))
    assert told.all(orders.ThrowDust) == [orders.ThrowDust("fire", "orc", portions=2)]


def test_it_walks_around_a_curse():
    told = advice({"cursed": ("E7", "E6")}, me=ours("E8", "N", "sword", ap=8), orc=foe("E4", "S"))
    assert told.after.me.hp == 1000 > told.after.orc.hp


def test_it_crosses_no_zone_that_it_can_go_around():
    told = advice(
        me=ours("E9", "N", ap=9, temperament="hunt"), orc=foe("D7", "E"), imp=foe("E4", "S", hp=500)
    )
    assert told.after.imp.hp < 500
    assert not told.after.all(outcomes.Crossed)


def test_allies_do_not_overkill():
    told = advice(
        me=ours("E9", "N", "bow"), pal=ours("F9", "N", "bow"), imp=foe("E5", "S", hp=10), orc=foe("F4", "S")
    )
    assert [one.target for one in told.after.all(outcomes.Attacked)] == ["imp", "orc"]


def test_allies_surround_a_foe_without_blocking_each_other():
    told = advice(me=ours("E7", "N"), pal=ours("E8", "N"), mate=ours("F8", "N"), orc=foe("E5", "S"))
    assert len(told.after.all(outcomes.Attacked)) == 3


def test_it_allows_for_orders_already_given():
    before = scene(pal=ours("E6", "N"), me=ours("D6", "N"), imp=foe("E5", "S", hp=10), orc=foe("A3", "S"))
    assert Advice(before, given={"pal": (orders.Strike("imp"),)}).after.orc.hp < 1000
    before = scene(me=ours("E8", "N"), pal=ours("C6", "E"), orc=foe("E5", "S"))
    told = Advice(before, given={"pal": (orders.Step(), orders.Step())})
    assert told.after.pal.cell == "E6"
    assert grid.distance(told.after.me.body, told.after.orc.body) == 1


@pytest.mark.parametrize("viewer", [None, "mine"])
def test_it_follows_a_foe_that_an_allys_order_pushes_away(viewer):
    before = scene(
        pal=ours("E8", "N", supplies={"dust.energy": 1}, player=True, owner="theirs"),
        me=ours("D6", "N", player=True, owner="mine", ap=3, maneuver_from=9),
        orc=foe("E5", "S"),
    )
    told = Advice(before, viewer=viewer, given={"pal": (orders.ThrowDust("energy", "orc"),)})
    assert told.after.orc.cell != "E5"
    assert told.after.all(outcomes.Attacked)[0].hit


def test_an_invisible_foe_is_not_aimed_at_or_walked_to():
    ghost = foe("E5", "S", hp=1, statuses={"invisible": None})
    assert advice(me=ours("E6", "N"), ghost=ghost).reason == ("nobody_in_sight", "")
    assert advice(me=ours("E6", "N"), ghost=ghost, orc=foe("E9", "N")).reason[1] == "orc"


def test_a_player_attacks_a_foe_whose_sheet_is_hidden():
    before = scene(me=ours("E8", "N", "sword", owner="lisa"), orc=foe("E5", "S", hidden=True))
    assert Advice(before, viewer="lisa").after.orc.hp < 1000
