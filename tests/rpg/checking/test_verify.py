import json
import random

import pytest

from rpg.core.verify import Checkpoint, NotAnExport, Verdict, find_checkpoints, load, verify
from tests.rpg.checking.records import CASES, DIGITS, HONEST, PASTED, code, die, edited, rebuilt, restored


def judge(case):
    try:
        verdict = verify(load(case.content), find_checkpoints(case.pasted))
    except NotAnExport as refusal:
        return "unreadable", None, str(refusal)
    if verdict.intact:
        return "intact" if verdict.witnessed else "consistent", verdict.witnessed, ""
    return "broken", verdict.bad_entry, str(verdict.cause)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_verdict(case):
    state, entry, words = judge(case)
    assert (state, entry) == (case.state, case.entry)
    assert case.says in words


def test_an_intact_record_is_summed_up():
    assert verify(HONEST) == Verdict(entries=5, head=code(5), opened=1, unopened=1)


def test_a_lost_checkpoint_points_to_the_restore():
    assert verify(restored(code(5)), find_checkpoints(code(4))).restore == 3


def test_no_changed_character_of_an_entry_goes_unnoticed():
    entry = HONEST["entries"][2]
    for key in ("previous", "hash", "public", "sealed"):
        for position in range(len(entry[key])):
            changed = f"{entry[key][:position]}~{entry[key][position + 1 :]}"
            assert verify(edited(3, **{key: changed})).bad_entry == 3


def test_no_odd_value_anywhere_ends_in_a_traceback():
    chance = random.Random(6)
    odd = [None, True, -1, 1.5, 10**30, "", "\ud800", [], [[]], {}, {"replaced": 1}]
    for _ in range(500):
        key, value = chance.choice(["number", "previous", "hash", "public", "sealed"]), chance.choice(odd)
        assert verify(edited(3, **{key: value})).intact == (key == "sealed" and value is None)
        public = json.loads(HONEST["entries"][1]["public"]) | {"kind": "restore", "event": value}
        public["dice"] = [die(4) | {chance.choice(["sides", "face"]): chance.choice(odd)}]
        assert verify(rebuilt(2, text=json.dumps(public))).bad_entry == 2


@pytest.mark.parametrize(("text", "numbers"), PASTED, ids=range(len(PASTED)))
def test_checkpoints_are_found_in_what_people_paste(text, numbers):
    assert find_checkpoints(text) == [Checkpoint(number, DIGITS) for number in numbers]


def test_the_parts_of_one_post_give_one_checkpoint():
    assert list(map(str, find_checkpoints(f"1/2 {code(5)} 2/2 {code(5)}"))) == [code(5)]
