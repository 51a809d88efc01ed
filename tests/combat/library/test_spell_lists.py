import pytest
from django.urls import reverse

from combat.library.rulebook import rulebook_of
from combat.models import CombatSheet, Creature, TableRow
from combat.models.repertoire import write_abilities, write_spells
from combat.rules.catalog.rows import Spell
from combat.rules.effect_kinds import Heal, Summon
from combat.rules.sheet import Ability
from rpg.models import Character, PlayerLink
from tests.combat.factories import hero
from tests.combat.library.pages import Page, accepted, address, last_entry, refused

HASTE, BOLT = "spells:Haste", "spells:Firebolt"


@pytest.fixture
def mira(campaign):
    hero(campaign, "Mira")
    return Character.objects.get(name="Mira")


def stored():
    return CombatSheet.objects.get().sheet


def test_a_new_sheet_starts_with_no_spells_and_may_be_given_some_or_all(campaign, gm):
    url = address(campaign, "sheet", Character.objects.create(campaign=campaign, name="Mira").pk)
    accepted(Page(gm, url).save())
    assert stored().spells == ()
    accepted(Page(gm, url).save(**{HASTE: True, BOLT: True}))
    assert stored().spells == ("Firebolt", "Haste")
    assert "Firebolt, Haste" in last_entry(campaign, secrets=True)
    assert "Haste" not in campaign.entries.last().public
    accepted(Page(gm, url).save(spells__all=True))
    assert stored().spells is None


def test_two_pages_merge_unless_both_change_the_spells(campaign, gm, mira):
    first, second, third = (Page(gm, address(campaign, "sheet", mira.pk)) for _ in range(3))
    accepted(first.save(spells__all=False, **{HASTE: True, BOLT: True}))
    accepted(second.save(hp="7"))
    assert (stored().hp, stored().spells) == (7, ("Firebolt", "Haste"))
    refused(third.save(spells__all=False), "It is now “Firebolt, Haste”, and this page has “none”.")


def test_another_campaigns_spell_is_refused(campaign, gm, mira):
    page = Page(gm, address(campaign, "sheet", mira.pk))
    page.values["spells:Wish"] = True
    refused(page.save(spells__all=False), "The campaign has no spell “Wish”.")


def test_lists_follow_a_spell_that_is_renamed_or_removed(campaign, gm, mira):
    CombatSheet.objects.update(spells=write_spells(["Firebolt", "Haste"]))
    accepted(Page(gm, address(campaign, "row", "spells", key="Firebolt")).save(key="Spark"))
    assert stored().spells == ("Haste", "Spark")
    assert Creature.objects.get(name="Dragon").spell_names == ("Fireball", "Spark")
    Page(gm, address(campaign, "row", "spells", key="Spark")).press("remove")
    assert stored().spells == ("Haste",)


def test_a_player_sees_their_own_lists_without_hidden_spells_or_effects(campaign, client, mira):
    row = TableRow(campaign=campaign, table="spells", key="Doom")
    row.value = Spell(hidden=True)
    row.save()
    abilities = write_abilities([Ability("Mend", effects=(Heal(4321),))])
    CombatSheet.objects.update(spells=write_spells(["Doom", "Haste"]), abilities=abilities)
    other = Character.objects.create(campaign=campaign, name="Other")

    def seen_by(character):
        door = PlayerLink.objects.get_or_create(character=character)[0].door
        text = client.get(reverse("home", args=[door])).text
        return [word for word in ("Haste", "Mend", "Doom", " 4321") if word in text]

    assert (seen_by(mira), seen_by(other)) == (["Haste", "Mend"], [])


def test_an_ability_is_added_changed_and_removed(campaign, gm, mira):
    def page(**query):
        return Page(gm, address(campaign, "sheet-ability", mira.pk, **query))

    accepted(page().save(text="Mend", ap="2", effects__0__type="heal", effects__0__heal_amount="9"))
    assert stored().abilities == (Ability("Mend", 2, 0, (Heal(9),)),)
    assert "Mend" not in campaign.entries.last().public
    refused(page().save(text="mend"), "already taken")
    stale = page(name="Mend")
    accepted(page(name="Mend").save(mana="5"))
    refused(stale.save(text="Cure"), "was changed after you opened")
    accepted(page(name="Mend").save(text="Cure"))
    assert stored().abilities == (Ability("Cure", 2, 5, (Heal(9),)),)
    gm.post(page(name="Cure").url, {"remove": "1"})
    assert stored().abilities == ()


def test_a_creature_that_an_ability_summons_comes_with_the_rules_and_stays(campaign, gm, mira):
    CombatSheet.objects.update(abilities=write_abilities([Ability("Call", effects=(Summon("Dragon"),))]))
    assert rulebook_of(campaign).creatures["Dragon"].sheet.spells == ("Fireball", "Firebolt")
    dragon = Page(gm, address(campaign, "creature", Creature.objects.get(name="Dragon").pk))
    refused(dragon.save(name="Wyrm"), "“Dragon” is used by “Mira · Call”")
    assert "“Dragon” is used by “Mira · Call”" in dragon.press("remove")


def test_the_admin_edits_both_lists_and_keeps_an_abilitys_effects(admin_client, mira):
    CombatSheet.objects.update(abilities=write_abilities([Ability("Mend", effects=(Heal(9),))]))
    url = reverse("admin:combat_combatsheet_change", args=[CombatSheet.objects.get().pk])
    page = Page(admin_client, url)
    assert page.values["abilities"] == "Mend (1 AP)"
    reply = page.save(spells__all=False, abilities="Mend (3 AP); Roar", **{HASTE: True})
    assert reply.status_code == 302
    assert stored().spells == ("Haste",)
    assert stored().abilities == (Ability("Mend", 3, 0, (Heal(9),)), Ability("Roar"))
