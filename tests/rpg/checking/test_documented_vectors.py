import re
from pathlib import Path

from rpg.core.verify import Verdict, find_checkpoints, load, verify
from tests.rpg.checking.records import digest

PAGE = (Path(__file__).parents[3] / "docs/record-format.md").read_text(encoding="utf-8")
VECTORS = PAGE.partition("## Test vectors")[2]
FILE = re.search(r"(?s)```json\n(.*?)```", VECTORS)[1]


def test_the_example_is_intact_and_has_the_listed_values():
    record = load(FILE.encode())
    first, second = record["entries"]
    listed = dict(re.findall(r"(?m)^\| ([\w ]+) \| `(.+)` \|$", VECTORS))
    assert listed["hash of entry 1"] == digest("0" * 64 + "\n" + first["public"])
    assert listed["hash of entry 2"] == digest(first["hash"] + "\n" + second["public"])
    assert listed["seal of entry 2"] == digest(second["sealed"])
    assert verify(record, find_checkpoints(PAGE)) == Verdict(
        entries=2, head=listed["last checkpoint"], opened=1, unopened=0, witnessed=2
    )


def test_each_listed_change_breaks_the_listed_entry():
    changes = re.findall(r"(?m)^\| `(.+)` \| `(.+)` \| (\d) \|$", VECTORS)
    assert len(changes) == 5
    for old, new, entry in changes:
        assert verify(load(FILE.replace(old, new).encode())).bad_entry == int(entry)
