"""Players propose changes to their sheets, and the GM answers."""

import pytest
from django.urls import reverse

from combat.models import CombatSheet
from combat.models.repertoire import write_spells
from combat.rules.catalog.rows import Spell
from rpg.core import limits
from rpg.core.wishes import RowWish, SheetWish
from rpg.models import CampaignStat, PlayerLink, Proposal
from rpg.services import proposals
from rpg.services.edits import save_rows
from rpg.services.stats import remove_stat
from tests.access.tabs import Tab
from tests.combat.factories import TableRowFactory, hero
from tests.copies import added_once
from tests.factories import GM
from tests.rpg.record.files import exported, imported, wipe
from tests.thievery.factories import person


@pytest.fixture
@added_once
def fox(campaign):
    return hero(campaign, "Fox", weapon="Sabre", hp=120, armour=5)


def door_of(character):
    return PlayerLink.objects.get_or_create(character=character)[0].door


def form_of(character, game="combat"):
    return Tab().go(reverse(f"{game}:propose-sheet", args=[door_of(character)]))


def propose(character, game="combat", **typed):
    return form_of(character, game).twice(**{"reason": "Level 2", **typed})


def dashboard(campaign):
    return Tab(campaign.owner).go(reverse("dashboard"))


def answer(tab, button):
    return tab.go(tab.send(tab.fill("answer-proposal", **{button: ""})).url).page.text


def sheet_of(character):
    return CombatSheet.objects.get(character=character)


def edit(character, **values):
    sheet = sheet_of(character)
    vars(sheet).update(values)
    save_rows(actor=GM, rows=[sheet])


def test_nothing_changes_until_the_gm_accepts_and_then_it_is_one_entry(campaign, fox):
    entries = campaign.entries.count()
    mine = propose(fox, hp="150", slot1__strength="44", slot2__name="Sling", slot2__kind="bow")
    assert "waits for the GM" in mine.page.text
    assert (sheet_of(fox).hp, campaign.entries.count()) == (120, entries)

    gm = dashboard(campaign)
    assert '<span class="went">120</span> → 150' in gm.page.text
    assert "Level 2" in gm.page.text
    assert "Level 2" not in answer(gm, "accept")
    assert (sheet_of(fox).hp, campaign.entries.count()) == (150, entries + 1)
    assert [(one.name, one.strength) for one in fox.loadouts.all()][1] == ("Sabre", 44)
    assert fox.loadouts.get(slot=2).name == "Sling"
    assert "Level 2" not in campaign.entries.last().public
    assert "accepted" in mine.go(reverse("home", args=[door_of(fox)])).page.text


def test_a_theft_sheet_and_a_removed_weapon(campaign, fox):
    ilka = person(campaign, "Ilka", charisma=1)
    propose(ilka, "theft", charisma="3")
    propose(fox, slot1__remove="on")
    gm = dashboard(campaign)
    assert "To be removed: Sabre" in gm.page.text
    answer(gm, "accept"), answer(gm, "accept")
    ilka.theft_sheet.refresh_from_db()
    assert (ilka.theft_sheet.charisma, fox.loadouts.count()) == (3, 1)


def test_a_campaign_stat_by_its_word_and_one_that_is_removed_meanwhile(campaign, fox):
    stat = CampaignStat(campaign=campaign, name="Smithing", words="2 master")
    save_rows(actor=GM, rows=[stat])
    for typed in ("master", "5"):
        mine = Tab().go(reverse("propose-stats", args=[door_of(fox)]))
        mine.twice(**{f"stat-{stat.pk}": typed}, reason="I forged a sword")
    gm = dashboard(campaign)
    assert '<span class="went">0</span> → master (2)' in gm.page.text
    assert '<span class="went">master (2)</span> → 5' in answer(gm, "accept")
    assert fox.stat_values.get().value == 2
    remove_stat(actor=GM, stat=stat)
    assert "no longer fits" in dashboard(campaign).page.text


def test_several_campaign_stats_have_one_heading(campaign, fox):
    stats = [CampaignStat(campaign=campaign, name=name) for name in ("Level", "Experience")]
    save_rows(actor=GM, rows=stats)
    mine = Tab().go(reverse("propose-stats", args=[door_of(fox)]))
    mine.twice(**{f"stat-{stat.pk}": "3" for stat in stats}, reason="The crypt")
    page = dashboard(campaign).page.text
    assert (page.count("<h4>"), page.count("</span> → 3")) == (1, 2)


def test_a_declined_or_withdrawn_one_changes_nothing_and_cannot_be_accepted_later(campaign, fox):
    for end in (proposals.decline, proposals.take_back):
        propose(fox, hp="999")
        gm = dashboard(campaign)
        end(proposal=Proposal.objects.get(status="waiting"))
        assert "already answered or taken back" in answer(gm, "accept")
    assert sheet_of(fox).hp == 120


def test_accepting_undoes_no_later_edit_and_never_more_than_the_gm_saw(campaign, fox):
    propose(fox, hp="150")
    gm = dashboard(campaign)
    edit(fox, hp=200, armour=9)
    again = answer(gm, "accept")
    assert "Look at the proposal again" in again
    assert '<span class="went">200</span> → 150' in again
    answer(gm, "accept")
    assert (sheet_of(fox).hp, sheet_of(fox).armour) == (150, 9)


def test_one_that_no_longer_fits_says_why_and_can_only_be_declined(campaign, fox):
    propose(fox, slot1__strength="44")
    save_rows(actor=GM, rows=[], removed=[fox.loadouts.get(slot=1)])
    text = dashboard(campaign).page.text
    assert "no longer on the sheet" in text
    assert 'name="accept"' not in text
    assert 'name="decline"' in text


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"reason": "Why not"}, "Nothing differs from your current sheet"),
        ({"reason": "Why not", "hidden": "on"}, "Nothing differs from your current sheet"),
        ({"hp": "150"}, "This field is required"),
        ({"hp": "many", "reason": "Why not"}, "“many” is not"),
        ({"slot2__name": "Sling", "reason": "Why not"}, "Check the loadouts"),
    ],
)
def test_a_bad_one_is_refused_with_what_was_typed(fox, typed, said):
    reply = form_of(fox).preview(**typed).page
    assert (reply.status_code, said in reply.text) == (422, True)
    assert all(f'value="{value}"' in reply.text for value in typed.values() if value != "on")
    assert not Proposal.objects.exists()


def test_only_so_many_can_wait(fox):
    for _ in range(limits.PROPOSALS):
        proposals.propose(character=fox, wish=SheetWish(()), reason="")
    assert "Take one back first" in form_of(fox).preview(hp="150", reason="More").page.text


def test_a_hidden_spell_is_never_shown_to_the_player_and_stays_on_the_sheet(campaign, fox):
    for key, hidden in (("Doomcall", True), ("Spark", False)):
        TableRowFactory(campaign=campaign, table="spells", key=key, value=Spell(power=1, hidden=hidden))
    edit(fox, spells=write_spells(["Doomcall"]))
    assert "Doomcall" not in form_of(fox).page.text
    assert "has no spell" in form_of(fox).preview(reason="A guess", **{"spells:Doomcall": "on"}).page.text
    assert "Doomcall" not in propose(fox, **{"spells:Spark": "on"}).page.text
    answer(dashboard(campaign), "accept")
    assert sheet_of(fox).spell_names == ("Doomcall", "Spark")


def test_an_open_page_learns_of_a_proposal_and_of_its_answer(campaign, gm, fox):
    pulse = gm.get(reverse("dashboard")).context["pulse"]
    mine = propose(fox, hp="150")
    assert gm.get(reverse("dashboard"), {"since": pulse}).status_code == 200
    home, since = reverse("home", args=[door_of(fox)]), {"since": mine.page.context["pulse"]}
    assert mine.client.get(home, since).status_code == 204
    answer(dashboard(campaign), "decline")
    assert "declined" in mine.client.get(home, since).text


def test_it_survives_export_and_import(campaign, fox):
    propose(fox, hp="150")
    file = exported(campaign)
    wipe()
    assert exported(imported(file, campaign.owner)) == file
    answer(dashboard(campaign), "accept")
    assert sheet_of(fox).hp == 150


@pytest.mark.parametrize(
    "wanted",
    [
        lambda own, other: RowWish("combat.combatsheet", str(own.pk), "change", {"hidden": True}),
        lambda own, other: RowWish("combat.combatsheet", str(other.pk), "change", {"hp": 1}),
        lambda own, other: RowWish("combat.combatsheet", str(own.pk), "change", {"hp": "many"}),
        lambda own, other: RowWish("combat.combatsheet", "no id", "change", {"hp": 1}),
        lambda own, other: RowWish("auth.user", str(own.pk), "remove"),
    ],
)
def test_an_imported_one_can_change_only_its_own_sheet(campaign, fox, wanted):
    wish = SheetWish((wanted(sheet_of(fox), sheet_of(hero(campaign, "Owl"))),))
    proposals.propose(character=fox, wish=wish, reason="")
    entries, gm = campaign.entries.count(), dashboard(campaign)
    assert 'name="accept"' not in gm.page.text
    answer(gm, "accept")
    assert campaign.entries.count() == entries
