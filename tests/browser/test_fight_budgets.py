"""The taps that each of a fight's tasks may take, on a phone."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from combat.rules.orders import Cast, Defend, Step, Strike
from combat.rules.state import Board
from tests.browser.fighting import Thumbs
from tests.combat.factories import CreatureLoadoutFactory, hero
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
    assert all(word in post for word in (*PARTY, "Dragon", "A8", "H8", "G1", "Check code"))


def test_ten_fighters_fit_a_phone_an_order_takes_3_and_the_round_2_more(gm_thumbs, phone, party):
    more = {f"Mage {number}": (f"{column}8", "N") for number, column in enumerate("BCDEF")}
    for name in more:
        hero(party, name, weapon="Staff", stats={"technique": 70, "intellect": 40}, mp=200)
    heroes = {name: (cell, "N") for name, cell in PARTY.items()}
    arena = Arena(party, {**heroes, **more, "Dragon": ("D3", "S")}, Board(20, 20))
    dragon = arena.ids["Dragon"]
    phone.go(arena.url())
    for name, choice, deed in (
        ("Anna", "Bleed", Strike(dragon, "bleed")),
        ("Mage 2", "Fireball", Cast("Fireball", dragon)),
    ):
        phone.taps = 0
        gm_thumbs.pick(name)
        gm_thumbs.cells("D4")
        gm_thumbs.choose(choice)
        assert (phone.taps, deed in arena.order_of(name)) == (3, True)
        assert phone.page.evaluate("document.documentElement.scrollHeight") <= 1500
        expect(phone.page.get_by_role("button", name="Lock and roll")).to_be_in_viewport(ratio=1)
    phone.assert_accessible()

    phone.taps = 0
    post = gm_thumbs.play_round()
    assert phone.taps == 2
    assert all(f"Round 1: {part}" in post for part in ("announcement", "dice", "results"))

    gm_thumbs.link("Fighters")
    gm_thumbs.button("Repeat : Anna")
    assert Strike(dragon, "bleed") in arena.order_of("Anna")
    assert Step() not in arena.order_of("Anna")
    assert phone.page.url.endswith("?tab=fighters")
    gm_thumbs.pick("Anna")
    expect(phone.page.locator("#order")).to_be_visible()


@pytest.mark.parametrize(("players_have_ordered", "budget"), [(True, 5), (False, 6)])
def test_a_round_of_ten_is_suggested_and_copied(gm_thumbs, phone, party, players_have_ordered, budget):
    hero(party, "Emma", weapon="Bow", kind="bow")
    heroes = {name: (cell, "N") for name, cell in {**PARTY, "Emma": "E8"}.items()}
    foes = {f"Wolf {number}": (f"{column}3", "S") for number, column in enumerate("BCDEF", start=1)}
    for name in foes:
        CreatureLoadoutFactory(creature__campaign=party, creature__name=name)
    arena = Arena(party, heroes | foes)
    for name in heroes if players_have_ordered else ():
        arena.order(name, Defend())
    phone.go(reverse("home", args=[party.gm_door]))
    phone.tap(phone.page.get_by_role("link", name="Crypt").first)
    for name in ("Suggest the rest", *["Suggest for the players too"] * (not players_have_ordered)):
        assert phone.page.evaluate("document.documentElement.scrollHeight") <= 1500
        gm_thumbs.button(name)
    assert phone.page.evaluate("document.documentElement.scrollHeight") <= 1500
    expect(phone.page.get_by_role("button", name="Lock and roll")).to_be_in_viewport(ratio=1)
    assert all(arena.order_of(name) for name in heroes | foes)
    post = gm_thumbs.play_round()
    assert phone.taps <= budget
    assert all(words in post for words in ("Round 1: results", *heroes, *foes))


def test_each_control_of_suggestions_works_twice(gm_thumbs, phone, new_phone, arena):
    player = Thumbs(new_phone())
    player.phone.go(arena.url(door=arena.door_of("Anna")))
    for _time in range(2):
        player.button("Suggest an order")
        expect(player.page.locator("#order")).to_contain_text("Suggested:")
        player.button("Clear")

    arena.ids["Guard"] = arena.join("Town guard", cell="A1")
    for temperament, ward in (("guards someone", "Dragon"), ("hunts the weakest", "")):
        phone.go(arena.url())
        gm_thumbs.button("Suggest the rest")
        gm_thumbs.button("Suggest for the players too")
        assert len(arena.desk.orders) == len(arena.ids)
        phone.tap(phone.page.locator(f'.choices a[href$="{arena.ids["Guard"]}"]'))
        phone.tap(phone.page.locator("#temperament"))
        phone.choose(phone.page.get_by_label("Temperament"), temperament)
        expect(phone.page.get_by_label("Whom it guards")).to_be_visible(visible=bool(ward))
        if ward:
            phone.choose(phone.page.get_by_label("Whom it guards"), ward)
            phone.assert_accessible()
        gm_thumbs.button("Save")
        expect(phone.page.locator("#temperament")).to_contain_text(f"{temperament} · {ward}".strip(" ·"))
        arena.play()


def test_a_player_copies_an_order_and_the_gm_posts_each_step_apart(gm_thumbs, phone, new_phone, arena):
    player = Thumbs(new_phone(clock=True))
    player.phone.go(arena.url(door=arena.door_of("Anna")))
    player.cells("D4")
    player.button("Copy for my post")
    assert "[u]move to" in player.copied()
    player.link("Other action")
    player.link("Strike…")
    player.phone.assert_accessible()

    phone.go(arena.url())
    gm_thumbs.menu("Lock without rolling")
    assert "Denis" in gm_thumbs.copy("Round 1: announcement")
    gm_thumbs.button("Roll the dice")
    assert "Anna" in gm_thumbs.copy("Round 1: dice, d6")
    gm_thumbs.link("Read the results")
    phone.assert_accessible()
    phone.tap(phone.page.get_by_text("Add prose"))
    phone.page.keyboard.insert_text("[i]It wakes.[/i]")
    gm_thumbs.button("Publish and copy")
    assert "[i]It wakes.[/i]" in gm_thumbs.copy("Round 1: results")

    player.page.clock.run_for(5000)
    expect(player.page.get_by_text("no damage last round")).to_be_visible()


def test_a_round_is_played_with_javascript_off(new_phone, party, arena):
    gm = Thumbs(new_phone(javascript=False))
    gm.phone.sign_in(party.owner)
    gm.phone.go(arena.url())
    gm.cells("C6", "D4")
    gm.choose("Bleed")
    for name in ("Lock and roll", "Publish and copy"):
        gm.button(name)
    assert "Bleed" in gm.page.locator("textarea.source").first.input_value()
    assert arena.desk.fight.round == 2


def test_an_order_is_corrected_and_the_correction_copied_in_5(gm_thumbs, phone, arena):
    arena.play(Anna=[Step()])
    phone.go(arena.url())
    gm_thumbs.menu("Correct")
    phone.page.get_by_role("textbox", name="Anna").fill("C5; concentrate on power for 1 AP; defend")
    expect(phone.page.locator("#preview")).to_contain_text("Defend")
    phone.assert_accessible()
    phone.page.get_by_label("Reason").fill("She had underlined it")
    gm_thumbs.button("Accept the correction")
    post = gm_thumbs.copy("Correction · Crypt")
    assert phone.taps <= 5
    assert all(words in post for words in ("She had underlined it", "The dice stay the same", "Defend"))


def test_prose_typed_beside_a_post_is_in_the_next_copy(gm_thumbs, phone, arena):
    phone.go(f"{arena.url()}?tab=posts")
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
