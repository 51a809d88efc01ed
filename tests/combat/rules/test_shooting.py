import pytest

from combat.rules.catalog.rows import Arrow, Potion
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.effect_kinds import Damage, Heal
from combat.rules.orders import Reload, Shoot, ThrowDust
from combat.rules.outcomes import Attacked, Spent
from tests.combat.rules.arena import battle, fighter

RULES = {"potions": {"venom": Potion((Damage(15),))}}
QUIVER = dict.fromkeys(Rulebook(**RULES).supplies, 9)


def archery(orc=None, board=None, **ann):
    return battle(
        RULES, board, ann=fighter("A1", "S", "bow", supplies=QUIVER, **ann), orc=orc or fighter("A5", "N")
    )


@pytest.mark.parametrize(
    ("shot", "reason"),
    [
        (Shoot("orc", arrow="flask"), "empty_arrow"),
        (Shoot("orc", arrow="dust"), "empty_arrow"),
        (Shoot("orc", dust="fire"), "cannot_carry"),
        (Shoot("orc", arrow="dust", dust="fire", potion="venom"), "cannot_carry"),
        (Shoot("orc", arrow="dust", dust="light"), "needs_cell"),
        (Shoot(cell="A3", arrow="dust", dust="fire"), "needs_fighter"),
        (Shoot(cell="A3", arrow="dust", dust="water"), "no_cover"),
        (Shoot(cell="A3"), "needs_fighter"),
        (Reload(), "wrong_weapon"),
    ],
)
def test_a_shot_that_makes_no_sense_fizzles_and_spends_nothing(shot, reason):
    after = archery().play(ann=[shot])
    assert (after.fizzles, after.ann.supplies) == ([(0, reason)], QUIVER)


def test_a_miss_spends_the_arrow_and_what_it_carries():
    after = archery(fighter("A5", "N", agility=99)).play(ann=[Shoot("orc", arrow="flask", potion="venom")])
    assert after.all(Spent) == [Spent("ann", "arrow.flask", 1), Spent("ann", "potion.venom", 1)]
    assert after.orc.hp == 1000


def test_a_dust_arrow_at_a_cell_is_the_attack_and_a_dust_action_and_takes_no_maneuver():
    wall = Shoot(cell="B3", arrow="dust", dust="earth", maneuver="stun")
    after = archery(ap=20).play(ann=[wall, Shoot("orc"), ThrowDust("fire", "orc", portions=5)])
    assert after.board.cover == {"B3": "low"}
    assert after.fizzles == [(1, "already_attacked"), (2, "no_dust_actions")]
    assert after.dropped_maneuvers == ["harmless_arrow"]


def test_a_weapon_s_own_range_limits_only_its_dust_arrows():
    after = archery(range=3).play(ann=[Shoot("orc", arrow="dust", dust="fire"), Shoot("orc")])
    assert after.fizzles == [(0, "out_of_reach")]


def test_low_cover_counts_once():
    game = archery(fighter("C2", "NW", agility=40), {"cover": {"B1": "low", "B2": "low"}})
    assert game.play(ann=[Shoot("orc")]).all(Attacked)[0].agility.total == 51


def test_cover_beside_a_large_body_but_not_by_the_line_s_end_does_not_count():
    game = archery(fighter("A5", "N", agility=40, size=(3, 2)), {"cover": {"B4": "low", "A3": "low"}})
    assert game.play(ann=[Shoot("orc")]).all(Attacked)[0].agility.total == 41


def test_a_gm_s_own_arrow_needs_only_a_row():
    game = battle(
        {"arrows": {"Целебная": Arrow(damage=0, effects=(Heal(25),))}},
        orc=fighter("A3", "N", "bow"),
        ann=fighter("A1", "S", "bow", supplies={"arrow.Целебная": 1}),
        bob=fighter("B2", "S", statuses={"bleeding": 3}, speed=1),
    )
    after = game.play().play().play(ann=[Shoot("bob", arrow="Целебная")])
    assert (after.bob.hp, after.ann.supplies) == (1000 - 30 + 25, {})
