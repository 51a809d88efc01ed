"""What the theft's page says, in the cases that are easy to misread."""

import pytest
from django.utils import translation

from rpg.core.goods import GOLD, Good
from rpg.services.scenes import call_off
from tests.factories import GM, CampaignFactory
from tests.thievery.factories import AMULET, person, theft_of
from tests.thievery.visitor import Visitor, text_of
from thievery.rules.moves import Approach, Lift, Rule
from thievery.wording import known_as

EMPTY_HANDED = "The thief comes away empty-handed and gets +2 Escape."


@pytest.mark.parametrize("moves", [(), (Approach(),), (Approach(), Lift(GOLD))])
def test_a_called_off_theft_says_why_and_names_nobody_as_next(vince, ilka, loaded_dice, moves):
    theft = theft_of(vince, ilka, *moves)
    thief = Visitor.player(vince, theft)
    assert "Next:" in thief.reads()

    call_off(scene=theft, revision=theft.revision, actor=GM, reason="Ilka left the forum")

    response = thief.get()
    assert "Reason: Ilka left the forum" in text_of(response).partition('id="posts"')[0]
    assert "Ilka left the forum" in response.context["posts"][0].parts[0]
    assert "Next:" not in text_of(response)


@pytest.mark.parametrize(
    ("target", "face", "is_empty"),
    [(AMULET, 6, True), (Good("item", "Crown"), 2, True), (AMULET, 2, False)],
)
def test_empty_hands_are_explained_alike_whatever_the_cause(vince, ilka, loaded_dice, target, face, is_empty):
    loaded_dice.extend([6, 1, 6, 1, face])
    page = Visitor.player(vince, theft_of(vince, ilka, Approach(), Lift(target))).reads()
    assert (EMPTY_HANDED in page) == is_empty
    assert f"rolled {face}, needed 5 or less" in page


def test_a_lift_of_no_potions_promises_no_bonus(vince, ilka, loaded_dice):
    theft = theft_of(vince, ilka, Approach(), Lift(Good("potion", colour="white")))
    assert "empty-handed" not in Visitor.player(vince, theft).reads()


@pytest.mark.parametrize(("bonus", "is_shown"), [("+20", False), ("-20", False), ("+1", True)])
def test_only_an_uncertain_chance_has_a_fraction(vince, ilka, bonus, is_shown):
    odds = Visitor.player(vince, theft_of(vince, ilka)).tick(custom_thief_1=bonus)
    assert ("Exactly" in text_of(odds)) == is_shown


def test_a_forgotten_mark_is_a_sentence(vince, ilka, loaded_dice):
    loaded_dice.extend([1, 6])
    theft = theft_of(vince, ilka, Approach(), Rule("Too dark", marks={"approach": False}))
    assert "The victim forgets the mark from the approach." in Visitor.player(vince, theft).reads()


@pytest.mark.parametrize(("face", "error"), [(1, "Choose 1 potion in all."), (3, "Choose 3 potions in all.")])
def test_a_wrong_number_of_potions_names_the_right_one(vince, ilka, loaded_dice, face, error):
    loaded_dice.extend([6, 1, 6, 1, face])
    theft = theft_of(vince, ilka, Approach(), Lift(Good("potion", colour="red")))
    assert error in text_of(Visitor.player(ilka, theft).move())


@pytest.mark.parametrize("language", ["en", "hu"])
def test_a_title_calls_a_hidden_character_what_the_posts_do(db, language):
    campaign = CampaignFactory(language=language)
    with translation.override("ru"):
        theft = theft_of(person(campaign, "Lurker", hidden=True), person(campaign, "Ilka"))
    with translation.override(language):
        assert theft.title == f"{known_as('')} → Ilka"
