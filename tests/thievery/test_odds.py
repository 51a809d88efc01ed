from fractions import Fraction

import pytest
from icepool import d, d6

from rpg.core.dice import GivenDice
from rpg.core.goods import GOLD, Good
from thievery.rules.moves import Approach, Custom, Getaway, Lift, Surroundings
from thievery.rules.odds import grasp_spread, odds_of, prospects
from thievery.rules.sheet import Party, Ratings, Sheets
from thievery.rules.state import State
from thievery.rules.steps import approach

THIEF = Ratings(charisma=3, disguise=4, dexterity=5, thievery=1, speed=3)
VICTIM = Ratings(insight=3, intelligence=3, speed=2, tracking=1, search=2)
START = State(Sheets(Party("v", "Vince", THIEF), Party("i", "Ilka", VICTIM)), Surroundings(), accepted=True)


def chance(outcome):
    return outcome.probability(True)


@pytest.mark.parametrize("edge", range(-9, 8))
def test_each_steps_odds_are_icepools(edge):
    customs = (Custom("thief", edge),)
    sneaking, lifting, fleeing = (odds_of(START, step(customs=customs)) for step in (Approach, Lift, Getaway))

    assert sneaking.win == chance(7 + edge + d6 > 6 + d6) == 1 - sneaking.mark
    assert (lifting.win, lifting.mark) == (chance(6 + edge + d6 > 5 + d6), 0)
    assert fleeing.win == chance(7 + edge + d6 >= 6 + d6)
    assert fleeing.mark == chance(6 + d6 >= 7 + edge + d6 + 3)


def test_the_loots_spread_is_icepools():
    thousandths = (2 @ d(10)) * 5 * 3 + 5 * 1 * 10
    gold, potions, item = (grasp_spread(good, THIEF) for good in (GOLD, Good("potion"), Good("item", "ring")))

    assert (gold.least, gold.most) == (thousandths.min_outcome(), thousandths.max_outcome())
    assert gold.mean == thousandths.mean()
    assert (potions.least, potions.mean, potions.most) == (1, d(3).mean(), 3)
    assert item.mean == Fraction(4, 6)


def test_going_on_weighs_the_getaway_by_the_lift():
    seen = approach(START, Approach(), GivenDice({"approach/thief": 1, "approach/victim": 6})).state
    lift = chance(6 + d6 > 5 + 2 + d6)

    ahead = prospects(seen)

    assert ahead.lift == lift
    assert ahead.escape_withdrawing == chance(7 + d6 >= 7 + d6)
    assert ahead.escape_going_on == lift * chance(7 + d6 >= 8 + d6) + (1 - lift) * chance(7 + d6 >= 10 + d6)
