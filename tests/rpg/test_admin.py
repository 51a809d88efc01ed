import pytest
from django.contrib import admin
from django.contrib.auth import get_user
from django.urls import reverse

from combat.models import Creature
from rpg.core.events import Change
from rpg.core.goods import GOLD, Good
from rpg.models import Character, Entry, PlayerLink
from rpg.services.edits import save_rows
from rpg.services.inventory import goods_of
from rpg.text import history
from tests.combat.factories import CreatureFactory, hero
from tests.conftest import signed_in
from tests.copies import added_once
from tests.factories import GM, CampaignFactory, UserFactory, give
from tests.rpg.pages import as_a_program, fields_of, new_inline, queries_of, submit
from tests.thievery.factories import TheftSheetFactory, person

STALE = "was changed after you opened this page"


@pytest.fixture
def staff(campaign):
    return signed_in(UserFactory(is_staff=True, is_superuser=True, first_name="Admin"))


@pytest.fixture
@added_once
def fox(campaign):
    fox = hero(campaign, "Лиса", weapon="Sabre")
    TheftSheetFactory(character=fox)
    give(fox, {GOLD: 10})
    return fox


def page(model, view="changelist", *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def page_of(row):
    return page(type(row), "change", row.pk)


def last_changes():
    return [
        change for edit in history.whole_event(Entry.objects.latest("pk")).edits for change in edit.changes
    ]


def test_a_character_and_both_sheets_are_saved_as_one_entry(staff, fox):
    before = Entry.objects.count()
    typed = {
        "name": "Róka",
        "theft_sheet-0-speed": "5",
        "combat_sheet-0-hp": "1 347",
        "loadouts-1-agility": "7",
    }

    assert submit(staff, page_of(fox), typed).status_code == 302

    assert Entry.objects.count() == before + 1
    assert Entry.objects.latest("pk").public_data.by == "Admin"
    assert set(last_changes()) == {
        Change("name", "Лиса", "Róka"),
        Change("speed", 2, 5),
        Change("hp", 100, 1347),
        Change("agility", 50, 7),
    }


def test_saving_an_untouched_form_records_nothing(staff, fox):
    before = Entry.objects.count()
    assert submit(staff, page_of(fox), {}).status_code == 302
    assert Entry.objects.count() == before


def test_a_character_is_added_with_a_sheet(staff, campaign):
    sheet = new_inline(staff.get(page(Character, "add")), "theft_sheet", charisma="4")
    typed = {"campaign": campaign.pk, "name": "Vera", **sheet}
    assert submit(staff, page(Character, "add"), typed).status_code == 302
    assert Character.objects.get(name="Vera").theft_sheet.charisma == 4
    assert "already has a character" in submit(staff, page(Character, "add"), typed).text


def test_a_stale_sheet_saves_nothing_and_keeps_what_was_typed(staff, fox):
    opened = fields_of(staff.get(page_of(fox)))
    fox.theft_sheet.speed = 6
    save_rows(actor=GM, rows=[fox.theft_sheet])

    reply = staff.post(page_of(fox), opened | {"name": "Róka", "theft_sheet-0-speed": "4"})

    assert STALE in reply.text
    assert fields_of(reply)["name"] == "Róka"
    assert Character.objects.values_list("name", "theft_sheet__speed").get() == ("Лиса", 6)


def test_goods_change_by_an_amount_and_only_once(staff, fox):
    form = as_a_program(fields_of(staff.get(page_of(fox)))) | {"amount": "-4", "reason": "a bribe"}
    assert staff.post(page_of(fox), form).status_code == 302
    assert STALE in staff.post(page_of(fox), form).text
    submit(
        staff, page_of(fox), {"good": "item::", "good_name": "Rope", "amount": "1", "holdings-0-amount": "99"}
    )
    assert goods_of([str(fox.pk)])[str(fox.pk)] == {GOLD: 6, Good("item", "Rope"): 1}


def test_taking_too_much_undoes_the_rest_of_the_form(staff, fox):
    reply = submit(staff, page_of(fox), {"name": "Róka", "amount": "-11"})
    assert "11 needed, but only 10 held" in reply.text
    assert Character.objects.get().name == "Лиса"


@pytest.mark.parametrize(
    ("row_of", "field", "typed", "after"),
    [
        (lambda fox: fox, "player", "anna", "anna"),
        (lambda fox: fox.theft_sheet, "insight", "4", 4),
        (lambda fox: fox.combat_sheet, "armour", "12", 12),
        (lambda fox: fox.loadouts.first(), "strength", "12", 12),
        (lambda fox: CreatureFactory(campaign=fox.campaign, name="Лиса-оборотень"), "hp", "9137", 9137),
    ],
)
def test_list_editing_goes_on_record_and_refuses_a_programs_stale_list(
    staff, fox, row_of, field, typed, after
):
    row = row_of(fox)
    path = page(type(row)) + "?q=лиса"
    form = as_a_program(fields_of(staff.get(path))) | {"_save": ""}

    assert staff.post(path, form | {f"form-0-{field}": typed}).status_code == 302
    row.refresh_from_db()
    assert getattr(row, field) == after
    if field in row.recorded:
        assert [change.after for change in last_changes()] == [after]

    assert STALE in staff.post(path, form).text
    row.refresh_from_db()
    assert getattr(row, field) == after


def test_a_refused_list_keeps_each_row_beside_its_own_values(staff, campaign):
    vera = person(campaign, "Vera")
    form = fields_of(staff.get(page(Character))) | {"_save": "", "form-0-player": "anna"}
    person(campaign, "Abel")
    vera.player = "bea"
    save_rows(actor=GM, rows=[vera])

    reply = staff.post(page(Character), form)

    assert STALE in reply.text
    assert "Abel" not in reply.text
    assert fields_of(reply)["form-0-player"] == "anna"


def test_a_creature_is_added_under_seal(staff, campaign):
    reply = submit(staff, page(Creature, "add"), {"campaign": campaign.pk, "name": "Lurker"})
    assert reply.status_code == 302
    assert "Lurker" not in Entry.objects.latest("pk").public
    assert "Lurker" in Entry.objects.latest("pk").sealed


def test_a_row_cannot_be_moved(staff, fox, campaign):
    other = person(CampaignFactory(), "Vera")
    loadout = fox.loadouts.first()
    submit(staff, page_of(fox), {"campaign": other.campaign_id})
    submit(staff, page_of(loadout), {"character": other.pk})
    assert campaign.characters.get().loadouts.count() == 2


def test_every_page_opens_hides_links_and_deletes_nothing(staff, fox):
    token = PlayerLink.objects.create(character=fox).token
    CreatureFactory(campaign=fox.campaign)
    fox.stat_values.create(stat=fox.campaign.stats.create(name="Level"))
    for model in admin.site._registry:
        row = model.objects.last()
        for path in (page(model), page_of(row)):
            text = staff.get(path).text
            assert 'id="content"' in text
            assert not any(word in text for word in (token, "delete_selected", "-DELETE", "deletelink"))
        assert staff.post(page(model, "delete", row.pk), {"post": "yes"}).status_code == 403


def test_the_record_is_read_only(staff, fox):
    assert staff.post(page_of(Entry.objects.last()), {"public": "{}"}).status_code == 403
    assert staff.get(page(Entry, "add")).status_code == 403


def test_an_admin_deactivates_others_but_not_themselves(staff, gm):
    for client in (gm, staff):
        staff.post(page_of(get_user(client)), {"first_name": "Gone"})
    assert not get_user(gm).is_authenticated
    assert get_user(staff).is_superuser


def test_lists_take_no_more_queries_with_more_rows(staff, fox, campaign):
    lists = [page(model) for model in admin.site._registry]
    few = [queries_of(staff, path) for path in lists]
    for name in "ABC":
        TheftSheetFactory(character=hero(campaign, name))
    assert [queries_of(staff, path) for path in lists] == few
