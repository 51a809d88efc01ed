from dataclasses import replace

import pytest

from combat.order_text.read import read_post
from combat.order_text.scene import OrderContext
from combat.rules.catalog.rows import Spell
from combat.rules.orders import Cast, Defend, Step, Strike
from combat.rules.view import players_view
from rpg.core.refusals import Refusal
from tests.combat.order_text.crypt import RULEBOOK, crypt, fighter, order_of, read, why_not


@pytest.mark.parametrize(
    ("language", "line", "reason"),
    [
        ("ru", "не бью дракона", "what not to do"),
        ("hu", "ne lépj", "what not to do"),
        ("en", "I don’t strike the dragon", "what not to do"),
        ("ru", "если дракон подойдёт, бью дракона", "condition"),
        ("hu", "csapás a sárkányra vagy a csontvázakra", "condition"),
        ("en", "strike the dragon?", "condition"),
        ("en", "strike the goblin", "not named clearly"),
        ("ru", "удар по скелету 2", "“2” does not fit"),
        ("ru", "защищаю Петра", "“Петра” does not fit"),
        ("ru", "иду от дракона", "“от” does not fit"),
        ("hu", "lépés a sárkánytól", "may change what is meant"),
        ("ru", "отступаю на 2 клетки", "where to go"),
        ("ru", "Дракон атакует", "cannot say what Красный дракон does"),
        ("ru", "пью зелье", "Name the potion"),
        ("en", "strike", "Name the target"),
        ("en", "cast Ice Lance", "Name the target"),
        ("en", "strike E5", "Nobody stands on E5"),
        ("en", "strike the dragon, and again", "what to do"),
        ("en", "step, try to disarm", "needs an attack"),
        ("en", "three strikes at the dragon and the skeletons", "how many attacks"),
        ("en", "strike the dragon with the crossbow", "not in hand"),
        ("en", "strike the dragon defend", "cannot be in one phrase"),
        ("en", "defend for 3 AP", "takes 1 AP, not 3"),
        ("en", "concentrate on power", "how many AP"),
        ("en", "concentrate on power for 1,5 AP", "“1,5” is not"),
        ("en", "0 steps", "from 1 to"),
        ("en", "move to B4", "no way to B4"),
        ("en", "move to Z9", "not on the board"),
        ("en", "from A1 to A2", "will not be on A1"),
        ("en", "mix fire and earth", "no such recipe"),
        ("en", "mix 2 fire and 1 air", "no such recipe"),
        ("ru", "смешиваю Огонь и Воздух и бросаю в дракона", "“бросаю” may change"),
        ("ru", "Тьма на G4, D5", "cannot be in one phrase"),
        ("ru", "выстрел в дракона, яд", "what to do"),
        ("hu", "fordulás E-ra", "could be E / N"),
    ],
)
def test_a_doubtful_phrase_is_flagged_with_its_reason(language, line, reason):
    assert reason in why_not(line, language)


def test_an_ambiguous_name_lists_the_candidates():
    why = why_not("бью дракона", "ru", fighter("other", "Чёрный дракон", "A1"))
    assert why == "“дракона” could be Красный дракон (G1) / Чёрный дракон (A1)."


def test_a_name_that_is_also_another_ones_case_is_ambiguous():
    assert "could be" in why_not("заклинание Meteor на Лиса", "ru", fighter("fox", "Лис", "A1"))


def test_a_spell_named_like_a_dust_needs_its_kind():
    rulebook = replace(RULEBOOK, spells={"Свет": Spell(radius=1)})
    assert "more than one way" in why_not("Свет на G4", rulebook=rulebook, supplies={"dust.light": 1})
    assert order_of("кастую Свет на G4", rulebook=rulebook) == [Cast("Свет", cell="G4")]


def test_what_is_hidden_from_a_player_is_an_unknown_word():
    fight = crypt("en", fighter("spy", "Dragon Spy", "A1", statuses={"invisible": None}))
    scene = OrderContext(RULEBOOK, players_view(fight), "lisa")
    reading = read_post("strike the spy; cast Doom at the dragon; strike the dragon", scene)
    assert [str(phrase.refusal or phrase.guess) for phrase in reading.flagged] == [
        "The target is not named clearly.",
        "“Doom” is not a word or name that is known here.",
    ]
    assert Strike("spy") not in {action for order in (reading.order, *reading.others) for action in order}
    assert read_post("cast Doom at wyrm", replace(scene, knows_hidden_spells=True)).is_clear


@pytest.mark.parametrize(
    "post",
    [
        "She is not afraid. [u]Step[/u], she thinks, and [U][b]de[/b]fend[/U].",
        "[color=#ff0000]step[/color]\r\n[defend]",
        "[u]st[/u][b][u]ep[/u][/b] [u]defend",
        '[quote="[GM] Ann" post_id=3][u]wait[/u] [quote=Bob]x[/quote] [u]stand[/quote]step; defend',
        "[quote author=Ann link=msg=1 date=2][u]stand[/u][/quote][u]step; defend[/u]",
        "step; defend [quote]never closed [u]stand[/u]",
        "step; [s]stand;[/s] defend",
        "[list][*]step[*]defend[/list][img]https://example.org/a.png[/img]",
        "\ufeffste\u2060p;\u00a0defend",
    ],
)
def test_the_order_is_what_is_underlined_outside_quotes(post):
    assert order_of(post) == [Step(), Defend()]


@pytest.mark.parametrize(
    ("post", "reason"),
    [
        ("x" * 50_001, "at most 50000 characters"),
        ("step; " * 51, "at most 50 actions"),
        ("999999 steps", "at most 50 actions"),
        ("Once upon a time. " * 2_000, "Underline"),
        ("word " * 200 + "[u]defend[/u]", "Underline"),
        (("word " * 100 + "struck the dragon. ") * 10, "Underline"),
        (" \n", "no order"),
        ("and, then", "no order"),
        ("[quote]step[/quote]", "no order"),
    ],
    ids=["characters", "phrases", "count", "prose", "sentence", "story", "blank", "joints", "quote"],
)
def test_a_post_past_a_limit_or_with_nothing_in_it_is_refused(post, reason):
    with pytest.raises(Refusal, match=reason):
        read(post)


def test_fifty_actions_are_allowed():
    assert order_of("step; " * 50) == [Step()] * 50


def test_a_correction_after_an_underlined_list_is_flagged():
    reading = read("[u]step; defend[/u]\nEdit: I meant the dragon.")
    assert reading.order == (Step(), Defend())
    assert [str(phrase.guess) for phrase in reading.phrases] == [
        "“Edit: I meant the dragon” may change what is meant."
    ] * 2
