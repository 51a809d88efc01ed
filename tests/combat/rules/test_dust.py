import pytest

from combat.rules.catalog.rulebook import Rulebook
from combat.rules.orders import Mix, Step, ThrowDust
from tests.combat.rules.arena import battle, fighter

POUCH = dict.fromkeys(Rulebook().supplies, 9)


def dusting(orc=None, board=None, **ann):
    return battle(board=board, ann=fighter("B2", "E", supplies=POUCH, **ann), orc=orc or fighter("D2", "W"))


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (ThrowDust("darkness", cell="C2", portions=2), "one_portion_only"),
        (ThrowDust("light", cell="C2", portions=2), "one_portion_only"),
        (ThrowDust("darkness", "orc"), "needs_cell"),
        (ThrowDust("fire", cell="D2"), "needs_fighter"),
        (ThrowDust("fire", "ann"), "target_self"),
        (ThrowDust("earth", cell="A2"), "not_facing"),
        (Mix("fire"), "no_recipe"),
    ],
)
def test_what_dust_cannot_do(action, reason):
    after = dusting().play(ann=[action])
    assert (after.fizzles, after.ann.supplies) == ([(0, reason)], POUCH)


def test_dust_that_changes_nothing_is_still_spent():
    game = dusting(board={"cover": {"C3": "high"}})
    after = game.play(ann=[ThrowDust("earth", cell="C3"), ThrowDust("light", cell="C1")])
    assert (after.fizzles, after.ann.supplies["dust.earth"], after.ann.supplies["dust.light"]) == ([], 8, 8)


def test_energy_pushes_a_cell_a_portion_and_collides_harmlessly():
    after = dusting(board={"cover": {"G2": "low"}}).play(ann=[ThrowDust("energy", "orc", portions=3)])
    assert (after.orc.cell, after.orc.hp) == ("F2", 1000 - 135)


def test_the_edge_stops_a_large_body_without_damage_even_beside_cover():
    game = dusting(fighter("C1", "W", size=(2, 1)), {"cover": {"E1": "high"}})
    after = game.play(ann=[ThrowDust("air", "orc")])
    assert (after.orc.cell, after.orc.hp) == ("C1", 1000)


def test_a_push_ends_when_a_curse_fells_its_target():
    game = dusting(fighter("D2", "W", hp=60), {"cursed": ("E2", "F2")})
    after = game.play(ann=[ThrowDust("air", "orc", portions=3)])
    assert (after.orc.cell, after.orc.facing) == (None, "W")


def test_each_cursed_cell_that_a_large_body_newly_covers_hurts():
    game = dusting(fighter("D2", "S", size=(2, 2)), {"cursed": ("D3", "D4", "E4")})
    assert game.play(orc=[Step()]).orc.hp == 1000 - 120


def test_light_works_on_any_side_and_on_the_cell_under_oneself():
    after = dusting(illusion=True).play(ann=[ThrowDust("light", cell="B2"), Step()])
    assert (after.ann.standing, after.fizzles) == (False, [(1, "fallen")])


def test_only_what_has_a_recipe_is_a_mixture():
    assert [key for key in Rulebook().supplies if Rulebook().is_mixture(key)] == ["dust.energy"]
