import pytest
from django.db import transaction
from django.urls import reverse

from combat.library.roster import recruits
from combat.library.rulebook import rulebook_of
from rpg.archive.export import whole_file
from rpg.archive.importing import read_archive, store_archive
from tests.combat.factories import StackFactory, hero
from tests.combat.library.pages import Page, accepted, address, last_entry, words
from tests.conftest import signed_in
from tests.copies import added_once
from tests.factories import CampaignFactory, UserFactory


@pytest.fixture
@added_once
def leader(campaign):
    character = hero(campaign, "Лиса", weapon="Кинжалы", commander=True)
    StackFactory.create_batch(2, campaign=campaign, leader=character)
    return character


@pytest.fixture
def admin_page(admin_client, leader):
    return Page(admin_client, reverse("admin:rpg_character_change", args=[leader.pk]))


def test_the_admins_inlines_go_on_record(admin_page, campaign):
    assert admin_page.save(combat_sheet__0__hp="777", loadouts__1__speed="888").status_code == 302

    assert all(number in last_entry(campaign) for number in ("777", "888"))


def test_the_admin_keeps_a_leaders_limit(admin_page, leader):
    assert "would lead 2" in words(admin_page.save(combat_sheet__0__commander=False))


def test_the_admin_keeps_two_weapons_apart(admin_page):
    twin = {"loadouts__0__slot": "2", "loadouts__0__name": "кинжалы", "loadouts__0__kind": "bow"}

    assert "different names" in words(admin_page.save(**twin))


def test_the_library_survives_an_export(db):
    with transaction.atomic():
        campaign = CampaignFactory()
        gm = signed_in(campaign.owner)
        StackFactory(
            campaign=campaign, leader=hero(campaign, "Лиса", weapon="Bow", shooting="4/3", hp_left=5)
        )
        accepted(Page(gm, address(campaign, "house-rules")).save(rear="1/3"))
        Page(gm, address(campaign, "row", "maneuvers", key="stun")).press("remove")
        before = recruits(campaign), rulebook_of(campaign)
        file = "".join(whole_file(campaign)).encode()
        transaction.set_rollback(True)

    campaign = store_archive(archive=read_archive(file), owner=UserFactory())

    assert (recruits(campaign), rulebook_of(campaign)) == before
    assert "stun" not in before[1].maneuvers
