"""What makes a round's results easy to follow."""

import pytest
from django.utils import translation

from combat import text
from combat.play import build_events
from combat.play.events import Event
from combat.rules.catalog.rows import Spell
from combat.rules.effect_kinds import Heal, Push
from combat.rules.orders import Cast, Defend, Shoot, Stand, Step, Strike, ThrowDust
from combat.text.summary import short_lines
from combat.views.results import round_results
from rpg.core.schema import Schema
from rpg.markup.document import plain
from rpg.markup.text import lines_of
from rpg.text.comparison import changes
from tests.combat.rules.arena import fighter
from tests.combat.text.reading import in_view, parts_of, published, results
from tests.combat.text.test_rounds import duel, sums
from tests.markup_checks import smiley_traps

TWICE = [Strike("ogre"), Strike("ogre")]


def with_daggers(**ogre):
    return duel(fox=fighter("A1", "E", "daggers"), ogre=fighter("B1", "W", **ogre))


def test_a_death_comes_first_and_the_fallen_list_no_orders():
    after = with_daggers(hp=30).play(fox=TWICE, ogre=[Defend(), Step(), Strike("fox")])
    assert in_view(results(after))[:3] == [
        "☠ Fallen: Ogre · last blow: Fox",
        "Fox — Strike → Ogre: hit, damage 30, the target falls",
        "fox",
    ]
    assert "[color=#d9483b][b]☠ Fallen: Ogre[/b][/color]" in parts_of(results(after), "phpbb")[0]
    assert list(short_lines(after.report, published(after).names)) == ["fox"]


def test_the_logs_list_says_who_fell():
    event = published(duel(ogre=fighter("B1", "W", hp=30), rat=fighter("H8", "N")).play(fox=[Strike("ogre")]))
    assert in_view(text.headline(Schema(Event).dump(event))) == ["☠ Fallen: Ogre"]


def test_the_logs_list_names_a_rounds_open_dice():
    after = duel(rat=fighter("H8", "N", hidden=True)).play(2, dice={"fox/power": 5})
    event = build_events.rolled(after.rulebook, after.before, {}, after.report)
    assert in_view(text.headline(Schema(Event).dump(event))) == ["Fox: 2, 2, 5 · Ogre: 2, 2, 2"]


def test_an_unseen_killer_is_not_named():
    fight = duel(fox=fighter("A1", "E", hp=30), ogre=fighter("B1", "W", statuses={"invisible": None}))
    assert in_view(results(fight.play(ogre=[Strike("fox")])))[0] == "☠ Fallen: Fox"


def test_repeated_blows_are_joined_and_their_sums_told_once():
    after = with_daggers(hp=20, count=5).play(fox=TWICE)
    assert in_view(results(after))[:2] == [
        "☠ Ogre: 3 creatures die, 2 left",
        "Fox — Strike → Ogre: 2 hits, damage 30 + 30 = 60, 3 creatures die",
    ]
    assert sums(after)[7:10] == [
        "Life: −30, now 10; 1 creature dies",
        "The next blow has the same sums.",
        "Life: −30, now 20; 2 creatures die",
    ]


@pytest.mark.parametrize(
    ("ogre", "told"),
    [
        ({"armour": 10}, "2 hits, stopped by armour"),
        ({"armour": 10, "hidden": True}, "2 hits, stopped by armour"),
        ({"agility": 50}, "2 misses"),
    ],
)
def test_blows_that_do_nothing_say_why(ogre, told):
    assert in_view(results(with_daggers(**ogre).play(fox=TWICE)))[0] == f"Fox — Strike → Ogre: {told}"


@pytest.mark.parametrize(("dodgeable", "told"), [(True, "hit, but resisted"), (False, "resisted")])
def test_a_resisted_spell_is_said_to_be(dodgeable, told):
    rules = {"spells": {"Bolt": Spell(power=5, dodgeable=dodgeable)}}
    after = duel(ogre=fighter("B1", "W", resist=90), rules=rules).play(fox=[Cast("Bolt", "ogre")])
    assert in_view(results(after))[0] == f"Fox — Cast “Bolt” → Ogre: {told}"


def test_a_repeated_fizzle_is_not_taken_for_a_stacks_count():
    after = duel(fox=fighter("A1", "E", "daggers"), ogre=fighter("H8", "W")).play(fox=TWICE)
    assert in_view(results(after))[0] == "Fox — 2 × Strike → Ogre: fizzles — out of reach"


def test_a_blow_that_does_nothing_changes_no_life():
    assert not any(line.startswith("Life") for line in sums(with_daggers(armour=10).play(fox=TWICE)))


def test_dust_shows_its_working():
    fight = duel(fox=fighter("A1", "E", supplies={"dust.fire": 3}))
    after = fight.play(fox=[ThrowDust("fire", "ogre", portions=3)])
    assert sums(after)[1] == "Damage: Fire dust 30 × portions 3 = 90"


@pytest.mark.parametrize(
    ("dust", "portions", "told"),
    [
        ("air", 2, ["Push, in cells: Air dust 1 × portions 2 = 2"]),
        ("air", 1, ["Push, in cells: Air dust 1"]),
        ("energy", 1, ["Damage: Energy dust 45", "Life: −45, now 955", "Push, in cells: Energy dust 1"]),
    ],
)
def test_a_push_by_dust_shows_its_working(dust, portions, told):
    fight = duel(fox=fighter("A1", "E", supplies={f"dust.{dust}": 2}))
    after = fight.play(fox=[ThrowDust(dust, "ogre", portions=portions)])
    assert sums(after)[: len(told) + 1] == ["Fox → Ogre", *told]


@pytest.mark.parametrize(
    ("archer", "is_told"), [({}, True), ({"hidden": True}, False), ({"statuses": {"invisible": None}}, False)]
)
def test_a_push_by_the_dice_shows_them_unless_they_are_hidden(archer, is_told):
    fight = duel(fox=fighter("A1", "E", "bow", supplies={"arrow.blunt": 1}, **archer))
    after = fight.play(3, dice={"fox/power": 5}, fox=[Shoot("ogre", arrow="blunt")])
    assert ("Push, in cells: sum of the dice 11 ÷ 3 = 3" in sums(after)) == is_told
    assert ("pips" in str(Schema(Event).dump(published(after)))) == is_told


@pytest.mark.parametrize(
    ("hidden", "told"), [(False, ["Push, in cells: base 1 + sum of the dice 3 ÷ 2 = 2"]), (True, [])]
)
def test_a_hidden_spell_keeps_the_working_of_its_push(hidden, told):
    gust = Spell(effects=(Push(1, per_pips=2),), hidden=hidden)
    after = duel(rules={"spells": {"Gust": gust}}).play(fox=[Cast("Gust", "ogre")])
    assert [line for line in sums(after) if line.startswith("Push")] == told


@pytest.mark.parametrize(
    ("language", "struck", "bled"),
    [
        ("en", "30, the target falls", "(Bleeding), falls"),
        ("hu", "30, a célpont elesik", "(Vérzés), elesik"),
        ("ru", "30, цель выбывает из боя", "(Кровотечение), выбывает из боя"),
    ],
)
def test_a_line_says_whose_fall_it_is(language, struck, bled):
    rat = fighter("H8", "N", hp=5, statuses={"bleeding": 2})
    after = duel(ogre=fighter("B1", "W", hp=30), rat=rat).play(fox=[Strike("ogre")])
    with translation.override(language):
        fox, rat = in_view(results(after))[2:4]
    assert (fox.endswith(struck), rat.endswith(bled)) == (True, True), (fox, rat)


def test_a_knock_down_is_named_as_a_status_and_standing_up_is_told_once():
    after = duel(fox=fighter("A1", "E", "club")).play(fox=[Strike("ogre", "knock_down")], ogre=[Stand()])
    assert in_view(results(after))[:2] == [
        "Fox — Strike → Ogre: hit, damage 30, maneuver “Knock down” worked, status “Knocked down”",
        "Ogre — Stand up",
    ]


def test_a_long_cast_counts_its_turns_until_it_lands():
    fight = duel(rules={"spells": {"Storm": Spell(power=5, turns=2, dodgeable=False)}})
    first = fight.play(fox=[Cast("Storm", "ogre")])
    assert [in_view(results(after))[0] for after in (first, first.play(fox=[Cast("Storm", "ogre")]))] == [
        "Fox — Cast “Storm” → Ogre: turn 1 of 2",
        "Fox — Cast “Storm” → Ogre: damage 6",
    ]


def test_an_empty_crossbow_is_named_once():
    after = duel(fox=fighter("A1", "E", "crossbow")).play(fox=[Shoot("ogre")])
    assert "Fox: “crossbow” needs reloading" in in_view(results(after))


@pytest.mark.parametrize("dialect", ["discord", "discourse"])
def test_a_title_stands_a_level_above_the_other_headings(dialect):
    fight = duel()
    post = text.announcement_post(build_events.announcement(fight.fight, {}))
    lines = parts_of(post, dialect)[0].replace("\N{WORD JOINER}", "").splitlines()
    assert [line for line in lines if line.startswith("#")] == ["## Round 1: announcement", "### Turn order"]


def test_names_keep_their_line_beside_mana_and_a_change_in_life():
    fight = duel(fox=fighter("A1", "E", hp=140, mp=160), ogre=fighter("B1", "W", hp=240))
    assert "Fo Fox     110/140 −30 160 A1 →" in parts_of(results(fight.play(ogre=[Strike("fox")])))[0]


@pytest.mark.parametrize("hidden", [False, True])
def test_only_an_open_sheet_shows_the_change_in_its_life(hidden):
    rules = {"spells": {"Mend": Spell(effects=(Heal(7),), dodgeable=False)}}
    fight = duel(ogre=fighter("B1", "W", hidden=hidden), rules=rules)
    after = fight.play(fox=[Strike("ogre")], ogre=[Cast("Mend", "ogre")])
    post = parts_of(results(after))[0]
    assert [number in post for number in ("977/1000 −23", "−30", "+7")] == [not hidden] * 3
    assert round_results(published(after)).rows[1].change == (0 if hidden else -23)


@pytest.mark.parametrize("dialect", ["phpbb", "smf", "xenforo", "discourse"])
def test_an_eight_that_ends_a_bracket_is_no_smiley(dialect):
    after = with_daggers(armour=8).play(fox=TWICE)
    assert "Damage: (Strength 10 − Defence 8) × multiplier 3 = 6" in sums(after)
    assert smiley_traps(parts_of(results(after), dialect)[0]) == []


def test_a_correction_names_the_order_that_was_changed():
    def told(order):
        after = duel().play(fox=order)
        return text.tell(build_events.rolled(after.rulebook, after.before, {"fox": order}, after.report))

    _title, *lines = map(plain, lines_of(changes([(told(()), told((Defend(),)))])))
    assert lines == ["Changed", "Fox — was: no action · now: defend"]
