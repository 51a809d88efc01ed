"""Whatever the product writes reads back as the same order, and nothing typed can break the reader."""

import json
import random
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from combat.order_text import vocabulary
from combat.order_text.read import read_post
from combat.order_text.scene import OrderContext
from combat.order_text.write import write_order
from combat.rules import grid
from combat.rules.catalog.rows import Arrow, Dust, Maneuver, Potion, Spell
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.orders import (
    Cast,
    Concentrate,
    Defend,
    Drink,
    Improvise,
    Intercept,
    Mix,
    PickUp,
    Reload,
    Shoot,
    Stand,
    Step,
    Strike,
    Switch,
    Throw,
    ThrowDust,
    Turn,
)
from combat.rules.sheet import Loadout, Sheet
from combat.rules.state import Board, Fight
from combat.rules.view import gm_view
from rpg.core.refusals import Refusal
from tests.combat.order_text.crypt import fighter, read
from tests.combat.order_text.scoring import reading_of

NAMES = [
    *(
        "Lisa",
        "Лиса",
        "Лис",
        "Sárkány",
        "Sarkany",
        "Red Dragon",
        "Dragon",
        "dragon",
        "Orc",
        "Orc 2",
        "Orc  2",
        "Ёж",
        "Еж",
    ),
    *(
        "D4",
        "С3",
        "x2",
        "7",
        "N",
        "É",
        "Defend",
        "Защита",
        "Удар",
        "fire",
        "Огонь",
        "Tűz",
        "and",
        "не",
        "if",
        "him",
        "Fire dust",
    ),
    *(
        "a; b",
        "a, b",
        "Salt and Pepper",
        "Mr. X",
        "?",
        "(8)",
        "[u]x[/u]",
        "[quote]",
        '[quote="',
        "back\\slash",
        "#1",
        "f1",
    ),
    *(
        '"Ace"',
        "«Туз»",
        "„Ász”",
        '“a” «b» "c" „d',
        "end\\",
        "a\\n\\]\\\\b",
        "O'Neil",
        "Amon-Ra",
        "two\nlines",
        "龍",
        "🐉",
        "ß",
        "unarmed thug",
        "stun",
        "mana",
    ),
]
CELLS = [grid.cell_at(column, row) for column in range(28) for row in range(4)]


def any_scene(rng):
    def rows(row):
        return dict.fromkeys(rng.sample(NAMES, 3), row)

    usual = Rulebook()
    rulebook = replace(
        usual,
        spells=rows(Spell()),
        potions=rows(Potion()),
        arrows=rows(Arrow()) | usual.arrows,
        dusts=rows(Dust()) | usual.dusts,
        maneuvers=rows(Maneuver(10)) | usual.maneuvers,
    )
    ids = rng.choice([rng.sample(NAMES, 6), [f"f{number}" for number in range(6)]])
    me, *others = map(fighter, ids, rng.choices(NAMES, k=6), rng.sample(CELLS, 6))
    loadouts = {"unarmed": Loadout()} | {name: Loadout(weapon="bow") for name in rng.sample(NAMES, 2)}
    me = replace(
        me,
        sheet=Sheet(100, 6, loadouts),
        holding=rng.choice(list(loadouts)),
        facing=rng.choice(grid.DIRECTIONS),
    )
    return OrderContext(rulebook, gm_view(Fight(Board(28, 4), (me, *others))), me.id)


def any_action(rng, scene):
    def row(table):
        return rng.choice(list(getattr(scene.rulebook, table)))

    def maybe(value):
        return rng.choice([value, ""])

    ids = [one.id for one in scene.view.fighters]
    who, fallback, maneuver = rng.choice(ids), maybe(rng.choice(ids)), maybe(row("maneuvers"))
    target, cell = rng.choice(
        [(who, None), (who, None), ("", rng.choice(CELLS)), (who, rng.choice(CELLS)), ("", None)]
    )
    loadout, number = rng.choice(list(scene.loadouts)), rng.choice([1, 2, 8, 1_000_000])
    return rng.choice(
        [
            *(Step(), Turn(rng.choice(grid.DIRECTIONS))) * 4,
            *(Reload(), Stand(), Defend(), PickUp(loadout), Switch(loadout), Intercept(target)),
            *(Strike(target, maneuver, fallback), Strike(who), Throw(target, maneuver, fallback)),
            Shoot(
                target, cell, row("arrows"), maybe(row("potions")), maybe(row("dusts")), maneuver, fallback
            ),
            Cast(row("spells"), target, cell, tuple(rng.choices(ids, k=rng.choice([0, 0, 1, 5]))), fallback),
            *(
                ThrowDust(row("dusts"), target, cell, number, fallback),
                Mix(row("dusts")),
                Drink(row("potions")),
            ),
            Improvise(maybe(rng.choice(NAMES)), rng.choice([0, number]), rng.choice([0, 8]), target, cell),
            Concentrate(rng.choice(["agility", "technique", "power"]), number),
        ]
    )


@pytest.mark.parametrize("language", vocabulary.CODES)
def test_any_order_reads_back_as_itself(language):
    rng = random.Random(language)
    for _ in range(150):
        scene = any_scene(rng)
        order = tuple(any_action(rng, scene) for _ in range(rng.randrange(9)))
        names = {one.id: one.name for one in scene.view.fighters}
        cells = {one.id: one.cell for one in scene.view.fighters}
        for start in (None, (scene.fighter.cell, scene.fighter.facing)):
            line = write_order(order, names, language, start, cells=start and cells)
            reading = read_post(f"Prose. [u]{line}[/u]" if start else line, scene)
            assert [(phrase.text, str(phrase.refusal)) for phrase in reading.flagged] == []
            assert reading.order == order, line


def test_any_text_gives_a_reading_or_a_refusal():
    rng = random.Random(7)
    phrases = [
        [phrase.strip().rstrip("~*") for text in values.values() for phrase in text.split(",")]
        for code in vocabulary.CODES
        for values in vocabulary.language(code).reads.values()
    ]
    scraps = [
        *',;.?"«»„”#×-\\\n\0\u0301²٣',
        "[u]",
        "[/quote]",
        "0",
        "2",
        "9" * 30,
        "x0",
        "D7",
        "D3-ra",
        "AZ99",
        "A1",
    ]
    groups = [*phrases, *[scraps, NAMES, ["Lisa", "dragon", "skeletons", "venom", "Meteor", "D6", "C3"]] * 8]
    outcomes = set()
    for _ in range(1_000):
        text = rng.choice([" ", " ", " ", ""]).join(
            rng.choice(rng.choice(groups)) for _ in range(rng.randrange(1, 6))
        )
        try:
            reading = read(text)
        except Refusal:
            outcomes.add("refused")
            continue
        outcomes.add(reading.is_clear)
        assert all(phrase.text and not (phrase.refusal and phrase.actions) for phrase in reading.phrases), (
            text
        )
    assert outcomes == {True, False, "refused"}


def test_a_story_with_its_words_jumbled_gives_a_reading_or_a_refusal():
    rng = random.Random(3)
    stories = json.loads((Path(__file__).parent / "stories" / "fourth_company.json").read_text("utf-8"))
    outcomes = set()
    for post, other in zip(stories["posts"], reversed(stories["posts"]), strict=True):
        words = f"{post['text']} {other['text']}".split()
        with suppress(Refusal):
            reading = reading_of(post | {"text": " ".join(rng.sample(words, 15))}, stories["scenarios"])
            outcomes.add(reading.is_clear)
            assert all(one.text and not (one.refusal and one.actions) for one in reading.phrases)
    assert outcomes == {True, False}
