"""The import page."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from combat.models import Creature, Loadout, Stack
from rpg.core.goods import GOLD, Good
from rpg.services.edits import save_rows
from rpg.services.inventory import goods_of
from tests.factories import GM, CharacterFactory, give
from tests.sheets.cases import bring_in, confirm, import_url, preview, sample
from thievery.models import TheftSheet

THEFT, COMBAT = sample("theft.csv"), sample("combat.csv")


def goods(campaign, name):
    pk = str(campaign.characters.get(name=name).pk)
    return goods_of([pk])[pk]


def sheet(name):
    return TheftSheet.objects.get(character__name=name)


def weapons():
    return list(Loadout.objects.exclude(name="").values_list("name", "kind", "edge"))


def test_a_preview_stores_nothing_and_importing_twice_adds_nothing(gm, campaign):
    page = gm.post(import_url(campaign), {"text": THEFT})
    assert "Győző" in page.text
    assert not campaign.characters.exists()

    confirm(gm, campaign, page)
    assert (sheet("Vince").dexterity, goods(campaign, "Győző")) == (5, {GOLD: 1347})

    entries = campaign.entries.count()
    assert confirm(gm, campaign, page).status_code == 302
    bring_in(gm, campaign, THEFT.replace("Vince", "VINCE").replace(",thief,", ",tolvaj,"), goods=True)
    assert (campaign.characters.count(), campaign.entries.count()) == (2, entries)


def test_a_change_shows_before_and_after_and_leaves_other_columns_alone(gm, campaign):
    bring_in(gm, campaign, THEFT)
    page = preview(gm, campaign, "name,charisma\nVince,6")
    assert '<span class="went">good (3)</span> → legendary (6)' in page.text
    confirm(gm, campaign, page, goods=True)
    vince = sheet("Vince")
    assert (vince.charisma, vince.dexterity, vince.caste) == (6, 5, "citizen")
    assert goods(campaign, "Vince") == {GOLD: 20}


def test_goods_change_only_when_ticked(gm, campaign):
    bring_in(gm, campaign, THEFT)
    give(campaign.characters.get(name="Vince"), {GOLD: -15})
    bring_in(gm, campaign, THEFT)
    assert goods(campaign, "Vince") == {GOLD: 5}
    bring_in(gm, campaign, THEFT, goods=True)
    assert goods(campaign, "Vince") == {GOLD: 20}


def test_goods_that_moved_after_the_preview_stop_the_import(gm, campaign):
    bring_in(gm, campaign, THEFT)
    page = preview(gm, campaign, THEFT.replace(",20", ",50"))
    sheet("Vince").character.holdings.update(amount=3)
    assert "Something changed" in confirm(gm, campaign, page, goods=True).text
    assert goods(campaign, "Vince") == {GOLD: 3}


def test_an_edit_after_the_preview_stops_the_import(gm, campaign):
    bring_in(gm, campaign, THEFT)
    page = preview(gm, campaign, "name,charisma\nAnna,1\nVince,6")
    vince = sheet("Vince")
    vince.charisma = 0
    save_rows(actor=GM, rows=[vince])

    again = confirm(gm, campaign, page)
    assert (again.status_code, campaign.characters.count()) == (422, 2)
    assert "very bad (0)</span> → legendary (6)" in again.text
    assert confirm(gm, campaign, again).status_code == 302


def test_a_refusal_late_in_the_file_undoes_the_rest(gm, campaign):
    entries = campaign.entries.count()
    page = preview(gm, campaign, "name,charisma,items\nAnna,1,Rope\nBéla,1,Rope ×1000000000; Rope")
    assert "Nobody can hold more" in confirm(gm, campaign, page).text
    assert (campaign.characters.count(), campaign.entries.count()) == (0, entries)


def test_goods_take_the_campaigns_own_names(gm, campaign):
    bring_in(gm, campaign, "name,hp,goods,dust\nFox,9,10 serrated arrows; poison; Chain,fire ×2")
    assert goods(campaign, "Fox") == {
        Good("arrow", "serrated"): 10,
        Good("potion", "Poison", "green"): 1,
        Good("item", "Chain"): 1,
        Good("dust", "fire"): 2,
    }


def test_each_weapon_is_asked_about_once(gm, campaign):
    page = preview(gm, campaign, "name,hp,weapon,str\nA,9,Flail,1\nB,9,flail,1\nB,9,Mace,1")
    (_, (kind, edge)), (_, mace) = page.context["form"].subjects
    assert [field.value() for field in (kind, edge, *mace)] == ["", "", "melee", "blunt"]
    assert confirm(gm, campaign, page).status_code == 422

    confirm(gm, campaign, page, **{kind.name: "paired"})
    assert sorted(weapons()) == [("Flail", "paired", ""), ("Mace", "melee", "blunt"), ("flail", "paired", "")]
    assert preview(gm, campaign, "name,weapon,str\nA,Flail,2").context["form"].subjects == []


def test_a_weapon_left_out_stays_until_its_slot_is_needed(gm, campaign):
    bring_in(gm, campaign, COMBAT)
    bring_in(gm, campaign, "name,weapon,str\nЛиса,Bow,7")
    assert weapons() == [("Кинжалы", "paired", "edged"), ("Bow", "bow", "edged")]
    bring_in(gm, campaign, "name,weapon,str\nЛиса,Mace,8\nЛиса,Bow,7")
    assert weapons() == [("Mace", "melee", "blunt"), ("Bow", "bow", "edged")]
    assert Loadout.objects.get(name="Mace").agility == 0


def test_the_creature_table_gives_a_creature_and_its_stack(gm, campaign):
    bring_in(gm, campaign, sample("creature-pasted.txt"))
    bring_in(gm, campaign, sample("creature-pasted.txt"))
    stack = Stack.objects.get(name="Серый волк")
    assert (stack.count, stack.creature.rank, stack.creature.loadouts.get().strength) == (10, "common", 3)
    assert not campaign.characters.exists()


def test_a_combat_sheet_can_come_in_as_a_creature(gm, campaign):
    bring_in(gm, campaign, COMBAT, shelf="creatures")
    assert Creature.objects.get(name="Лиса").loadouts.count() == 2
    assert not campaign.characters.exists()
    assert len(preview(gm, campaign, COMBAT).context["plan"].unchanged) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,mp\nFox,3", "Fox: A fighter needs at least 1 HP."),
        ("name,hp,count\nRat,3,11", "holds at most 10"),
        ("name,hp,arrows\nFox,3,golden", "“golden” is not one of"),
        ("name,hp\nFox,many", "Row 2, column “hp”"),
    ],
)
def test_a_refusal_keeps_the_pasted_text(gm, campaign, text, message):
    page = gm.post(import_url(campaign), {"text": text})
    assert page.status_code == 422
    assert message in page.text
    assert text in page.text


def test_a_preview_makes_the_same_queries_for_any_number_of_sheets(gm, campaign):
    def queries(count):
        text = "name,hp,weapon,gold\n" + "".join(f"Guard {n},9,Sword,3\n" for n in range(count))
        bring_in(gm, campaign, text)
        with CaptureQueriesContext(connection) as made:
            preview(gm, campaign, text.replace(",9,", ",8,"))
        return len(made)

    assert queries(1) == queries(8)


@pytest.mark.parametrize("route", ["sheets-import", "sheets-export", "roster"])
def test_only_the_gm_gets_in(gm, outsider, campaign, route):
    player = CharacterFactory(campaign=campaign).preview_door
    assert gm.get(reverse(route, args=[campaign.gm_door])).status_code == 200
    assert outsider.get(reverse(route, args=[campaign.gm_door])).status_code == 404
    assert gm.get(reverse(route, args=[player])).status_code == 404
    assert gm.get(reverse(route, args=[campaign.reader_door])).status_code == 404
