import pytest

from combat.models import CombatSheet, TableRow
from combat.models.repertoire import write_abilities, write_spells
from combat.rules.catalog.rows import Spell
from combat.rules.effect_kinds import Heal
from combat.rules.sheet import Ability
from rpg.core.refusals import Refusal
from tests.combat.factories import hero
from tests.sheets.cases import bring_in, preview, read
from tests.sheets.test_export import download

ODD = ["all", "-", "=1", 'A; "B", C (2)', "нет"]


def stored():
    return CombatSheet.objects.get().sheet


@pytest.mark.parametrize(
    "text",
    [
        "Name: Mira\nHP: 9\nSpells: Firebolt, Haste\nSaved abilities: Ho, ho (2 AP, 5 MP); Howl",
        "Név: Mira\nHP: 9\nVarázslatok:\n- Firebolt\n- Haste\n"
        "Mentett képességek: Ho, ho (2 AP, 5 mana); Howl",
        'Имя;ХП;Заклинания;Сохранённые способности\nMira;9;"Firebolt; Haste";"Ho, ho (2 ОД, 5 МР); Howl"',
    ],
)
def test_both_lists_are_read_in_each_language(text):
    (sheet,) = read(text)
    assert list(sheet["spells"]) == ["Firebolt", "Haste"]
    assert sheet["abilities"] == [
        {"text": "Ho, ho", "ap": 2, "mana": 5},
        {"text": "Howl", "ap": 1, "mana": 0},
    ]


def test_a_price_that_cannot_be_read_is_refused():
    with pytest.raises(Refusal, match="“2 gold” is not a price"):
        read("Name: Mira\nHP: 9\nSaved abilities: Roar (2 gold)")


def test_a_new_sheet_knows_only_what_its_file_lists_and_the_preview_names_unknown_spells(gm, campaign):
    bring_in(gm, campaign, "Name: Mira\nHP: 9")
    assert stored().spells == ()
    listed = "Name: Mira\nHP: 9\nSpells: haste, Wish"
    assert "does not have, so they were left out: Wish." in preview(gm, campaign, listed).text
    bring_in(gm, campaign, listed)
    bring_in(gm, campaign, "Name: Mira\nHP: 10")
    assert stored().spells == ("Haste",)
    bring_in(gm, campaign, "Name: Mira\nHP: 9\nSpells: все")
    assert stored().spells is None


@pytest.mark.parametrize(("language", "spells"), [("en", ODD), ("hu", None), ("ru", []), ("ru", ["all"])])
def test_an_export_brings_both_lists_back(gm, campaign, language, spells):
    hero(campaign, "Mira")
    for name in ODD:
        row = TableRow(campaign=campaign, table="spells", key=name)
        row.value = Spell()
        row.save()
    abilities = [Ability(name, 2, 5, (Heal(1),)) for name in ODD]
    CombatSheet.objects.update(spells=write_spells(spells), abilities=write_abilities(abilities))
    before, exported = stored(), download(gm, campaign, "combat", "csv", language).content
    CombatSheet.objects.update(spells=write_spells(["Haste"]))
    bring_in(gm, campaign, exported)
    assert stored() == before
