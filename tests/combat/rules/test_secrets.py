from combat.rules.catalog.rows import Creature, Potion, Spell
from combat.rules.effect_kinds import GiveStatus, Note, Summon
from combat.rules.orders import Cast, Drink, Improvise, Step, Strike, ThrowDust
from combat.rules.outcomes import Attacked, Cursed, Fizzled, Hurt, Stepped
from combat.rules.secrets import public_orders, public_report
from combat.rules.sheet import Sheet
from combat.rules.view import gm_view, players_view
from tests.combat.rules.arena import battle, fighter

INVISIBLE = {"invisible": None}


def public(game, for_owner=""):
    return public_report(game.rulebook, game.before, game.fight, game.report, for_owner)


def of_kind(report, kind):
    return [outcome for outcome in report.outcomes() if isinstance(outcome, kind)]


def ambush(**lurker):
    return battle(
        ann=fighter("A1", "S", owner="c1", player=True, supplies={"dust.light": 1}),
        lurker=fighter("A2", "N", statuses=INVISIBLE, **lurker),
    )


def test_an_invisible_fighter_leaves_only_wounds_behind():
    after = ambush().play(ann=[Step(), Strike("lurker")], lurker=[Strike("ann")])
    report = public(after)
    assert "lurker" not in repr((report, players_view(after.fight))).lower()
    assert [fizzle.reason for fizzle in of_kind(report, Fizzled)] == ["impossible", "impossible"]
    assert [(hurt.by, hurt.amount, hurt.working) for hurt in of_kind(report, Hurt)] == [("", 30, None)]
    assert [turn.fighter for turn in report.turns] == ["ann", ""]


def test_its_leader_sees_an_invisible_fighter():
    after = ambush(leader="c2").play(lurker=[Strike("ann")])
    assert public(after, "c2") == after.report
    assert players_view(after.fight, "c2").fighter("lurker").hp == 1000


def test_a_fighter_is_shown_from_the_moment_that_it_is_revealed():
    order = {"ann": [ThrowDust("light", cell="A2")], "lurker": [Strike("ann")]}
    assert len(of_kind(public(ambush().play(**order)), Attacked)) == 1
    too_late = public(ambush(speed=9).play(**order))
    assert (of_kind(too_late, Attacked), too_late.order) == ([], ("lurker", "ann"))


def test_a_fighter_is_shown_until_the_moment_that_it_vanishes():
    rules = {"potions": {"mist": Potion((GiveStatus("invisible"),))}}
    game = battle(rules, thief=fighter("A1", "S", supplies={"potion.mist": 1}))
    report = public(game.play(thief=[Step(), Drink("mist"), Step()]))
    assert of_kind(report, Stepped) == [Stepped("thief", "A1", "A2")]


def test_one_who_falls_unseen_stays_unseen_and_springs_no_hidden_curse():
    game = battle(
        board={"cursed": ("A2",), "hidden_curses": ("A2",)},
        lurker=fighter("A1", "S", hp=60, statuses=INVISIBLE),
    )
    after = game.play(lurker=[Step()])
    view = players_view(after.fight)
    assert (after.lurker.standing, view.fighters, view.board.cursed, public(after).turns) == (
        False,
        (),
        (),
        (),
    )


def test_a_hidden_curse_is_known_once_it_is_sprung():
    game = battle(board={"cursed": ("A2", "A3"), "hidden_curses": ("A2", "A3")}, ann=fighter("A1", "S"))
    after = game.play(ann=[Step()])
    assert of_kind(public(after), Cursed) == [Cursed("A2", sprung=True)]
    assert (players_view(after.fight).board.cursed, gm_view(after.fight).board.cursed) == (
        ("A2",),
        ("A2", "A3"),
    )


def test_a_hidden_sheet_shows_a_band_and_none_of_its_numbers():
    boss = fighter("A2", "N", "club", hidden=True, hp=9137, mp=7771, technique=7772, agility=777, armour=7774)
    game = battle(ann=fighter("A1", "S", technique=900, strength=8000), boss=boss)
    after = game.play(ann=[Strike("boss")], boss=[Strike("ann", "stun")], dice={"boss/maneuver": 77})
    report, view = public(after), players_view(after.fight)
    assert after.boss.hp == 8456
    assert not [secret for secret in ("77", "9137", "8456", "club") if secret in repr((report, view))]
    assert (list(report.dice), view.fighter("boss").band) == (["ann"], "wounded")
    assert of_kind(report, Hurt)[0].working.strength.total == 8001


def test_a_hidden_spell_keeps_its_numbers_notes_and_summons_secret():
    rules = {
        "spells": {"doom": Spell(777, (Note("trap door"), Summon("Imp")), mana=77, hidden=True)},
        "creatures": {"Imp": Creature(Sheet(hp=7777, ap=1), hidden=True)},
    }
    game = battle(rules, boss=fighter("A1", "S", mp=100), ann=fighter("A3", "N", resist=200))
    after = game.play(boss=[Cast("doom", "ann"), Improvise("Grins", effects=(Note("trap door"),))])
    shown = repr((public(after), players_view(after.fight)))
    assert "Imp" in shown
    assert not [secret for secret in ("777", "amount=77", "trap door") if secret in shown]


def test_goods_and_illusions_are_known_only_to_their_owner():
    game = battle(
        ann=fighter("A1", "S", owner="c1", illusion=True, supplies={"dust.fire": 2}), orc=fighter("A2", "N")
    )
    assert [(one.supplies, one.illusion) for one in players_view(game.fight, "c2").fighters] == [
        (None, False)
    ] * 2
    assert players_view(game.fight, "c1").fighter("ann") == gm_view(game.fight).fighter("ann")
    after = game.play(ann=[ThrowDust("fire", "orc", portions=3)])
    assert [of_kind(public(after, viewer), Fizzled)[0].left for viewer in ("c1", "c2")] == [2, None]


def test_only_players_orders_are_open_before_the_results():
    game = battle(
        ann=fighter("A1", "S", player=True),
        orc=fighter("A2", "N"),
        lurker=fighter("B2", "N", statuses=INVISIBLE),
    )
    orders = {"ann": (Strike("lurker", fallback="orc"),), "orc": (Strike("ann"),)}
    assert public_orders(game.fight, orders) == {"ann": (Strike("", fallback="orc"),)}
