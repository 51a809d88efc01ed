"""A pasted story in the order panel: its guesses, its other readings and its orders for a stack."""

import pytest
from playwright.sync_api import expect

from combat.rules.orders import Defend, Strike
from tests.browser.fighting import Thumbs
from tests.combat.factories import hero
from tests.combat.fights.arena import Arena

pytestmark = pytest.mark.browser


def test_a_guess_is_shown_and_another_reading_can_be_picked(phone, campaign):
    anna = hero(campaign, "Anna", weapon="Sword")
    arena = Arena(campaign, {"Anna": ("E6", "N"), "Dragon": ("B1", "S"), "Town guard": ("E5", "S")})
    side = arena.desk.fight.fighter(arena.ids["Anna"]).side
    arena.join("Strong Skeleton", cell="A8", side=side, leader=str(anna.pk), player=True)
    stack = arena.desk.fight.fighters[-1]
    gm, page = Thumbs(phone), phone.page
    phone.sign_in(campaign.owner)

    def read(post):
        phone.go(f"{arena.url()}?f={arena.ids['Anna']}&add=paste")
        page.get_by_label("Post or order").fill(post)
        gm.button("Read it")

    for name in ("Dragon", "Town guard"):
        read("With a weary sigh, she [u]slashed at the hulking shape[/u].")
        expect(page.locator(".reading .tag")).to_have_text("A guess")
        expect(page.locator(".passed-over")).to_contain_text("With a weary sigh")
        page.get_by_role("radio", name=name).check()
        gm.button("Use this order")
        assert arena.order_of("Anna") == (Strike(arena.ids[name]),)

        read(f"She [u]raises her shield[/u] and [u]orders the skeleton to attack the {name}[/u].")
        gm.button("Use this order")
        assert arena.order_of("Anna") == (Defend(),)
        assert arena.desk.orders[stack.id].order == (Strike(arena.ids[name]),)


def test_a_long_reading_is_not_cut_off_by_the_panels_own_buttons(phone, campaign):
    hero(campaign, "Anna", weapon="Sword")
    arena = Arena(campaign, {"Anna": ("E6", "N"), "Dragon": ("B1", "S"), "Town guard": ("E5", "S")})
    phone.sign_in(campaign.owner)
    phone.page.set_viewport_size({"width": 1280, "height": 600})
    phone.go(f"{arena.url()}?f={arena.ids['Anna']}&add=paste")
    phone.page.get_by_label("Post or order").fill(
        "She [u]raises her shield and slashes at the hulking shape[/u]."
    )
    Thumbs(phone).button("Read it")
    use = phone.page.get_by_role("button", name="Use this order").bounding_box()
    assert phone.page.get_by_role("link", name="Back to the choices").bounding_box()["y"] > use["y"]


@pytest.mark.parametrize("screen", [{"width": 360, "height": 740}, {"width": 1280, "height": 720}])
def test_the_button_that_saves_a_reading_is_in_view_and_a_double_tap_on_it_does_no_more(
    phone, campaign, screen
):
    hero(campaign, "Anna", weapon="Sword")
    arena = Arena(campaign, {"Anna": ("E6", "N"), "Dragon": ("B1", "S"), "Town guard": ("E5", "S")})
    page = phone.page
    phone.sign_in(campaign.owner)
    page.set_viewport_size(screen)
    phone.go(f"{arena.url()}?f={arena.ids['Anna']}&add=paste")
    page.get_by_label("Post or order").fill("[u]Strike the dragon.[/u] Edit: I meant the guard.")
    Thumbs(phone).button("Read it")
    use = page.get_by_role("button", name="Use this order")
    expect(use).to_be_in_viewport(ratio=0.9)

    phone.tap(use)
    card = page.locator(".choice", has_text="Knock down").first
    phone.second_tap(card)
    assert arena.order_of("Anna") == (Strike(arena.ids["Town guard"]),)
    phone.tap(card)
    assert arena.order_of("Anna")[0].maneuver == "knock_down"
