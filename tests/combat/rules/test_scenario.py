import json
from copy import deepcopy
from pathlib import Path

import pytest

from combat import scenario
from combat.rules.effects.summons import summoned_id
from combat.rules.orders import Step
from rpg.core.refusals import Refusal
from rpg.core.schema import Malformed

GONE = object()
PLAIN = {"hp": 100, "ap": 4, "loadouts": {"unarmed": {"technique": 10, "strength": 9}, "axe": {}}}
SCENARIO = {
    "system": "combat",
    "board": {"width": 4, "height": 4, "cover": {"D4": "low"}},
    "spells": {"zap": {"power": 5}},
    "fighters": [
        {"id": "lisa", "side": "heroes", "cell": "A1", "facing": "S", **PLAIN},
        {"id": "orc", "side": "foes", "cell": "A2", "facing": "N", **PLAIN},
    ],
    "rounds": [
        {
            "orders": {"lisa": [{"do": "strike", "target": "orc"}]},
            "dice": {"lisa": [1, 1, 1], "orc": [1, 1, 1]},
        }
    ],
}
ACTION = "rounds/0/orders/lisa/0"
AT_ACTION = "rounds[0].orders.lisa[0]"


def edited(changes):
    data = deepcopy(SCENARIO)
    for path, value in changes.items():
        *parents, last = (int(step) if step.isdigit() else step for step in path.split("/"))
        holder = data
        for step in parents:
            holder = holder[step]
        if value is GONE:
            del holder[last]
        else:
            holder[last] = value
    return data


def resolve(changes, read_line=None):
    return scenario.result(scenario.play(scenario.read(edited(changes), read_line)))["rounds"]


@pytest.mark.parametrize(
    ("path", "value", "place"),
    [
        ("colour", "red", "colour"),
        ("house_rules", {"die": 1}, "house_rules.die"),
        ("house_rules", {"dice": 6}, "house_rules.dice"),
        ("house_rules", {"spell_die": 0}, "house_rules.spell_die"),
        ("boss_side", "nobody", "boss_side"),
        ("board/width", 10**9, "board.width"),
        ("board/cover", {"E1": "low"}, "board.cover.E1"),
        ("board/cover", {"b1": "low"}, "board.cover.b1"),
        ("board/cursed", ["A1", "A5"], "board.cursed[1]"),
        ("spells/zap/status", "smitten", "spells.zap"),
        ("spells/zap/turns", 0, "spells.zap.turns"),
        ("fighters/0/hp", True, "fighters[0].hp"),
        ("fighters/0/hp", 1.0, "fighters[0].hp"),
        ("fighters/0/hp", GONE, "fighters[0].hp"),
        ("fighters/0/shooting", "1.5", "fighters[0].shooting"),
        ("fighters/0/shooting", True, "fighters[0].shooting"),
        ("fighters/0/shooting", float("nan"), "fighters[0].shooting"),
        ("fighters/0/holding", "bow", "fighters[0].holding"),
        ("fighters/0/supplies", {"arrow.golden": 1}, "fighters[0].supplies.arrow.golden"),
        ("fighters/0/loadouts", {"axe": {}}, "fighters[0].loadouts.unarmed"),
        ("fighters/0/loadouts", {"unarmed": {"weapon": "bow"}}, "fighters[0].loadouts.unarmed.weapon"),
        ("fighters/1/id", "lisa", "fighters[1].id"),
        ("fighters/1/cell", "A1", "fighters[1].cell"),
        ("fighters/1/cell", "D4", "fighters[1].cell"),
        ("fighters/1/cell", "A5", "fighters[1].cell"),
        ("fighters/1/size", [1, 4], "fighters[1].cell"),
        ("rounds/0/dice/orc", GONE, "rounds[0].dice.orc"),
        ("rounds/0/dice/orc", [1, 7, 1], "rounds[0].dice.orc[1]"),
        ("rounds/0/dice/imp", [1, 1, 1], "rounds[0].dice.imp"),
        ("rounds/0/orders/imp", [], "rounds[0].orders.imp"),
        ("rounds/0/orders/lisa", "step", "rounds[0].orders.lisa"),
        ("rounds/0/orders/lisa", [{"do": "step"}] * 51, "rounds[0].orders.lisa"),
        (f"{ACTION}/maneuver", "stun", "rounds[0].dice.lisa"),
        (f"{ACTION}/maneuver", "tickle", f"{AT_ACTION}.maneuver"),
        (f"{ACTION}/do", ["strike"], f"{AT_ACTION}.do"),
        (f"{ACTION}/type", "strike", f"{AT_ACTION}.type"),
        (f"{ACTION}/target", "", f"{AT_ACTION}.target"),
        (f"{ACTION}/target", GONE, f"{AT_ACTION}.target"),
        (f"{ACTION}/arrow", "chain", f"{AT_ACTION}.arrow"),
        (ACTION, {"do": "switch", "loadout": "bow"}, f"{AT_ACTION}.loadout"),
        (ACTION, {"do": "cast", "spell": "zip", "target": "orc"}, f"{AT_ACTION}.spell"),
        (ACTION, {"do": "drink", "potion": "tea"}, f"{AT_ACTION}.potion"),
        (ACTION, {"do": "concentrate", "on": "power", "ap": 0}, f"{AT_ACTION}.ap"),
        (ACTION, {"do": "dust", "dust": "fire"}, f"{AT_ACTION}.target"),
        (ACTION, {"do": "dust", "dust": "fire", "target": "orc", "portions": 0}, f"{AT_ACTION}.portions"),
        (ACTION, {"do": "dust", "dust": "earth", "cell": "E9"}, f"{AT_ACTION}.cell"),
        (ACTION, {"do": "dust", "dust": "earth", "cell": "B1", "target": "orc"}, f"{AT_ACTION}.cell"),
    ],
)
def test_a_fault_is_named_by_its_place(path, value, place):
    with pytest.raises(Malformed) as caught:
        resolve({path: value})
    assert caught.value.place == place


def test_dice_and_orders_that_are_not_needed_are_ignored():
    first = {**SCENARIO["rounds"][0], "dice": {"lisa": [1, 1, 1, 55], "orc": [1, 1, 1]}}
    second = {"orders": {"orc": [{"do": "step"}]}, "dice": {"lisa": [1, 1, 1]}}
    last = resolve({"fighters/1/hp": 30, "rounds": [first, second]})[1]
    assert (last["order"], last["fizzled"], last["fighters"]["orc"]["cell"]) == (["lisa"], {}, None)


def test_house_rules_change_numbers_and_add_rows_to_the_built_in_ones():
    house = {"damage_per_point": 10, "maneuvers": {"Heave": {"chance": 100, "damage": 0.7}}}
    changes = {"house_rules": house, f"{ACTION}/maneuver": "Heave", "rounds/0/dice/lisa": [1, 1, 1, 100]}
    assert resolve(changes)[0]["fighters"]["orc"]["hp"] == 30
    assert "stun" in scenario.read(edited(changes)).rulebook.maneuvers


def test_a_summoned_creature_takes_orders_and_needs_dice_from_the_next_round():
    imp = summoned_id("lisa", 1, 0)
    dice = SCENARIO["rounds"][0]["dice"]
    last = resolve(
        {
            "house_rules": {"creatures": {"Imp": {"sheet": {"hp": 5, "ap": 1}}}},
            "spells/zap": {"effects": [{"type": "summon", "creature": "Imp"}]},
            "rounds": [
                {"orders": {"lisa": [{"do": "cast", "spell": "zap", "cell": "B2"}]}, "dice": dice},
                {"orders": {imp: [{"do": "step"}]}, "dice": {**dice, imp: [1, 1, 1]}},
            ],
        }
    )[1]
    assert last["fighters"][imp]["cell"] == "B3"


def test_an_order_given_as_a_line_goes_to_the_line_reader():
    def read_line(line, rulebook, fight, fighter_id):
        if line != "step":
            raise Refusal("Not an order.")
        return (Step(),)

    assert resolve({"rounds/0/orders/lisa": "step"}, read_line)[0]["fizzled"] == {"lisa": [0]}
    with pytest.raises(Malformed, match=r"rounds\[0\].orders.lisa: Not an order"):
        resolve({"rounds/0/orders/lisa": "dance"}, read_line)


def test_the_manual_s_example_ends_as_the_manual_says():
    page = (Path(__file__).parents[3] / "docs" / "scenarios-combat.md").read_text(encoding="utf-8")
    example = json.loads(page.split("```json")[1].split("```")[0])
    wolves = scenario.result(scenario.play(scenario.read(example)))["rounds"][0]["fighters"]["wolves"]
    assert (wolves["count"], wolves["hp"], wolves["statuses"]) == (4, 16, ["stunned"])
