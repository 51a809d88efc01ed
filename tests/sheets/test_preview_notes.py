"""What the import's preview explains about fighters and monsters."""

import pytest
from django.urls import reverse

from rpg.models import Campaign
from tests.combat.factories import hero
from tests.sheets.cases import bring_in

MONSTERS = "Name,HP,Count\nGoblin,30,6\nOgre Chief,900,1"


def preview(gm, campaign, **more):
    return gm.post(reverse("sheets-import", args=[campaign.gm_door]), {"text": MONSTERS, **more})


def test_it_says_why_a_stack_stays_a_creature(gm, campaign):
    assert "can only be a creature: Goblin</p>" in preview(gm, campaign, everyone="combat").text


def test_missing_columns_have_the_previews_names_and_no_action_points_are_explained(gm, campaign):
    [missing] = preview(gm, campaign).context["warnings"]
    assert missing.startswith("Missing for Goblin, Ogre Chief: Mana, Resist, Armour, Action points,")
    assert missing.endswith("already stored. A fighter with 0 action points cannot act.")


@pytest.mark.parametrize(("game", "warns"), [("", False), ("combat", False), ("theft", True)])
def test_it_warns_of_sheets_for_a_game_that_the_campaign_hides(gm, campaign, game, warns):
    Campaign.objects.filter(pk=campaign.pk).update(game=game)
    assert ("a game that this campaign hides" in preview(gm, campaign).text) == warns


NO_AP = "A fighter with 0 action points cannot act."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,HP,Player\nLisa,90,Anna", []),
        ("Name,HP,Weapon,Strength\nLisa,90,daggers,50", []),
        ("Name,HP,Weapon,Strength\nLisa,90,Axe,50", ["Missing for Lisa (Axe): Agility, Technique, Int"]),
        ("Name,HP,Player\nLisa,90,Anna\nTuck,80,Bob", ["Missing for Tuck: Mana, Resist, Armour, Action"]),
        ("Name,HP,AP\nLisa,90,0", [f"Lisa: {NO_AP}"]),
    ],
)
def test_warnings_are_about_the_sheet_as_it_will_be_stored(gm, campaign, text, expected):
    hero(campaign, "Lisa", weapon="Daggers", kind="paired")
    warnings = preview(gm, campaign, text=text).context["warnings"]
    assert len(warnings) == len(expected), warnings
    assert all(map(str.startswith, warnings, expected)), warnings


def test_a_stored_creature_with_no_action_points_is_still_warned_of(gm, campaign):
    bring_in(gm, campaign, MONSTERS)
    assert preview(gm, campaign).context["warnings"] == [f"Goblin, Ogre Chief: {NO_AP}"]


def test_a_stored_thief_lacks_nothing_but_a_first_combat_sheet_does(gm, campaign):
    bring_in(gm, campaign, "Name,Charisma,Thievery\nVince,3,4")
    assert preview(gm, campaign, text="Name,Charisma\nVince,6").context["warnings"] == []
    [missing] = preview(gm, campaign, text="Name,HP\nVince,60").context["warnings"]
    assert missing.endswith(NO_AP)
