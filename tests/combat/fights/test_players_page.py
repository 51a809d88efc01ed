import random
import re

import pytest

from combat.rules.catalog.rows import INVISIBLE
from combat.rules.orders import Defend, Step, Strike
from combat.rules.sheet import Loadout, Sheet
from combat.rules.state import Board
from tests.combat.factories import hero
from tests.combat.fights.arena import Arena
from tests.factories import CampaignFactory

IDS_HASHES_AND_TIMES = r"\d+\.\d{6}|[0-9a-f-]{36}|\w{64}|(\d+-)?[0-9a-f]{8,32}|map-\d+\.png"
NEAR_LISA = ["D5", "E5", "F5", "E4", "D4"]


def page_of_a_player(client, secrets):
    """Lisa walks up to a dragon. Everything that `secrets` decides is hidden from her."""
    campaign = CampaignFactory(name="Crypt")
    hero(campaign, "Lisa", weapon="Sword")
    stats = Loadout(agility=secrets.randint(1, 99), speed=secrets.randint(1, 99))
    sheet = Sheet(secrets.randint(1, 999), secrets.randint(1, 9), {"unarmed": stats}, size=(2, 2))
    places = {
        "Lisa": ("E6", "N"),
        "Dragon": ("E2", "S", {"hidden": True, "sheet": sheet, "hp": sheet.hp, "mp": 0}),
    }
    for name, cell in zip(
        ("Town guard", "Strong Skeleton")[: secrets.randint(0, 2)], secrets.sample(NEAR_LISA, 2), strict=False
    ):
        places[name] = (cell, "S", {"statuses": {INVISIBLE: None}})
    curses = tuple(secrets.sample(NEAR_LISA, secrets.randint(0, 3)))
    arena = Arena(campaign, places, Board(10, 8, cursed=curses, hidden_curses=curses), boss_side="Foes")
    for name in list(places)[1:]:
        arena.order(name, secrets.choice([Step(), Defend(), Strike(arena.ids["Lisa"])]))
    page = arena.post(client, "tap", door=arena.door_of("Lisa"), f=arena.ids["Lisa"], cell="E3")
    assert "strike at Dragon" in page.text
    return re.sub(IDS_HASHES_AND_TIMES, "", page.text)


@pytest.mark.parametrize("seed", range(5))
def test_two_fights_that_differ_only_in_what_is_hidden_give_a_player_the_same_page(db, client, seed):
    secrets = random.Random(seed)
    assert page_of_a_player(client, secrets) == page_of_a_player(client, secrets)
