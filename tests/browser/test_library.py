from fractions import Fraction

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from combat.library.rulebook import rulebook_of
from combat.models import SavedMap
from combat.rules.catalog.rows import Arrow
from combat.rules.effect_kinds import GiveStatus, Push
from combat.rules.state import Board
from tests.combat.library.pages import address

pytestmark = pytest.mark.browser


def test_a_gm_paints_a_map_and_adds_an_arrow_on_a_phone(phone, campaign):
    page = phone.page

    def tap(role, name):
        phone.tap(page.get_by_role(role, name=name, exact=True))

    phone.sign_in(campaign.owner)
    phone.go(reverse("library", args=[campaign.gm_door]))
    phone.tap(page.get_by_role("link", name="Maps"))
    tap("link", "New map")
    page.get_by_label("Name").fill("Bridge")
    page.get_by_role("gridcell", name="B2", exact=True).tap()
    page.get_by_role("gridcell", name="C2", exact=True).tap()
    page.get_by_role("gridcell", name="C2, Low cover").tap()
    tap("button", "High cover")
    tap("gridcell", "A3")
    for key in ("ArrowRight", "ArrowDown", "Space"):
        page.keyboard.press(key)
    phone.assert_accessible()
    page.get_by_label("Width").fill("52")
    page.get_by_label("Height").fill("52")
    tap("button", "Hidden curse")
    phone.tap(page.locator("[data-cell=AZ52]"))
    tap("button", "Save")

    cover = {"B2": "low", "A3": "high", "B4": "high"}
    assert SavedMap.objects.get(name="Bridge").board == Board(52, 52, cover, ("AZ52",), ("AZ52",))

    phone.tap(page.get_by_role("main").get_by_role("link", name="Library", exact=True))
    phone.tap(page.get_by_role("link", name="Spells and tables"))
    tap("link", "Arrows")
    tap("link", "New arrow")
    page.get_by_label("Name").fill("Thunder arrow")
    page.get_by_label("Damage ×").fill("1,25")
    effects = page.locator(".effect:visible")
    expect(effects).to_have_count(1)
    phone.choose(effects.first.get_by_label("Effect"), "Give a status")
    phone.choose(effects.first.get_by_label("Status", exact=True), "Stunned")
    expect(effects.first.get_by_label("Cells")).to_be_hidden()
    phone.choose(effects.nth(1).get_by_label("Effect"), "Push")
    effects.nth(1).get_by_label("Cells").fill("2")
    phone.assert_accessible()
    tap("button", "Save")

    expect(page.get_by_text("Damage ×1.25 · Stunned · Push (2 cells)")).to_be_visible()
    thunder = Arrow(Fraction(5, 4), (GiveStatus("stunned"), Push(2)))
    assert rulebook_of(campaign).arrows["Thunder arrow"] == thunder


def test_a_mouse_paints_by_dragging_and_a_smaller_board_drops_what_is_outside(phone, campaign):
    page = phone.page
    phone.sign_in(campaign.owner)
    phone.go(address(campaign, "saved-map"))

    page.locator("[data-cell=A1]").hover()
    page.mouse.down()
    for cell in ("B1", "C1"):
        page.locator(f"[data-cell={cell}]").hover()
    page.mouse.up()
    page.locator("[data-cell=C2]").hover()
    low = page.locator("textarea[name=low]")
    expect(low).to_have_value("A1 B1 C1")

    page.get_by_label("Width").fill("2")
    page.keyboard.press("Tab")
    expect(low).to_have_value("A1 B1")


def test_a_library_weapon_fills_itself_in_and_the_odds_follow_the_die(phone, campaign):
    page = phone.page
    phone.sign_in(campaign.owner)

    phone.go(address(campaign, "creature"))
    weapon = page.get_by_role("group", name="First weapon")
    weapon.get_by_label("Weapon", exact=True).fill("Crossbow")
    expect(weapon.get_by_label("Kind")).to_have_value("crossbow")
    expect(weapon.get_by_label("Range of a dust arrow")).to_be_visible()

    phone.go(address(campaign, "house-rules"))
    page.get_by_label("Sides of the die").fill("20")
    expect(page.locator("#odds")).to_contain_text("47.5%")


def test_without_javascript_a_map_is_typed(new_phone, campaign):
    phone = new_phone(javascript=False)
    phone.sign_in(campaign.owner)
    phone.go(address(campaign, "saved-map"))

    phone.page.get_by_label("Name").fill("Wall")
    phone.page.get_by_label("High cover").fill("b1-b2")
    phone.tap(phone.page.get_by_role("button", name="Save"))

    assert SavedMap.objects.get(name="Wall").board.cover == {"B1": "high", "B2": "high"}
