from dataclasses import replace

import pytest

from combat.rules.actions.known import known_spells, using, with_saved_effects
from combat.rules.catalog.rows import Spell
from combat.rules.effect_kinds import Heal, Note
from combat.rules.orders import Cast, Improvise
from combat.rules.outcomes import Fizzled
from combat.rules.roster import refresh
from combat.rules.secrets import public_report
from combat.rules.sheet import Ability
from combat.rules.view import players_view
from combat.scenario.playing import play
from combat.scenario.reading import read
from rpg.core.schema import Malformed
from tests.combat.rules.arena import battle, fighter

SPELLS = {"bolt": Spell(power=10, mana=5), "slow": Spell(turns=2), "doom": Spell(power=99, hidden=True)}
MEND = Ability("Mend", 2, 3, (Heal(9), Note("secret")))


def duel(**mage):
    return battle({"spells": SPELLS}, mage=fighter("A1", "E", mp=50, **mage), orc=fighter("C1", "W"))


def test_a_spell_that_is_not_on_the_sheet_fizzles_at_no_cost_and_leaves_the_turns_cast():
    played = duel(spells=("bolt",)).play(mage=(Cast("doom", "orc"), Cast("bolt", "orc")))
    assert played.fizzles == [(0, "unknown_spell")]
    assert (played.mage.mp, played.orc.hp) == (45, 989)


def test_no_list_means_every_spell_and_an_empty_one_none():
    assert duel().play(mage=(Cast("doom", "orc"),)).fizzles == []
    assert duel(spells=()).play(mage=(Cast("bolt", "orc"),)).fizzles == [(0, "unknown_spell")]


def test_known_spells_are_those_that_exist_and_may_be_seen():
    fight = duel(spells=("doom", "gone", "bolt"))
    assert list(known_spells(fight.rulebook, fight.mage.sheet)) == ["bolt", "doom"]
    assert list(known_spells(fight.rulebook, fight.mage.sheet, hidden=False)) == ["bolt"]


def test_a_refresh_that_takes_a_spell_away_ends_its_cast():
    played = duel().play(mage=(Cast("slow", "orc"),))
    assert refresh(played.fight, "mage", replace(played.mage.sheet, spells=("slow",))).fighter("mage").casting
    assert not refresh(played.fight, "mage", replace(played.mage.sheet, spells=())).fighter("mage").casting


def test_the_lists_are_shown_to_their_own_player_alone_and_without_effects():
    fight = duel(spells=("doom",), abilities=(MEND,), owner="me").fight
    assert players_view(fight, "other") == players_view(duel(owner="me").fight, "other")
    own = players_view(fight, "me").fighter("mage").sheet
    assert (own.spells, own.abilities) == (("doom",), (Ability("Mend", 2, 3),))


def test_a_fizzle_does_not_tell_what_a_hidden_sheet_lacks():
    played = duel(spells=(), hidden=True).play(mage=(Cast("bolt", "orc"),))
    told = public_report(played.rulebook, played.before, played.fight, played.report)
    assert [one.reason for one in told.outcomes() if isinstance(one, Fizzled)] == ["impossible"]


def test_a_saved_ability_has_its_effects_only_at_its_own_price():
    sheet = duel(abilities=(MEND,)).mage.sheet
    cheap, other = Improvise("Mend", 1, 3), Improvise("Wish", 2, 3)
    order = (Improvise("Mend", 2, 3, "orc"), cheap, other)
    assert with_saved_effects(sheet, order) == (using(MEND, target="orc"), cheap, other)


def scenario(**mage):
    common = {"facing": "E", "hp": 50, "ap": 3, "loadouts": {"unarmed": {"technique": 9}}}
    return {
        "system": "combat",
        "board": {"width": 3, "height": 1},
        "spells": {"bolt": {"power": 10}},
        "fighters": [
            {"id": "mage", "side": "a", "cell": "A1", **common, **mage},
            {"id": "orc", "side": "b", "cell": "C1", **common},
        ],
        "rounds": [
            {
                "orders": {
                    "mage": [
                        {"do": "cast", "spell": "bolt", "target": "orc"},
                        {"do": "improvise", "text": "Hex", "target": "orc"},
                    ]
                },
                "dice": {"mage": [1, 1, 1], "orc": [1, 1, 1]},
            }
        ],
    }


def test_a_scenario_lists_spells_and_abilities():
    def orc_hp(**mage):
        return play(read(scenario(**mage)))[0].after.fighter("orc").hp

    hex_ = {"text": "Hex", "effects": [{"type": "damage", "amount": 4}]}
    assert [orc_hp(), orc_hp(spells=["bolt"]), orc_hp(spells=[]), orc_hp(abilities=[hex_])] == [
        39,
        39,
        50,
        35,
    ]
    with pytest.raises(Malformed, match=r"spells\[0\].*unknown spell 'blot'"):
        orc_hp(spells=["blot"])
