"""The sheets, loadouts and goods on a character's page in the admin."""

import pytest
from django.urls import reverse

from combat.models import Loadout
from rpg.core.goods import GOLD
from rpg.models import Character, Holding
from tests.combat.factories import CreatureLoadoutFactory, LoadoutFactory, hero
from tests.copies import added_once
from tests.factories import give
from tests.rpg.pages import fields_of, new_inline, submit
from thievery.models import TheftSheet


@pytest.fixture
@added_once
def fox(campaign):
    return hero(campaign, "Fox", weapon="Sabre")


@pytest.fixture
def path(fox):
    return reverse("admin:rpg_character_change", args=[fox.pk])


def test_a_theft_sheet_shows_only_once_it_is_added(admin_client, path):
    page = admin_client.get(path)
    assert "theft_sheet-0-speed" not in fields_of(page)

    submit(admin_client, path, new_inline(page, "theft_sheet"))

    assert TheftSheet.objects.count() == 1


def test_two_people_who_add_a_sheet_fill_in_the_same_one(admin_client, path):
    old = admin_client.get(path)
    submit(admin_client, path, new_inline(old, "theft_sheet", speed="5"))

    admin_client.post(path, fields_of(old) | new_inline(old, "theft_sheet", search="6"))

    assert TheftSheet.objects.values_list("speed", "search").get() == (5, 6)


def test_two_weapons_swap_slots_on_record(admin_client, fox, path):
    LoadoutFactory(character=fox, slot=2, name="Bow", kind="bow", speed=7)

    submit(admin_client, path, {"loadouts-1-slot": "2", "loadouts-2-slot": "1"})

    assert [(row.name, row.speed) for row in fox.loadouts.all()[1:]] == [("Bow", 7), ("Sabre", 10)]
    assert "Bow" in fox.campaign.entries.last().public


def test_a_creatures_weapons_swap_slots(admin_client, campaign):
    claw = CreatureLoadoutFactory(creature__campaign=campaign, slot=1, name="Claw", kind="melee")
    CreatureLoadoutFactory(creature=claw.creature, slot=2, name="Fang", kind="melee")
    path = reverse("admin:combat_creature_change", args=[claw.creature_id])

    submit(admin_client, path, {"loadouts-0-slot": "2", "loadouts-1-slot": "1"})

    assert [row.name for row in claw.creature.loadouts.all()] == ["Fang", "Claw"]


def test_a_new_weapon_takes_the_slot_that_another_leaves(admin_client, path):
    bow = new_inline(admin_client.get(path), "loadouts", slot="1", name="Bow", kind="bow")

    submit(admin_client, path, bow | {"loadouts-1-slot": "2"})

    assert [row.name for row in Loadout.objects.all()] == ["", "Bow", "Sabre"]


def test_two_weapons_cannot_share_a_slot(admin_client, fox, path):
    LoadoutFactory(character=fox, slot=2, name="Bow", kind="bow")

    assert submit(admin_client, path, {"loadouts-1-slot": "2"}).status_code == 200
    assert [row.name for row in Loadout.objects.all()] == ["", "Sabre", "Bow"]


@pytest.mark.parametrize(("name", "status"), [("Vixen", 302), ("", 200)])
@pytest.mark.parametrize("count", ["TOTAL_FORMS", "INITIAL_FORMS"])
def test_an_empty_row_of_goods_is_ignored(admin_client, path, name, status, count):
    typed = {"name": name, "holdings-TOTAL_FORMS": "1", f"holdings-{count}": "1"}

    assert submit(admin_client, path, typed).status_code == status
    assert not Holding.objects.exists()


def test_goods_that_ran_out_meanwhile_block_nothing(admin_client, fox, path):
    give(fox, {GOLD: 5})
    old = fields_of(admin_client.get(path))
    give(fox, {GOLD: -5})

    admin_client.post(path, old | {"notes": "Poor"})

    assert Character.objects.get().notes == "Poor"
