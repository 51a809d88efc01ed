"""From an empty data folder to a record that a stranger can read, on the real server with real dice."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fighting import Thumbs
from tests.factories import PASSWORD
from tests.hosting.servers import ON_ANY_PORT, ForkedServer

pytestmark = pytest.mark.browser


@pytest.fixture
def server(tmp_path):
    started = ForkedServer(ON_ANY_PORT, tmp_path / "server.log", {"ROLLBOOK_DATA": tmp_path / "data"})
    yield started
    started.kill()


def add_character(gm, name, ratings, stats):
    page = gm.page
    for link in ("Characters", "New character"):
        gm.link(link)
    page.get_by_label("Name", exact=True).fill(name)
    gm.button("Save")
    page.get_by_label("Amount").fill("1 000")
    gm.button("+ Add")
    gm.link("Add a theft sheet")
    for rating, word in ratings.items():
        page.locator(f"[name={rating}]").select_option(str(word))
    gm.button("Save")
    gm.link("Add a combat sheet")
    page.get_by_label("Life", exact=True).fill("5000")
    for stat, value in stats.items():
        page.get_by_role("group", name="Unarmed").get_by_label(stat).fill(value)
    gm.button("Save")


def test_a_theft_and_two_rounds_against_ten_skeletons(new_phone, server):
    address = f"http://127.0.0.1:{server.port}"
    gm = Thumbs(new_phone(address=address))
    phone, page = gm.phone, gm.page
    phone.go(server.wait_for(r"http://\S+/join/\S+")[0])
    typed = {
        "User name": "anna",
        "Display name": "Anna",
        "Password": PASSWORD,
        "Password confirmation": PASSWORD,
    }
    for label, text in typed.items():
        page.get_by_label(label, exact=True).fill(text)
    page.get_by_label("Add a demo campaign").uncheck()
    gm.button("Create the account")
    gm.link("New campaign")
    page.get_by_label("Name").fill("Night Market")
    gm.button("Create")
    home = page.url

    # Legendary against very bad, so that no die can change how the theft goes.
    add_character(
        gm, "Vince", dict.fromkeys(("charisma", "disguise", "dexterity", "thievery", "speed"), 6), {}
    )
    unwary = dict.fromkeys(("insight", "intelligence", "speed", "tracking", "search"), 0)
    add_character(gm, "Ilka", unwary, {"Technique": "90", "Strength": "80"})

    phone.go(home)
    gm.link("Start a theft")
    for group, name in (("Thief", "Vince"), ("Victim", "Ilka")):
        phone.tap(page.get_by_role("group", name=group).get_by_label(name))
    gm.button("Start the theft")
    posts = []
    for step in (1, 2, 3):
        if step == 2:
            phone.tap(page.get_by_role("group", name="Target").get_by_label("Gold"))
        gm.button("Roll")
        phone.tap(page.get_by_role("button", name=f"Copy post : Step {step}").first)
        posts.append(phone.copied())
    assert "Got away" in posts[-1]

    phone.go(home)
    gm.link("New fight")
    for label in ("Ilka", "Strong Skeleton × 10"):
        gm.tick(label)
    gm.button("Place the fighters")
    gm.cells("E6", "E4")
    gm.button("Begin the fight")
    posts.append(gm.copy("The fight begins: A fight"))
    gm.link("Round 1: orders")
    gm.cells("E6", "E5", "E4")
    posts.append(gm.play_round())
    gm.link("Round 2: orders")
    gm.cells("E5", "E4")
    gm.pick("Strong Skeleton")
    gm.cells("E5")
    posts.append(gm.play_round())
    assert "Strong Skeleton ×8" in posts[-1]

    phone.go("/admin/thievery/theftsheet/?q=Ilka")
    page.locator("[name=form-0-speed]").select_option("5")
    gm.button("Save")
    phone.go(home)
    gm.link("Settings")
    log_link = re.search(r"/r/\w+/log/", page.content())[0]

    reader = Thumbs(new_phone(address=address))
    reader.phone.go(f"{log_link}?after=0")
    text = reader.page.locator("main").text_content()
    reader.phone.go(log_link)
    text += reader.page.locator("main").text_content()
    assert all(
        words in text for words in ("Sneak", "Round 2: results", "Theft sheet changed: Ilka", "excellent")
    )
    expect(reader.page.get_by_role("button", name="Sign out")).to_have_count(0)

    reader.link("Check a post")
    reader.page.locator("main textarea").fill("\n".join(posts))
    reader.phone.tap(reader.page.locator("main form button").first)
    expect(reader.page.get_by_text("The log is unchanged")).to_have_count(len(posts))
