"""Model-written posts in literary prose, each beside its model-labelled meaning.

A line of `stories/` may start with the weapon in hand. "unsure" is a flag or a guess.
"""

import json
import re
from pathlib import Path

import pytest

from combat.rules.orders import Drink, Shoot, Strike
from rpg.core.refusals import Refusal
from tests.combat.order_text.gate import meaning_of, read
from tests.combat.order_text.scoring import reading_of, verdict

POTION = Drink("Healing Potion")
STORIES = Path(__file__).parent / "stories"
# How many posts of each file may be flagged, or be guessed wrongly.
SETS = {
    "company": 0,
    "second_company": 1,
    "third_company": 1,
    "fourth_company": 25,
    "fifth_company": 4,
    "sixth_company": 2,
}
ROWS = [
    (file.stem, *re.fullmatch(r"(?:@(\w+) )?(.*) => (.*)", row).groups("sword"))
    for file in sorted(STORIES.glob("*.txt"))
    for row in file.read_text("utf-8").splitlines()
]


@pytest.mark.parametrize(("language", "holding", "post", "meant"), ROWS, ids=range(len(ROWS)))
def test_a_story_is_read_as_meant(language, holding, post, meant):
    reading = read(post.replace("\\n", "\n"), language, holding)
    if meant == "unsure":
        assert not reading.is_clear, (post, meaning_of(reading))
    else:
        assert meaning_of(reading).strip() == meant, (post, reading.flagged)


def test_each_word_is_shown_once_as_read_or_as_passed_over():
    reading = read("With a weary sigh, he [u]struck the burly guard[/u].", "en")
    assert reading.order == (Strike("guard"),)
    assert reading.passed_over == ("With a weary sigh",)
    assert [phrase.text for phrase in reading.phrases] == ["he struck the burly guard"]


def test_what_is_around_a_plain_underlining_is_shown_as_passed_over():
    reading = read("With a weary sigh, he [u]strikes the guard[/u], and spits.", "en")
    assert (reading.order, reading.passed_over) == ((Strike("guard"),), ("With a weary sigh … and spits",))


def test_the_attack_that_an_underlined_maneuver_belongs_to_is_not_passed_over():
    reading = read("He strikes the guard, [u]trying to draw blood[/u].", "en")
    assert (reading.order, reading.passed_over) == ((Strike("guard", "bleed"),), ())


def test_a_deed_that_is_a_guess_can_be_left_out():
    reading = read("He [u]drank the healing potion, and almost struck the guard[/u].", "en")
    assert (reading.order, reading.others) == ((POTION, Strike("guard")), [(POTION,)])


def test_each_line_of_a_list_can_order_the_stack():
    reading = read("tell the skeletons to attack the wolves; tell the skeletons to defend; defend", "en")
    assert meaning_of(reading) == "defend | bones: strike wolves, defend"


def test_a_correction_is_the_guess_and_the_first_target_is_offered():
    reading = read("[u]Shoot the guard.[/u] Edit: I meant the wolves.", "en", "bow")
    assert (reading.order, reading.others) == ((Shoot("wolves"),), [(Shoot("guard"),)])


def test_the_reason_for_a_guess_quotes_each_other_sentence_that_casts_doubt():
    reading = read("He drank the healing potion. [u]He strikes the guard.[/u] It rains. Then he stops.", "en")
    quoted = "He drank the healing potion … Then he stops"
    assert [str(one.guess) for one in reading.phrases] == [f"“{quoted}” may change what is meant."]


def test_a_doubt_in_another_sentence_reaches_the_stack():
    reading = read("It was only a dream. He [u]orders the skeletons to attack the wolves[/u].", "en")
    assert meaning_of(reading).strip() == "| bones: strike wolves?"


def test_a_post_with_only_a_sign_underlined_has_no_order():
    with pytest.raises(Refusal, match="no order"):
        read("He waits[u].[/u] Then he sighs.", "en")


def test_an_unclear_target_offers_each_enemy():
    reading = read("She [u]shoots the grey shapes[/u].", "en", "bow")
    assert not reading.is_clear
    assert (reading.order, reading.others) == ((Shoot("wolves"),), [(Shoot("guard"),)])


@pytest.mark.parametrize("name", SETS)
def test_no_whole_post_is_misread_and_few_are_left_unread(name):
    posts = json.loads((STORIES / f"{name}.json").read_text("utf-8"))
    verdicts = {post["text"]: verdict(post, reading_of(post, posts["scenarios"])) for post in posts["posts"]}
    assert [text for text in verdicts if verdicts[text] == "misread"] == []
    unread = [text for text in verdicts if verdicts[text] == "flagged"]
    assert len(unread) <= SETS[name], unread


@pytest.mark.parametrize(
    ("name", "right", "plain", "misread"),
    [("first", 40, 28, 0), ("second", 36, 25, 0), ("misleading", 69, 53, 7)],
)
def test_the_held_back_posts_are_read_as_well_as_the_manual_says(name, right, plain, misread):
    held = json.loads((STORIES.parent / "held_back" / f"{name}.json").read_text("utf-8"))
    verdicts = [verdict(post, reading_of(post, held["scenarios"])) for post in held["posts"]]
    assert verdicts.count("misread") <= misread
    assert verdicts.count("right") >= plain
    assert verdicts.count("right") + verdicts.count("guessed") >= right
