"""What each fighter dealt, took, killed and spent, as the ending tells it."""

from collections import Counter
from dataclasses import replace

import pytest
from django.utils import translation

from combat.play import build_events, events
from combat.play.totals import totals_of
from combat.rules import outcomes
from combat.rules.catalog.rows import INVISIBLE, Creature, Potion, Spell
from combat.rules.effect_kinds import Curse, Damage, GiveStatus, Push, Reveal, Summon
from combat.rules.effects.summons import summoned_id
from combat.rules.orders import Cast, Improvise, Intercept, Shoot, Step, Strike, ThrowDust
from combat.rules.sheet import Loadout, Sheet
from combat.rules.view import players_view
from combat.text.totals import totals_blocks
from rpg.markup.columns import width
from rpg.systems import Section
from tests.combat.rules.arena import battle, fighter
from tests.combat.rules.random_fights import random_rounds
from tests.combat.text.reading import in_view, parts_of, published

UNSEEN = {INVISIBLE: None}
BLEED = GiveStatus("bleeding")


def played(fight, *rounds):
    """The public events. A round is its orders, or a function that changes the fight as a ruling would."""
    told = [build_events.opened("", fight.rulebook, fight.fight)]
    for step in rounds:
        if callable(step):
            before, fight = fight, replace(fight, fight=step(fight.fight))
            told.append(events.Adjusted("ruling", "", players_view(before.fight), players_view(fight.fight)))
        else:
            fight = fight.play(**step)
            told.append(published(fight))
    return told


def figures(*story):
    totals = totals_of(played(*story))
    return {one.name: (one.dealt, one.taken, one.kills) for one in totals.fighters}, totals.uncredited


def words(*story):
    return Section("", tuple(totals_blocks(totals_of(played(*story)))))


def does(*effects, **aim):
    return (Improvise("Tries", **aim, effects=effects),)


def changed(fighter_id, **fields):
    def change(fight):
        fighters = (replace(one, **fields) if one.id == fighter_id else one for one in fight.fighters)
        return replace(fight, fighters=tuple(fighters))

    return change


def pair(**ogre):
    return battle(fox=fighter("A1", "E", "sword"), ogre=fighter("B1", "W", **ogre))


def test_blows_add_up_over_the_rounds():
    both = {"fox": (Strike("ogre"),), "ogre": (Strike("fox"),)}
    assert figures(pair(), both, {"fox": both["fox"]}) == ({"Fox": (60, 30, 0), "Ogre": (30, 60, 0)}, 0)


def test_an_intercept_counts_for_whoever_made_it_and_not_for_whose_turn_it_was():
    fight = battle(fox=fighter("A2", "E"), ogre=fighter("C1", "S", "sword"))
    orders = {"fox": (Step(),) * 3, "ogre": (Intercept(),)}
    assert figures(fight, orders) == ({"Fox": (0, 30, 0), "Ogre": (30, 0, 0)}, 0)


def test_each_creature_of_a_stack_is_a_kill():
    story = pair(hp=10, count=5), {"fox": (Strike("ogre"),)}, {"fox": (Strike("ogre"),)}
    assert figures(*story)[0] == {"Fox": (60, 0, 5), "Ogre": (0, 60, 0)}


def test_a_last_blow_tells_nothing_of_a_hidden_sheets_hp():
    frail, sturdy = (words(pair(hp=hp, hidden=True), {"fox": (Strike("ogre"),)}) for hp in (7, 29))
    assert frail == sturdy
    assert "Fox · Dealt 30 · Taken 0 · Kills 1" in in_view(frail)


def test_bleeding_counts_for_whoever_caused_it_even_after_they_have_left():
    def leave(fight):
        return replace(fight, fighters=fight.fighters[1:])

    story = pair(hp=15), {"fox": does(BLEED, target="ogre")}, leave, {}
    assert figures(*story) == ({"Fox": (20, 0, 1), "Ogre": (0, 20, 0)}, 0)


def test_bleeding_that_a_ruling_gave_counts_for_nobody():
    cured, cut = changed("ogre", statuses={}), changed("ogre", statuses={"bleeding": 1})
    story = pair(), {"fox": does(BLEED, target="ogre")}, cured, cut, {}
    assert figures(*story) == ({"Fox": (10, 0, 0), "Ogre": (0, 20, 0)}, 10)


@pytest.mark.parametrize("hidden", [False, True])
def test_a_curse_counts_for_whoever_was_seen_to_lay_it(hidden):
    fight = battle(fox=fighter("A1", "E"), ogre=fighter("D1", "W"))
    harm = fight.rulebook.curse_damage
    found = figures(fight, {"fox": does(Curse(hidden=hidden), cell="C1")}, {"ogre": (Step(),)})
    assert found == ({"Fox": (0 if hidden else harm, 0, 0), "Ogre": (0, harm, 0)}, harm if hidden else 0)


def test_dust_a_potion_on_an_arrow_and_a_spell_count_for_whoever_used_them():
    rules = {"spells": {"Zap": Spell(power=7)}, "potions": {"Venom": Potion((Damage(25),))}}
    stock = {"dust.fire": 1, "potion.Venom": 1}
    fight = battle(rules, fox=fighter("A1", "E", "bow", supplies=stock), ogre=fighter("C1", "W"))
    orders = {"fox": (Shoot("ogre", potion="Venom"), ThrowDust("fire", "ogre"), Cast("Zap", "ogre"))}
    after = fight.play(**orders)
    lost = 1000 - after.ogre.hp
    assert [one.cause for one in after.all(outcomes.Hurt)] == ["weapon", "potion", "dust", "spell"]
    assert figures(fight, orders) == ({"Fox": (lost, 0, 0), "Ogre": (0, lost, 0)}, 0)


def test_a_collision_counts_for_the_pusher_and_harm_to_oneself_for_nobody():
    fight = battle(board={"cover": {"C1": "high"}}, fox=fighter("A1", "E"), ogre=fighter("B1", "W"))
    orders = {"fox": does(Push(1, collision=5), target="ogre"), "ogre": does(Damage(2000))}
    assert figures(fight, orders) == ({"Fox": (5, 0, 0), "Ogre": (0, 2005, 0)}, 2000)


def test_a_summoned_creature_has_its_own_row():
    imp = Creature(Sheet(20, 3, {"unarmed": Loadout(technique=10, strength=9)}))
    fight = battle({"creatures": {"Imp": imp}}, fox=fighter("A1", "E"), ogre=fighter("D1", "W"))
    story = fight, {"fox": does(Summon("Imp"), cell="C1")}, {summoned_id("fox", 1, 0): (Strike("ogre"),)}
    assert figures(*story)[0] == {"Fox": (0, 0, 0), "Ogre": (0, 30, 0), "Imp": (30, 0, 0)}


def test_what_is_done_unseen_counts_for_nobody_even_after_a_reveal():
    attack = {"ogre": (Strike("fox"), *does(BLEED, target="fox"))}
    assert figures(pair(statuses=UNSEEN), attack, {}) == ({"Fox": (0, 40, 0)}, 40)
    revealed = figures(pair(statuses=UNSEEN), attack, changed("ogre", statuses={}), {})
    assert revealed == ({"Fox": (0, 40, 0), "Ogre": (0, 0, 0)}, 40)


def test_what_follows_vanishing_in_the_same_turn_counts_for_nobody():
    orders = {"ogre": (Strike("fox"), *does(GiveStatus(INVISIBLE)), *does(BLEED, target="fox"))}
    assert figures(pair(), orders, {}) == ({"Fox": (0, 40, 0), "Ogre": (30, 0, 0)}, 10)


def test_a_fighter_who_was_only_glimpsed_is_listed_without_a_side():
    orders = {"fox": does(Reveal(), cell="B1"), "ogre": (Strike("fox"), *does(GiveStatus(INVISIBLE)))}
    assert in_view(words(pair(statuses=UNSEEN), orders))[-2:] == [
        "Side unknown",
        "Ogre · Dealt 30 · Taken 0 · Kills 0",
    ]


def test_supplies_are_what_the_rounds_showed():
    stock = {"supplies": {"arrow.serrated": 77, "dust.fire": 88}, "mp": 99}
    fight = battle(
        {"spells": {"Zap": Spell(power=5, mana=15), "Hex": Spell(power=5, mana=13, hidden=True)}},
        fox=fighter("A1", "E", "bow", **stock),
        ogre=fighter("C1", "W", "bow", **stock, hidden=True),
    )
    first = {
        "fox": (Shoot("ogre", arrow="serrated"), Cast("Zap", "ogre")),
        "ogre": (ThrowDust("fire", "fox"),),
    }
    second = {"fox": (ThrowDust("fire", "ogre", portions=2), Cast("Hex", "ogre"))}
    assert in_view(words(fight, first, second))[-2:] == [
        "Supplies spent",
        "Fox: Serrated arrow ×1, Mana ×15 + ?, Fire dust ×2",
    ]


@pytest.mark.parametrize("language", ["en", "hu", "ru"])
@pytest.mark.parametrize(
    "name", ["Ogre", "Strong Skeleton 2", "Хранитель северных ворот и его свита", "鬼" * 40]
)
def test_the_table_fits_32_columns_and_loses_no_name(language, name):
    story = pair(), changed("ogre", name=name), {"fox": does(Damage(12345), target="ogre")}
    with translation.override(language):
        (post,) = parts_of(words(*story))
    assert max(map(width, post.splitlines())) <= 32
    assert "".join(name.split()) + "0123450" in "".join(post.split())


def test_a_long_name_stands_above_its_figures():
    (post,) = parts_of(words(pair(), changed("ogre", name="Strong Skeleton"), {"fox": (Strike("ogre"),)}))
    assert post.splitlines()[-6:] == [
        "Fighter  Dealt  Taken  Kills",
        "fox",
        "Fox         30      0      0",
        "ogre",
        "Strong Skeleton",
        "             0     30      0",
    ]


@pytest.mark.parametrize("seed", range(60))
def test_the_totals_agree_with_the_published_results(seed):
    rounds = list(random_rounds(seed))
    told = [
        build_events.published(rules, before, after, report) for rules, before, _, report, after in rounds
    ]
    totals = totals_of([build_events.opened("", *rounds[0][:2]), *told])
    names = {key: name for event in told for key, name in event.names.items()}
    shown = [outcome for event in told for outcome in event.report.outcomes()]
    hurts = [one for one in shown if isinstance(one, outcomes.Hurt)]
    lingering = [one for one in hurts if one.cause in ("status", "curse")]
    opening = {one.name for one in players_view(rounds[0][1]).fighters}

    assert {one.name for one in totals.fighters} == {*opening, *names.values()}
    for name in set(names.values()):
        rows = [one for one in totals.fighters if one.name == name]
        blows = [one for one in hurts if names.get(one.by) == name and one.by != one.fighter]
        assert sum(one.taken for one in rows) == sum(
            one.amount for one in hurts if names[one.fighter] == name
        )
        for column, field in (("dealt", "amount"), ("kills", "deaths")):
            more = sum(getattr(one, column) for one in rows) - sum(getattr(one, field) for one in blows)
            assert 0 <= more <= sum(getattr(one, field) for one in lingering)
        spent = Counter()
        for one in shown:
            if isinstance(one, outcomes.Spent) and names[one.fighter] == name:
                spent[one.supply] += one.amount
        assert sum((one.spent for one in rows), Counter()) == spent
    assert sum(one.dealt for one in totals.fighters) + totals.uncredited == sum(one.amount for one in hurts)
    assert sum(one.kills for one in totals.fighters) <= sum(one.deaths for one in hurts)
