from dataclasses import replace
from uuid import uuid4

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from rpg.core import limits
from rpg.core.notation import DiceNotation
from rpg.log.paging import ENTRIES_ON_A_PAGE
from rpg.models import Character
from rpg.services.campaigns import add_demo
from rpg.services.edits import save_rows
from rpg.services.free_rolls import roll_freely
from tests.copies import BuiltOnce
from tests.factories import GM, UserFactory
from tests.rpg.record.files import exported, wipe
from tests.thievery.factories import correct, market_day, theft_of
from thievery.rules.moves import Approach

pytestmark = pytest.mark.browser

new_demo = BuiltOnce(lambda: add_demo(owner=UserFactory()))


@pytest.fixture
def demo(transactional_db):
    return new_demo()


def save(phone, link, folder):
    with phone.page.expect_download() as started:
        phone.page.get_by_role("link", name=link, exact=True).click()
    started.value.save_as(file := folder / started.value.suggested_filename)
    return file


def test_a_player_follows_a_post_checks_it_and_takes_the_record_home(phone, demo, tmp_path):
    page, roll = phone.page, demo.entries.filter(kind="roll").first()
    phone.go(reverse("entry", args=[demo.reader_door, roll.number]))
    expect(page.locator("article details > p").first).to_be_visible()
    phone.assert_accessible()
    for tab in ("Log", "Dice", "Check a post"):
        phone.tap(page.get_by_role("banner").get_by_role("link", name=tab, exact=True))
        phone.assert_accessible()
    page.get_by_label("A check code, or a whole post").fill(f"Checkpoint: {roll.checkpoint}")
    phone.tap(page.get_by_role("button", name="Check", exact=True))
    expect(page.get_by_role("status")).to_contain_text("The log is unchanged")

    record = save(phone, "Download the log", tmp_path)
    page.goto(save(phone, "Download the offline checker", tmp_path).as_uri())
    page.locator("input[type=file]").set_input_files(record)
    expect(page.locator("body")).to_contain_text(demo.entries.last().checkpoint)


def test_a_gm_moves_a_campaign_to_another_installation(phone, demo, tmp_path):
    page, content = phone.page, exported(demo)
    phone.sign_in(demo.owner)
    phone.go(reverse("settings", args=[demo.gm_door]))
    with page.expect_download() as started:
        page.locator(f'a[href="{reverse("export", args=[demo.gm_door])}"]').click()
    started.value.save_as(file := tmp_path / "campaign.json")
    wipe()
    phone.go(reverse("import"))
    page.get_by_label("Exported campaign").set_input_files(file)
    phone.tap(page.get_by_role("button", name="Import"))
    expect(page.get_by_role("status")).to_contain_text("Imported.")
    assert exported(demo) == content


def test_a_reader_opens_rounds_and_charts_in_place_or_on_their_own_pages(new_phone, demo):
    for sides in range(30, 38):
        roll_freely(
            campaign=demo, actor=GM, nonce=uuid4().hex, purpose="Luck", handful=DiceNotation(1, sides)
        )
    fight = demo.scenes.get(system="combat")
    lists = {
        reverse("log", args=[demo.reader_door], query={"scene": fight.pk}): ("article > details", "table"),
        reverse("dice", args=[demo.reader_door]): ("#others .card", ".chart"),
    }
    phone, plain = new_phone(), new_phone(javascript=False)
    for path, (folded, content) in lists.items():
        phone.go(path)
        for row in (phone.page.locator(folded).first, phone.page.locator(folded).last):
            expect(row.locator(content)).to_have_count(0)
            for is_open in (True, False, True):
                phone.tap(row.locator("summary").first)
                expect(row.locator(content).first).to_be_visible(visible=is_open)
        phone.assert_accessible()

        plain.page.goto(plain.address + path)
        plain.page.locator(folded).first.locator("summary").click()
        plain.page.get_by_role("link", name="Open on its own page").click()
        expect(plain.page.locator(content).first).to_be_visible()


def test_a_page_of_the_log_is_short_whatever_it_holds(new_phone, demo):
    """The demo has thefts, rounds and edits. Then come an import, corrections and the longest rolls."""
    save_rows(actor=GM, rows=[Character(campaign=demo, name=f"Guard {number}") for number in range(60)])
    theft = theft_of(*market_day(demo), Approach())
    correct(theft, theft.entries.get(kind="roll"), Approach(behind=True))
    wordy = replace(GM, name="Ж" * limits.NAME)
    for _ in range(ENTRIES_ON_A_PAGE):
        purpose = "Ж" * limits.NAME
        roll_freely(
            campaign=demo, actor=wordy, nonce=uuid4().hex, purpose=purpose, handful=DiceNotation(20, 100)
        )
    phone = new_phone(locale="ru")
    phone.sign_in(demo.owner)
    for before in range(demo.entries.count() + 1, 1, -ENTRIES_ON_A_PAGE):
        phone.go(reverse("log", args=[demo.gm_door], query={"before": before}))
        assert phone.page.locator("article").count() == min(ENTRIES_ON_A_PAGE, before - 1)
        assert phone.page.evaluate("document.documentElement.scrollHeight") <= 4000
    assert phone.page.locator(".log-filter").bounding_box()["height"] < 60
