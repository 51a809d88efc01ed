import re
from datetime import timedelta
from urllib.parse import urljoin

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from rpg.models import Character, PlayerLink, Scene
from rpg.services.accounts import first_account_path
from tests.factories import GM, PASSWORD, CampaignFactory, UserFactory
from tests.rpg.pages import open_theft
from tests.thievery.factories import person
from thievery.services import steps

pytestmark = pytest.mark.browser


def test_from_the_first_link_to_a_players_own_roll(phone, new_phone):
    page = phone.page
    phone.go(first_account_path())
    page.get_by_label("User name").fill("anna")
    page.get_by_label("Display name").fill("Anna")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_label("Add a demo campaign").uncheck()
    phone.tap(page.get_by_role("button", name="Create the account"))

    phone.tap(page.get_by_role("link", name="New campaign"))
    page.get_by_label("Name").fill("Night Market")
    phone.tap(page.get_by_role("button", name="Create"))
    phone.tap(page.get_by_role("link", name="Add the characters"))
    phone.tap(page.get_by_role("link", name="New character"))
    page.get_by_label("Name", exact=True).fill("Fox")
    phone.tap(page.get_by_role("button", name="Save"))
    for amount, verb in (("30", "+ Add"), ("8", "− Take")):
        page.get_by_label("Amount").fill(amount)
        phone.tap(page.get_by_role("button", name=verb))
    phone.tap(page.get_by_role("button", name="Make a link"))
    phone.tap(page.get_by_role("button", name="Player's link"))
    phone.tap(page.get_by_label("More"))
    phone.tap(page.get_by_role("link", name="View as player"))
    expect(page.get_by_text("You see what Fox's player sees.")).to_be_visible()

    player = new_phone(javascript=False)
    player.go(phone.copied())
    expect(player.page.locator(".ledger")).to_contain_text("Gold22")
    player.tap(player.page.get_by_role("link", name="Free roll"))
    player.page.get_by_label("What is the roll for?").fill("The chase")
    player.page.get_by_label("Dice").fill("2k6 + 3")
    player.tap(player.page.get_by_role("button", name="Roll"))
    expect(player.page.locator(".paper")).to_contain_text("2d6+3")


def test_the_dashboard_updates_itself_and_opens_a_scene_in_one_tap(new_phone):
    phone, campaign = new_phone(clock=True), CampaignFactory()
    phone.sign_in(campaign.owner)
    phone.go("/")
    theft = open_theft(campaign)
    Scene.objects.update(deadline=timezone.now() - timedelta(hours=1))

    phone.page.clock.run_for(10_000)

    expect(phone.page.get_by_text("Late since")).to_be_visible()
    expect(phone.page).not_to_have_title(re.compile("Your turn"))

    steps.dispute(
        theft=theft, revision=theft.revision, actor=GM, side="victim", modifier="people", words="No!"
    )
    phone.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    phone.page.clock.run_for(70_000)

    expect(phone.page).to_have_title(re.compile("^● Your turn"))
    phone.tap(phone.page.get_by_role("link", name=theft.title))
    assert (phone.taps, str(theft.pk) in phone.page.url) == (1, True)

    thread = urljoin(phone.page.url, "/robots.txt")
    phone.tap(phone.page.get_by_label("More"))
    phone.tap(phone.page.get_by_role("link", name="Thread, deadline and notes"))
    phone.page.get_by_label("Forum thread").fill(thread)
    phone.tap(phone.page.get_by_role("button", name="Save"))
    with phone.page.expect_popup() as opened:
        phone.page.get_by_role("link", name="Thread", exact=True).tap()
    expect(opened.value).to_have_url(thread)


@pytest.mark.parametrize("dark", [False, True])
def test_the_pages_are_accessible_and_fit_a_phone(new_phone, dark):
    phone = new_phone(dark=dark)
    campaign = CampaignFactory(name="W" * 100, owner=UserFactory(is_staff=True, is_superuser=True))
    thief = open_theft(campaign, "Ш" * 100).thief
    Scene.objects.update(deadline=timezone.now() - timedelta(hours=1))
    door, link = campaign.gm_door, PlayerLink.objects.create(character=thief)
    paths = [
        *(reverse(route) for route in ("dashboard", "account", "accounts")),
        *(reverse(route, args=[door]) for route in ("characters", "library", "settings", "test-post", "gms")),
        *(reverse(route, args=[door, thief.pk]) for route in ("character", "player-leaves")),
        reverse("home", args=[link.door]),
    ]
    phone.go(reverse("sign-in"))
    phone.assert_accessible()
    phone.sign_in(campaign.owner)
    for path in paths:
        phone.go(path)
        phone.assert_accessible()
    phone.go(reverse("home", args=[door]))
    for language in ("Magyar", "Русский", "English"):
        phone.tap(phone.page.get_by_role("button", name=language))
        tabs = phone.page.locator(".places span")
        shapes = tabs.evaluate_all(
            "all => all.map(one => [one.offsetTop, one.scrollWidth > one.clientWidth])"
        )
        assert shapes == [[shapes[0][0], False]] * 5, language


def test_the_admin_works_under_the_content_security_policy(phone):
    owner = UserFactory(is_staff=True, is_superuser=True)
    fox = person(CampaignFactory(owner=owner), "Fox")
    page = phone.page
    page.set_viewport_size({"width": 1600, "height": 900})
    phone.sign_in(owner)

    phone.go(reverse("admin:thievery_theftsheet_changelist"))
    page.locator("[name=form-0-speed]").select_option("5")
    phone.tap(page.get_by_role("button", name="Save"))
    phone.go(reverse("admin:rpg_character_change", args=[fox.pk]))
    phone.tap(page.get_by_role("button", name="Add another Combat sheet"))
    page.locator("[name=combat_sheet-0-hp]").fill("250")
    phone.tap(page.get_by_role("button", name="Save", exact=True))

    assert Character.objects.values_list("theft_sheet__speed", "combat_sheet__hp").get() == (5, 250)
