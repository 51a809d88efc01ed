"""The taps that each of a fight's tasks may take, on a phone."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from combat.rules.orders import Step, Strike
from tests.browser.fighting import Thumbs
from tests.combat.factories import hero
from tests.combat.fights.arena import Arena

pytestmark = pytest.mark.browser

PARTY = {"Anna": "C6", "Boris": "D6", "Clara": "E6", "Denis": "F6"}


@pytest.fixture
def party(campaign, loaded_dice):
    for name in PARTY:
        hero(campaign, name, weapon="Sword", stats={"technique": 70}, hp=500)
    return campaign


@pytest.fixture
def arena(party):
    return Arena(party, {**{name: (cell, "N") for name, cell in PARTY.items()}, "Dragon": ("D3", "S")})


@pytest.fixture
def gm_thumbs(phone, party):
    phone.sign_in(party.owner)
    return Thumbs(phone)


def test_five_saved_fighters_on_a_saved_map_reach_the_opening_post_in_15(gm_thumbs, phone, party):
    phone.go(reverse("home", args=[party.gm_door]))
    gm_thumbs.link("New fight")
    for label in ("Clearing (8×8)", *PARTY, "Dragon"):
        gm_thumbs.tick(label)
    phone.assert_accessible()
    gm_thumbs.button("Place the fighters")
    gm_thumbs.cells("A8", "B8", "G8", "H8", "G1")
    phone.assert_accessible()
    gm_thumbs.button("Begin the fight")
    post = gm_thumbs.copy("The fight begins: A fight")
    assert phone.taps <= 15
    assert all(word in post for word in (*PARTY, "Dragon", "A8", "H8", "G1", "Checkpoint"))


def test_the_gm_gives_five_orders_in_3_each_and_copies_the_results_in_30(gm_thumbs, phone, arena):
    phone.go(arena.url())
    gm_thumbs.cells("C6", "C5", "D4")
    assert phone.taps == 3
    assert arena.order_of("Anna") == (Step(), Strike(arena.ids["Dragon"]))
    expect(phone.page.get_by_text("100% to hit").first).to_be_visible()
    phone.assert_accessible()
    gm_thumbs.cells("D6", "D5", "D4", "E6", "E5", "E4", "F6", "F5", "E4", "D3", "C6")
    post = gm_thumbs.play_round(1)
    assert phone.taps <= 30
    assert post.count("Strike → Dragon") >= 4

    phone.taps = 0
    phone.tap(phone.page.get_by_role("button", name="Repeat").first)
    assert (phone.taps, arena.order_of("Anna")) == (1, (Step(), Strike(arena.ids["Dragon"])))


def test_with_the_players_orders_in_the_results_are_copied_in_12(gm_thumbs, phone, new_phone, arena):
    player = Thumbs(new_phone())
    for name, cell in PARTY.items():
        player.phone.go(arena.url(door=arena.door_of(name)))
        player.cells(cell.replace("6", "5"), "D4")
        assert "[u]move to" in player.copy(f"Round 1: {name}")
    player.phone.assert_accessible()

    phone.go(reverse("dashboard"))
    gm_thumbs.link("Crypt")
    gm_thumbs.cells("D3", "D6")
    gm_thumbs.button("Lock the orders")
    assert "Denis" in gm_thumbs.copy("Round 1: announcement")
    gm_thumbs.button("Roll the dice")
    phone.assert_accessible()
    assert "Anna" in gm_thumbs.copy("Round 1: dice, d6")
    phone.page.get_by_label("Your prose", exact=True).fill("[i]It wakes.[/i]")
    gm_thumbs.button("Publish the results")
    assert "[i]It wakes.[/i]" in gm_thumbs.copy("Round 1: results")
    assert phone.taps <= 12
    expect(player.page.get_by_text("Round 2: orders")).to_be_visible(timeout=20_000)


def test_an_order_is_corrected_and_the_correction_copied_in_4(gm_thumbs, phone, arena):
    arena.play(Anna=[Step()])
    phone.go(arena.url())
    gm_thumbs.link("Correct")
    phone.page.get_by_label("Anna").fill("C5; concentrate on power for 1 AP; defend")
    expect(phone.page.locator("#preview")).to_contain_text("Defend")
    phone.assert_accessible()
    phone.page.get_by_label("Reason").fill("She had underlined it")
    gm_thumbs.button("Accept the correction")
    post = gm_thumbs.copy("Correction · Crypt")
    assert phone.taps <= 4
    assert all(words in post for words in ("She had underlined it", "The dice stay the same", "Defend"))


def test_prose_typed_beside_a_post_is_in_the_next_copy(gm_thumbs, phone, arena):
    phone.go(arena.url())
    gm_thumbs.unfold("Your prose")
    phone.page.get_by_label("Your prose: The fight begins").fill("Cold air rises.")
    assert "Cold air rises." in gm_thumbs.copy("The fight begins: Crypt")


def test_the_map_works_by_keyboard(gm_thumbs, phone, arena):
    phone.go(arena.url())
    phone.page.locator('.cells button[value="C6"]').focus()
    for key in ("Enter", "ArrowUp", "Enter"):
        phone.page.keyboard.press(key)
        phone.settle()
    assert arena.order_of("Anna") == (Step(),)
