"""Text copied from a forum."""

import pytest

from rpg.core.refusals import Refusal
from tests.sheets.cases import FOX, VINCE, WOLF, read, sample, warnings_of

PROFILE, TABLE, CREATURE = (sample(f"{name}-pasted.txt") for name in ("theft", "combat", "creature"))


def as_bbcode(text):
    rows = (line.rstrip(" |").split(" | ") for line in text.splitlines())
    return "[table]" + "\n".join("[tr]\n" + "\n".join(f"[td]{c}[/td]" for c in row) + "[/tr]" for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        PROFILE.replace("[b]Név:[/b] Vince", "[size=150][b]Vince[/b][/size]\nTulajdonságok"),
        PROFILE.replace(": ", ":\n"),
        PROFILE.replace(": ", "\t"),
        PROFILE.replace("[b]", "").replace("[/b]", "").replace(": ", ";").replace(" - ", ";"),
        "[list][*]" + PROFILE.replace("\n", "[*]") + "[/list]",
        PROFILE.replace("\nÜ", ", Ü").replace("\nGy", "; Gy").replace("20", "20 arany"),
    ],
)
def test_a_profile_in_other_layouts(text):
    assert read(text) == [VINCE]


@pytest.mark.parametrize(
    "text",
    [
        TABLE.replace(" | ", "\t").replace(" |", "").replace("|", ""),
        as_bbcode(TABLE.replace("Лиса ", "Имя | Лиса\n")),
        TABLE.replace("Лиса ", "Лиса\n").replace(" | -- |", "").replace("НР", "HP"),
        "Лиса\nHP 180, MP 0, Resist 10\nArmour: 15 | AP: 6\nлов тех сил инт вын скр оружие\n"
        "55 52 24 10 18 14 Без оружия\n55 52 34 10 18 14 Кинжалы",
        "Имя: Лиса\nЖизнь: 180\nМана: -\nРезист: 10\nБроня: 15\nОД: 6\n"
        "Лов: 55\nТех: 52\nСил: 24\nИнт: 10\nВын: 18\nСкр: 14\n"
        "Оружие: Кинжалы\nЛов: 55\nТех: 52\nСил: 34\nИнт: 10\nВын: 18\nСкр: 14",
    ],
)
def test_the_rulebooks_table_in_other_layouts(text):
    assert read(text) == [FOX]


def test_several_profiles_in_one_paste():
    assert read(PROFILE + PROFILE.replace("Vince", "Anna")) == [VINCE, VINCE | {"name": "Anna"}]
    assert read(TABLE + CREATURE + TABLE.replace("Лиса", "Рысь")) == [FOX, WOLF, FOX | {"name": "Рысь"}]


def test_a_creature_with_each_cell_on_its_own_line():
    assert read(CREATURE.replace("|", "")) == [WOLF]


def test_the_multiplied_stat_is_the_one_that_grows():
    (wisp,) = read(CREATURE.replace("| 30", "| 3").replace("Инт\n| 0\n| 0", "Инт\n| 2\n| 20"))
    assert (wisp["grows"], wisp["loadouts"]["unarmed"]["intellect"]) == ("intellect", 2)


def test_a_forums_further_stats_do_not_make_it_another_game():
    assert read(PROFILE + "Erő: jó\nÁllóképesség: rossz\nFegyver: tőr\nPáncél: bőr") == [VINCE]


def test_other_lines_are_skipped_with_a_warning():
    text = PROFILE.replace("Karizma", "Kor: 31\nSpeed is all he has\nKarizma")
    assert read(text) == [VINCE]
    assert warnings_of(text) == [
        "Line 3: “Kor: 31” was skipped.",
        "Line 4: “Speed is all he has” was skipped.",
    ]


REFUSED = {
    "Line 3, “Karizma”: “jó .5.” names two": PROFILE.replace("Karizma: jó", "Karizma: jó (5)"),
    "“rossz” contradicts “jó” in row 3": PROFILE + "Karizma: rossz",
    "has no name": PROFILE.replace("[b]Név:[/b] Vince", ""),
    "“Vince” is already in row 1": PROFILE + PROFILE,
    "Line 30, “Сил”: “3” contradicts “31”": CREATURE.replace("| 30", "| 31"),
    "“-5” is not between": "Лиса\nHP -5\nMP 0",
    "Line 8": TABLE.replace("52 | 34", "34"),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_could_be_misread_is_refused(message):
    with pytest.raises(Refusal, match=message):
        read(REFUSED[message])
