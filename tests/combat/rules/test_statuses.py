from fractions import Fraction

from combat.rules.catalog.rows import Potion, Status
from combat.rules.effect_kinds import Damage, GiveStatus, Heal
from combat.rules.orders import Defend, Drink, Shoot, Step, Strike
from tests.combat.rules.arena import battle, fighter


def test_spiked_comes_off_what_the_stances_left():
    game = battle(ann=fighter("A1", "S", "bow", supplies={"arrow.spiked": 1}), orc=fighter("A3", "E", ap=3))
    after = game.play(ann=[Shoot("orc", arrow="spiked")], orc=[Defend(), Step(), Step()])
    assert after.fizzles == [(2, "no_ap")]


def test_bleeding_to_death_fizzles_the_whole_turn_and_ends_every_status():
    after = battle(orc=fighter("A1", "S", hp=10, statuses={"bleeding": 3})).play(orc=[Step()])
    assert (after.fizzles, after.orc.cell, after.orc.statuses) == ([(0, "fallen")], None, {})


def test_giving_a_status_again_resets_its_count():
    game = battle(orc=fighter("A2", "N", statuses={"bleeding": 2}), ann=fighter("A1", "S", "sword"))
    assert game.play(ann=[Strike("orc", "bleed")]).orc.statuses == {"bleeding": 3}


def test_a_status_given_in_one_s_own_turn_does_not_count_that_turn():
    rules = {
        "statuses": {"mighty": Status(turns=1, power=Fraction(2))},
        "potions": {"might": Potion((GiveStatus("mighty"),))},
    }
    game = battle(rules, ann=fighter("A1", "S", supplies={"potion.might": 1}), orc=fighter("A2", "N"))
    game = game.play(ann=[Drink("might"), Strike("orc")]).play(ann=[Strike("orc")]).play(ann=[Strike("orc")])
    assert game.orc.hp == 1000 - 57 - 57 - 30


def test_a_potion_hurts_before_it_heals_however_it_is_written():
    rules = {"potions": {"bitter": Potion((Heal(50), Damage(20)))}}
    game = battle(rules, ann=fighter("A1", "S", hp=20, supplies={"potion.bitter": 1}))
    assert not game.play(ann=[Drink("bitter")]).ann.standing


def test_stunned_and_knocked_down_multiply_together():
    game = battle(
        ann=fighter("A1", "S"),
        orc=fighter("A2", "N", agility=39, statuses={"stunned": 2, "knocked_down": None}),
    )
    assert game.play(ann=[Strike("orc")]).orc.hp == 970
