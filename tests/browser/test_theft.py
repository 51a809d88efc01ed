"""A theft from a phone, with every tap counted."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from rpg.core.goods import GOLD
from rpg.models import PlayerLink
from rpg.systems import scene_url
from tests.factories import CampaignFactory
from tests.thievery.factories import AMULET, MarkFactory, carried, market_day, theft_of
from thievery.rules.moves import Approach, Choose

pytestmark = pytest.mark.browser


@pytest.fixture
def pair(transactional_db):
    return market_day(CampaignFactory())


def press(phone, name):
    page = phone.page
    phone.tap(
        page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True))
    )


def pick(phone, group, name):
    phone.tap(phone.page.get_by_role("group", name=group).get_by_label(name).first)


def copy_post(phone, title):
    phone.tap(phone.page.get_by_role("button", name=f"Copy post : {title}").first)
    return phone.copied()


def start(phone, campaign):
    phone.sign_in(campaign.owner)
    phone.go(reverse("home", args=[campaign.gm_door]))
    press(phone, "Start a theft")
    pick(phone, "Thief", "Vince")
    pick(phone, "Victim", "Ilka")
    pick(phone, "People around", "dense crowd")
    phone.tap(phone.page.get_by_label("Night or poor visibility"))
    pick(phone, "Place", "open ground")
    press(phone, "Start the theft")


def test_a_gm_starts_within_8_taps_and_copies_three_posts_within_22(phone, pair, loaded_dice):
    vince, ilka = pair
    MarkFactory(knower=ilka, bearer=vince)
    loaded_dice.extend([1, 6, 6, 1, 3, 7, 4, 2])
    odds = phone.page.locator("#odds")

    start(phone, vince.campaign)
    assert phone.taps <= 8
    expect(odds).to_contain_text("known marks")
    expect(odds).to_contain_text("58.3%")
    pick(phone, "Situation", "from behind")
    expect(odds).to_contain_text("72.2%")
    phone.assert_accessible()
    press(phone, "Roll")
    assert "Discovered" in copy_post(phone, "Step 1")

    press(phone, "Go on")
    pick(phone, "Target", "Gold")
    pick(phone, "Where the goods are", "easy to reach")
    pick(phone, "Situation", "thief knows where")
    press(phone, "Roll")
    assert "Gold × 2938" in copy_post(phone, "Step 2")

    phone.tap(phone.page.get_by_label("Use the citizen's ability"))
    press(phone, "Roll")
    assert "Got away" in copy_post(phone, "Step 3")
    assert phone.taps <= 22
    assert carried(vince) == {GOLD: 2938}
    phone.assert_accessible()


def test_a_correction_is_copied_within_4_taps(phone, pair, loaded_dice):
    loaded_dice.extend([2, 3])
    theft = theft_of(*pair, Approach())
    phone.sign_in(theft.campaign.owner)
    phone.go(scene_url(theft.campaign.gm_door, theft))

    press(phone, "Correct")
    pick(phone, "Situation", "victim distracted")
    expect(phone.page.locator("#preview")).to_contain_text("Unnoticed")
    phone.page.get_by_label("Reason").last.fill("The juggler was forgotten")
    press(phone, "Accept the correction")
    post = copy_post(phone, "Correction")

    assert phone.taps <= 4
    assert "The dice stay the same." in post
    assert "victim distracted 1 + die 2" in post


def test_a_theft_can_be_finished_with_javascript_off(new_phone, pair, loaded_dice):
    vince, _ = pair
    loaded_dice.extend([6, 1, 6, 1, 2, 6, 1])
    phone = new_phone(javascript=False)

    start(phone, vince.campaign)
    pick(phone, "Situation", "from behind")
    press(phone, "Save as a draft")
    expect(phone.page.locator("#odds")).to_contain_text("91.7%")
    press(phone, "Roll")
    pick(phone, "Target", "An item")
    phone.page.get_by_label("Which item?").fill("ezust amulett")
    press(phone, "Roll")
    press(phone, "Roll")

    expect(phone.page.locator(".tag.finished")).to_be_visible()
    assert carried(vince) == {AMULET: 1}


def test_two_players_agree_and_the_waiting_one_sees_the_roll(new_phone, pair, loaded_dice):
    loaded_dice.extend([6, 1])
    theft = theft_of(*pair)
    thief, victim = new_phone(), new_phone(dark=True)
    thiefs_door, victims_door = (PlayerLink.objects.create(character=each).door for each in pair)

    thief.go(scene_url(thiefs_door, theft))
    pick(thief, "Situation", "from behind")
    press(thief, "Agree")
    victim.go(scene_url(victims_door, theft))
    expect(victim.page.get_by_label("from behind")).to_be_checked()
    victim.assert_accessible()
    press(victim, "Agree")

    assert "Unnoticed" in copy_post(victim, "Step 1")
    expect(thief.page.get_by_role("heading", name="Step 2: lift")).to_be_visible(timeout=20_000)


def test_typing_and_agreeing_at_once_works_but_not_over_the_others_change(new_phone, pair):
    theft = theft_of(*pair)
    thief, victim = new_phone(), new_phone()
    for phone, character in zip((thief, victim), pair, strict=True):
        phone.go(scene_url(PlayerLink.objects.create(character=character).door, theft))
        phone.tap(phone.page.get_by_text("Custom modifiers"))
    victim.page.locator("[name=why_victim_1]").fill("a dog")

    thief.page.locator("[name=custom_thief_1]").fill("+3")
    thief.page.locator("[name=why_thief_1]").fill("smoke")
    press(thief, "Agree")
    expect(thief.page.locator("#odds")).to_contain_text("You have agreed.")
    press(victim, "Agree")

    expect(victim.page.get_by_text("The modifiers have changed. Look again.")).to_be_in_viewport()
    expect(victim.page.locator("[name=why_thief_1]")).to_have_value("smoke")
    assert not theft.entries.filter(kind="roll").exists()


def test_a_roll_its_copy_button_and_the_next_form_share_one_screen(phone, pair, loaded_dice):
    loaded_dice.extend([1, 6, 6, 1, 3, 7])
    theft = theft_of(*pair, Approach(), Choose(withdraw=False))
    phone.sign_in(theft.campaign.owner)
    phone.go(scene_url(theft.campaign.gm_door, theft))
    pick(phone, "Target", "Gold")
    press(phone, "Roll")

    page = phone.page
    expect(page.get_by_role("heading", name="Step 2: lift", exact=True)).to_be_in_viewport()
    expect(page.get_by_role("button", name="Copy post : Step 2").first).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Step 3: getaway")).to_be_in_viewport()
    expect(page.get_by_text("The thief goes on.").first).to_be_hidden()
    expect(page.get_by_role("link", name="Correct", exact=True)).to_have_count(3)
    phone.assert_accessible()
