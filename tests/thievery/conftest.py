import pytest

from tests.thievery.factories import market_day


@pytest.fixture
def pair(campaign):
    return market_day(campaign)


@pytest.fixture
def vince(pair):
    return pair[0]


@pytest.fixture
def ilka(pair):
    return pair[1]
