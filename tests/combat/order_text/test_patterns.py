"""Patterns over tagged words, and the rules that are written in them."""

import inspect
import re
from types import SimpleNamespace

import pytest

from combat.order_text import story_terms
from combat.order_text.patterns import find
from combat.order_text.vocabulary import CODES, GRAMMAR, language
from combat.rules.orders import Drink, PickUp, Switch

WORDS = [SimpleNamespace(tags=frozenset(word.split("+"))) for word in ["no", "a", "a+b", "c", "b"]]


@pytest.mark.parametrize(
    ("patterns", "places"),
    [
        (["b"], [2, 4]),
        (["a+b|c"], [2, 3]),
        (["a+!b"], [1]),
        (["no <a>"], [1]),
        (["no a* <!a>"], [3]),
        (["no ... <b>"], [2, 4]),
        (["$ <!c>"], [0]),
        (["<b> $"], [4]),
        (["<b> !c"], [4]),
        (["$ !c* <b> !c* $"], []),
        (["c", "no"], [3, 0]),
        ([""], []),
    ],
)
def test_a_pattern_finds_its_words(patterns, places):
    assert [WORDS.index(word) for word in find(WORDS, *patterns)] == places


def texts(rules):
    if isinstance(rules, str):
        return [rules]
    return [text for one in (rules.values() if isinstance(rules, dict) else rules) for text in texts(one)]


def test_every_tag_in_the_rules_is_one_that_a_word_can_have():
    known = {*CODES, *GRAMMAR["groups"], *GRAMMAR["shapes"], "unknown", "here", "holds:bow", "holds:crossbow"}
    for one in map(language, CODES):
        known |= {
            *one.shapes,
            *one.reads,
            *(value for role in ("link", "aim", "doubt") for value in one.reads[role]),
        }
        known |= {f"{role}:{value}" for role, values in one.reads.items() for value in values}
    known |= set(re.findall(r'^ +"(\w+)": ', inspect.getsource(story_terms), re.MULTILINE))
    known |= {
        "fighter",
        "occupant",
        "spell",
        "potion",
        "loadout",
        "coating",
        "cell",
        "text",
        "comma",
        "element",
    }
    known |= {"ap", "portions", "measure", "origin", "fallback", "misfit", "copula", "participle"}
    known |= {"holds:paired", "holds:melee", "loadout:unarmed", "ap:1", "portions:1", *GRAMMAR["deeds"]}
    known |= {tag for _, _, _, *tags in GRAMMAR["senses"] for tag in tags}
    known |= {f"order:{action.type}" for action in (Drink(""), PickUp(""), Switch(""))}
    rules = {key: value for key, value in GRAMMAR.items() if key not in ("shapes", "gives_way")}
    assert {tag for text in texts(rules) for tag in re.findall(r"[\w:]+", text)} - known == set()
