"""What holds for every suggestion, on crowded random fights with every kind of row."""

from dataclasses import replace
from functools import cache
from random import Random
from typing import get_args

import pytest

from combat.rules import outcomes
from combat.rules.catalog.rows import INVISIBLE
from combat.rules.orders import Order
from combat.rules.planning.dry_run import start_dry_run
from combat.rules.round import play_round, turn_order
from combat.rules.sheet import Ability, Temperament
from combat.rules.turn import pay_stances, run_order
from combat.tactics.suggest import suggest
from rpg.core.schema import Schema
from tests.combat.rules.random_fights import EFFECTS, RandomDice, random_fight, random_orders, random_rulebook

SEEDS = range(24)
STORED = Schema(Order)
# After one of these, an ally that moves later may not find what it was told to expect.
SURPRISES = outcomes.Pushed | outcomes.Fell | outcomes.Summoned | outcomes.CoverChanged | outcomes.Boosted


@cache
def fights(seed):
    return list(played_fights(seed))


def played_fights(seed):
    """Random orders and suggested ones take turns, so that statuses, casts and dropped weapons come up."""
    rng = Random(seed)
    rulebook = random_rulebook(rng)
    fight = random_fight(rng, rulebook)
    fighters = tuple(
        replace(
            one,
            temperament=rng.choice(get_args(Temperament)),
            owner=one.id,
            supplies=rng.choice([one.supplies, {}]),
            sheet=replace(
                one.sheet,
                spells=rng.choice([None, ()]),
                abilities=rng.choice(
                    [(), (), (Ability("Trick", rng.randint(0, 2), 10, (rng.choice(EFFECTS),)),)]
                ),
            ),
        )
        for one in fight.fighters
    )
    fight = replace(fight, fighters=fighters)
    for number in range(4):
        yield rulebook, fight
        orders = (
            random_orders(rng, rulebook, fight) if number % 2 else orders_for(rulebook, fight, fight.standing)
        )
        fight, _ = play_round(rulebook, fight, orders, RandomDice(seed))


def orders_for(rulebook, fight, fighters, **options):
    found = suggest(rulebook, fight, [one.id for one in fighters], **options)
    return {key: one.order for key, one in found.items()}


def tried(rulebook, fight, orders):
    """What happens if everyone else stands still, until something comes as a surprise."""
    state = start_dry_run(rulebook, fight, {}, None)[0]
    for key, order in orders.items():
        pay_stances(state, key, order)
    for key in turn_order(fight):
        if key in orders:
            run_order(state, key, orders[key])
            found = state.take_outcomes()
            fell = next((at for at, one in enumerate(found) if isinstance(one, outcomes.Fell)), len(found))
            yield from found[:fell]
            if any(isinstance(one, SURPRISES) or getattr(one, "status", "") == INVISIBLE for one in found):
                return


def mistakes(rulebook, fight, orders):
    wrong = outcomes.Fizzled | outcomes.ManeuverDropped | outcomes.TargetSkipped | outcomes.Retargeted
    return [one for one in tried(rulebook, fight, orders) if isinstance(one, wrong)]


@pytest.mark.parametrize("seed", SEEDS)
def test_every_order_is_legal_alone_and_with_its_allies(seed):
    for rulebook, fight in fights(seed):
        for side in fight.sides:
            party = [one for one in fight.standing if one.side == side]
            together = orders_for(rulebook, fight, party)
            assert list(together) == [one.id for one in party]
            assert mistakes(rulebook, fight, together) == []
            assert all(STORED.load(STORED.dump(order)) == order for order in together.values())
            for one in party:
                assert mistakes(rulebook, fight, orders_for(rulebook, fight, [one])) == []


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_orders_repeat_and_heed_no_enemy_order_or_unseen_enemy(seed):
    for rulebook, fight in fights(seed):
        everyone = orders_for(rulebook, fight, fight.standing)
        for side in fight.sides:
            party = [one for one in fight.standing if one.side == side]
            enemies = {one.id: everyone[one.id] for one in fight.standing if one.side != side}
            # A new rulebook finds nothing remembered.
            again = orders_for(replace(rulebook), fight, party[::-1], given=enemies)
            assert again == {one.id: everyone[one.id] for one in party}
            assert not any(key in repr(again) for key in enemies if fight.fighter(key).invisible)


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_what_is_hidden_does_not_change_a_players_suggestion(seed):
    def disguised(one):
        loadouts = {
            name: replace(row, strength=90, agility=1, speed=99) for name, row in one.sheet.loadouts.items()
        }
        sheet = replace(one.sheet, armour=70, ap=1, loadouts=loadouts) if one.hidden else one.sheet
        return replace(
            one, sheet=replace(sheet, spells=("two",)), supplies={}, temperament="distance", illusion=False
        )

    for rulebook, fight in fights(seed):
        for own in (one for one in fight.standing if one.owner):
            fighters = tuple(
                one if one.belongs_to(own.id) else disguised(one)
                for one in fight.fighters
                if one.belongs_to(own.id) or not one.unseen
            )
            board = replace(fight.board, cursed=tuple(fight.board.open_curses), hidden_curses=())
            other = replace(fight, board=board, fighters=fighters)
            found = suggest(rulebook, fight, [one.id for one in fight.fighters], viewer=own.id)
            assert own.id in found
            assert suggest(rulebook, other, list(found), viewer=own.id) == found
