import json
from pathlib import Path

import pytest

from combat import scenario

CASES = json.loads((Path(__file__).parents[1] / "samples" / "combat.json").read_text(encoding="utf-8"))
MATCHED_WHOLE = ("supplies", "cover", "fizzled")


def part_listed(actual, expected):
    """As much of `actual` as `expected` speaks of."""
    if isinstance(expected, dict):
        return {
            key: actual[key] if key in MATCHED_WHOLE else part_listed(actual[key], value)
            for key, value in expected.items()
        }
    if isinstance(expected, list) and len(actual) == len(expected):
        return [part_listed(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"][:70])
def test_worked_case(case):
    result = scenario.result(scenario.play(scenario.read(case)))
    assert part_listed(result, case["expect"]) == case["expect"]
