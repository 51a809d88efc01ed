"""The fight that these tests' lines are read against. Lisa stands on D7 and faces north."""

from dataclasses import replace

from combat.order_text.read import read_post
from combat.order_text.scene import OrderContext
from combat.rules.catalog.rows import Arrow, Dust, Maneuver, Potion, Recipe, Spell
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.effect_kinds import Damage
from combat.rules.sheet import Loadout, Sheet
from combat.rules.state import Board, Fight, enlist
from combat.rules.view import gm_view

LOADOUTS = {
    "unarmed": Loadout(),
    "daggers": Loadout(weapon="paired", edge="edged"),
    "Арбалет": Loadout(weapon="crossbow", edge="edged"),
}
NAMES = {
    "en": {"lisa": "Lisa", "bones": "Skeletons", "wyrm": "Red Dragon", "ally": "Brother Tuck"},
    "hu": {"lisa": "Liza", "bones": "Csontvázak", "wyrm": "Vörös sárkány", "ally": "Bence"},
    "ru": {"lisa": "Лиса", "bones": "Скелеты", "wyrm": "Красный дракон", "ally": "Стрелок Пётр"},
}
USUAL = Rulebook()
RULEBOOK = replace(
    USUAL,
    spells={
        "Ice Lance": Spell(power=50, mana=20),
        "Ледяное копьё": Spell(power=50, targets=2),
        "Tűzgolyó": Spell(power=50, radius=1),
        "Meteor": Spell(power=200, turns=2),
        "Doom": Spell(power=500, hidden=True),
    },
    potions=dict.fromkeys(("venom", "Зелье лечения", "Яд", "Méreg", "Gyógyital"), Potion()),
    maneuvers=USUAL.maneuvers | {"Подсечка": Maneuver(30)},
    arrows=USUAL.arrows | {"Silver": Arrow()},
    dusts=USUAL.dusts | {"Пар": Dust((Damage(10),))},
    recipes=USUAL.recipes | {"Пар": Recipe({"fire": 1, "water": 2})},
)


def fighter(fighter_id, name, cell, *, side="crypt", size=(1, 1), **changes):
    sheet = Sheet(hp=100, ap=6, loadouts=LOADOUTS, size=size)
    return replace(enlist(sheet, id=fighter_id, name=name, side=side, cell=cell, facing="N"), **changes)


def crypt(language="en", *others, **lisa):
    names = NAMES[language]
    fighters = (
        fighter("lisa", names["lisa"], "D7", side="heroes", **{"holding": "daggers", **lisa}),
        fighter("bones", names["bones"], "D3"),
        fighter("wyrm", names["wyrm"], "G1", size=(2, 2)),
        fighter("ally", names["ally"], "A8", side="heroes"),
    )
    return Fight(Board(10, 8, {"B4": "high"}), (*fighters, *others))


def read(text, language="en", *others, rulebook=RULEBOOK, **lisa):
    return read_post(text, OrderContext(rulebook, gm_view(crypt(language, *others, **lisa)), "lisa"))


def order_of(text, language="en", *others, **changes):
    reading = read(text, language, *others, **changes)
    assert [(phrase.text, str(phrase.refusal)) for phrase in reading.flagged] == []
    return list(reading.order)


def why_not(text, language="en", *others, **changes):
    """The reason given for the one phrase that is flagged."""
    (phrase,) = read(text, language, *others, **changes).flagged
    assert phrase.guess or phrase.actions == ()
    return str(phrase.refusal or phrase.guess)
