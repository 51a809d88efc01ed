"""A theft from a phone, with every tap counted."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from rpg.core.goods import GOLD
from rpg.models import PlayerLink
from rpg.systems import scene_url
from tests.factories import CampaignFactory
from tests.thievery.factories import AMULET, MarkFactory, carried, market_day, play, theft_of
from thievery.rules.moves import Answer, Approach, Choose, Dispute, Getaway, Lift, Settle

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


def roll_and_copy(phone):
    press(phone, "Roll and copy")
    expect(phone.page.get_by_role("button", name="Copied")).to_be_in_viewport()
    return phone.copied()


def test_a_gm_starts_within_8_taps_and_copies_three_posts_within_18(phone, pair, loaded_dice):
    vince, ilka = pair
    MarkFactory(knower=ilka, bearer=vince)
    loaded_dice.extend([1, 6, 6, 1, 3, 7, 4, 2])
    odds, bar = phone.page.locator("#odds"), phone.page.locator(".next-step")

    start(phone, vince.campaign)
    assert phone.taps <= 8
    expect(odds).to_contain_text("known marks")
    expect(bar).to_contain_text("58.3%")
    pick(phone, "Situation", "from behind")
    expect(odds).to_contain_text("72.2%")
    expect(bar.get_by_text("72.2%")).to_be_in_viewport()
    phone.assert_accessible()
    assert "Discovered" in roll_and_copy(phone)
    expect(phone.page.locator(".theft-party .avatar")).to_have_count(2)
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Theft")
    expect(phone.page.locator(".theft-party b")).to_have_text(["Vince", "Ilka"])

    press(phone, "Go on")
    pick(phone, "Target", "Gold")
    pick(phone, "Where the loot is kept", "easy to reach")
    pick(phone, "Situation", "thief knows where")
    assert "Gold × 2938" in roll_and_copy(phone)

    phone.tap(phone.page.get_by_label("Use the citizen's ability"))
    assert "Got away" in roll_and_copy(phone)
    assert phone.taps <= 18
    assert carried(vince) == {GOLD: 2938}
    phone.assert_accessible()


@pytest.mark.parametrize("name", ["Roll", "Roll and copy"])
def test_a_double_tap_rolls_one_step(phone, pair, loaded_dice, name):
    loaded_dice.extend([1, 6, 6, 1, 3, 7, 4, 2])
    theft = theft_of(*pair)
    play(theft, Approach())
    play(theft, Choose(withdraw=False))
    phone.sign_in(theft.campaign.owner)
    phone.go(scene_url(theft.campaign.gm_door, theft))
    pick(phone, "Target", "Gold")
    press(phone, name)
    entries = theft.entries.count()
    phone.second_tap(phone.page.get_by_role("button", name=name, exact=True))
    assert theft.entries.count() == entries
    press(phone, name)
    assert theft.entries.count() > entries


def test_each_seats_page_is_short_at_every_step_in_russian(new_phone, pair, loaded_dice):
    """A thief who is known, then discovered, has the most to read."""
    vince, ilka = pair
    MarkFactory(knower=ilka, bearer=vince)
    loaded_dice.extend([1, 6, 6, 1, 3, 7, 1, 6])
    theft, phone = theft_of(*pair, accepted=False, people="crowd", dark=True), new_phone(locale="ru")
    phone.sign_in(theft.campaign.owner)
    doors = [theft.campaign.gm_door, *(PlayerLink.objects.create(character=each).door for each in pair)]
    heights = {}
    dispute = Dispute("thief", "people", Getaway()), Settle(Getaway(), "It is market day")
    for move in (None, Answer(True), Approach(), Choose(withdraw=False), Lift(GOLD), *dispute, Getaway()):
        if move:
            play(theft, move)
        for seat, door in zip(("gm", "thief", "victim"), doors, strict=True):
            phone.go(scene_url(door, theft))
            if isinstance(move, Choose) and seat != "victim":
                phone.tap(phone.page.locator("[name=target][value=potions]"))
            if theft.is_live and (seat == "gm" or not isinstance(move, Dispute)):
                expect(phone.page.locator(".next-step")).to_be_in_viewport()
            heights[type(move).__name__, seat] = phone.page.evaluate("document.documentElement.scrollHeight")
    assert {page: height for page, height in heights.items() if height > 1500} == {}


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
    thief, victim = two_players(new_phone, theft_of(*pair))
    victim.page.emulate_media(color_scheme="dark")

    pick(thief, "Situation", "from behind")
    press(thief, "Agree")
    victim.go(victim.page.url)
    expect(victim.page.get_by_label("from behind")).to_be_checked()
    expect(victim.page.locator(".next-step")).to_contain_text("Agreed by: Vince")
    victim.assert_accessible()
    press(victim, "Agree")

    assert "Unnoticed" in copy_post(victim, "Step 1")
    wait_for_a_poll(thief)
    expect(thief.page.get_by_role("heading", name="Step 2: steal")).to_be_visible()

    red = thief.page.get_by_label("red", exact=True)
    for _ in range(2):
        expect(red).to_be_hidden()
        pick(thief, "Target", "Potions")
        wait_for_a_poll(thief)
        thief.tap(red)
        expect(thief.page.locator("#odds")).to_contain_text("Target: Potions, red")
        pick(thief, "Target", "Gold")


def test_typing_and_agreeing_at_once_works_but_not_over_the_others_change(new_phone, pair):
    theft = theft_of(*pair)
    thief, victim = two_players(new_phone, theft)
    for phone in (thief, victim):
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
    expect(page.get_by_role("heading", name="Step 2: steal", exact=True)).to_be_in_viewport()
    expect(page.get_by_role("button", name="Copy post : Step 2").first).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Step 3: getaway")).to_be_in_viewport()
    phone.tap(page.locator("summary", has_text="History"))
    expect(page.get_by_text("The thief goes on.").first).to_be_visible()
    expect(page.get_by_role("link", name="Correct", exact=True)).to_have_count(3)
    phone.assert_accessible()

    for fold in ("Posts", "Preview", "The whole theft as one post", "Your prose"):
        phone.tap(page.locator("summary", has_text=fold).first)
    expect(page.locator(".paper")).to_contain_text("Gold × 2938")
    page.get_by_label("Your prose").fill("The crowd parts.")
    expect(page.locator(".paper")).to_contain_text("The crowd parts.")
    whole = copy_post(phone, "The whole theft as one post")
    assert "Step 1" in whole
    assert "The crowd parts." in whole


def two_players(new_phone, theft):
    """Their pages poll only when a test moves the clock on."""
    phones = new_phone(clock=True), new_phone(clock=True)
    for phone, character in zip(phones, (theft.thief, theft.victim), strict=True):
        phone.go(scene_url(PlayerLink.objects.create(character=character).door, theft))
    return phones


def wait_for_a_poll(phone):
    phone.page.clock.run_for(5_000)
    phone.settle()


def test_a_page_keeps_updating_once_what_was_ticked_and_typed_is_saved(new_phone, pair):
    thief, victim = two_players(new_phone, theft_of(*pair))
    thief.tap(thief.page.get_by_text("Custom modifiers"))
    thief.page.locator("[name=custom_thief_1]").fill("+3")
    thief.page.locator("[name=why_thief_1]").fill("smoke")
    pick(thief, "Situation", "from behind")

    wait_for_a_poll(victim)
    expect(victim.page.get_by_label("from behind")).to_be_checked()
    for fold in ("Posts", "Source"):
        victim.tap(victim.page.locator("summary", has_text=fold).first)
    pick(victim, "People around", "deserted")
    wait_for_a_poll(thief)
    expect(thief.page.get_by_label("deserted")).to_be_checked()
    press(thief, "Agree")

    wait_for_a_poll(victim)
    expect(victim.page.locator("#odds")).to_contain_text("Agreed by: Vince")
    expect(victim.page.locator("textarea.source").first).to_be_visible()


def test_a_page_does_not_update_over_what_is_unsaved(new_phone, pair):
    thief, victim = two_players(new_phone, theft_of(*pair))
    reason, box = thief.page.locator("[name=why_thief_1]"), thief.page.get_by_label("victim absorbed")
    thief.tap(thief.page.get_by_text("Custom modifiers"))
    reason.fill("a reason with no number yet")
    pick(thief, "Situation", "from behind")
    wait_for_a_poll(thief)
    expect(reason).to_have_value("a reason with no number yet")

    thief.page.route("**/move/", lambda route: route.abort())
    reason.fill("")
    thief.tap(box)
    wait_for_a_poll(victim)
    press(victim, "Agree")
    wait_for_a_poll(thief)
    expect(box).to_be_checked()
    expect(thief.page.locator("#trouble")).to_be_visible()

    thief.tap(box)
    wait_for_a_poll(thief)
    expect(thief.page.locator("#odds")).to_contain_text("Agreed by: Ilka")


@pytest.mark.parametrize("javascript", [True, False])
def test_a_description_goes_with_the_next_move_and_a_return_asks_first(
    new_phone, pair, loaded_dice, javascript
):
    loaded_dice.extend([1, 6, 6, 1, 3, 7])
    theft, phone = theft_of(*pair, Approach()), new_phone(javascript=javascript)
    phone.sign_in(theft.campaign.owner)
    phone.go(scene_url(theft.campaign.gm_door, theft))

    for description, button in [
        ("a", "Save"),
        ("a limp", "Go on"),
        ("a bad", "Save"),
        ("a bad limp", "Roll"),
    ]:
        if button == "Roll":
            pick(phone, "Target", "Gold")
        phone.page.get_by_label("Distinguishing mark").fill(description)
        press(phone, button)
        assert theft.marks.get().description == description

    for answer, loot in [("Cancel", {GOLD: 2938}), ("Return the loot", {})]:
        phone.tap(phone.page.locator("summary", has_text="History"))
        press(phone, "Return the loot: Gold × 2938")
        press(phone, answer)
        assert carried(pair[0]) == loot
