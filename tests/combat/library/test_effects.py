from fractions import Fraction
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from combat.library.effects import KINDS, VALUES, EffectsFormSet
from combat.rules import effect_kinds as does
from combat.rules.catalog.rulebook import Rulebook
from combat.wording.sentences import effects_text, row_text
from tests.combat.library.pages import Forms

TOLD = {
    does.Damage(30): "Damage 30",
    does.Heal(5): "Heals 5",
    does.Push(1, collision=20): "Push (1 cell, damage 20 on collision)",
    does.GiveStatus("stunned", turns=3, lead=20): "Stunned (3 turns, if technique leads by 20)",
    does.Boost("armour", add=-5, times=Fraction(2, 3), turns=2): "Armour −5 ×2/3 (2 turns)",
    does.DamageShield(5): "Damage the shield (Armour −5)",
    does.Disarm(): "Disarm",
    does.FindWeakSpot(): "Find a weak spot",
    does.ChangeCover(-2): "Cover −2",
    does.Curse(hidden=True): "Curse the cell (hidden curse)",
    does.Reveal(): "Reveals the invisible and ends illusions",
    does.Summon("Wolf"): "Summons: Wolf",
    does.Note("Roll a d4"): "Note for the GM: Roll a d4",
}


def sent(effects=(), **typed):
    """The formset that comes back when a page that showed `effects` is sent."""
    options = {"rulebook": Rulebook(), "creatures": ["Wolf"], "effects": effects}
    ((_, values),) = Forms(f"<form>{EffectsFormSet(**options)}</form>").found
    values |= {f"effects-{name.replace('__', '-')}": value for name, value in typed.items()}
    return EffectsFormSet({name: value for name, value in values.items() if value is not False}, **options)


def test_every_kind_of_effect_survives_the_form():
    formset = sent(tuple(TOLD))

    assert formset.is_valid()
    assert formset.effects == tuple(TOLD)
    assert {effect.type for effect in TOLD} == set(KINDS)


@pytest.mark.parametrize(("effect", "text"), TOLD.items())
def test_each_effect_reads_as_a_phrase(effect, text):
    assert effects_text([effect]) == text


@pytest.mark.parametrize(
    ("table", "key", "text"),
    [
        ("arrows", "piercing", "Target's defence ×0.7 · Does not weaken with distance"),
        ("arrows", "chain", "No damage · Immobilised"),
        ("maneuvers", "backstab", "Chance 50% · Damage ×2 · Only from behind"),
        ("statuses", "stunned", "Agility ×0.5 · 2 turns · Breaks a cast"),
        ("dusts", "earth", "On a fighter: Damage 20 · On a cell: Cover +1"),
        ("recipes", "energy", "Fire ×1 + Air ×1"),
    ],
)
def test_each_row_reads_as_a_line(table, key, text):
    assert row_text(table, key, getattr(Rulebook(), table)[key]) == text


def test_only_the_chosen_kinds_fields_count():
    formset = sent(**{"0__type": "heal", "0__heal_amount": "9", "0__damage_amount": "lots"})

    assert formset.is_valid()
    assert formset.effects == (does.Heal(9),)


def test_choosing_no_kind_removes_an_effect():
    formset = sent((does.Heal(9), does.Disarm()), **{"0__type": ""})

    assert formset.is_valid()
    assert formset.effects == (does.Disarm(),)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"0__type": "damage"}, "required"),
        ({"0__type": "push"}, "does nothing"),
        ({"0__type": "cover", "0__cover_levels": "3"}, "at most 2"),
        ({"0__type": "status", "0__status_status": "cursed"}, "valid choice"),
        ({"0__type": "explode"}, "valid choice"),
        ({"TOTAL_FORMS": "100000"}, "at most 20"),
    ],
)
def test_a_bad_effect_names_its_fault(typed, cause):
    formset = sent(**typed)

    assert not formset.is_valid()
    assert cause in str(formset)


def test_the_stylesheet_hides_the_fields_of_every_other_kind():
    css = Path(finders.find("combat/library.css")).read_text(encoding="utf-8")

    assert [kind for kind, names in VALUES.items() if names and f'[data-for="{kind}"]' not in css] == []
