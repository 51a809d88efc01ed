import pytest

from combat.library.roster import recruits
from combat.models import Creature, Stack, Weapon
from rpg.core.refusals import Refusal
from tests.combat.factories import CreatureFactory, StackFactory, hero
from tests.combat.library.pages import Page, accepted, address, last_entry, refused


@pytest.fixture
def skeleton(campaign):
    return Creature.objects.get(campaign=campaign, name="Strong Skeleton")


def recruit(campaign, kind, name):
    return next((one for one in recruits(campaign) if (one.kind, one.name) == (kind, name)), None)


def test_a_new_creature_is_ready_to_fight_and_sealed_on_record(gm, campaign):
    page = Page(gm, address(campaign, "creature"))

    accepted(page.save(name="Wyrm", rank="strong", width="3", grows="intellect", slot1__name="Mace"))

    wyrm = recruit(campaign, "creature", "Wyrm")
    assert (wyrm.sheet.count, wyrm.sheet.size, wyrm.sheet.grows) == (5, (3, 1), "intellect")
    assert (wyrm.holding, wyrm.player) == ("Mace", False)
    assert "Wyrm" not in campaign.entries.last().public
    assert "Wyrm" in last_entry(campaign, secrets=True)


@pytest.mark.parametrize(
    ("route", "name"), [("creature", "dragon"), ("weapon", " SWORD"), ("saved-map", "Clearing")]
)
def test_a_name_is_given_once(gm, campaign, route, name):
    refused(Page(gm, address(campaign, route)).save(name=name), "is already taken")


def test_a_stack_takes_its_name_and_count_from_the_creature(gm, campaign, skeleton):
    lisa = hero(campaign, "Лиса")

    accepted(Page(gm, address(campaign, "stack")).save(creature=skeleton.pk, leader=lisa.pk))

    stack = recruit(campaign, "stack", "Strong Skeleton")
    assert (stack.sheet.count, stack.leader, stack.player) == (10, str(lisa.pk), True)
    assert "Skeleton" not in campaign.entries.last().public


def test_a_stack_holds_no_more_than_its_rank_allows(gm, campaign, skeleton):
    refused(Page(gm, address(campaign, "stack")).save(creature=skeleton.pk, count="11"), "holds at most 10")

    StackFactory(campaign=campaign, creature=skeleton, count=7)
    refused(Page(gm, address(campaign, "creature", skeleton.pk)).save(rank="strong"), "holds at most 5")


def test_a_stack_is_made_of_this_campaigns_creatures(gm, campaign):
    refused(Page(gm, address(campaign, "stack")).save(creature=CreatureFactory().pk), "Select a valid choice")


@pytest.mark.parametrize(("commander", "most"), [(False, 1), (True, 3)])
def test_a_leader_has_a_limit_on_the_page_and_in_the_service(gm, campaign, skeleton, commander, most):
    leader = hero(campaign, "Лиса", commander=commander)
    stack, *_ = StackFactory.create_batch(most, campaign=campaign, leader=leader)

    refused(
        Page(gm, address(campaign, "stack")).save(creature=skeleton.pk, leader=leader.pk), f"lead {most + 1}"
    )
    with pytest.raises(Refusal, match="leads one stack"):
        StackFactory(campaign=campaign, leader=leader)

    assert Stack.objects.count() == most
    accepted(Page(gm, address(campaign, "stack", stack.pk)).save(count="2"))


def test_a_commander_of_two_stacks_stays_a_commander(gm, campaign):
    leader = hero(campaign, "Лиса", commander=True)
    StackFactory.create_batch(2, campaign=campaign, leader=leader)

    refused(Page(gm, address(campaign, "sheet", leader.pk)).save(commander=False), "would lead 2")


def test_a_summoned_creature_keeps_its_name_and_its_place(gm, campaign, skeleton):
    page = Page(gm, address(campaign, "creature", skeleton.pk))

    refused(page.save(name="Bones"), "is used by “Raise skeletons")
    assert "is used by “Raise skeletons" in page.press("remove")
    assert recruit(campaign, "creature", "Strong Skeleton")


def test_a_creature_is_removed_only_after_its_stacks(gm, campaign):
    guard = Creature.objects.get(name="Town guard")
    stack = StackFactory(campaign=campaign, creature=guard, name="Night watch")
    page = Page(gm, address(campaign, "creature", guard.pk))

    assert "is used by “Night watch”" in page.press("remove")
    Page(gm, address(campaign, "stack", stack.pk)).press("remove")
    page.press("remove")

    assert not Creature.objects.filter(name="Town guard").exists()


def test_an_archived_creature_leaves_the_roster_with_its_stacks(gm, campaign, skeleton):
    StackFactory(campaign=campaign, creature=skeleton)

    accepted(Page(gm, address(campaign, "creature", skeleton.pk)).save(archived=True))

    assert [one.name for one in recruits(campaign)] == ["Dragon", "Town guard"]


def test_a_weapon_that_changed_meanwhile_is_not_removed(gm, campaign):
    bow = Weapon.objects.get(name="Bow")
    old = Page(gm, address(campaign, "weapon", bow.pk))
    accepted(old.save(range="6"))

    assert "was changed after you opened" in old.press("remove")
    assert Weapon.objects.get(name="Bow").range == 6
