from combat import text
from combat.play import build_events
from combat.rules.catalog.rows import Spell
from combat.rules.effect_kinds import Curse
from combat.rules.orders import Cast, Concentrate, Defend, Intercept, Shoot, Step, Strike, ThrowDust, Turn
from rpg.markup.document import Code, Picture, plain
from rpg.markup.text import lines_of
from rpg.text.comparison import changes
from tests.combat.rules.arena import battle, fighter
from tests.combat.text.reading import folded, in_view, published, results


def duel(fox=None, ogre=None, **more):
    return battle(fox=fox or fighter("A1", "E", player=True), ogre=ogre or fighter("B1", "W"), **more)


def sums(after):
    return folded(results(after), "Arithmetic")


def test_each_fighter_has_one_line():
    fight = duel(fox=fighter("A3", "N", "sword"), ogre=fighter("C1", "W", hp=20, count=5))
    after = fight.play(fox=[Step(), Turn("NE"), Step(), Strike("ogre", "stun"), Defend()])
    assert in_view(results(after))[:3] == [
        "☠ Ogre: 1 creature dies, 4 left",
        "Fox — Defend · Move A3 → B1, facing north-east · Strike → Ogre: hit, damage 30, 1 creature dies, "
        "maneuver “Stun” worked, Stunned for 2 turns",
        "Ogre — no action",
    ]


def test_results_say_how_everyone_stands_and_when_each_wait_ends():
    fight = duel(fox=fighter("A1", "E", "sword", mp=20), ogre=fighter("B1", "W", hp=50, count=5))
    lines = in_view(results(fight.play(fox=[Concentrate("power", 2), Strike("ogre", "bleed")])))
    assert "Fo · Fox · HP 1000/1000 · MP 20 · A1 →" in lines
    assert "Og · Ogre ×4 · HP 6/50 −94 · B1 ←" in lines
    assert "Fox: no concentration before round 3 · no maneuver before round 3" in lines
    assert "Ogre: Bleeding for 2 turns" in lines


def test_arithmetic_is_folded_and_told_term_by_term():
    archer = fighter("A1", "E", "bow", technique=52, strength=34, supplies={"arrow.serrated": 3})
    fight = duel(fox=archer, ogre=fighter("G1", "N", agility=20, armour=9, shield_damage=2))
    after = fight.play(3, fox=[Shoot("ogre", arrow="serrated"), Concentrate("power", 3)], ogre=[Defend()])
    assert folded(results(after), "Arithmetic") == [
        "Fox → Ogre",
        "Technique: base 52 × concentration 0.5 + die 3 = 29",
        "Agility: base 20 × from the flank 0.8 + die 3 = 19",
        "Technique 29 > Agility 19 → hit",
        "Strength: base 34 × concentration 3.5 + die 3 = 122",
        "Defence: (Armour 9 − shield damage 2) × defending 1.5 = 10",
        "Damage: (Strength 122 − Defence 10) × multiplier 3 × Serrated arrow 1.5 × distance 0.9 = 453",
        "Life: −453, now 547",
        "Products are rounded down, and nothing goes below 0.",
        "Spent",
        "Fox: 5 AP, Serrated arrow ×1",
        "Ogre: 1 AP",
    ]


def test_a_multiplied_die_stands_inside_the_brackets():
    fight = duel(fox=fighter("A1", "E", count=10), rules={"multiply_die": True})
    after = fight.play(4, fox=[Concentrate("technique", 1), Strike("ogre")])
    assert "Strength: (base 9 × stack 10 + die 4) × concentration 0.5 = 47" in sums(after)


def test_a_hidden_sheet_shows_no_number_to_players():
    after = duel(ogre=fighter("B1", "W", hidden=True, hp=777, armour=4)).play(fox=[Strike("ogre")])
    assert "Og · Ogre · wounded · B1 ←" in in_view(results(after))
    assert folded(results(after), "Arithmetic")[2:7] == [
        "Technique 11 > Agility ? → hit",
        "Strength: base 9 + die 1 = 10",
        "Damage: (Strength 10 − Defence ?) × multiplier 3 = 18",
        "Life: wounded",
        "Products are rounded down, and nothing goes below 0. A “?” is hidden, but may be worked out.",
    ]
    assert "Og · Ogre · HP 759/777 −18 · B1 ←" in in_view(results(after, secrets=True))


def test_an_unseen_attacker_has_no_name():
    after = duel(ogre=fighter("B1", "W", statuses={"invisible": None})).play(ogre=[Strike("fox")])
    assert "someone unseen — Fox: damage 30" in in_view(results(after))


def test_an_intercept_is_told_in_the_walkers_line_and_the_rest_of_the_order_is_not():
    fight = duel(fox=fighter("A2", "E", hp=10), ogre=fighter("C1", "S"))
    after = fight.play(fox=[Step(), Step(), Step(), Strike("ogre")], ogre=[Intercept()])
    assert in_view(results(after))[:2] == [
        "☠ Fallen: Fox · last blow: Ogre",
        "Fox — Move A2 → B2 · through an enemy's zone (Ogre) · "
        "Intercept, Ogre → Fox: hit, damage 30, the target falls",
    ]


def test_a_fallback_says_why_it_was_taken():
    after = duel(rat=fighter("H8", "N")).play(fox=[Strike("rat", fallback="ogre")])
    assert in_view(results(after))[0] == "Fox — Strike → Rat: out of reach · instead → Ogre: hit, damage 30"


def test_the_cells_of_an_area_share_one_clause():
    fight = duel(rules={"spells": {"Blight": Spell(effects=(Curse(),), radius=1)}})
    line = in_view(results(fight.play(fox=[Cast("Blight", cell="D1")])))[0]
    assert line == "Fox — Cast “Blight” → D1 · C1, D1, E1, C2, D2, E2: cursed cell"


def test_dust_on_a_cell_tells_what_became_of_it():
    fight = duel(fox=fighter("A1", "E", supplies={"dust.earth": 2}))
    after = fight.play(fox=[ThrowDust("earth", cell="C2", portions=2)])
    assert in_view(results(after))[0] == "Fox — Throw dust “Earth” ×2 → C2: no cover → high cover"


def test_players_write_fastest_first_and_hear_when_one_side_is_left():
    fight = duel(ogre=fighter("B1", "W", hp=30, speed=9, player=True))
    assert in_view(results(fight.play(), due="Friday"))[-2:] == [
        "Next to write: Ogre → Fox",
        "Write by: Friday",
    ]
    decided = in_view(results(fight.play(fox=[Strike("ogre")]), due="Friday"))
    assert decided[-1] == "The only side left in sight: fox"


def test_the_fallen_are_listed_only_in_the_round_that_they_fall():
    after = duel(ogre=fighter("B1", "W", hp=30), rat=fighter("H8", "N")).play(fox=[Strike("ogre")])
    assert "Og · Ogre · fallen" in in_view(results(after))
    assert "Og · Ogre · fallen" not in in_view(results(after.play()))


def test_a_picture_takes_the_text_maps_place_and_folds_it_away():
    after = duel().play()
    bare, pictured = results(after), results(after, "https://example.org/1.png")
    assert [type(block) for block in bare.blocks if isinstance(block, Code | Picture)] == [Code]
    assert [type(block) for block in pictured.blocks if isinstance(block, Code | Picture)] == [Picture]
    assert folded(pictured, "Map as text")[1].startswith(" 1 FoOg. .")


def test_a_correction_quotes_only_the_lines_that_changed():
    fight = duel(rat=fighter("H8", "N"))
    old, new = (text.tell(published(fight.play(die, fox=[Strike("ogre")], rat=[Step()]))) for die in (1, 2))
    title, *lines = map(plain, lines_of(changes([(old, new)])[:-1]))
    assert title == "Round 1: results"
    assert lines == [
        *("Before", "Fox — Strike → Ogre: hit, damage 30", "Og · Ogre · HP 970/1000 −30 · B1 ←"),
        *("After", "Fox — Strike → Ogre: hit, damage 33", "Og · Ogre · HP 967/1000 −33 · B1 ←"),
    ]


def test_the_announcement_and_the_dice_show_players_orders_and_no_monsters():
    given = {"fox": (Strike("ogre", "stun"),), "ogre": (Strike("fox", "disarm"),)}
    after = duel(rat=fighter("H8", "N", side="ogre", hidden=True)).play(2, dice={"fox/maneuver": 57}, **given)
    rolled = build_events.rolled(after.rulebook, after.before, given, after.report)
    announcement, dice = text.announcement_post(rolled.announcement), text.dice_post(rolled)
    order = ["Turn order", "fox: Fox", "ogre: Ogre → Rat"]
    assert in_view(announcement) == [*order, "Declared maneuvers", "Fox: Stun → Ogre"]
    assert [line[:11] for line in folded(announcement, "Orders as locked")] == ["Fox: strike"]
    assert in_view(dice) == [
        "Fox · Agi 2 · Tec 2 · Str/Int 2 · d100 57",
        "Ogre · Agi 2 · Tec 2 · Str/Int 2",
        "Hidden rolls: Rat",
    ]


def test_a_wound_at_the_start_of_a_turn_is_not_put_down_to_defending():
    fight = duel(fox=fighter("A1", "E", player=True, statuses={"bleeding": 2}))
    assert in_view(results(fight.play(fox=[Defend()])))[0].startswith(
        "Fox — Defend · takes damage 10 (Bleeding)"
    )
