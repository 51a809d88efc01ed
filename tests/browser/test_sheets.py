"""A GM with a phone brings sheets in, edits them and takes them out, typing no stat twice."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from combat.models import CombatSheet, Creature, Loadout
from tests.factories import CampaignFactory
from tests.sheets.cases import GYOZO, SAMPLES, VINCE, read, sample

pytestmark = pytest.mark.browser


def at_the_import_page(phone):
    campaign = CampaignFactory()
    phone.sign_in(campaign.owner)
    phone.go(reverse("characters", args=[campaign.gm_door]))
    phone.tap(phone.page.get_by_role("link", name="Import sheets"))
    return campaign


def press(phone, name):
    phone.tap(phone.page.get_by_role("button", name=name, exact=True))


def paste(phone, name):
    phone.page.get_by_label("Paste profiles or a table").fill(sample(name))
    press(phone, "Preview")


def test_pasted_sheets_lead_to_a_fight_and_the_roster_edits_them(phone):
    campaign, page = at_the_import_page(phone), phone.page
    paste(phone, "combat-pasted.txt")
    expect(page.get_by_role("group", name="Кинжалы").get_by_label("Kind")).to_have_value("paired")
    phone.assert_accessible()
    press(phone, "Import")
    paste(phone, "creature-pasted.txt")
    press(phone, "Import")
    phone.assert_accessible()
    phone.tap(page.get_by_role("link", name="New fight"))
    expect(page.locator("main")).to_contain_text("Лиса")
    expect(page.locator("main")).to_contain_text("Серый волк")

    phone.go(reverse("roster", args=[campaign.gm_door]))
    page.get_by_label("Лиса, Кинжалы, Speed").fill("19")
    expect(page.get_by_role("rowheader", name="Лиса")).to_be_in_viewport(ratio=0.9)
    phone.assert_accessible()
    press(phone, "Save")
    assert Loadout.objects.get(slot=1).speed == 19


def test_files_go_in_and_out_without_javascript(new_phone):
    phone = new_phone(javascript=False)
    campaign, page = at_the_import_page(phone), phone.page
    page.get_by_label("Or choose a file").set_input_files(SAMPLES / "combat-excel-ru.csv")
    press(phone, "Preview")
    press(phone, "Bring them in as creatures")
    press(phone, "Import")
    assert (Creature.objects.get(name="Лиса").hp, CombatSheet.objects.count()) == (180, 0)

    page.get_by_label("Or choose a file").set_input_files(SAMPLES / "theft-excel-hu.csv")
    press(phone, "Preview")
    press(phone, "Import")
    phone.go(reverse("sheets-export", args=[campaign.gm_door]))
    with page.expect_download() as download:
        page.locator("a.primary[href$='theft.xlsx']").click()
    gyozo, vince = read(download.value.path().read_bytes())
    assert gyozo.items() > GYOZO.items()
    assert vince.items() > VINCE.items()
