import random
import re

import pytest

from rpg.markup.dialects import DIALECTS
from rpg.markup.document import Document, Prose
from rpg.markup.forum import render
from tests.rpg.markup.writing import post, split


@pytest.mark.parametrize(
    "text",
    [
        "[b]Night[/b] falls :) [sic]\n\n[hr]\n[color=red]Run![/color]",
        '[quote="A"][quote]deep[/quote]\n\nso[/quote]',
        "[code][b] is bold[/code]",
        "[dice=2d6]mine[/DICE] [list][*]a[/list]",
    ],
)
def test_typed_bbcode_passes_through(text):
    assert post(Prose(text)) == text


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("[QUOTE][i]Night", "[QUOTE][i]Night[/i][/QUOTE]"),
        ("[code]x[/b]", "[code]x[/b][/code]"),
        ("[b][i]x[/b] y[/i]", "[b][i]x[/i][/b] y"),
        ("x[/quote]", "x[¦/quote]"),
        ('[quote="Lisa said', '[¦quote="Lisa said'),
        ("a\r\n\r\n\r\nb\x00\r\n", "a\n\nb"),
    ],
)
def test_prose_cannot_swallow_the_post(typed, mended):
    assert post(Prose(typed)) == mended


def test_on_discourse_neither_can_a_fence_or_a_comment():
    assert post(Prose("```js\n[b]"), forum="discourse") == "```js\n[b]\n```"
    assert post(Prose("<!-- a --> <!-- b"), forum="discourse") == "<!-- a --> <¦!-- b"


def test_plain_text_is_left_as_typed():
    assert post(Prose("[b]Night"), forum="text") == "[b]Night"


def test_it_splits_at_a_paragraph_break_outside_tags():
    first, quoted = "word " * 100 + "end", "[quote]" + "a " * 150 + "\n\n" + "b " * 150 + "[/quote]"
    assert split(Prose(f"{first}\n\n{quoted}"), limit=1_000) == [first, quoted]


def test_tags_open_at_a_cut_are_opened_again():
    bodies = split(Prose("[color=red][i]" + "слово " * 500), limit=1_000)
    assert all(re.fullmatch(r"\[color=red\]\[i\](слово ?)+\[/i\]\[/color\]", body) for body in bodies)
    assert "".join(bodies).count("слово") == 500


def test_its_images_count_towards_mybbs_ten():
    bodies = split(Prose("[img]http://f.hu/a.png[/img]" * 25), forum="mybb")
    assert [body.count("[img]") for body in bodies] == [10, 10, 5]


@pytest.mark.parametrize("forum", ["mybb", "discourse", "text"])
def test_any_tangle_of_tags_fits_and_keeps_its_words(forum):
    chance = random.Random(3)
    dialect = DIALECTS[forum].with_switches(limit=1_000)
    bits = ["[b]", "[/b]", "[quote]", "[/quote]", "[code]", "[/code]", "\n\n", "\n```\n", "[", "ж" * 90, " "]
    bits += ["[url=http://f.hu/" + "a" * 900 + "]", "[/url]"]
    for _ in range(30):
        text = "".join(chance.choices(bits, k=150))
        parts = render(Document((Prose(text),)), dialect)
        assert max(map(dialect.size, parts)) <= 1_000
        assert "".join(parts).count("ж") == text.count("ж")
