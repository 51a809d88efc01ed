from dataclasses import fields, replace
from fractions import Fraction

import pytest

from combat import text
from combat.play import build_events, events
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.sheet import Loadout, Sheet
from combat.rules.view import FighterView, gm_view, players_view
from rpg.markup.document import plain
from rpg.markup.text import lines_of
from tests.combat.rules.arena import battle, fighter
from tests.combat.text import corpus
from tests.combat.text.reading import folded, in_view


def sheet_lines(name, sheet):
    return [*map(plain, lines_of(text.sheet_blocks(name, sheet)))]


def adjusted(before, after, view_of=players_view, how="ruling", reason=""):
    return text.adjustment_post(events.Adjusted(how, reason, view_of(before.fight), view_of(after.fight)))


def test_a_characters_sheet_has_the_rulebooks_layout():
    loadouts = {
        "unarmed": Loadout(55, 52, 24, 10, 18, 14),
        "Daggers": Loadout(55, 52, 34, 10, 18, 14, "paired", "edged"),
    }
    assert sheet_lines("Fox", Sheet(180, 6, loadouts, resist=10, armour=15)) == [
        *("Fox", "Life (HP) · 180", "Mana (MP) · 0", "Resist · 10", "Armour · 15", "AP · 6"),
        "Agi 55 · Tec 52 · Str 24 · Int 10 · End 18 · Spd 14 · Unarmed",
        "Agi 55 · Tec 52 · Str 34 · Int 10 · End 18 · Spd 14 · Daggers",
        *("no armour class", "Daggers: paired, edged"),
    ]


def test_a_stacks_sheet_shows_one_creature_beside_all():
    lines = sheet_lines("Wolves", Sheet(90, 7, {"unarmed": Loadout(55, 48, 3)}, count=10))
    for label, alone, in_stack in (("Life (HP)", 90, 90), ("Tec", 48, 48), ("Str", 3, 30), ("Count", 1, 10)):
        assert f"{label} · Alone {alone} · In a stack {in_stack}" in lines


def test_the_opening_folds_sheets_and_house_rules():
    fight = battle(a=fighter("A1", "E"), b=fighter("A2", "E"), boss=fighter("D4", "W", hidden=True, hp=777))
    rulebook = Rulebook(die=20, defend=Fraction(2))
    post = text.opening_post(build_events.opened("Lair", rulebook, fight.fight, ("a", "b")))
    assert (post.key, plain(post.title)) == ("opening", "The fight begins: Lair")
    assert "Agreed to fight other players: a, b" in in_view(post)
    sheets = folded(post, "Sheets")
    assert (sheets[0], sheets[-1]) == ("A, B", "Hidden sheets: Boss")
    assert folded(post, "House rules") == ["Sides of the die: 6 → 20", "Defence when defending: 1.5 → 2"]


def test_a_ruling_shows_before_and_after():
    before = battle(fox=fighter("A1", "E", statuses={"stunned": 2}))
    after = battle(fox=fighter("A1", "E", statuses={"stunned": 1}, armour=5, shield_damage=2))
    assert in_view(adjusted(before, after, reason="A blessing")) == [
        "Reason: A blessing",
        "Fox · Shield damage: 0 → 2",
        "Fox · Stunned: 2 turns → 1 turn",
        "Fox · Armour: 0 → 5",
    ]


def test_a_newcomer_brings_a_sheet_and_a_new_map():
    before = battle(fox=fighter("A1", "E"), rat=fighter("C1", "E"))
    after = battle(fox=fighter("A1", "E"), wolves=fighter("B2", "W", count=10, hp=90))
    post = adjusted(before, after, how="join")
    assert in_view(post)[:2] == [
        "New on the map: Wolves ×10 · wolves · B2 · HP: 90/90",
        "Gone from the map: Rat",
    ]
    assert "Wo  Wolves ×10 · B2, west" in in_view(post)
    assert folded(post, "Sheets")[0] == "Wolves"


def test_hiding_a_sheet_does_not_hide_a_move_or_tell_a_number():
    before, after = battle(fox=fighter("A1", "E")), battle(fox=fighter("B1", "E", hidden=True, armour=77))
    lines = in_view(adjusted(before, after))
    assert lines[:2] == ["Fox · Cell: A1 → B1", "Fox · Hidden sheet: no → yes"]
    assert "77" not in "".join(lines)


def test_a_change_that_players_cannot_see_is_under_seal():
    before, after = battle(), battle(board={"cursed": ("C3",), "hidden_curses": ("C3",)})
    assert in_view(adjusted(before, after)) == ["What changed is hidden from players for now."]
    assert in_view(adjusted(before, after, gm_view))[0] == "C3: no curse → hidden curse"


# Who a fighter belongs to and how it is drawn are not for a post, and its band follows from its HP.
UNTOLD = {"id", "owner", "leader", "template", "icon", "portrait", "is_round", "band"}


@pytest.mark.parametrize("field", sorted({one.name for one in fields(FighterView)} - UNTOLD))
def test_a_change_to_any_field_is_told(field):
    before, other = gm_view(corpus.fight()), gm_view(corpus.upheaval()).fighters[0]
    changed = replace(before.fighters[0], **{field: getattr(other, field)})
    after = replace(before, fighters=(changed, *before.fighters[1:]))
    first_line = in_view(text.adjustment_post(events.Adjusted("ruling", "", before, after)))[0]
    assert first_line.startswith(f"{changed.name} · ")


def test_the_ending_names_the_winner_and_what_becomes_of_wounds():
    view = players_view(battle(fox=fighter("A1", "E")).fight)
    assert in_view(text.ending_post(events.Ended(view, 1, "fox", wounds_carried=True)))[:3] == [
        "Victory: fox",
        "It lasted 1 round.",
        "Wounds carry into the next fight.",
    ]
