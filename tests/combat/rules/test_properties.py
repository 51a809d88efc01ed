"""What must hold in any fight."""

import json
from collections import Counter
from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from combat.rules import outcomes
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.orders import Order
from combat.rules.placement import check_fight
from combat.rules.planning.forecast import forecast
from combat.rules.planning.routes import plan_attack
from combat.rules.report import Report
from combat.rules.round import dice_wanted, play_round
from combat.rules.secrets import public_report
from combat.rules.state import Fight
from combat.rules.view import players_view, unseen_ids
from rpg.core.dice import GivenDice
from rpg.core.refusals import Refusal
from rpg.core.schema import Schema
from tests.combat.rules.random_fights import (
    CELLS,
    RandomDice,
    random_fighter,
    random_orders,
    random_rounds,
    with_room_for,
)

SAVED = Schema(tuple[Rulebook, Fight, dict[str, Order], Report, Fight])


@pytest.fixture(scope="module")
def rounds():
    return [played for seed in range(60) for played in random_rounds(seed)]


def of_kind(report, kind):
    return [outcome for outcome in report.outcomes() if isinstance(outcome, kind)]


def test_the_random_fights_reach_every_kind_of_outcome(rounds):
    seen = {type(outcome) for _, _, _, report, _ in rounds for outcome in report.outcomes()}
    assert seen == set(get_args(get_args(outcomes.Outcome)[0]))


def test_nothing_goes_negative_and_no_bodies_overlap(rounds):
    for *_, after in rounds:
        check_fight(after)
        assert all(min(one.hp, one.mp, one.count, *one.supplies.values()) >= 0 for one in after.fighters)
        cells = [cell for one in after.standing for cell in one.body.cells()]
        assert len(cells) == len(set(cells) - set(after.board.cover))


def test_each_standing_fighter_has_one_turn_and_each_action_one_verdict(rounds):
    for _, before, orders, report, _ in rounds:
        assert sorted(turn.fighter for turn in report.turns) == sorted(one.id for one in before.standing)
        verdicts = [(one.fighter, one.position) for one in of_kind(report, outcomes.Acted | outcomes.Fizzled)]
        assert sorted(verdicts) == sorted(
            (one.id, n) for one in before.standing for n in range(len(orders[one.id]))
        )


def test_reported_deaths_equal_the_change_in_count(rounds):
    for _, before, _, report, after in rounds:
        dispelled = {fell.fighter for fell in of_kind(report, outcomes.Fell) if fell.dispelled}
        for one in before.fighters:
            deaths = sum(hurt.deaths for hurt in of_kind(report, outcomes.Hurt) if hurt.fighter == one.id)
            assert deaths == one.count - after.fighter(one.id).count or one.id in dispelled


def test_reported_spending_equals_the_change_in_goods_and_mana(rounds):
    for rulebook, before, _, report, after in rounds:
        for one in before.fighters:
            now = after.fighter(one.id)
            lost = Counter(one.supplies, mana=one.mp)
            lost.subtract(now.supplies, mana=now.mp)
            for spent in of_kind(report, outcomes.Spent):
                lost[spent.supply] -= spent.amount * (spent.fighter == one.id)
            assert not [supply for supply in lost if lost[supply] and not rulebook.is_mixture(supply)]


def test_a_saved_round_loads_and_plays_the_same_with_just_the_dice_it_wanted(rounds):
    for played in rounds[::3]:
        rulebook, before, orders, report, after = loaded = SAVED.load(
            json.loads(json.dumps(SAVED.dump(played)))
        )
        assert loaded == played
        faces = {
            die.purpose: getattr(report.dice[die.purpose.split("/")[1]], die.purpose.split("/")[2])
            for die in dice_wanted(rulebook, before, orders)
        }
        assert play_round(rulebook, before, orders, GivenDice(faces)) == (after, report)


def test_a_round_leaves_the_fight_it_was_given_untouched(rounds):
    for played in rounds[::5]:
        saved = SAVED.dump(played)
        play_round(*played[:3], RandomDice("again"))
        assert SAVED.dump(played) == saved


def test_a_public_report_never_names_one_who_stayed_unseen(rounds):
    checked = 0
    for rulebook, before, _, report, after in rounds:
        shown = repr(public_report(rulebook, before, after, report))
        revealed = {one.fighter for one in of_kind(report, outcomes.StatusEnded) if one.status == "invisible"}
        for fighter_id in unseen_ids(before) - revealed:
            assert fighter_id not in shown
            checked += 1
        assert "psst" not in shown
    assert checked > 50


def with_other_secrets(rng, rulebook, fight):
    """Other hidden sheets, goods, illusions, curses and invisible fighters."""
    fighters = []
    for one in fight.fighters:
        other = random_fighter(rng, rulebook, one.id)
        if one.hidden and not one.owner:
            sheet = replace(other.sheet, size=one.sheet.size, count=one.sheet.count, hp=one.sheet.hp * 2)
            one = replace(
                one, sheet=sheet, hp=one.hp * 2, holding=other.holding, mp=7, unloaded=(), boosts=()
            )
        if one.owner or not one.unseen:
            fighters.append(
                one if one.owner else replace(one, supplies=other.supplies, illusion=other.illusion)
            )
    known = set(fight.board.cursed) - set(fight.board.hidden_curses)
    hidden = tuple(set(rng.sample(CELLS, 9)) - known)
    kept = {one.id for one in fighters}
    board = replace(
        fight.board,
        cursed=(*known, *hidden),
        hidden_curses=hidden,
        dropped=tuple(weapon for weapon in fight.board.dropped if weapon.fighter in kept),
    )
    fighters = [
        replace(one, weak_spots=tuple(spot for spot in one.weak_spots if spot in kept)) for one in fighters
    ]
    lurker = random_fighter(rng, rulebook, "lurker", statuses={"invisible": None})
    return with_room_for(replace(fight, board=board, fighters=tuple(fighters)), lurker)


def test_two_fights_that_differ_only_in_secrets_look_and_plan_the_same(rounds):
    def as_a_player_sees(rulebook, fight, orders, me, aim):
        try:
            plan = plan_attack(rulebook, fight, me, viewer="me", orders=orders, **aim)
        except Refusal as refusal:
            plan = str(refusal)
        return players_view(fight, "me"), forecast(rulebook, fight, orders, viewer="me"), plan

    for seed, (rulebook, fight, *_) in enumerate(rounds[::2]):
        rng, me = Random(seed), replace(fight.fighters[0], owner="me")
        fight = replace(fight, fighters=(me, *fight.fighters[1:]))
        twin = with_other_secrets(rng, rulebook, fight)
        seen = replace(fight, fighters=tuple(one for one in fight.fighters if one.owner or not one.unseen))
        open_orders = {
            key: order
            for key, order in random_orders(rng, rulebook, seen).items()
            if key == me.id or fight.fighter(key).player
        }
        aim = {"cell": rng.choice([None, rng.choice(CELLS)]), "target": rng.choice(fight.fighters).id}
        one, other = (
            as_a_player_sees(rulebook, each, random_orders(rng, rulebook, each) | open_orders, me.id, aim)
            for each in (fight, twin)
        )
        assert one == other
