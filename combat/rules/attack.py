"""A blow: the roll to hit, and what a weapon's hit does, in order."""

from collections.abc import Iterable
from dataclasses import replace

from combat.rules import grid
from combat.rules.arithmetic import Final
from combat.rules.damage import weapon_damage
from combat.rules.effect_kinds import Effect, GiveStatus, Push
from combat.rules.effects.apply import on_fighter
from combat.rules.effects.health import Origin, hurt
from combat.rules.outcomes import Attacked, Cause, ManeuverTried
from combat.rules.round_state import Blow, RoundState
from combat.rules.stats import agility_against, final_stat


def contest(table: RoundState, blow: Blow) -> tuple[Final, Final]:
    """The attacker's technique and the target's agility."""
    attacker = table[blow.attacker]
    technique = final_stat(table, attacker, "technique", table.dice_of(attacker.id).technique)
    return technique, agility_against(table, table[blow.target], attacker)


def hits(lead: int) -> bool:
    """A tie is a dodge."""
    return lead > 0


def roll_to_hit(table: RoundState, blow: Blow) -> int:
    """By how much technique leads agility."""
    target = table[blow.target]
    technique, agility = contest(table, blow)
    lead = technique.total - agility.total
    arc = grid.arc(target.body, target.facing, table[blow.attacker].body)
    table.log(Attacked(blow.attacker, blow.target, blow.kind, blow.key, arc, technique, agility, hits(lead)))
    return lead


def attack(table: RoundState, blow: Blow) -> None:
    if table.foresee:
        table.foresee(blow)
        return
    lead = roll_to_hit(table, blow)
    maneuver_works = bool(blow.maneuver) and _try_maneuver(table, blow, hit=hits(lead))
    if not hits(lead):
        return
    damage = _wound(table, blow, maneuver_works=maneuver_works)
    for origin, effects, times in carried(table, blow, maneuver_works=maneuver_works):
        on_fighter(table, earned(effects, lead=lead, damage=damage), origin, blow.target, times)


def _try_maneuver(state: RoundState, blow: Blow, *, hit: bool) -> bool:
    chance, roll = state.rulebook.maneuvers[blow.maneuver].chance, state.dice_of(blow.attacker).maneuver
    worked = hit and roll is not None and roll <= chance
    state.log(ManeuverTried(blow.attacker, blow.maneuver, chance, roll, worked))
    return worked


def _wound(state: RoundState, blow: Blow, *, maneuver_works: bool) -> int:
    attacker = state[blow.attacker]
    damage = weapon_damage(state, blow, state.dice_of(attacker.id).power, maneuver_works=maneuver_works)
    if damage is None:
        return 0
    if blow.target in attacker.weak_spots:
        unused = tuple(one for one in attacker.weak_spots if one != blow.target)
        state.put(replace(attacker, weak_spots=unused))
    hurt(state, blow.target, damage.total, Origin(attacker.id, "weapon", blow.key), damage)
    return damage.total


def carried(table: RoundState, blow: Blow, *, maneuver_works: bool) -> list[tuple[Origin, list[Effect], int]]:
    """What follows the damage, and how many times over: potion, arrow, maneuver, and then every push."""
    rulebook = table.rulebook
    loads: list[tuple[Cause, str, Iterable[Effect], int]] = []
    if blow.potion:
        times = rulebook.arrows[blow.key].potion_times
        loads.append(("potion", blow.potion, rulebook.potions[blow.potion].effects, times))
    if blow.dust:
        loads.append(("dust", blow.dust, rulebook.dusts[blow.dust].on_fighter, 1))
    if blow.kind == "shoot":
        loads.append(("arrow", blow.key, rulebook.arrows[blow.key].effects, 1))
    if maneuver_works:
        loads.append(("maneuver", blow.maneuver, rulebook.maneuvers[blow.maneuver].effects, 1))
    return [
        (Origin(blow.attacker, cause, key), [one for one in effects if isinstance(one, Push) == last], times)
        for last in (False, True)
        for cause, key, effects, times in loads
    ]


def earned(effects: Iterable[Effect], *, lead: int | None, damage: int) -> list[Effect]:
    """Leave out each status whose condition the blow missed. `lead` is None where nothing was rolled."""
    return [
        effect
        for effect in effects
        if not isinstance(effect, GiveStatus)
        or ((lead is None or lead >= effect.lead) and (damage > 0 or not effect.needs_damage))
    ]
