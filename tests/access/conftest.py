import pytest

from combat.views.balance import slices
from rpg.hosting import throttle
from tests.access.world import World
from tests.copies import BuiltOnce

new_world = BuiltOnce(World)


@pytest.fixture
def world(db, loaded_dice, monkeypatch):
    # These tests ask for more in a minute than any person would.
    monkeypatch.setattr(throttle.RateLimit, "is_spent", lambda *args: False)
    # The Balance page plays one round of its trials, and does not go on for seconds.
    monkeypatch.setattr(slices, "SECONDS", 0)
    monkeypatch.setattr(slices, "SECONDS_A_TAP", 0)
    return new_world()
