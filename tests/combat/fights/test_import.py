import json

import pytest

from rpg.core.refusals import Refusal
from tests.rpg.record.files import exported, imported, wipe


def test_a_fight_that_could_not_be_played_is_not_imported(arena):
    owner, data = arena.campaign.owner, json.loads(exported(arena.campaign))
    opening, scene = data["entries"][-1], data["rows"]["rpg.scene"][0]
    opening["private"] = opening["private"].replace('"holding":"Daggers"', '"holding":"Spoon"')
    scene["state"] = scene["state"].replace('"holding":"Daggers"', '"holding":"Spoon"')
    wipe()
    with pytest.raises(Refusal, match="has no loadout “Spoon”"):
        imported(data, owner)
