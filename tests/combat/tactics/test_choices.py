from fractions import Fraction

from combat.rules.effect_kinds import Damage
from combat.rules.orders import Cast, Defend, Drink, Improvise, Reload, Shoot, Step, Strike, Switch, Turn
from combat.rules.sheet import Ability
from combat.tactics.choice import Harm
from tests.combat.rules.arena import battle, fighter
from tests.combat.tactics.kit import MAGIC, offered, planning


def duel(*weapons, orc="E4", **given):
    return battle(MAGIC, ann=fighter("E6", "N", *weapons, **given), orc=fighter(orc, "S", "club"))


def test_a_swordsman_strikes_and_is_offered_no_shot_and_no_spell():
    game = duel("sword")
    choices = offered(game, "orc")
    assert list(choices) == [
        "strike",
        *(f"strike:maneuver={name}" for name in ("bleed", "disarm", "immobilise", "knock_down", "stun")),
        "strike:maneuver=backstab",
        "strike:maneuver=weak_spot",
        "strike:on=technique",
        "strike:on=power",
        "throw",
    ]
    strike = choices["strike"]
    assert (strike.order, strike.ap, strike.to) == ((Step(), Strike("orc"), Defend()), 2, "E5")
    assert strike.harm == Harm(Fraction(1), 30, 45, Fraction(75, 2))
    assert choices["strike:maneuver=bleed"].maneuver == Fraction(2, 5)
    assert choices["strike:maneuver=backstab"].arc == "rear_flank"
    assert not {"shoot", "reload", "cast", "drink", "dust"} & set(planning(game).possible_actions("ann"))


def test_paired_weapons_strike_twice_and_another_weapon_is_drawn_first():
    choices = offered(duel("sword", "daggers"), "orc")
    assert next(iter(choices)) == "strike"
    both = choices["strike:with=daggers"]
    assert both.order == (Switch("daggers"), Step(), Strike("orc"), Strike("orc"), Defend())
    assert both.expected_damage == 75


def test_only_arrows_and_dust_in_stock_are_offered():
    game = duel("crossbow", supplies={"arrow.serrated": 1, "dust.fire": 2})
    choices = {key: one for key, one in offered(game, "orc").items() if one.supplies}
    assert {key: one.supplies for key, one in choices.items()} == {
        "shoot:arrow=serrated": {"arrow.serrated": 1},
        "dust:dust=fire:portions=1": {"dust.fire": 1},
        "dust:dust=fire:portions=2": {"dust.fire": 2},
    }
    assert choices["shoot:arrow=serrated"].order == (Shoot("orc", arrow="serrated"), Reload(), Defend())
    assert choices["dust:dust=fire:portions=2"].harm.most == 60


def test_an_empty_crossbow_is_reloaded():
    assert [one.order for one in offered(duel("crossbow", unloaded=("crossbow",)), "orc").values()] == [
        (Reload(), Defend())
    ]


def test_a_mage_casts_what_it_knows_and_has_mana_for():
    game = duel(intellect=30, mp=20, spells=("Bolt", "Ball", "Mend"))
    assert planning(game).tap("ann", "E4").order == (Cast("Bolt", "orc"), Defend())
    assert {one.deed.spell for one in offered(game, "orc").values() if one.mana} == {"Bolt"}
    assert offered(game, "ann")["cast:spell=Mend"].healing == 40


def test_a_long_spell_shows_its_area_and_comes_first_until_it_is_cast():
    game = duel(intellect=30, mp=30)
    ball = offered(game, cell="E3")["cast:spell=Ball"]
    assert (ball.turn, ball.turns, ball.mana, ball.caught, len(ball.area)) == (1, 2, 30, ("orc",), 9)
    assert (ball.harm.least, ball.harm.most) == (71, 76)
    second = next(iter(offered(game.play(ann=ball.order), "orc").values()))
    assert (second.deed, second.turn, second.mana) == (Cast("Ball", "orc"), 2, 0)


def test_a_saved_ability_is_a_choice_whose_effects_only_the_gm_sees():
    game = duel(owner="me", abilities=(Ability("Roar", 2, 0, (Damage(15),)),))
    assert offered(game, "orc")["improvise:text=Roar"].harm.most == 15
    told = offered(game, "orc", viewer="me")["improvise:text=Roar"]
    assert (told.deed, told.harm, told.effects) == (Improvise("Roar", 2, target="orc"), None, ())


def test_an_enemy_out_of_reach_is_walked_toward():
    game = battle(ann=fighter("A12", "N", "sword", ap=3), orc=fighter("A1", "S"))
    assert [(one.order, one.to) for one in offered(game, "orc").values()] == [((Step(),) * 3, "A9")]


def test_the_cell_tapped_before_holds_for_every_choice_and_a_way_that_was_filled_in_does_not():
    game, walk = duel("sword", supplies={"dust.fire": 1}), (Turn("NW"), Step())
    strike, dust = "strike", "dust:dust=fire:portions=1"
    from_there = offered(game, "orc", ann=walk)[strike]
    assert from_there.to == offered(game, "orc", ann=from_there.order)[dust].to == "D5"
    assert offered(game, "orc", ann=offered(game, "orc")[strike].order)[dust].to is None


def test_a_potion_is_still_drunk_when_an_attack_is_chosen():
    game = duel("sword", supplies={"potion.Tonic": 1})
    drinking = offered(game)["drink:potion=Tonic"].order
    assert planning(game, ann=drinking).tap("ann", "E4").order[:3] == (Drink("Tonic"), Step(), Strike("orc"))


def test_a_player_gets_no_numbers_for_a_hidden_sheet_and_no_choices_for_anothers_fighter():
    game = battle(
        ann=fighter("E6", "N", "sword", owner="me", supplies={"dust.fire": 1}),
        orc=fighter("E5", "S", hidden=True),
    )
    assert {one.harm for one in offered(game, "orc", viewer="me").values()} == {None}
    assert offered(game, "orc")["strike"].harm.most == 45
    assert offered(game, "orc", viewer="you") == {}
    assert planning(game, "you").possible_actions("ann") == ()


def test_out_of_striking_reach_a_spell_comes_before_a_walk_unless_it_hurts_a_friend():
    def first_two(*spells):
        ann = fighter("A1", "S", "sword", mp=50, ap=2, spells=spells)
        game = battle(MAGIC, ann=ann, orc=fighter("A6", "N", "club"), bob=fighter("B6", "N", side="ann"))
        return list(offered(game, "orc"))[:2]

    assert first_two("Ball", "Bolt") == ["cast:spell=Bolt", "move"]
    assert first_two("Ball") == ["move", "cast:spell=Ball"]
