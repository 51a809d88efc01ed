import io
from itertools import cycle

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from rpg.core.refusals import Refusal
from rpg.markup.dialects import DIALECTS
from rpg.models import CampaignStat
from rpg.services.edits import save_rows
from rpg.services.stats import raised_stats, remove_stat
from rpg.sheets.reading import read_sheets
from tests.sheets.cases import bring_in, cells, confirm, preview, read, warnings_of, workbook
from tests.stats.reading import last_changes, stored

pytestmark = pytest.mark.usefixtures("level", "smithing")

THEFT = "Name,Charisma,Thievery,LEVEL,smithing\nFox,3,4,2,master\n"
COMBAT = "Name,HP,AP,Weapon,Agi,Str,Level,Smithing\nFox,90,6,unarmed,50,20,2,3\n,,,Sword,45,30,,\n"
FOX = {("Fox", "Level"): 2, ("Fox", "Smithing"): 3}


def download(gm, campaign, key, ending="csv", route="sheets-download"):
    return gm.get(reverse(route, args=[campaign.gm_door, key, ending])).content


@pytest.mark.parametrize(
    ("content", "store"),
    [
        (THEFT, "theft"),
        (COMBAT, "combat"),
        ("[b]Name:[/b] Fox\nCharisma: good\nLevel: 2\nSmithing: Master (3)", "theft"),
        ("Fox\nHP 90, level 2\nSmithing - master", "combat"),
        ("Name;Level;Smithing\nFox;2;MASTER", "stats"),
        ("Name,Level,Smithing,Gold,Notes\nFox,2,3,15,shy", "stats"),
        ("Name: Fox\nlevel: 2\nSmithing:\nmaster", "stats"),
        ("Name,Fox,Hare\nLevel,2,0\nSmithing,3,-", "stats"),
        (workbook(Party=cells("Name,Level,Smithing\nFox,2,master")), "stats"),
        (workbook(Party=cells(THEFT), Chart=cells("Level,Speed\n1,4\n2,5")), "theft"),
    ],
    ids=range(10),
)
def test_stats_are_read_on_any_sheet_or_alone(gm, campaign, content, store):
    page = preview(gm, campaign, content)
    assert page.context["plan"].shelf.key == store
    assert confirm(gm, campaign, page).status_code == 302
    assert stored(campaign) == FOX
    fox = campaign.characters.get(name="Fox")
    assert {name for name in fox.sheet_names() if hasattr(fox, name)} == {f"{store}_sheet"} - {"stats_sheet"}


def test_a_level_called_like_a_column_does_not_choose_a_game(gm, campaign):
    CampaignStat.objects.create(campaign=campaign, name="Standing", words="private\ncommander")
    bring_in(gm, campaign, "Name,Standing\nFox,Commander")
    assert stored(campaign) == {("Fox", "Standing"): 1}


def test_the_preview_shows_before_and_after_and_an_empty_cell_keeps_a_value(gm, campaign):
    bring_in(gm, campaign, THEFT)
    page = preview(gm, campaign, "Name,Level,Smithing\nfox,,apprentice")
    assert '<span class="went">Master (3)</span> → apprentice (1)' in page.text
    confirm(gm, campaign, page)
    assert stored(campaign) == FOX | {("Fox", "Smithing"): 1}


def test_an_unknown_word_names_its_cell_and_the_words(gm, campaign):
    page = preview(gm, campaign, "Name,Smithing\nFox,wizard")
    assert page.context["form"].non_field_errors() == [
        "Row 2, column “Smithing”: “wizard” is neither a number nor one of these: "
        "untrained, apprentice, Master."
    ]


def test_a_reward_after_the_preview_is_not_overwritten(gm, campaign, actor, fox, level):
    page = preview(gm, campaign, "Name,Level\nFox,2")
    save_rows(actor=actor, rows=raised_stats(characters=[fox], amounts={level: 5}))
    assert confirm(gm, campaign, page).status_code == 422
    assert stored(campaign) == {("Fox", "Level"): 5}


def test_a_stat_removed_after_the_preview_stops_the_import(gm, campaign, actor, level):
    page = preview(gm, campaign, THEFT)
    remove_stat(actor=actor, stat=level)
    assert confirm(gm, campaign, page).status_code == 422


def test_a_creature_has_no_stats_and_the_preview_says_so(gm, campaign):
    page = preview(gm, campaign, "Name,HP,Count,Level\nWolf,30,5,2")
    assert "“Level” does not apply to “Wolf”." in page.context["warnings"]


def test_a_hidden_sheets_stats_stay_out_of_the_log(gm, campaign):
    bring_in(gm, campaign, "Name,HP,Hidden sheet,Level\nFox,90,yes,7351")
    assert "Level" not in campaign.entries.last().public
    page = preview(gm, campaign, "Name,Level\nFox,7352")
    assert page.context["exposure_notes"] == ["Only the name enters the public log: Fox."]
    confirm(gm, campaign, page)
    assert last_changes(campaign) == []
    assert last_changes(campaign, secrets=True) == [("Fox", "Level", 7351, 7352)]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize(("key", "content"), [("theft", THEFT), ("combat", COMBAT), ("stats", THEFT)])
def test_an_export_brings_the_stats_back(gm, campaign, actor, key, content, ending):
    bring_in(gm, campaign, content)
    odd = CampaignStat.objects.create(campaign=campaign, name='Hide, "seek"; run')
    fox = [campaign.characters.get()]
    save_rows(actor=actor, rows=raised_stats(characters=fox, amounts={odd: -7}))
    file = download(gm, campaign, key, ending)
    page = preview(gm, campaign, file)
    assert (page.context["plan"].changed, page.context["warnings"]) == ([], [])
    save_rows(actor=actor, rows=raised_stats(characters=fox, amounts=dict.fromkeys(campaign.stats.all(), 1)))
    bring_in(gm, campaign, file)
    assert stored(campaign) == FOX | {("Fox", odd.name): -7}


def test_a_heading_that_excel_would_make_a_date_stays_text(gm, campaign):
    CampaignStat.objects.create(campaign=campaign, name="March 2")
    assert b",'March 2," in download(gm, campaign, "stats", route="sheets-template")
    book = load_workbook(io.BytesIO(download(gm, campaign, "stats", "xlsx", "sheets-template")))
    assert {cell.value: cell.data_type for cell in book.active[1]}["March 2"] == "s"


@pytest.mark.parametrize(("key", "content"), [("theft", THEFT), ("combat", COMBAT), ("stats", THEFT)])
def test_a_forum_post_brings_the_stats_back(gm, campaign, actor, level, smithing, key, content):
    bring_in(gm, campaign, content)
    fox = campaign.characters.get()
    for campaign.forum, campaign.language in zip(DIALECTS, cycle(("en", "hu", "ru"))):
        campaign.save()
        [post] = gm.get(reverse("sheet-post", args=[campaign.gm_door, key, fox.pk])).context["posts"]
        save_rows(actor=actor, rows=raised_stats(characters=[fox], amounts={level: 1, smithing: 1}))
        bring_in(gm, campaign, "\n".join(post.parts))
        assert stored(campaign) == FOX, post.parts


def test_a_reader_with_no_campaign_skips_them_as_before():
    assert "level" not in str(read(THEFT)).lower()
    assert "The unknown column “LEVEL” was skipped." in warnings_of(THEFT)[0]
    with pytest.raises(Refusal, match="No sheet was found"):
        read_sheets(b"Name,Level\nFox,2")


def test_a_negative_value_in_scientific_notation_is_read(gm, campaign):
    bring_in(gm, campaign, "Name,Level\nFox,-2.5E+01")
    assert stored(campaign) == {("Fox", "Level"): -25}
