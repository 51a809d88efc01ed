from dataclasses import fields
from fractions import Fraction
from typing import get_args

import pytest
from django.utils import translation

from combat import wording
from combat.rules import grid, orders, sheet, state
from combat.rules.catalog.rulebook import TABLES, Rulebook
from combat.rules.catalog.sources import BUILT_IN
from combat.rules.effect_kinds import Boostable
from combat.rules.reasons import DropReason, FizzleReason
from combat.wording.reasons import DROPS, FIZZLES
from combat.wording.rows import ROW_NAMES


@pytest.mark.parametrize(
    ("words", "codes"),
    [
        (FIZZLES, get_args(FizzleReason)),
        (DROPS, get_args(DropReason)),
        (wording.DIRECTIONS, grid.DIRECTIONS),
        (wording.ARROW_SIGNS, grid.DIRECTIONS),
        (wording.ARCS, get_args(grid.Arc)),
        (wording.COVER, (None, *get_args(state.Cover))),
        (wording.BANDS, get_args(state.Band)),
        (wording.WEAPONS, get_args(sheet.Weapon)),
        (wording.EDGES, get_args(sheet.Edge)),
        (wording.ARMOUR_CLASSES, get_args(sheet.ArmourClass)),
        (wording.ACTIONS, [action.type for action in get_args(get_args(orders.Action)[0])]),
        (wording.TABLE_NAMES, TABLES),
        (wording.RULE_NAMES, {field.name for field in fields(Rulebook)} - set(TABLES)),
    ],
)
def test_every_code_has_its_words(words, codes):
    assert set(words) == set(codes)


def test_every_stat_that_can_change_has_a_name():
    assert {*get_args(Boostable), *get_args(orders.Focus)} <= set(wording.STATS)


@pytest.mark.parametrize("table", BUILT_IN)
def test_every_built_in_row_has_a_name(table):
    assert set(BUILT_IN[table]) <= set(ROW_NAMES[table])


def test_a_gms_own_row_is_its_own_name():
    assert wording.row_name("arrows", "serrated") == "Serrated arrow"
    assert wording.row_words("arrows", "Moon 100%") == "Moon 100%"
    assert wording.row_name("spells", "fire") == "fire"


def test_supplies_and_loadouts_have_names():
    supplies = ["arrow.serrated", "dust.fire", "potion.Dr.No", "mana"]
    assert [*map(wording.supply_name, supplies)] == ["Serrated arrow", "Fire dust", "Dr.No", "Mana"]
    assert [*map(wording.loadout_name, ["unarmed", "Daggers", ""])] == ["Unarmed", "Daggers", "a weapon"]


def test_a_fizzle_says_what_was_short():
    assert wording.fizzle_text("no_ap", left=0) == "not enough AP, 0 left"
    assert (
        wording.fizzle_text("no_supplies", key="dust.air", left=2) == "not enough supplies (Air dust), 2 left"
    )
    assert wording.fizzle_text("cannot_step", key="immobilised") == "unable to move (Immobilised)"
    assert wording.fizzle_text("occupied", other="Ogre") == "the cell is occupied (Ogre)"


def test_a_multiplier_is_a_decimal_only_where_that_is_exact():
    assert [wording.rule_value_text(text) for text in ("3/2", "2/3", "20", "True")] == [
        "1.5",
        "2/3",
        "20",
        "yes",
    ]
    with translation.override("ru"):
        assert wording.ratio_text(Fraction(5, 4)) == "1,25"
