import random
import re

import pytest

from rpg.core.refusals import Refusal
from rpg.markup.dialects import DIALECTS
from rpg.markup.document import (
    Bullets,
    Code,
    Heading,
    Lines,
    Link,
    Own,
    Picture,
    Prose,
    Spoiler,
    Styled,
    Table,
    bold,
    say,
)
from tests.rpg.markup.writing import FOOTER, split


def round_of(fighters, sums):
    names = [f"Боец №{number}" for number in range(1, fighters + 1)]
    hits = [
        say("%(who)s → Скелеты: %(hit)s", who=bold(n), hit=Styled("good", Own("попадание"))) for n in names
    ]
    working = [
        say("%(who)s: техника 50 + кубик 30 против ловкости 40", who=n) for n in names for _ in range(sums)
    ]
    return (
        Heading(Own("Раунд 3")),
        Lines(tuple(hits)),
        Table((Own("Имя"), Own("ОЗ")), tuple((name, Own("120")) for name in names)),
        Spoiler(Own("Расчёт"), (Lines(tuple(working)),)),
    )


@pytest.mark.parametrize("forum", DIALECTS)
def test_sixty_fighters_at_ten_thousand_characters(forum):
    bodies = split(*round_of(60, sums=6), forum=forum, limit=10_000)
    assert len(bodies) == (4 if DIALECTS[forum].counts_bytes else 3)
    assert re.findall(r"№(\d+)", "".join(bodies)) == [
        str(number) for times in (1, 1, 6) for number in range(1, 61) for _ in range(times)
    ]


def test_mybb_counts_cyrillic_in_bytes():
    blocks = round_of(60, sums=13)
    (whole,) = split(*blocks, forum="phpbb")
    assert len(whole) < 65_535 < len(whole.encode())
    assert len(split(*blocks, forum="mybb")) == 2


def test_a_post_at_the_limit_is_whole_and_a_line_break_counts_as_two():
    room = 1_000 - len(f"\r\n\r\n{FOOTER}")
    assert len(split(Lines(("a" * 500, "b" * (room - 502))), limit=1_000)) == 1
    assert len(split(Lines(("a" * 500, "b" * (room - 501))), limit=1_000)) == 2


def test_a_block_that_fits_a_part_moves_there_whole_with_its_heading():
    second = Lines(("b" * 300, "c" * 300))
    assert split(Lines(("a" * 500,)), Heading("Next"), second, limit=1_000) == [
        "a" * 500,
        f"[b]Next[/b]\n{'b' * 300}\n{'c' * 300}",
    ]


@pytest.mark.parametrize("forum", DIALECTS)
def test_each_part_repeats_the_spoiler_and_the_tables_head(forum):
    table = Table((Own("Name"), Own("HP")), tuple((f"Orc {n}x", Own("5")) for n in range(200)))
    bodies = split(Spoiler(Own("Sums"), (table,)), forum=forum, limit=1_000)
    assert len(bodies) > 2
    assert all(body.count("Name") == 1 for body in bodies)
    assert forum == "text" or all("Sums" in body for body in bodies)
    assert re.findall(r"Orc (\d+)", "".join(bodies)) == [str(n) for n in range(200)]


def test_a_long_line_is_cut_at_spaces_and_keeps_its_look():
    bodies = split(Lines((bold("слово " * 1_000),)), limit=1_000)
    assert all(re.fullmatch(r"\[b\](слово )+\[/b\]", body) for body in bodies)
    assert "".join(bodies).count("слово") == 1_000


def test_mybb_takes_ten_pictures_a_part():
    bodies = split(*[Picture("https://f.example/map.png", "Map")] * 21, forum="mybb")
    assert [body.count("[img]") for body in bodies] == [10, 10, 1]


def test_a_limit_that_leaves_no_room_is_refused():
    with pytest.raises(Refusal, match="parts of length 40"):
        split(Lines(("a" * 100,)), limit=40)


def test_an_address_longer_than_a_part_gives_way_to_its_words():
    address = "https://f.example/" + "a" * 2_000
    assert split(Lines((Link(address, "roll"),)), Picture(address, "Map"), limit=1_000) == ["roll\n\nMap"]


@pytest.mark.parametrize("forum", DIALECTS)
def test_any_document_splits_cleanly_and_loses_nothing(forum):
    chance = random.Random(forum)
    written = []

    def text():
        length = chance.choice([1, 3, 10, 10, 40, 700])
        written.append("".join(chance.choices(["ж", "ж", " ", "[", ":", "🦊", "[/b]", "|"], k=length)))
        return written[-1]

    def some(make):
        return tuple(make() for _ in range(chance.randint(0, 4)))

    def block(depth=0):
        makers = [
            lambda: Heading(text()),
            lambda: Lines(some(lambda: (bold(text()), Link("http://f.hu/", Styled("bad", text()))))),
            lambda: Bullets(some(text)),
            lambda: Code(some(text)),
            lambda: Table((Own("Name"),), some(lambda: some(text))),
            lambda: Prose(text()),
            lambda: Spoiler(Own("Sums"), some(lambda: block(depth + 1))),
        ]
        return chance.choice(makers[:-1] if depth > 1 else makers)()

    for _ in range(12):
        written.clear()
        bodies = split(*[block() for _ in range(8)], forum=forum, limit=chance.randint(500, 2_000))
        assert "".join(bodies).count("ж") == "".join(written).count("ж")
