import pytest

from rpg.core.goods import GOLD
from tests.copies import added_once
from tests.rpg.shop.shopping import Shopper
from tests.thievery.factories import person


@pytest.fixture
@added_once
def ilka(campaign):
    return person(campaign, "Ilka", {GOLD: 7347})


@pytest.fixture
def vince(campaign):
    return person(campaign, "Vince", dexterity=5, thievery=4, speed=4, charisma=3)


@pytest.fixture
def player(ilka):
    return Shopper.player(ilka)


@pytest.fixture
def desk(campaign):
    return Shopper.gm(campaign)
