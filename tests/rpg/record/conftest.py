import pytest

from rpg.systems import systems
from tests.factories import CharacterFactory
from tests.rpg.record import wager


@pytest.fixture
def fox(campaign, settings):
    """A gambler, in an installation that has wagers for a third game."""
    settings.ROLLBOOK_SYSTEMS = [*settings.ROLLBOOK_SYSTEMS, f"{wager.__name__}.Wager"]
    settings.ROOT_URLCONF = wager.__name__
    systems.cache_clear()
    yield CharacterFactory(campaign=campaign, name="Лиса")
    systems.cache_clear()
