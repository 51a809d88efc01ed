from fractions import Fraction

from combat.rules.catalog.rows import Creature, Spell
from combat.rules.effect_kinds import Boost, ChangeCover, Damage, GiveStatus, Note, Push, Summon
from combat.rules.orders import Cast, Improvise, Step, Strike, ThrowDust
from combat.rules.outcomes import Noted, Retargeted, Summoned, TargetSkipped
from combat.rules.round import turn_order
from combat.rules.sheet import Sheet
from rpg.core import limits
from tests.combat.rules.arena import battle, fighter


def lair(spell, **others):
    return battle(
        {"spells": {"it": spell}, "creatures": {"Wolves": Creature(Sheet(hp=30, ap=4, count=5))}},
        boss=fighter("A1", "SE", mp=10, side="lair"),
        **{"ann": fighter("B2", "NW"), "bob": fighter("D4", "NW", agility=99), **others},
    )


def test_each_fighter_in_an_area_dodges_for_itself_seen_or_not():
    game = lair(
        Spell(power=9, radius=1),
        ghost=fighter("C4", "N", statuses={"invisible": None}),
        far=fighter("E3", "N"),
    )
    after = game.play(boss=[Cast("it", cell="C3")])
    assert [one.hp for one in after.fight.fighters] == [1000, 990, 1000, 990, 1000]


def test_an_area_may_spare_the_caster_s_side():
    game = lair(
        Spell(power=9, radius=3, dodgeable=False, affects="enemies"), imp=fighter("B1", "S", side="lair")
    )
    after = game.play(boss=[Cast("it", "boss")])
    assert [one.hp for one in after.fight.fighters] == [1000, 990, 990, 1000]


def test_an_area_raises_cover_only_where_nobody_stands():
    after = lair(Spell(effects=(ChangeCover(2),), radius=1)).play(boss=[Cast("it", cell="A1")])
    assert after.board.cover == {"B1": "high", "A2": "high"}


def test_several_targets_are_hit_once_each_and_an_impossible_one_is_skipped():
    game = lair(Spell(power=9, targets=3, dodgeable=False), far=fighter("L12", "N"))
    after = game.play(boss=[Cast("it", "ann", also=("bob", "far", "ann"))])
    assert (after.ann.hp, after.bob.hp) == (990, 990)
    assert after.all(TargetSkipped) == [TargetSkipped("boss", "far", "out_of_reach")]
    assert lair(Spell()).play(boss=[Cast("it", "ann", also=("bob",))]).fizzles == [(0, "too_many_targets")]


def test_summons_take_the_nearest_free_cells_and_act_from_the_next_round():
    game = lair(Spell(effects=(Summon("Wolves"), Summon("Wolves"))))
    after = game.play(boss=[Cast("it", "boss")])
    wolves = after.all(Summoned)
    assert [(one.name, one.cell, one.count) for one in wolves] == [("Wolves", "B1", 5), ("Wolves 2", "A2", 5)]
    assert len(after.report.turns) == 3
    assert turn_order(after.fight)[:3] == ("boss", wolves[0].fighter, wolves[1].fighter)
    assert game.play(boss=[Cast("it", "boss")], every_die=6).all(Summoned) == wolves


def test_a_summons_fizzles_in_a_full_fight():
    crowd = {
        f"rat{n}": fighter(f"{'CDEFGHIJKL'[n % 10]}{n // 10 + 3}", "N") for n in range(limits.FIGHTERS - 2)
    }
    game = lair(Spell(effects=(Summon("Wolves"),), mana=10), bob=crowd.pop("rat0"), **crowd)
    after = game.play(boss=[Cast("it", "boss")])
    assert (after.fizzles, after.boss.mp) == ([(0, "no_room")], 10)


def test_extra_attacks_count_themselves_down():
    game = lair(Spell(effects=(Boost("attacks", add=2),))).play(boss=[Cast("it", "boss")])
    game = game.play(boss=[Strike("ann")] * 4)
    assert (game.ann.hp, game.fizzles) == (910, [(3, "already_attacked")])
    assert game.play(boss=[Strike("ann")] * 4).ann.hp == 880


def test_a_boost_adds_then_multiplies_and_does_not_pile_up():
    game = lair(Spell(effects=(Boost("strength", add=1, times=Fraction(3, 2), turns=3),)))
    after = game.play(boss=[Cast("it", "boss")]).play(boss=[Cast("it", "boss"), Strike("ann")])
    assert after.ann.hp == 1000 - (15 + 1) * 3


def test_armour_resist_and_ap_can_be_changed_too():
    hex_ = Spell(
        effects=(Boost("armour", add=4), Boost("resist", add=1), Boost("ap", add=-99)), dodgeable=False
    )
    game = lair(hex_, imp=fighter("C2", "W", side="lair"))
    after = game.play(boss=[Cast("it", "ann")], imp=[Strike("ann")], ann=[Step()])
    assert (after.ann.hp, after.fizzles, after.ann.boosts) == (982, [(0, "no_ap")], ())


def test_an_improvised_ability_costs_what_it_says_and_does_what_the_gm_gave_it():
    effects = (Push(2), Damage(7), GiveStatus("knocked_down"), Note("He loses his hat"))
    roar = Improvise("Roars", ap=5, mana=6, target="bob", effects=effects)
    after = lair(Spell()).play(boss=[roar, Improvise("Again", ap=2), Improvise("Again", mana=6)])
    assert (after.bob.hp, after.bob.cell, list(after.bob.statuses)) == (993, "F6", ["knocked_down"])
    assert (after.boss.mp, after.fizzles) == (4, [(1, "no_ap"), (2, "no_mana")])
    assert after.all(Noted) == [Noted("boss", "He loses his hat")]


def test_a_fallback_is_used_only_when_the_target_is_impossible_and_says_so():
    game = lair(Spell())
    after = game.play(boss=[Strike("bob", fallback="ann")])
    assert (after.ann.hp, after.all(Retargeted)) == (970, [Retargeted("boss", "ann", "out_of_reach", "bob")])
    assert game.play(boss=[Cast("it", "bob", fallback="ann")]).all(Retargeted) == []
    assert game.play(boss=[ThrowDust("fire", "bob", fallback="ann")]).fizzles == [(0, "no_supplies")]
    assert game.play(boss=[Strike("bob", fallback="boss")]).fizzles == [(0, "out_of_reach")]
