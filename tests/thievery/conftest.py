import pytest

from tests.copies import added_once
from tests.thievery.factories import market_day, theft_of
from tests.thievery.visitor import Visitor


@pytest.fixture
@added_once
def pair(campaign):
    return market_day(campaign)


@pytest.fixture
def vince(pair):
    return pair[0]


@pytest.fixture
def ilka(pair):
    return pair[1]


@pytest.fixture
def theft(pair, loaded_dice):
    return theft_of(*pair)


@pytest.fixture
def thief(vince, theft):
    return Visitor.player(vince, theft)


@pytest.fixture
def victim(ilka, theft):
    return Visitor.player(ilka, theft)


@pytest.fixture
def desk(gm, campaign, theft):
    return Visitor(gm, campaign.gm_door, theft)
