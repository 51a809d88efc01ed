"""Model-written lines in the manner of forum players, each beside its model-labelled meaning.

In `samples/`, a line that starts with `@` is read with the crossbow in hand. A turn is just its direction.
"""

from dataclasses import fields, replace
from pathlib import Path

import pytest

from combat.rules.catalog.rows import Potion
from combat.rules.effect_kinds import Damage, Heal
from combat.rules.orders import Shoot, Turn
from tests.combat.order_text.crypt import RULEBOOK, fighter, order_of, read, why_not

SAMPLES = Path(__file__).parent / "samples"
CASTS = {
    "en": ("Orc Chief", "Old Witch", "Wolf", "Poison", "Healing Potion"),
    "hu": ("Ork vezér", "Öreg boszorkány", "Farkas", "Méreg", "Gyógyital"),
    "ru": ("Орк-вожак", "Старая ведьма", "Волк", "Яд", "Зелье лечения"),
}


def in_short(action):
    if isinstance(action, Turn):
        return action.to
    given = [field.name for field in fields(action) if getattr(action, field.name) != field.default]
    return " ".join([action.type, *(str(getattr(action, name)) for name in given)])


def meaning_of(line, language):
    orc, witch, wolf, *potions = CASTS[language]
    foes = map(
        fighter,
        ("orc", "witch", "w1", "w2"),
        (orc, witch, f"{wolf} 1", f"{wolf} 2"),
        ("J5", "I4", "J7", "J8"),
    )
    holding = "Арбалет" if line.startswith("@") else "daggers"
    reading = read(line.lstrip("@"), language, *foes, rulebook=with_potions(*potions), holding=holding)
    return (" ".join(map(in_short, reading.order)) or "nothing") if reading.is_clear else "flagged"


def with_potions(*names, effects=()):
    return replace(RULEBOOK, potions=dict.fromkeys(names, Potion(effects)))


@pytest.mark.parametrize("language", CASTS)
def test_each_line_is_read_as_meant_or_flagged(language):
    rows = (SAMPLES / f"{language}.txt").read_text("utf-8").splitlines()
    meant = dict(row.rsplit(" => ", 1) for row in rows)
    assert {line: meaning_of(line, language) for line in meant} == meant


@pytest.mark.parametrize(
    ("potion", "line"),
    [
        ("Отрава", "отравленная стрела в dragon"),
        ("Змеиный яд", "отравленная стрела в dragon"),
        ("Кислота", "кислотной стрелой в dragon"),
        ("Potion of poison", "poisoned arrow at the dragon"),
        ("Sav", "savas nyíl dragon ellen"),
    ],
)
def test_an_adjective_puts_its_potion_on_the_arrow(potion, line):
    rulebook = with_potions(potion, effects=(Damage(5),))
    assert order_of(line, rulebook=rulebook) == [Shoot("wyrm", potion=potion)]


def test_of_two_poisons_the_one_in_hand_is_meant():
    line, rulebook = "poisoned arrow at the dragon", with_potions("Poison", "Venom")
    assert order_of(line, rulebook=rulebook, supplies={"potion.Venom": 1}) == [Shoot("wyrm", potion="Venom")]
    assert "could be Poison / Venom" in why_not(line, rulebook=rulebook)


def test_a_cure_poisons_no_arrow():
    rulebook = with_potions("Cure Poison", effects=(Heal(5),))
    assert "“poisoned” is not a word" in why_not("poisoned arrow at the dragon", rulebook=rulebook)


def test_a_cyrillic_column_is_explained():
    assert why_not("Д6", "ru") == "“Д6” is not a cell: columns are Latin letters. Did you mean “D6”?"
    assert why_not("Тьма на Ж4", "ru") == "“Ж4” is not a cell: columns are Latin letters."
