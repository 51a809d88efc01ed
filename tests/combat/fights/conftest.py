import pytest

from tests.combat.factories import hero
from tests.combat.fights.arena import Arena
from tests.copies import added_once

SURE = {"technique": 70, "strength": 40, "speed": 20}


@pytest.fixture
def arena(campaign, loaded_dice):
    """Lisa and Bowman against ten skeletons. Both always hit, and unless a test says so every die is a 1."""
    return _crypt(campaign)


@added_once
def _crypt(campaign):
    hero(campaign, "Lisa", weapon="Daggers", kind="paired", stats=SURE, hp=400, mp=100)
    hero(campaign, "Bowman", weapon="Bow", kind="bow", stats={**SURE, "speed": 10}, hp=200)
    return Arena(
        campaign,
        {"Lisa": ("E6", "N"), "Bowman": ("G8", "N"), "Strong Skeleton": ("E4", "S", {"name": "Bones"})},
    )
