import json
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from django.db import connection

from combat.library.pictures import with_pictures
from combat.library.roster import recruits
from combat.models import Creature
from combat.play import moves
from combat.rules.effect_kinds import Boost
from combat.rules.orders import Cast, Drink, Mix, Shoot, Step, Strike
from combat.rules.rulings import SetNumber
from combat.rules.state import MOST_BOOSTS, ActiveBoost
from combat.services import orders, rounds
from combat.text.posts import posts_of
from rpg.core import limits
from rpg.core.goods import Good
from rpg.core.refusals import Refusal, Stale
from rpg.services.avatars import choose_icon
from rpg.services.dice import OutsideDice
from rpg.services.inventory import goods_of
from rpg.services.scenes import advance, call_off
from rpg.text import history
from tests.combat.factories import hero
from tests.combat.fights.arena import Arena
from tests.factories import GM, give
from tests.thievery.factories import TheftSheetFactory
from thievery.rules.moves import Approach, Lift, Surroundings
from thievery.services.thefts import start_theft

SERRATED = Good("arrow", "serrated")


def carried(character):
    return goods_of([str(character.pk)])[str(character.pk)]


def test_a_round_is_two_entries_and_the_first_spoils_nothing(arena):
    arena.order("Lisa", Step(), Strike(arena.ids["Bones"]))
    rolled = arena.roll()
    assert len(rolled.public_data.dice) == 9
    assert "hurt" not in rolled.public
    assert arena["Bones"].hp == 150

    rounds.publish_results(**arena.now, actor=GM)
    assert arena["Bones"].hp == 150 - (40 + 1 - 23) * 3
    assert [entry.kind for entry in arena.scene.entries.all()] == ["opening", "roll", "results"]


def test_nothing_is_rolled_before_the_orders_are_locked(arena):
    with pytest.raises(Refusal, match="Lock the orders"):
        rounds.roll_round(**arena.now, actor=GM)
    assert not arena.campaign.faces.exists()


def test_locked_orders_cannot_change_until_they_are_unlocked(arena):
    orders.lock_orders(**arena.now)
    with pytest.raises(Refusal, match="locked"):
        arena.order("Lisa", Step())
    orders.unlock_orders(**arena.now)
    arena.order("Lisa", Step())
    assert arena.order_of("Lisa") == (Step(),)


@pytest.mark.django_db(transaction=True)
def test_two_threads_that_send_the_same_roll_roll_once(arena):
    orders.lock_orders(**arena.now)
    revision = arena.now["revision"]

    def roll(_):
        try:
            scene = type(arena.scene).objects.get(pk=arena.scene.pk)
            return rounds.roll_round(scene=scene, revision=revision, actor=GM) or "rolled"
        except Stale:
            return "stale"
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(roll, range(2))) == ["rolled", "stale"]
    assert arena.campaign.faces.count() == 9


def test_supplies_come_out_of_real_goods(arena):
    bowman = arena.campaign.characters.get(name="Bowman")
    red, blue = Good("potion", "Healing potion", "red"), Good("potion", "healing POTION", "blue")
    give(bowman, {SERRATED: 2, red: 1, blue: 1})
    shot = Shoot(arena.ids["Bones"], arrow="serrated")
    arena.play(Bowman=[shot, Drink("Healing potion"), Drink("Healing potion")])
    assert carried(bowman) == {SERRATED: 1}


def test_a_mixture_lasts_the_fight_and_never_becomes_goods(arena):
    lisa = arena.campaign.characters.get(name="Lisa")
    give(lisa, {Good("dust", "fire"): 1, Good("dust", "air"): 2})
    arena.play(Lisa=[Mix("energy")])
    assert arena["Lisa"].supplies == {"dust.energy": 1}
    rounds.end_fight(**arena.now, actor=GM, carry_wounds=False)
    assert carried(lisa) == {Good("dust", "air"): 1}


def test_an_arrow_stolen_during_a_fight_is_not_shot_and_not_written_back(arena, loaded_dice):
    bowman = arena.campaign.characters.get(name="Bowman")
    give(bowman, {SERRATED: 1})
    arena.order("Bowman", Shoot(arena.ids["Bones"], arrow="serrated"))

    TheftSheetFactory(character=bowman, insight=0, intelligence=0, speed=0)
    thief = TheftSheetFactory(character__campaign=arena.campaign, charisma=6, dexterity=6, speed=6).character
    theft = start_theft(actor=GM, thief=thief, victim=bowman, around=Surroundings())
    for move in (Approach("ordinary"), Lift(SERRATED)):
        advance(scene=theft, revision=theft.revision, actor=GM, move=move)

    arena.play()
    rounds.end_fight(**arena.now, actor=GM, carry_wounds=False)
    assert arena["Bones"].hp == 150
    assert (carried(bowman), carried(thief)) == ({}, {SERRATED: 1})


@pytest.mark.parametrize(("carry", "hp"), [(True, 400 - 123), (False, 400)])
def test_wounds_go_on_to_the_next_fight_only_if_the_gm_says_so(arena, carry, hp):
    arena.make(moves.Rule((SetNumber(arena.ids["Bones"], "technique", 99),), "a test"))
    arena.play(Lisa=[Step(), Strike(arena.ids["Bones"])], Bones=[Strike(arena.ids["Lisa"])])
    rounds.end_fight(**arena.now, actor=GM, carry_wounds=carry)
    assert next(one.hp for one in recruits(arena.campaign) if one.name == "Lisa") == hp
    assert arena.now["scene"].status == "finished"
    skeleton = Creature.objects.get(name="Strong Skeleton")
    assert (skeleton.hp, skeleton.loadouts.get().technique, skeleton.revision) == (150, 50, 1)


def test_players_fight_each_other_only_by_consent(campaign):
    hero(campaign, "Lisa")
    hero(campaign, "Volk")
    places = {"Lisa": ("A1", "S", {"side": "East"}), "Volk": ("A2", "N", {"side": "West"})}
    with pytest.raises(Refusal, match="“West” has not given it"):
        Arena(campaign, places, consent=["East"])
    duel = Arena(campaign, places, consent=["East", "West"])
    assert json.loads(duel.scene.entries.get().public)["event"]["consent"] == ["East", "West"]


def test_dice_rolled_elsewhere_need_the_campaigns_leave_and_are_marked(arena):
    faces = {
        f"round-1/{key}/{use}": 5 for key in arena.ids.values() for use in ("agility", "technique", "power")
    }
    outside = OutsideDice(faces, "https://forum.example/roll/7")
    with pytest.raises(Refusal, match="does not allow"):
        arena.roll(outside=outside)
    arena.campaign.outside_dice = True
    rounds.roll_round(**arena.now, actor=GM, outside=outside)
    said = arena.scene.entries.last().public_data
    assert ({roll.face for roll in said.dice}, said.outside) == ({5}, outside.link)


def test_a_summons_does_not_take_the_name_of_one_who_is_there(campaign, loaded_dice):
    hero(campaign, "Lisa", mp=100)
    arena = Arena(campaign, {"Lisa": ("A1", "S"), "Strong Skeleton": ("J8", "N")})
    for _ in range(2):
        arena.play(Lisa=[Cast("Raise skeletons", cell="A2")])
    assert arena["Strong Skeleton 2"].side == "Heroes"


def test_a_summons_has_its_creatures_icon_and_leaves_the_creature_as_it_was(campaign, loaded_dice):
    hero(campaign, "Lisa", mp=100)
    skeleton = Creature.objects.get(campaign=campaign, name="Strong Skeleton")
    choose_icon(subject=skeleton, icon="bone")
    arena = Arena(campaign, {"Lisa": ("A1", "S"), "Dragon": ("H6", "N")})
    for _ in range(2):
        arena.play(Lisa=[Cast("Raise skeletons", cell="A2")])
    view = with_pictures(history.public_event(arena.scene.entries.last()).view)
    assert view.fighter(arena["Strong Skeleton"].id).icon == "bone"
    rounds.end_fight(**arena.now, actor=GM, carry_wounds=True)
    assert Creature.objects.get(pk=skeleton.pk).revision == skeleton.revision


@pytest.mark.parametrize("face", [1, 6])
def test_a_round_at_the_limits_is_recorded_and_read_back_whatever_the_dice(campaign, loaded_dice, face):
    most = dict.fromkeys(("agility", "technique", "strength"), limits.STAT)
    lisa = hero(campaign, "Lisa", weapon="Bow", kind="bow", stats=most, ap=limits.STAT, shooting="1000")
    give(lisa, dict.fromkeys((SERRATED, Good("dust", "fire"), Good("dust", "air")), limits.AMOUNT))
    boosts = tuple(ActiveBoost(str(n), Boost("strength", times=Fraction(1000))) for n in range(MOST_BOOSTS))
    stocked = {"boosts": boosts, "supplies": {"dust.energy": limits.AMOUNT}}
    arena = Arena(campaign, {"Lisa": ("E6", "N", stocked), "Strong Skeleton": ("E2", "S")})
    loaded_dice.extend([face] * 6)
    shot = Shoot(arena.ids["Strong Skeleton"], arrow="serrated")
    rolled = arena.play(Lisa=[Mix("energy"), shot, shot])
    assert [roll.face for roll in rolled.public_data.dice] == [face] * 6
    assert (arena["Lisa"].supplies, arena["Strong Skeleton"].count) == ({"dust.energy": limits.AMOUNT}, 0)
    assert carried(lisa)[SERRATED] == limits.AMOUNT - 1


def test_a_fight_called_off_with_its_orders_locked_draws_no_die(arena, loaded_dice):
    orders.lock_orders(**arena.now)
    call_off(**arena.now, actor=GM, reason="the forum moved")
    loaded_dice.extend([6] * 9)
    with pytest.raises(Refusal):
        rounds.roll_round(**arena.now, actor=GM)
    assert len(loaded_dice) == 9


@pytest.mark.parametrize("how", ["ended", "called off"])
def test_the_last_rounds_post_asks_for_no_more_orders(arena, how):
    results = [arena.play().number + 1 for _round in range(2)]

    def ask_for_orders():
        posts = (posts_of(arena.campaign.entries.get(number=number))[0] for number in results)
        return [("Next to write" in str(post), "Write by" in str(post)) for post in posts]

    assert ask_for_orders() == [(True, True), (True, True)]
    if how == "ended":
        rounds.end_fight(**arena.now, actor=GM, carry_wounds=False)
    else:
        call_off(**arena.now, actor=GM, reason="holidays")
    assert ask_for_orders() == [(True, True), (False, False)]
