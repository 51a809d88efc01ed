from dataclasses import replace

import pytest

from combat.maps import sign_legend, text_legend, text_map, token_labels
from combat.rules.grid import COLUMNS
from combat.rules.state import Board, Fight
from combat.rules.view import gm_view, players_view
from rpg.core import limits
from rpg.markup.columns import width
from tests.combat.maps.boards import crowd, fighter, lair


def labels_of(*names):
    fighters = (replace(fighter(name, "A1"), id=str(place)) for place, name in enumerate(names))
    return list(token_labels(gm_view(Fight(Board(1, 1), tuple(fighters)))).values())


def test_the_text_map_shows_facing_cover_curses_and_large_bodies():
    fight = lair()
    wide = text_map(gm_view(replace(fight, board=replace(fight.board, width=16))))
    assert tuple(line[:50].rstrip() for line in wide) == (
        "   A   B   C   D   E   F   G   H   I   J   K   L",
        " 1\\W2  .   .   .   .   .   .   .   .   .   .   .",
        " 2 .   .   .   .   ##  .   .   .   .   .   Теv .",
        " 3 .   !   .   .   ##  .  /Ск  .   .   .   .   .",
        " 4 .   .   .   .   .   Ли/ .   .  <Др  Др  .   .",
        " 5 .   БМ\\ .   .   .   .   **  .  <Др  Др  .   .",
        " 6 .   .   .   Gy> .   .   .   .   .   .   .   .",
        " 7 .   .   .   .   .   ==  ==  .   .   .   .   .",
        " 8 .   .   *?  .   .   .   .   FŐ^ .   .   ##  .",
        " 9 .   .   .   .   .   .   .   .   .   .   .   .",
    )


def test_the_usual_board_fits_a_phone_and_leaves_facing_to_the_legend():
    assert text_map(gm_view(lair())) == (
        "  A B C D E F G H I J K L",
        "1 W2. . . . . . . . . . .",
        "2 . . . . # . . . . . Те.",
        "3 . ! . . # . Ск. . . . .",
        "4 . . . . . Ли. . ДрДр. .",
        "5 . БМ. . . . * . ДрДр. .",
        "6 . . . Gy. . . . . . . .",
        "7 . . . . . = = . . . . .",
        "8 . . ? . . . . FŐ. . # .",
        "9 . . . . . . . . . . . .",
    )
    assert [line[:2].strip() for line in sign_legend(gm_view(lair()))] == ["=", "#", "*", "?", "!"]


def test_the_legend_tells_what_the_map_has_no_room_for():
    legend = text_legend(gm_view(lair()))
    assert "Ск  Скелеты ×10 · G3, south-west" in legend
    assert "Те  Тень · K2, south · Invisible" in legend
    assert "!   dropped weapon: G3" in legend


def test_players_get_neither_the_invisible_nor_a_hidden_curse():
    view = players_view(lair())
    text = "\n".join((*text_map(view), *text_legend(view)))
    assert "Те" not in text
    assert "?" not in text


def test_the_largest_board_keeps_its_columns():
    head, *rows = text_map(gm_view(crowd()))
    assert head.endswith("AY  AZ")
    assert {row.rindex(".") for row in rows} == {head.index("AZ")}


def test_labels_come_from_names():
    assert labels_of("Лиса", "Брат Мирон", "Wolf 2", "Wolf 12", "Лис", "X") == [
        "Ли",
        "БМ",
        "W2",
        "12",
        "Лс",
        "X",
    ]


def test_labels_that_would_look_alike_differ():
    assert labels_of("Cobra", "Сова") == ["Co", "Св"]


@pytest.mark.parametrize("name", ["Wolf", "[/b]", "龍", "🐉", "ßß", "İİ", "e\u0301", "7"])
def test_a_whole_fight_of_one_name_has_short_unique_labels(name):
    labels = labels_of(*[name] * limits.FIGHTERS)
    assert len(set(labels)) == limits.FIGHTERS
    assert all(label.isalnum() and width(label) == len(label) <= 2 for label in labels)


def test_a_label_outlasts_a_fall_and_a_newcomer():
    first, second = fighter("Wolf", "A1"), fighter("Wolverine", "B1")
    before = Fight(Board(4, 1), (first, second))
    after = replace(before, fighters=(replace(first, cell=None), second, fighter("Wombat", "C1")))
    assert token_labels(gm_view(before)).items() <= token_labels(gm_view(after)).items()


@pytest.mark.parametrize("height", [9, 12])
@pytest.mark.parametrize("columns", range(1, 16))
def test_a_board_of_up_to_fifteen_columns_fits_a_phone_with_its_legend(columns, height):
    last = COLUMNS[columns - 1]
    knight = replace(fighter("Дружинник самой северной заставы княжества", f"{last}2"), facing="E")
    view = gm_view(Fight(Board(columns, height), (knight,)))
    head, first, second, *_rest = lines = (*text_map(view), *text_legend(view))
    assert max(map(width, lines)) <= 32
    assert first.rindex(".") == head.index(last)
    assert second[head.index(last)] in token_labels(view)[knight.id]
    assert second.endswith(">") == (columns <= 10)
