from combat.rules.catalog.rows import Potion, Spell
from combat.rules.effect_kinds import Damage
from combat.rules.orders import Cast, PickUp, Shoot, Strike
from combat.rules.state import Dropped
from tests.combat.rules.arena import battle, fighter


def test_a_miss_starts_the_wait_too():
    game = battle(ann=fighter("A1", "S"), orc=fighter("A2", "N", agility=99)).play(
        ann=[Strike("orc", "stun")]
    )
    assert game.play(ann=[Strike("orc", "stun")]).dropped_maneuvers == ["maneuver_wait"]


def test_one_maneuver_a_round_but_a_dropped_one_does_not_count():
    game = battle(ann=fighter("A1", "S", "daggers"), orc=fighter("A2", "N"))
    after = game.play(ann=[Strike("orc", "disarm"), Strike("orc", "stun")])
    assert (after.dropped_maneuvers, list(after.orc.statuses)) == (["needs_armed_target"], ["stunned"])
    after = game.play(ann=[Strike("orc", "stun"), Strike("orc", "bleed")])
    assert after.dropped_maneuvers == ["maneuver_wait"]


def test_fists_are_neither_edged_nor_blunt():
    game = battle(ann=fighter("A1", "S", shield=True), orc=fighter("A2", "N"))
    after = game.play(ann=[Strike("orc", "bleed")], orc=[Strike("ann", "damage_shield")])
    assert after.dropped_maneuvers == ["needs_edged", "needs_blunt"]


def test_a_shot_s_maneuver_looks_at_the_bow_s_edge():
    game = battle(ann=fighter("A1", "S", "bow", supplies={"arrow.blunt": 1}), orc=fighter("A3", "N"))
    assert "bleeding" in game.play(ann=[Shoot("orc", arrow="blunt", maneuver="bleed")]).orc.statuses


def test_bleed_does_not_count_a_potion_s_damage():
    game = battle(
        {"potions": {"venom": Potion((Damage(15),))}},
        ann=fighter("A1", "S", "bow", supplies={"potion.venom": 1}),
        orc=fighter("A3", "N", armour=50),
    )
    after = game.play(ann=[Shoot("orc", potion="venom", maneuver="bleed")])
    assert (after.orc.hp, after.orc.statuses) == (985, {})


def test_shield_damage_adds_up_and_armour_stops_at_zero():
    game = battle(ann=fighter("A1", "S", "club"), orc=fighter("A2", "N", armour=7, shield=True))
    bash = [Strike("orc", "damage_shield")]
    after = game.play(ann=bash).play().play(ann=bash).play(ann=[Strike("orc")])
    assert after.orc.hp == 1000 - 9 - 24 - 30


def test_a_weapon_falls_before_the_push_and_a_crossbow_stays_empty():
    game = battle(
        orc=fighter("A3", "N", "crossbow"), ann=fighter("A1", "S", "bow", supplies={"arrow.blunt": 1})
    )
    game = game.play(orc=[Shoot("ann")], ann=[Shoot("orc", arrow="blunt", maneuver="disarm")])
    assert (game.orc.cell, game.board.dropped) == ("A4", (Dropped("orc", "crossbow", "A3"),))
    assert game.play(orc=[PickUp("crossbow"), Shoot("ann")]).fizzles == [(1, "not_loaded")]


def test_a_hit_stops_when_its_target_falls():
    game = battle(ann=fighter("A1", "S"), orc=fighter("A2", "N", "sword", hp=30))
    after = game.play(ann=[Strike("orc", "disarm")])
    assert (after.orc.holding, after.board.dropped) == ("sword", ())


def test_a_weak_spot_outlasts_spells_chains_and_its_like_and_is_used_even_for_nothing():
    game = battle(
        {"spells": {"zap": Spell(power=0)}},
        ann=fighter("A1", "S", "bow", supplies={"arrow.chain": 1}),
        orc=fighter("A3", "N", armour=90),
    )
    search = [Shoot("orc", maneuver="weak_spot")]
    game = game.play(ann=search).play(ann=[Cast("zap", "orc"), Shoot("orc", arrow="chain")]).play(ann=search)
    assert (game.ann.weak_spots, game.orc.hp) == (("orc",), 999)
    game = game.play(ann=[Shoot("orc")])
    assert (game.ann.weak_spots, game.orc.hp) == ((), 999)
