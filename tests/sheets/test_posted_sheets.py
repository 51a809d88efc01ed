"""A sheet in a post fits a phone, and can still be pasted back in."""

from dataclasses import replace

import pytest
from django.utils import translation

from combat import text
from combat.play import build_events
from combat.rules.sheet import Loadout, Sheet
from rpg.markup import forum
from rpg.markup.columns import width
from rpg.markup.dialects import DIALECTS
from rpg.markup.document import Document, Spoiler
from rpg.text.posts import document_of
from tests.combat.rules.arena import battle, fighter
from tests.markup_checks import code_lines
from tests.sheets.cases import loadout, read, warnings_of

STATS = (55, 52, 34, 10, 18, 14)
WEAPONS = {
    "close set": ("Axe", STATS),
    "a number first": ("7 Sins", STATS),
    "wide numbers": ("Axe", (5, 1520, 340, 0, 18, 9)),
    "above its row": ("Two-handed greatsword", STATS),
    "wrapped": ("Фамильный двуручный меч северных князей, очень старый", STATS),
    "listed": ("Axe", (100000,) * 6),
}


def sources(document):
    for dialect in DIALECTS.values():
        source = "\n".join(forum.render(document, replace(dialect, limit=None)))
        assert [line for line in code_lines(source) if width(line) > 32] == []
        yield source


@pytest.mark.parametrize("language", ["en", "hu", "ru"])
@pytest.mark.parametrize("layout", WEAPONS)
def test_a_table_of_weapons_reads_back_however_it_was_narrowed(language, layout):
    weapon, stats = WEAPONS[layout]
    sheet = Sheet(180, 6, {"unarmed": Loadout(*STATS), weapon: Loadout(*stats, "melee", "blunt")}, armour=9)
    expected = {"unarmed": loadout(*STATS), weapon: loadout(*stats) | {"kind": "melee", "edge": "blunt"}}
    with translation.override(language):
        document = Document(tuple(text.sheet_blocks("Fox", sheet)))
    for source in sources(document):
        (found,) = read(source)
        assert (found["name"], found["armour_class"], found["loadouts"]) == ("Fox", "none", expected), source
        assert [warning for warning in warnings_of(source) if "skipped" in warning] == [], source


@pytest.mark.parametrize("language", ["en", "hu", "ru"])
def test_an_opening_post_reads_back_whole_and_so_do_its_sheets_alone(language):
    fight = battle(
        fox=fighter("A1", "E", "daggers", "bow", hp=180, mp=20, shield=True),
        wolves=fighter("C3", "W", hp=90, count=10),
        boss=fighter("F6", "W", hidden=True),
        ogre=fighter("L12", "W", "club", hp=300, strength=40),
    )
    with translation.override(language):
        post = text.opening_post(build_events.opened("Lair", fight.rulebook, fight.fight, ()))
    sheets = next(block for block in post.blocks if isinstance(block, Spoiler))
    for source in (*sources(document_of(post)), *sources(Document((sheets,)))):
        assert [
            (one["name"], one["hp"], one["count"], {k: v["strength"] for k, v in one["loadouts"].items()})
            for one in read(source)
        ] == [
            ("Fox", 180, 1, {"unarmed": 9, "daggers": 9, "bow": 9}),
            ("Wolves", 90, 10, {"unarmed": 9}),
            ("Ogre", 300, 1, {"unarmed": 40, "club": 40}),
        ], source
        assert read(source)[-1]["loadouts"]["club"]["edge"] == "blunt", source


@pytest.mark.parametrize("language", ["en", "hu", "ru"])
@pytest.mark.parametrize("hp", [90, 100000])
def test_a_stacks_columns_have_heads_which_are_not_taken_for_a_name(language, hp):
    sheet = Sheet(hp, 6, {"unarmed": Loadout(*STATS)}, count=10)
    with translation.override(language):
        blocks = [*text.sheet_blocks("Wolves", sheet), *text.sheet_blocks("Rats", sheet)]
        heads = translation.gettext("Alone"), translation.gettext("In a stack")
    copied = "Wolves\n{}\nHP\t{hp}\t{hp}\nCount\t1\t10\n\nRats\n{}\nHP\t{hp}\t{hp}\nCount\t1\t10"
    copies = [copied.format(*[gap + gap.join(heads)] * 2, hp=hp) for gap in "\t\n"]
    for source in (*sources(Document(tuple(blocks))), *copies):
        assert all(source.count(head) == 2 for head in heads), source
        found = [(one["name"], one["hp"], one["count"]) for one in read(source)]
        assert found == [("Wolves", hp, 10), ("Rats", hp, 10)], source
        assert [warning for warning in warnings_of(source) if "skipped" in warning] == [], source
