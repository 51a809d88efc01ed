"""A fight for posts written as stories. A guard faces the fighter, and wolves stand three cells off."""

from dataclasses import replace

from combat.order_text.read import read_post
from combat.order_text.scene import OrderContext
from combat.rules.catalog.rows import Potion, Spell
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.effect_kinds import Heal
from combat.rules.sheet import Loadout
from combat.rules.state import Board, Fight
from combat.rules.view import gm_view
from tests.combat.order_text.crypt import fighter
from tests.combat.order_text.test_forum_lines import in_short

NAMES = {
    "en": ("Tibor", "Guard", "Wolves", "Skeletons", "Healing Potion", "Fireball"),
    "hu": ("Tibor", "Őr", "Farkasok", "Csontvázak", "Gyógyital", "Tűzgolyó"),
    "ru": ("Тибор", "Стражник", "Волки", "Скелеты", "Зелье лечения", "Огненный шар"),
}
WEAPONS = {"sword": "melee", "daggers": "paired", "bow": "bow", "crossbow": "crossbow"}


def read(post, language, holding="sword"):
    own, guard, wolves, stack, potion, spell = NAMES[language]
    hero = fighter("hero", own, "D5", side="heroes", holding=holding, owner="tibor", supplies={})
    loadouts = {"unarmed": Loadout(), holding: Loadout(weapon=WEAPONS[holding], edge="edged")}
    fighters = (
        replace(hero, sheet=replace(hero.sheet, loadouts=loadouts)),
        fighter("guard", guard, "D4", facing="S"),
        fighter("wolves", wolves, "G5", count=5),
        fighter("bones", stack, "G6", side="heroes", leader="tibor"),
    )
    rulebook = replace(Rulebook(), potions={potion: Potion((Heal(5),))}, spells={spell: Spell(power=50)})
    return read_post(post, OrderContext(rulebook, gm_view(Fight(Board(10, 8), fighters)), "hero"))


def meaning_of(reading):
    """A guess ends with "?", and a stack's order follows its id."""
    if any(phrase.refusal for phrase in reading.phrases):
        return "flagged"
    own = ", ".join(map(in_short, reading.order)) + "?" * bool(reading.flagged)
    return own + "".join(f" | {key}: {meaning_of(one)}" for key, one in reading.stacks.items())
