"""One edit page, open in two tabs."""

import re
from html import unescape

import pytest
from django.urls import reverse

from combat.library.rulebook import rulebook_of
from combat.models import CombatSheet, Loadout
from rpg.core.goods import GOLD
from rpg.models import Character
from rpg.services.drafts import prose_of, save_prose
from rpg.services.inventory import goods_of
from tests.combat.factories import CreatureFactory, SavedMapFactory, StackFactory, WeaponFactory, hero
from tests.combat.library.pages import Page, address
from tests.conftest import signed_in
from tests.copies import added_once
from tests.rpg.pages import as_a_program, fields_of, open_theft, submit
from tests.thievery.factories import MarkFactory, TheftSheetFactory

CONFLICT = "This was changed after you opened this page."


@pytest.fixture
@added_once
def fox(campaign):
    fox = hero(campaign, "Fox", weapon="Sabre")
    TheftSheetFactory(character=fox)
    return fox


@pytest.fixture
def gm(campaign):
    campaign.owner.is_staff = campaign.owner.is_superuser = True
    campaign.owner.save()
    return signed_in(campaign.owner)


def at(fox, route, *args):
    return reverse(route, args=[fox.campaign.gm_door, *args])


def shelf(route, factory):
    return lambda fox: at(fox, route, factory(campaign=fox.campaign).pk)


# A page, a field with two values for it, and another field with one.
PAGES = {
    "character": (lambda fox: at(fox, "edit-character", fox.pk), "notes", "One\nmore", "Two", "npc", "on"),
    "settings": (lambda fox: at(fox, "settings"), "name", "Dusk", "Dawn", "tables", "false"),
    "a switch": (lambda fox: at(fox, "settings"), "post_limit", "7000", "8000", "outside_dice", "on"),
    "theft sheet": (lambda fox: at(fox, "theft:sheet", fox.pk), "caste", "Elf", "Orc", "speed", "5"),
    "mark": (
        lambda fox: at(fox, "theft:mark", MarkFactory(knower=fox, bearer=hero(fox.campaign, "Owl")).pk),
        *("description", "a limp", "a scar", "retired", "on"),
    ),
    "theft rules": (
        lambda fox: at(fox, "theft:rules"),
        *("coin_rounding", "up", "nearest", "fresh_mark_counts", "on"),
    ),
    "notes": (
        lambda fox: at(fox, "desk", open_theft(fox.campaign, "Vince").pk),
        *("notes", "One", "Two", "deadline", "2099-01-02T03:04"),
    ),
    "combat sheet": (lambda fox: at(fox, "combat:sheet", fox.pk), "hp", "71", "72", "shooting", "1.5"),
    "loadout": (lambda fox: at(fox, "combat:sheet", fox.pk), "slot1-speed", "71", "72", "slot1-name", "Axe"),
    "creature": (shelf("combat:creature", CreatureFactory), "hp", "71", "72", "name", "Rat"),
    "weapon": (shelf("combat:weapon", WeaponFactory), "name", "Axe", "Club", "edge", "blunt"),
    "stack": (shelf("combat:stack", StackFactory), "count", "3", "4", "name", "Rats"),
    "map": (shelf("combat:saved-map", SavedMapFactory), "low", "A1", "B2", "high", "C3"),
    "numbers": (lambda fox: at(fox, "combat:house-rules"), "die", "8", "10", "rear", "0.1"),
    "table row": (
        lambda fox: address(fox.campaign, "row", "maneuvers", key="stun"),
        *("chance", "61", "62", "from_behind", "on"),
    ),
    "admin page": (
        lambda fox: reverse("admin:rpg_character_change", args=[fox.pk]),
        *("player", "anna", "bea", "notes", "Shy"),
    ),
    "admin inline": (
        lambda fox: reverse("admin:rpg_character_change", args=[fox.pk]),
        *("loadouts-1-speed", "71", "72", "loadouts-1-agility", "9"),
    ),
    "admin list": (
        lambda fox: reverse("admin:combat_loadout_changelist"),
        *("form-1-speed", "71", "72", "form-1-agility", "9"),
    ),
}


def open_tab(gm, path):
    return fields_of(gm.get(path)) | {"_save": ""}


def save(gm, path, form):
    reply = gm.post(path, form)
    assert reply.status_code == 302, re.findall(r"data-problem[^>]*>([^<]*)", reply.text)
    return fields_of(gm.get(path))


@pytest.mark.parametrize("where", PAGES)
def test_changes_to_different_fields_are_both_kept(gm, fox, where):
    find, field, first, _second, other, value = PAGES[where]
    path = find(fox)
    one, two = open_tab(gm, path), open_tab(gm, path)
    save(gm, path, one | {other: value})

    stored = save(gm, path, two | {field: first})

    assert (stored[field], stored[other]) == (first, value)


@pytest.mark.parametrize("where", PAGES)
def test_a_conflict_shows_both_values_and_is_saved_from_that_page(gm, fox, where):
    find, field, first, second, other, value = PAGES[where]
    path = find(fox)
    one, two = open_tab(gm, path), open_tab(gm, path)
    before = save(gm, path, one | {field: first})

    reply = gm.post(path, two | {field: second, other: value})

    assert reply.text.count(CONFLICT) == 1
    assert re.search(rf"[^>\s]: {CONFLICT}", reply.text)
    assert "Saving again replaces the stored value" in reply.text
    assert first in unescape(reply.text).partition(CONFLICT)[2][:60]
    assert as_a_program(fields_of(gm.get(path))) == as_a_program(before)
    stored = save(gm, path, fields_of(reply) | {"_save": ""})
    assert (stored[field], stored[other]) == (second, value)


def test_the_same_value_in_another_spelling_is_no_conflict(gm, fox):
    path = at(fox, "combat:sheet", fox.pk)
    old = open_tab(gm, path)
    submit(gm, path, {"hp": "1347"})
    assert save(gm, path, old | {"hp": "1 347"})["hp"] == "1347"


def test_a_third_change_is_a_new_conflict(gm, fox):
    path = at(fox, "edit-character", fox.pk)
    old = open_tab(gm, path)
    submit(gm, path, {"player": "anna"})
    refused = gm.post(path, old | {"player": "bea"})
    submit(gm, path, {"player": "<b>cili"})

    assert "It is now “&lt;b&gt;cili”, and this page has “bea”" in gm.post(path, fields_of(refused)).text


@pytest.mark.parametrize("was", ["", "[]", "{", '{"name": 1}', '{"name": "\\ud800"}', "[" * 5000])
def test_without_readable_old_values_the_revision_decides(gm, fox, was):
    path = at(fox, "edit-character", fox.pk)
    form = as_a_program(open_tab(gm, path)) | {"was": was}
    assert [gm.post(path, form | {"notes": notes}).status_code for notes in "ab"] == [302, 422]


def test_gold_and_notes_do_not_block_each_other(gm, fox):
    goods, edit = at(fox, "character", fox.pk), at(fox, "edit-character", fox.pk)
    notes, more_gold = open_tab(gm, edit), open_tab(gm, goods)
    submit(gm, goods, {"goods-amount": "5"})

    save(gm, edit, notes | {"notes": "Rich"})
    save(gm, goods, more_gold | {"goods-amount": "7"})

    assert (Character.objects.get().notes, goods_of([str(fox.pk)])[str(fox.pk)]) == ("Rich", {GOLD: 12})


@pytest.mark.parametrize(("change", "left"), [({"armour": "9"}, None), ({"hp_left": "3"}, 3)])
def test_only_new_wounds_stop_an_old_tab_from_clearing_them(gm, fox, change, left):
    submit(gm, at(fox, "combat:sheet", fox.pk), {"hp_left": "5"})
    old = Page(gm, at(fox, "character", fox.pk))
    submit(gm, at(fox, "combat:sheet", fox.pk), change)

    old.press("wounds")

    assert CombatSheet.objects.get().hp_left == left


def test_an_admin_list_leaves_an_untouched_row_alone(gm, fox):
    path = reverse("admin:combat_loadout_changelist")
    one, two = open_tab(gm, path), open_tab(gm, path)
    save(gm, path, one | {"form-0-speed": "71"})

    reply = gm.post(path, two | {"form-1-speed": "72"}, follow=True)

    assert "1 loadout was changed" in reply.text
    assert [row.speed for row in fox.loadouts.all()] == [71, 72]


@pytest.mark.parametrize(
    ("find", "field"),
    [(PAGES["loadout"][0], "slot1-speed"), (PAGES["admin inline"][0], "loadouts-1-speed")],
    ids=["sheet", "admin"],
)
def test_a_removed_weapon_comes_back_only_for_one_who_edited_it(gm, fox, find, field):
    path = find(fox)
    idle, busy = open_tab(gm, path), open_tab(gm, path)
    submit(gm, at(fox, "combat:sheet", fox.pk), {"slot1-remove": "on"})

    save(gm, path, idle)
    reply = gm.post(path, busy | {field: "71"})
    assert CONFLICT in reply.text
    assert not Loadout.objects.filter(slot=1).exists()

    save(gm, path, fields_of(reply))
    assert Loadout.objects.values_list("name", "speed").get(slot=1) == ("Sabre", 71)


def test_a_list_of_effects_counts_as_one_field(gm, campaign):
    path = address(campaign, "row", "maneuvers", key="stun")
    idle, busy = open_tab(gm, path), open_tab(gm, path)
    note = {"effects-1-type": "note"}
    submit(gm, path, note | {"effects-1-note_text": "Stars"})

    assert save(gm, path, idle | {"chance": "61"})["effects-1-note_text"] == "Stars"

    reply = gm.post(path, busy | note | {"effects-1-note_text": "Bells"})
    assert "Stars" in reply.text.partition(CONFLICT)[2][:200]
    save(gm, path, fields_of(reply))
    stun = rulebook_of(campaign).maneuvers["stun"]
    assert (stun.chance, stun.effects[1].text) == (61, "Bells")


def test_a_removed_rule_is_not_brought_back_unasked(gm, campaign):
    path = address(campaign, "row", "maneuvers", key="stun")
    old = open_tab(gm, path)
    gm.post(address(campaign, "remove-row", "maneuvers", key="stun"), {"seen": 0})

    reply = gm.post(path, old | {"chance": "61"})

    assert "has been removed meanwhile" in reply.text
    save(gm, path, fields_of(reply))
    assert rulebook_of(campaign).maneuvers["stun"].chance == 61


def test_prose_from_an_old_tab_overwrites_nothing_unseen(gm, fox):
    theft = open_theft(fox.campaign, "Vince")
    path = at(fox, "prose", theft.pk)
    save_prose(scene=theft, key="lifted", text="Rain.")

    reply = gm.post(path, {"key": "lifted", "text": "Snow.", "was": '{"text": ""}'})
    assert ("Rain." in reply.text, prose_of(theft, "lifted")) == (True, "Rain.")

    gm.post(path, fields_of(reply))
    assert prose_of(theft, "lifted") == "Snow."
