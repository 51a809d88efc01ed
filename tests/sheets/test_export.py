"""Whatever goes out reads back as it was."""

import csv
import io

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from combat.models import CombatSheet, Loadout
from rpg.core.goods import GOLD, Good
from rpg.markup.dialects import DIALECTS
from rpg.services.edits import save_rows
from tests.factories import GM, CampaignFactory, CharacterFactory, give
from tests.sheets.cases import FOX, VINCE, bring_in, preview, read, sample, warnings_of
from thievery.models import TheftSheet

NAMES = [
    "=1+1",
    "007",
    "-x",
    "-",
    "@me",
    "'Tis",
    "TRUE",
    "March 1",
    'A; "B", C',
    "[b]Bold[/b]",
    "Mana",
    "Total",
]
GOODS = {
    GOLD: 1347,
    Good("item", 'Rope; 50", "red" ×2'): 2,
    Good("item", "red potion"): 1,
    Good("item", "Serrated arrow"): 1,
    Good("item", "Poison"): 1,
    Good("potion", "", "blue"): 3,
    Good("potion", "Poison", "green"): 1,
    Good("arrow", "serrated"): 12,
    Good("dust", "fire"): 2,
}


def download(gm, campaign, key, ending, language="en", route="sheets-download"):
    return gm.get(reverse(route, args=[campaign.gm_door, key, ending]), headers={"Accept-Language": language})


@pytest.fixture
def party(gm, campaign):
    for name in NAMES:
        one = CharacterFactory(campaign=campaign, name=name, hidden=name == "007")
        sheet = CombatSheet(character=one, shield=True, armour_class="light", shooting="2/3")
        bow = Loadout(character=one, slot=1, name="=Bow", kind="bow", range=4, agility=7)
        save_rows(
            actor=GM, rows=[TheftSheet(character=one, caste="tolvaj"), sheet, Loadout(character=one), bow]
        )
    give(one, GOODS)
    bring_in(gm, campaign, sample("creature-pasted.txt"))


@pytest.mark.parametrize("key", ["theft", "combat", "creatures"])
def test_an_export_imports_back_unchanged(gm, campaign, party, key):
    for ending, language in [("csv", "en"), ("csv", "hu"), ("csv", "ru"), ("xlsx", "ru")]:
        plan = preview(gm, campaign, download(gm, campaign, key, ending, language).content).context["plan"]
        assert (plan.new, plan.changed, plan.warnings) == ([], [], [])
        assert len(plan.unchanged) == (4 if key == "creatures" else len(NAMES))


@pytest.mark.parametrize("key", ["theft", "combat", "creatures"])
def test_an_export_fills_another_campaign_alike(gm, campaign, party, key):
    other, content = CampaignFactory(owner=campaign.owner), download(gm, campaign, key, "csv").content
    bring_in(gm, other, content)
    assert download(gm, other, key, "csv").content == content


def test_names_stay_text_in_a_spreadsheet(gm, campaign, party):
    tab = load_workbook(io.BytesIO(download(gm, campaign, "theft", "xlsx").content)).active
    assert {(cell.value, cell.data_type) for cell in tab["A"][1:]} == {(name, "s") for name in NAMES}

    content = download(gm, campaign, "theft", "csv", "hu").content
    assert content.startswith("\ufeffNév;Kaszt;".encode())
    names = {row[0] for row in csv.reader(io.StringIO(content.decode()), delimiter=";")}
    assert {"'=1+1", "'007", "'-x", "'@me", "'TRUE", "'March 1", "Mana"} < names


def test_a_template_has_headings_alone(gm, campaign, party):
    content = download(gm, campaign, "theft", "csv", route="sheets-template").content
    assert read(content + b"Vince,citizen,3,4,5,4,4,2,2,0,1,20") == [VINCE]


def test_a_campaigns_name_cannot_break_the_header(gm, campaign):
    odd = CampaignFactory(owner=campaign.owner, name='../"a";b')
    assert download(gm, odd, "theft", "csv")["Content-Disposition"].startswith(
        'attachment; filename="ab-theft'
    )


@pytest.mark.parametrize("language", ["en", "hu", "ru"])
def test_a_post_reads_back_from_every_forum_and_tells_no_goods(gm, campaign, language):
    bring_in(gm, campaign, sample("theft.csv"))
    bring_in(gm, campaign, sample("combat.csv"))
    bring_in(gm, campaign, "name,shield,armour class,shooting,weapon,range\nЛиса,yes,light,1.5,Кинжалы,3")
    daggers = FOX["loadouts"]["Кинжалы"] | {"kind": "paired", "edge": "edged", "range": 3}
    fox = FOX | {"shield": True, "armour_class": "light", "shooting": "1.5"}
    fox["loadouts"] = FOX["loadouts"] | {"Кинжалы": daggers}
    for campaign.forum in DIALECTS:
        campaign.language = language
        campaign.save()
        for key, expected in [("theft", VINCE | {"gold": 0, "play_mode": "open"}), ("combat", fox)]:
            pk = campaign.characters.get(name=expected["name"]).pk
            (source,) = (
                gm.get(reverse("sheet-post", args=[campaign.gm_door, key, pk])).context["posts"][0].parts
            )
            assert read(source) == [expected], source
            assert not [warning for warning in warnings_of(source) if "skipped" in warning], source


def test_a_player_gets_only_their_own_post(gm, campaign):
    bring_in(gm, campaign, sample("theft.csv"))
    gyozo, vince = campaign.characters.all()
    assert gm.get(reverse("sheet-post", args=[vince.preview_door, "theft", vince.pk])).status_code == 200
    assert gm.get(reverse("sheet-post", args=[vince.preview_door, "theft", gyozo.pk])).status_code == 404
    assert gm.get(reverse("sheet-post", args=[vince.preview_door, "combat", vince.pk])).status_code == 404
