from fractions import Fraction

import pytest
from django.db import IntegrityError
from django.urls import reverse

from combat.library.panels import character_panels
from combat.library.roster import recruits
from combat.models import CombatSheet, Loadout
from rpg.access import Actor, Seat
from tests.combat.factories import StackFactory, hero
from tests.combat.library.pages import Page, accepted, address, last_entry, queries, refused
from tests.copies import added_once
from tests.factories import CharacterFactory


@pytest.fixture
@added_once
def lisa(campaign):
    return hero(campaign, "Лиса", weapon="Кинжалы", kind="paired", mp=30)


def sheet_page(gm, character):
    return Page(gm, address(character.campaign, "sheet", character.pk))


def recruit(character):
    return next(one for one in recruits(character.campaign) if one.owner == str(character.pk))


def test_a_sheet_and_its_loadouts_are_one_page_and_one_entry(gm, campaign):
    vince = CharacterFactory(campaign=campaign)
    entries = campaign.entries.count()

    typed = {"slot0__agility": "55", "slot0__strength": "24", "slot1__name": "bow", "slot1__strength": "34"}
    accepted(sheet_page(gm, vince).save(hp="1 200", shooting="4/3", **typed))

    fighter = recruit(vince)
    assert (fighter.hp, fighter.sheet.shooting, fighter.holding) == (1200, Fraction(4, 3), "bow")
    assert list(fighter.sheet.loadouts) == ["unarmed", "bow"]
    bow = fighter.sheet.loadouts["bow"]
    assert (bow.weapon, bow.edge) == ("bow", "edged"), "from the library"
    assert (bow.agility, bow.strength) == (55, 34), "an empty stat is the unarmed one"
    assert campaign.entries.count() == entries + 1


def test_saving_an_untouched_sheet_records_nothing(gm, campaign, lisa):
    entries = campaign.entries.count()

    accepted(sheet_page(gm, lisa).save())

    assert campaign.entries.count() == entries


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"hp": "0"}, "at least 1"),
        ({"shooting": "1001"}, "from 0 to 1000"),
        ({"shooting": "1/0"}, "Enter a number"),
        ({"slot1__speed": "fast"}, "“fast” is not a number"),
        ({"slot2__name": "Whip"}, "what kind of weapon"),
        ({"slot2__strength": "5"}, "a name of its own"),
        ({"slot2__name": "Unarmed", "slot2__kind": "melee"}, "a name of its own"),
        ({"slot2__name": "кинжалы", "slot2__kind": "melee"}, "different names"),
        ({"slot1__range": "53"}, "at most 52"),
    ],
)
def test_a_bad_sheet_is_refused_whole_and_keeps_what_was_typed(gm, lisa, typed, cause):
    before = recruit(lisa)

    response = sheet_page(gm, lisa).save(armour="4321", **typed)

    refused(response, cause)
    assert 'value="4321"' in response.text
    assert recruit(lisa) == before


def test_two_weapons_can_swap_names_and_one_can_be_removed(gm, lisa):
    accepted(sheet_page(gm, lisa).save(slot2__name="Sword"))
    accepted(sheet_page(gm, lisa).save(slot1__name="Sword", slot2__name="Кинжалы"))
    accepted(sheet_page(gm, lisa).save(slot1__remove=True, slot1__agility="nonsense"))

    assert list(recruit(lisa).sheet.loadouts) == ["unarmed", "Кинжалы"]


@pytest.mark.parametrize("typed", [{"hp": "7", "slot1__speed": "1"}, {"slot1__remove": True}])
def test_an_old_tab_changes_nothing(gm, lisa, typed):
    old = sheet_page(gm, lisa)
    accepted(sheet_page(gm, lisa).save(slot1__speed="99"))

    refused(old.save(**typed), "was changed after you opened")

    assert (recruit(lisa).hp, recruit(lisa).sheet.loadouts["Кинжалы"].speed) == (100, 99)


def test_the_record_shows_before_and_after_unless_the_sheet_is_hidden(gm, campaign, lisa):
    accepted(sheet_page(gm, lisa).save(slot1__strength="777"))
    assert "777" in last_entry(campaign)

    accepted(sheet_page(gm, lisa).save(hidden=True, slot1__strength="888"))
    assert "888" not in last_entry(campaign)
    assert "888" in last_entry(campaign, secrets=True)


def test_wounds_carry_over_until_the_gm_clears_them(gm, campaign, lisa):
    accepted(sheet_page(gm, lisa).save(hp_left="40", mp_left="0"))
    assert (recruit(lisa).hp, recruit(lisa).mp) == (40, 0)

    Page(gm, reverse("character", args=[campaign.gm_door, lisa.pk])).press("clear-wounds")
    assert (recruit(lisa).hp, recruit(lisa).mp) == (100, 30)


@pytest.mark.parametrize(("left", "starts_with"), [(0, 1), (500, 100)])
def test_a_fight_starts_between_one_hp_and_full(campaign, left, starts_with):
    assert recruit(hero(campaign, "Bear", hp_left=left)).hp == starts_with


def test_a_hidden_sheet_is_shown_to_its_own_player_alone(campaign, lisa):
    spy = hero(campaign, "Spy", hidden=True)

    def seen_by(player, character):
        return character_panels(Seat("p/x", "player", campaign, Actor(""), player), character)

    assert seen_by(spy, spy)
    assert seen_by(spy, lisa)
    assert not seen_by(lisa, spy)


def test_a_player_sees_the_sheet_and_no_way_to_edit_it(gm, lisa):
    page = Page(gm, reverse("home", args=[lisa.preview_door]))

    assert "Кинжалы" in page.text
    assert page.text.count("combat/sheets") == page.text.count("combat/sheets/propose/")


@pytest.mark.parametrize(
    "columns",
    [
        {"slot": 3, "name": "Third", "kind": "melee"},
        {"slot": 1, "name": "Twin", "kind": "melee"},
        {"slot": 2, "name": "Odd", "kind": "sling"},
        {"slot": 2, "name": "Huge", "kind": "melee", "speed": 1_000_001},
    ],
)
def test_the_database_refuses_an_impossible_loadout(lisa, columns):
    with pytest.raises(IntegrityError):
        Loadout.objects.create(character=lisa, **columns)


def test_the_database_refuses_a_sheet_without_life(lisa):
    with pytest.raises(IntegrityError):
        CombatSheet.objects.update(hp=0)


def test_the_roster_makes_the_same_queries_however_long_it_is(campaign, lisa):
    few = queries(lambda: recruits(campaign))
    for number in range(3):
        StackFactory(campaign=campaign, leader=hero(campaign, f"Hero {number}", weapon="Axe"))

    assert queries(lambda: recruits(campaign)) == few
