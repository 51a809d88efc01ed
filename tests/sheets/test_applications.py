"""Sheets as application threads have them."""

import pytest
from django.core.management import call_command

from rpg.core.refusals import Refusal
from rpg.sheets.exports import headings
from rpg.sheets.formats import sheet_stores
from rpg.sheets.reading import SheetFile
from rpg.sheets.stat_columns import stat_key
from tests.sheets import applications
from tests.sheets.applications import EN, HU, RU, numbered
from tests.sheets.cases import SAMPLES, VINCE, loadout, read, sample, warnings_of

SIX = loadout(40, 45, 22, 12, 18, 11)
FORMS = [
    ("Имя", "Тарвин", "Раса", "Человек", RU),
    ("Name", "Tarvin", "Race", "Human", EN),
    ("Név", "Bodza", "Faj", "Ember", HU),
]


def fighter(name, *items, **more):
    goods = [{"kind": "item", "name": item, "colour": "", "amount": 1} for item in items]
    vitals = {"hp": 120, "mp": 30, "resist": 5, "armour": 10, "ap": 6, "count": 1}
    return {"name": name, **vitals, "loadouts": {"unarmed": SIX}, **more} | (
        {"goods": goods} if goods else {}
    )


def guesses(text):
    return [warning.split("“")[-1].split("”")[0] for warning in warnings_of(text) if "is a guess" in warning]


@pytest.mark.parametrize(
    "kind",
    ["numbered", "hp-label", "wrong-name-age", "wrong-name-heading", "wrong-name-hyphen", "wrong-name-race"],
)
def test_the_samples_give_tarvin_with_every_stat(kind):
    text = sample(f"sheet-{kind}.txt")
    assert (read(text), guesses(text)) == ([fighter("Тарвин")], [])


@pytest.mark.parametrize(
    "pattern", ["{}. ", "{}) ", "{}.", "2.{} ", "2.{}. ", "({}) ", "IV. ", "[b]{}.[/b] ", "{} - "]
)
@pytest.mark.parametrize(("label", "name", "topic", "answer", "stats"), FORMS)
def test_numbered_lines(pattern, label, name, topic, answer, stats):
    text = f"{label}: {name}\n{topic}: {answer}\n{stats}"
    assert read(numbered(text, pattern)) == [fighter(name)]
    assert read(numbered(text, pattern).replace(": ", "\n")) == [fighter(name)]


@pytest.mark.parametrize("heading", ["{}", "{}.", "{}:", "[b]1. {}[/b]", "**I. {}:**", "### {}", "1) {} (…)"])
@pytest.mark.parametrize(("label", "name", "topic", "answer", "stats"), FORMS)
def test_answers_under_headings(heading, label, name, topic, answer, stats):
    text = f"{heading.format(label)}\n{name}\n{heading.format(topic)}\n{answer}\n{stats}"
    assert (read(text), guesses(text)) == ([fighter(name)], [])


@pytest.mark.parametrize(("label", "name", "topic", "answer", "stats"), FORMS)
def test_a_hyphen_with_no_spaces(label, name, topic, answer, stats):
    assert read(f"{label}: {name}\n{topic}: {answer}\n{stats}".replace(": ", "-")) == [fighter(name)]


def test_a_numbered_theft_sheet():
    assert read(numbered(sample("theft-pasted.txt").replace("\n\n", "\n"), "{}. ")) == [VINCE]


@pytest.mark.parametrize(
    "label",
    [
        "Имя и фамилия",
        "ФИО",
        "Как зовут персонажа?",
        "Имя/прозвище",
        "Name and surname",
        "Character's full name",
        "A karaktered neve",
    ],
)
def test_longer_labels_for_the_name(label):
    assert read(sample("sheet-name-label.txt").replace("Имя и фамилия", label)) == [fighter("Тарвин Рыжий")]


@pytest.mark.parametrize("label", ["Имя матери", "Name of the horse", "Anyja neve"])
def test_someone_elses_name_is_not_the_characters(label):
    with pytest.raises(Refusal, match="has no name"):
        read(f"{label}: Ольда\n{RU}")


@pytest.mark.parametrize("labels", [("Health points", "Mana points"), ("Életpontok", "Varázspont")])
def test_longer_labels_for_hp_and_mp(labels):
    text = sample("sheet-hp-label.txt").replace("Очки здоровья", labels[0]).replace("Очки маны", labels[1])
    assert read(text) == [fighter("Тарвин")]


def test_dexterity_is_a_fighters_agility_unless_the_sheet_has_both():
    text = sample("sheet-hu-ugyesseg.txt")
    for other, agility in ((text, 15), (text.replace("Ügyesség", "Dexterity"), 15), (text + "Moz: 7", 7)):
        assert read(other)[0]["loadouts"]["unarmed"]["agility"] == agility
    assert read("Név: Bodza\nÜgyesség: 4")[0]["dexterity"] == 4


@pytest.mark.parametrize(
    "thing",
    ["фляга, в которой всегда что-то плещется", "a flask, which is never empty", "kulacs, amiben bor van"],
)
def test_a_relative_clause_belongs_to_its_item(thing):
    text = sample("sheet-prose-items.txt").replace("фляга, в которой всегда что-то плещется", thing)
    (tarvin,) = read(text)
    assert ([good["name"] for good in tarvin["goods"]], tarvin["gold"]) == ([thing], 20)
    assert any(f"“{thing}” was read as one thing" in warning for warning in warnings_of(text))


@pytest.mark.parametrize("things", ["меч, подаренный отцом", "плащ, старый", "a ring, made of tin"])
def test_what_may_describe_an_item_gets_a_warning(things):
    (warning,) = warnings_of(f"Имя: Ая\n{RU}Инвентарь: {things}")
    assert "was read as a thing of its own" in warning


def test_markup_in_a_name_is_dropped():
    assert [one["name"] for one in read(sample("sheet-markup-in-name.csv"))] == ["Tarvin", "Olda"]
    names = [
        "[b][color=red]_Ая_[/color][/b]",
        "****Bodza****",
        "[Rook](https://example.org/1)",
        "[GM] Anna",
        "a_b_c",
    ]
    found = read("name,hp\n" + "\n".join(f"{name},5" for name in names))
    assert [one["name"] for one in found] == ["Ая", "Bodza", "Rook", "[GM] Anna", "a_b_c"]
    assert read(f"Name: <i>Wren</i>\n{EN}") == [fighter("Wren")]


@pytest.mark.parametrize("labels", ["Player;Notes", "Игрок;Примечания", "Játékos;Megjegyzés"])
def test_the_player_and_notes_columns(labels):
    (aya,) = read(f"Name;HP;{labels}\nAya;9;anna;Owes 5 gold, and a favour")
    assert (aya["player"], aya["notes"]) == ("anna", "Owes 5 gold, and a favour")


def test_a_second_column_of_notes_is_asked_about():
    file = SheetFile(b"Name,HP,Notes,Comments\nAya,9,shy,late")
    assert (file.read().sheets[0].values["notes"], [one.text for one in file.unknown]) == (
        "shy",
        ["Comments"],
    )


POSTS = {
    "LONG_BIOGRAPHY": ([fighter("Тарвин Рыжий", "нож", "верёвка")], []),
    "SPOILERS": ([fighter("Ольда", "нож", "верёвка")], []),
    "ROMAN": ([fighter("Эйрик", player="Саша")], []),
    "TABLES": ([fighter("Мирра")], []),
    "FULL_STOPS": ([fighter("Борк")], []),
    "MARKDOWN": (
        [fighter("Rook Ashdown", "knife", "rope", notes="Afraid of deep water.\nOwes the guild 40 gold.")],
        [],
    ),
    "PLAIN_ENGLISH": ([fighter("Wren", "knife", "rope", player="anna_k")], []),
    "HUNGARIAN": ([fighter("Kőszegi Bodza", "kés", "kötél", player="Zsófi")], []),
    "HUNGARIAN_TIGHT": ([fighter("Vad Ödön")], ["Vad Ödön"]),
    "FROM_A_WORD_PROCESSOR": ([fighter("Ярра")], []),
    "THREAD": (
        [fighter("Тарвин", player="Саша"), fighter("Ольда Серая"), fighter("Эйрик", player="Маша")],
        [],
    ),
    "TITLED_THREAD": ([fighter("Тарвин"), fighter("Ольда")], ["Тарвин", "Ольда"]),
}


@pytest.mark.parametrize("post", POSTS)
def test_whole_applications(post):
    text = getattr(applications, post)
    assert (read(text), guesses(text)) == POSTS[post]


def test_a_biography_is_one_warning_and_no_question():
    told = [warning for warning in warnings_of(applications.LONG_BIOGRAPHY) if "skipped" in warning]
    assert [warning.split("“")[1].split(":")[0] for warning in told] == [
        *[
            "Возраст и дата рождения",
            "Раса",
            "Внешность",
            "Рост",
            "Биография",
            "Любимое блюдо",
            "Связь с вами",
        ]
    ]
    unknown = SheetFile(applications.LONG_BIOGRAPHY.encode()).unknown
    assert [(one.text, one.example) for one in unknown] == [("Любимое блюдо", "уха")]


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        ("Анкета персонажа Тарвин", "Тарвин"),
        ("Tarvin\nHere is my application, sorry it is late!", "Tarvin"),
        ("II. Béla", "II. Béla"),
        ("Имя:\nРодной город\nМорвин", "Родной город"),
        ("Имя и возраст: Тарвин, 27 лет", "Тарвин"),
        ("Name\nThey call him the red one", "They call him the red one"),
    ],
)
def test_a_name_that_no_label_plainly_gives_is_a_guess(opening, name):
    assert (read(f"{opening}\n{RU}"), guesses(f"{opening}\n{RU}")) == ([fighter(name)], [name])


@pytest.mark.parametrize("opening", ["1. Имя\n2. Раса\nЧеловек", "Name:\nRace:\nHuman", "Kor\n27 év"])
def test_an_answer_to_another_heading_is_never_the_name(opening):
    with pytest.raises(Refusal, match="has no name"):
        read(f"{opening}\n{RU}")


def test_the_command_warns_of_a_guess(tmp_path, capsys):
    (tmp_path / "post.txt").write_text(f"Tarvin\n{EN}", encoding="utf-8")
    call_command("sheets", tmp_path / "post.txt")
    assert capsys.readouterr().err == "Warning: Line 1: The name “Tarvin” is a guess.\n"
    call_command("sheets", SAMPLES / "combat-pasted.txt")
    assert capsys.readouterr().err == ""


def test_an_export_keeps_a_names_markup():
    text = ",".join(headings(sheet_stores()["theft"])) + "\n*Star*,thief" + ",1" * 10
    assert read(text)[0]["name"] == "*Star*"


@pytest.mark.parametrize(
    "layout",
    [
        "Player: {1}\n{0}\n{2}",
        "{0}\nPlayer: {1}\n{2}",
        "{0}\n{2}Player: {1}\n",
        "Name: {0}\n{2}Player: {1}\n",
    ],
)
def test_each_profile_keeps_its_own_player(layout):
    text = "\n".join(layout.format(*pair, EN) for pair in (("Rook", "anna"), ("Wren", "bea")))
    assert read(text) == [fighter("Rook", player="anna"), fighter("Wren", player="bea")]


def test_a_sentence_about_names_starts_no_profile():
    assert read(f"Имя — Тарвин\nБиография\nЕго звали так.\nИмя - это всё\n{RU}") == [fighter("Тарвин")]


@pytest.mark.parametrize(
    "line", ["Age: 34", "Height: 180", "Height: 1.8m", "Életkor: 34", "Возраст — 34", "Race: elf"]
)
def test_a_topic_is_skipped_and_not_asked_about_even_if_it_is_a_number(line):
    file = SheetFile(f"Name: Rook\n{line}\nHP: 140\nArmour: 0\nLuck: 4".encode())
    assert [one.text for one in file.unknown] == ["Luck"]
    assert sum(line.split()[-1] in str(warning) for warning in file.read().warnings) == 1


def test_an_age_is_read_once_the_campaign_has_such_a_stat(campaign):
    stat = campaign.stats.create(name="Age", position=1)
    (sheet,) = SheetFile(b"Name: Rook\nAge: 34\nHP: 140\nArmour: 0", campaign).read().sheets
    assert sheet.values[stat_key(stat)] == 34
