"""A getaway with two witnesses, from phones."""

import pytest
from playwright.sync_api import expect

from rpg.core.goods import GOLD
from rpg.models import PlayerLink
from rpg.systems import scene_url
from tests.browser.test_theft import copy_post, pick, press, roll_and_copy, two_players, wait_for_a_poll
from tests.factories import CampaignFactory
from tests.thievery.factories import market_day, person, play, theft_of
from thievery.rules.moves import Approach, Choose, Getaway, Join, Lift

pytestmark = pytest.mark.browser


@pytest.fixture
def pair(transactional_db):
    return market_day(CampaignFactory())


def test_one_witness_is_added_by_the_gm_and_one_joins_from_a_link(new_phone, pair, loaded_dice):
    theft = theft_of(*pair)
    campaign = theft.campaign
    person(campaign, "Bálint", intelligence=2, tracking=5, search=3, npc=True)
    zsofi = person(campaign, "Zsófi", intelligence=3, search=2)
    loaded_dice.extend([6, 1, 6, 1, 3, 7, 3, 1, 4, 2])
    play(theft, Approach(), Lift(GOLD))
    gm, witness = new_phone(), new_phone()
    gm.sign_in(campaign.owner)
    gm.go(scene_url(campaign.gm_door, theft))

    press(gm, "Add or remove witnesses")
    pick(gm, "Who saw it", "Bálint")
    pick(gm, "Who saw it", "Zsófi")
    press(gm, "Add as witnesses")
    press(gm, "Add or remove witnesses")
    gm.assert_accessible()
    press(gm, "Remove : Zsófi")
    expect(gm.page.locator("#witnesses b")).to_have_text(["Bálint"])

    witness.go(f"/{PlayerLink.objects.create(character=zsofi).door}/")
    for button in ("Ask to join", "Take it back", "Ask to join"):
        press(witness, button)
    witness.assert_accessible()
    thief, victim = two_players(new_phone, theft)
    press(victim, "Decline")
    witness.go(witness.page.url)
    press(witness, "Ask to join")
    wait_for_a_poll(victim)
    press(victim, "Let them join")
    wait_for_a_poll(thief)
    thief.assert_accessible()
    press(thief, "Let them join")
    expect(thief.page.locator("#witnesses b")).to_have_text(["Bálint", "Zsófi"])
    expect(thief.page.locator("#witnesses")).to_have_css("justify-content", "center")

    witness.go(witness.page.url)
    witness.tap(witness.page.get_by_role("link", name="Vince → Ilka"))
    expect(witness.page.locator("#now")).to_contain_text("You are a witness.")
    gm.go(gm.page.url)
    expect(gm.page.locator(".next-step")).to_contain_text("27.3%")
    gm.assert_accessible()
    for phone in (gm, thief, witness):
        assert phone.page.evaluate("document.documentElement.scrollHeight") <= 1500

    post = roll_and_copy(gm)
    assert "Bálint: Pursuit [b]14[/b], gives chase" in post
    assert "Zsófi: Pursuit [b]7[/b], outrun" in post
    expect(gm.page.locator("#witnesses b")).to_have_count(2)
    for description in ("a limp", "a bad limp"):
        gm.page.get_by_label("The thief's mark, as seen by: Bálint").fill(description)
        press(gm, "Save")
        assert f"known to Bálint: {description}" in copy_post(gm, "Step 3")
    gm.assert_accessible()

    gm.tap(gm.page.get_by_role("link", name="Correct", exact=True).first)
    pick(gm, "Witnesses", "Bálint")
    expect(gm.page.locator("#preview")).to_contain_text("Got away")


def test_a_custom_modifier_stays_level_with_a_reason_that_is_missing(phone, pair):
    theft = theft_of(*pair)
    phone.sign_in(theft.campaign.owner)
    phone.go(f"/c/{theft.campaign_id}/thefts/{theft.pk}/")
    phone.tap(phone.page.get_by_text("Custom modifiers"))
    number, reason = (phone.page.locator(f"[name={name}_thief_1]") for name in ("custom", "why"))
    number.fill("2")
    press(phone, "Roll")
    expect(phone.page.locator(".theft-customs .fault")).to_be_visible()
    assert number.bounding_box()["y"] == reason.bounding_box()["y"]


def test_the_page_is_short_with_five_witnesses_in_russian(new_phone, pair, loaded_dice):
    loaded_dice.extend([1, 6, 6, 1, 3, 7, 1, *[6] * 6])
    theft, phone = theft_of(*pair, people="few"), new_phone(locale="ru")
    campaign = theft.campaign
    phone.sign_in(campaign.owner)
    doors = {"gm": campaign.gm_door, "thief": PlayerLink.objects.create(character=pair[0]).door}
    joins = [
        Join(person(campaign, f"Стражник {n}", search=6, tracking=6).theft_sheet.party) for n in range(5)
    ]
    heights = {}
    for moves in (joins, [Approach("few"), Choose(withdraw=False)], [Lift(GOLD)], [Getaway()]):
        play(theft, *moves)
        for seat, door in doors.items():
            phone.go(scene_url(door, theft))
            heights[moves[-1].type, seat] = phone.page.evaluate("document.documentElement.scrollHeight")
    assert {page: height for page, height in heights.items() if height > 1500} == {}


@pytest.mark.parametrize("javascript", [True, False])
def test_a_thief_takes_a_proposal_back(new_phone, pair, javascript):
    theft, phone = theft_of(*pair, accepted=False), new_phone(javascript=javascript)
    phone.go(scene_url(PlayerLink.objects.create(character=pair[0]).door, theft))
    press(phone, "Take it back")
    expect(phone.page.get_by_role("heading", name="Proposal taken back", exact=True)).to_be_visible()
