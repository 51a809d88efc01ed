from dataclasses import fields
from fractions import Fraction

import pytest

from combat.library.goods import known_goods
from combat.library.rulebook import rulebook_of
from combat.library.services import remove_row
from combat.library.tables import lines_of
from combat.models import TableRow
from combat.rules.catalog.row_types import SHAPES
from combat.rules.catalog.rows import Arrow, Potion, Recipe, Spell, Status
from combat.rules.effect_kinds import Boost, GiveStatus, Summon
from combat.wording.labels import ROW_LABELS
from rpg.core.goods import Good
from rpg.core.refusals import Refusal
from tests.combat.factories import TableRowFactory
from tests.combat.library.pages import Page, accepted, address, last_entry, refused
from tests.factories import GM, CharacterFactory, give


@pytest.fixture
def editor(gm, campaign):
    return lambda table, **key: Page(gm, address(campaign, "row", table, **key))


@pytest.mark.parametrize("table", SHAPES)
def test_every_value_has_a_field_and_every_row_survives_its_form(editor, campaign, table):
    before, entries = rulebook_of(campaign), campaign.entries.count()

    for key in getattr(before, table):
        accepted(editor(table, key=key).save())

    assert set(ROW_LABELS[table]) == {one.name for one in fields(SHAPES[table])}
    assert (rulebook_of(campaign), campaign.entries.count()) == (before, entries)


def test_a_new_status_and_an_arrow_that_gives_it(editor, campaign):
    accepted(editor("statuses").save(key="Chilled", turns="2", ap="−1", agility="0,8"))
    chill = {"effects__0__type": "status", "effects__0__status_status": "Chilled"}
    accepted(editor("arrows").save(key="Frost / <b>", damage="1.25", defence="", **chill))

    rulebook = rulebook_of(campaign)
    assert rulebook.statuses["Chilled"] == Status(turns=2, ap=-1, agility=Fraction(4, 5))
    assert rulebook.arrows["Frost / <b>"] == Arrow(Fraction(5, 4), (GiveStatus("Chilled"),))
    assert Good("arrow", "Frost / <b>") in known_goods(campaign)
    assert "Damage ×1.25 · Chilled" in editor("arrows", key="Frost / <b>").text


def test_a_bosss_spell_is_sealed_and_brings_its_creature(editor, campaign):
    summon = {"effects__0__type": "summon", "effects__0__summon_creature": "Dragon"}
    fury = {"effects__1__type": "boost", "effects__1__boost_stat": "attacks", "effects__1__boost_add": "2"}

    accepted(editor("spells").save(key="Doom", radius="2", affects="allies", hidden=True, **summon, **fury))

    rulebook = rulebook_of(campaign)
    effects = (Summon("Dragon"), Boost("attacks", add=2))
    assert rulebook.spells["Doom"] == Spell(effects=effects, radius=2, affects="allies", hidden=True)
    assert rulebook.creatures["Dragon"].sheet.size == (2, 2)
    assert "Doom" not in campaign.entries.last().public


def test_a_note_for_the_gm_stays_out_of_the_public_record(editor, campaign):
    note = {"effects__1__type": "note", "effects__1__note_text": "It is only water"}

    accepted(editor("potions", key="Poison").save(**note))

    assert "only water" not in campaign.entries.last().public
    assert "only water" in last_entry(campaign, secrets=True)


def test_a_changed_row_shows_before_and_after_and_can_be_reset(gm, editor, campaign):
    accepted(editor("dusts", key="fire").save(on_fighter__0__damage_amount="35"))

    assert all(text in last_entry(campaign) for text in ("On a fighter", "Damage 30", "Damage 35"))
    assert lines_of(campaign, "dusts")["fire"].mark == "house"

    Page(gm, address(campaign, "table", "dusts")).press("reset")
    assert lines_of(campaign, "dusts")["fire"].mark == "rulebook"
    assert not TableRow.objects.filter(table="dusts").exists()


def test_a_row_that_another_needs_goes_last_and_comes_back_first(gm, editor, campaign):
    assert "“Bleeding” is used by “Bleed (Maneuver)”" in editor("statuses", key="bleeding").press("remove")

    editor("maneuvers", key="bleed").press("remove")
    editor("statuses", key="bleeding").press("remove")
    assert "bleeding" not in rulebook_of(campaign).statuses

    maneuvers = Page(gm, address(campaign, "table", "maneuvers"))
    assert "needs “Bleeding”" in maneuvers.press("reset")
    Page(gm, address(campaign, "table", "statuses")).press("reset")
    maneuvers.press("reset")
    assert "bleed" in rulebook_of(campaign).maneuvers


@pytest.mark.parametrize("dust", ["fire", "energy"])
def test_a_recipe_holds_on_to_what_goes_in_and_what_comes_out(editor, dust):
    assert "is used by “Energy (Recipe)”" in editor("dusts", key=dust).press("remove")


@pytest.mark.parametrize(("table", "key"), [("arrows", "ordinary"), ("statuses", "invisible")])
def test_the_rules_own_rows_stay(campaign, table, key):
    with pytest.raises(Refusal, match="the rules need it"):
        remove_row(actor=GM, row=lines_of(campaign, table)[key].row, seen=0)


def test_a_new_mixture(editor, campaign):
    accepted(editor("dusts").save(key="Hot mud", on_cell__0__type="curse"))

    refused(editor("recipes").save(key="Hot mud"), "Enter the portions")
    refused(editor("recipes").save(key="Hot mud", **{"dust-Hot%20mud": "1"}), "its own recipe")
    accepted(editor("recipes").save(key="Hot mud", dust__water="2", dust__earth="1"))

    assert rulebook_of(campaign).recipes["Hot mud"] == Recipe({"water": 2, "earth": 1})
    assert Good("dust", "Hot mud") not in known_goods(campaign)


@pytest.mark.parametrize("name", ["serrated", "Serrated Arrow"])
def test_a_new_row_cannot_pass_for_a_built_in_one(editor, name):
    refused(editor("arrows").save(key=name), "is already taken")


def test_a_row_is_renamed_only_while_nobody_carries_it(editor, campaign):
    accepted(editor("potions", key="Poison").save(key="Venom"))
    give(CharacterFactory(campaign=campaign, name="Vince"), {Good("potion", "Venom", "green"): 1})

    refused(editor("potions", key="Venom").save(key="Bane"), "while Vince carries it")
    assert "Poison" not in rulebook_of(campaign).potions


def test_an_old_tab_or_a_double_click_changes_nothing(editor, campaign):
    old, new = editor("maneuvers", key="stun"), editor("spells")
    accepted(old.save(chance="60"))
    accepted(new.save(key="Zap"))

    refused(old.save(chance="70"), "was changed after you opened")
    accepted(new.save(key="Zap"))
    assert rulebook_of(campaign).maneuvers["stun"].chance == 60


def test_a_table_has_a_limit(editor, campaign):
    rows = [TableRow(campaign=campaign, table="statuses", key=str(n), value=Status()) for n in range(494)]
    TableRow.objects.bulk_create(rows)

    refused(editor("statuses").save(key="One more"), "at most 500 rows")


def test_a_name_stays_text(gm, campaign):
    TableRowFactory(campaign=campaign, table="potions", key="<i>&", colour="red", value=Potion())

    assert "<i>" not in gm.get(address(campaign, "table", "potions")).text


def test_removing_a_row_that_someone_carries_asks_first(gm, editor, campaign):
    give(CharacterFactory(campaign=campaign, name="Robin"), {Good("arrow", "serrated"): 7})
    assert "Robin: 7" in editor("arrows", key="serrated").press("remove")
    assert "serrated" in rulebook_of(campaign).arrows

    gm.post(address(campaign, "remove-row", "arrows", key="serrated"), {"seen": 0, "sure": 1})
    assert "serrated" not in rulebook_of(campaign).arrows
