import pytest
from django.apps import apps

from combat.library.archive import ARCHIVED
from combat.library.goods import good_name, known_goods
from combat.library.roster import recruits
from combat.library.rulebook import rulebook_of
from combat.models import Creature, Encounter, SavedMap, TableRow, Weapon
from combat.models.house_rules import RULEBOOK
from rpg.core.goods import Good
from rpg.models import Scene


def test_the_strong_skeleton_has_the_rulebooks_numbers(campaign):
    sheet = Creature.objects.get(name="Strong Skeleton").sheet
    bare = sheet.loadouts["unarmed"]

    assert (sheet.hp, sheet.mp, sheet.resist, sheet.armour, sheet.ap, sheet.count) == (150, 0, 15, 23, 5, 10)
    assert (bare.agility, bare.technique, bare.strength, bare.intellect) == (50, 50, 4, 0)


def test_there_is_a_creature_of_each_rank_and_a_large_one(campaign):
    found = {(one.sheet.count, one.sheet.size) for one in recruits(campaign)}

    assert found == {(1, (2, 2)), (5, (1, 1)), (10, (1, 1))}


@pytest.mark.parametrize("model", [Creature, SavedMap, TableRow, Weapon])
def test_examples_are_marked_and_valid(campaign, model):
    rows = model.objects.filter(campaign=campaign)

    assert {row.example for row in rows} == {True}
    for row in rows:
        row.full_clean()


def test_the_rulebook_carries_only_the_creatures_that_are_summoned(campaign):
    rulebook = rulebook_of(campaign)

    assert list(rulebook.creatures) == ["Strong Skeleton"]
    assert rulebook.spells["Fireball"].turns == 2
    assert RULEBOOK.load(RULEBOOK.dump(rulebook)) == rulebook


def test_players_read_nothing_of_the_bestiary_or_the_maps(campaign):
    public = " ".join(entry.public for entry in campaign.entries.all())

    assert "Fireball" in public
    assert "Dragon" not in public
    assert "crypt" not in public


def test_goods_are_what_can_be_carried(campaign):
    goods = known_goods(campaign)

    assert {Good("arrow", "serrated"), Good("dust", "fire"), Good("potion", "Poison", "green")} <= set(goods)
    assert not {Good("arrow", "ordinary"), Good("dust", "energy")} & set(goods)
    assert good_name(Good("arrow", "serrated")) == "Serrated arrow"
    assert good_name(Good("dust", "fire")) == "Fire dust"
    assert good_name(Good("item", "fire")) is None


def test_an_export_lists_every_stored_model():
    stored = {
        model._meta.label for model in apps.get_app_config("combat").get_models() if not model._meta.proxy
    }

    assert set(ARCHIVED) == stored


def test_only_fights_are_encounters(campaign):
    for system in ("combat", "theft"):
        Scene.objects.create(campaign=campaign, system=system, title=system)

    assert [one.title for one in Encounter.objects.all()] == ["combat"]
