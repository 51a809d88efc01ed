"""Names in a story that are also everyday words, or that the fight does not have."""

from dataclasses import replace

import pytest

from combat.order_text.read import read_post
from combat.order_text.scene import OrderContext
from combat.rules.catalog.rows import Spell
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.effect_kinds import Heal
from combat.rules.orders import Strike
from combat.rules.sheet import Loadout
from combat.rules.state import Board, Fight
from combat.rules.view import gm_view
from rpg.core.refusals import Refusal
from tests.combat.order_text.crypt import fighter
from tests.combat.order_text.gate import meaning_of

SPELLS = {"Grave Breath": Spell(power=50), "Mend": Spell(effects=(Heal(5),))}


def read(post, holding="bow"):
    """No enemy is adjacent, and the fighter knows only Mend."""
    hero = fighter("hero", "Mira", "A1", side="heroes", holding=holding, owner="mira", supplies={})
    loadouts = {"unarmed": Loadout(), "bow": Loadout(weapon="bow"), "sword": Loadout(weapon="melee")}
    fighters = (
        replace(hero, sheet=replace(hero.sheet, loadouts=loadouts, spells=("Mend",))),
        fighter("friend", "Thomas", "A3", side="heroes"),
        fighter("stack", "Town guard", "C3", side="heroes", leader="mira"),
        fighter("bones", "Bones", "D4"),
        fighter("dragon", "Bone Dragon", "G5"),
    )
    view = gm_view(Fight(Board(10, 8), fighters))
    return read_post(post, OrderContext(replace(Rulebook(), spells=SPELLS), view, "hero"))


@pytest.mark.parametrize(
    ("post", "meant"),
    [
        ("She held her breath and shot the Bone Dragon.", "shoot dragon"),
        ("She wiped the grave-dust from her eyes and shot the Bone Dragon.", "shoot dragon"),
        ("Nocked an arrow, held her breath and loosed it at the Bone Dragon.", "shoot dragon"),
        ("She casts Grave Breath at Bones.", "cast Grave Breath bones"),
        ("She defends and orders the guard to attack Bones", "defend | stack: strike bones"),
        ("She [u]defends[/u] and [u]orders the guard to attack Bones[/u].", "defend | stack: strike bones"),
        ("Tom shoots Bones.", "shoot bones?"),
        ("Calmly shoots Bones.", "shoot bones"),
        ("She touched Thomas and [u]whispered Mend[/u].", "cast Mend friend?"),
        ("She [u]heals Thomas[/u].", "cast Mend friend?"),
        ("Her sword lay forgotten, and she shot Bones.", "shoot bones?"),
        ("She [u]put away the bow and drew her sword[/u].", "switch sword"),
        ("She [u]pulled the sword from her belt[/u].", "switch sword?"),
    ],
)
def test_a_story_is_read_as_meant(post, meant):
    assert meaning_of(read(post)) == meant


def test_a_blow_at_an_epithet_offers_each_enemy_though_none_is_adjacent():
    reading = read("She slashed at the hulking shape.", "sword")
    assert not reading.is_clear
    assert [reading.order, *reading.others] == [(Strike("bones"),), (Strike("dragon"),)]


def test_thousands_of_quotations_are_refused():
    with pytest.raises(Refusal, match="at most 1000 quotations"):
        read('"a b" ' * 8000)
