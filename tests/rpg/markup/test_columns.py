import random

from rpg.markup.columns import aligned, width, wrapped

HEALTH = ("#", "Fighter", "HP", "MP", "Cell")


def narrow(*rows):
    return "\n".join(aligned(rows, headed=True, within=32)).strip("\n").split("\n")


def test_columns_move_closer_before_a_row_takes_two_lines():
    assert narrow(HEALTH, ("Sk", "Skeletons", "334/334", "90/90", "C7 ↗")) == [
        "#  Fighter        HP    MP Cell",
        "Sk Skeletons 334/334 90/90 C7 ↗",
    ]


def test_a_long_name_stands_beside_its_label_and_above_its_numbers():
    assert narrow(HEALTH, ("Kn", "The knight of the northern outpost", "34/34", "9/9", "C7 ↗")) == [
        "#   Fighter     HP   MP  Cell",
        "Kn  The knight of the northern",
        "    outpost",
        "             34/34  9/9  C7 ↗",
    ]


def test_if_one_name_of_a_last_column_stands_above_its_row_then_all_do():
    rows = narrow(("Agility", "Strength", "Weapon"), ("5", "7", "Axe"), ("6", "8", "Two-handed greatsword"))
    assert [row.split()[0] for row in rows] == ["Weapon", "Agility", "Axe", "5", "Two-handed", "6"]


def test_several_long_columns_become_a_list():
    rows = (("What", "Before", "After"), ("Motto", "Never trust a smiling cat", "Never trust any cat at all"))
    assert narrow(*rows) == [
        "Motto",
        "  Before: Never trust a smiling",
        "  cat",
        "  After: Never trust any cat at",
        "  all",
    ]


def test_a_list_names_a_row_by_its_last_column_if_the_others_are_numbers():
    rows = (("Agi", "Tec", "Str", "Int", "End", "Weapon"), (*["100000"] * 5, "Axe"))
    assert narrow(*rows)[:3] == ["Weapon: Axe", "  Agi: 100000", "  Tec: 100000"]


def test_wide_letters_count_twice_in_a_wrapped_line():
    assert wrapped("龍龍龍 ab", 6, "> ") == ["> 龍龍", "  龍", "  ab"]


def test_any_table_fits_and_loses_no_cell():
    chance = random.Random(1)
    cells = ("", "7", "1234/1234", "Лиса", "龍" * 20, "жаба " * 12 + "ж", "x" * 70)
    for _ in range(200):
        count = chance.randint(1, 7)
        body = [chance.choices(cells, k=count) for _ in range(4)]
        lines = narrow(["H"] * count, *body)
        assert max(map(width, lines)) <= 32
        assert all("".join(lines).count(sign) == str(body).count(sign) for sign in "7/Л龍жx")
