"""The exact odds of one blow, found by trying every face of each die through the rules themselves."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from combat.rules.actions.spells import can_be_dodged
from combat.rules.arithmetic import Final, SpellDamage, WeaponDamage
from combat.rules.attack import carried, contest, hits
from combat.rules.damage import damage_with, spell_damage, weapon_damage
from combat.rules.effect_kinds import Damage, Effect
from combat.rules.round import MANEUVER_DIE
from combat.rules.round_state import Blow, RoundState
from combat.rules.stats import total_with


@dataclass(frozen=True)
class Odds:
    """`least` and `most` are the damage of a hit. `maneuver` is the chance that it both hits and works."""

    target: str
    hit: Fraction
    least: int
    most: int
    maneuver: Fraction | None = None


def odds_of(table: RoundState, blow: Blow) -> Odds:
    hit = chance_to_hit(table, blow)
    percent = table.rulebook.maneuvers[blow.maneuver].chance if blow.maneuver else 0
    works = Fraction(percent, MANEUVER_DIE)
    # Damage never falls as the die rises, so the lowest and highest faces bound it.
    amounts = [
        amount
        for maneuver_works, can_happen in ((True, percent > 0), (False, percent < MANEUVER_DIE))
        if can_happen
        for amount in damage_by_face(table, blow, (1, table.rulebook.die), maneuver_works=maneuver_works)
    ]
    return Odds(blow.target, hit, min(amounts), max(amounts), hit * works if blow.maneuver else None)


def chance_to_hit(state: RoundState, blow: Blow) -> Fraction:
    if not can_be_dodged(state, blow):
        return Fraction(1)
    technique, agility = contest(state, blow)
    attacks, dodges = _totals(state, blow.attacker, technique), _totals(state, blow.target, agility)
    ways = sum(n * m for attack, n in attacks.items() for dodge, m in dodges.items() if hits(attack - dodge))
    return Fraction(ways, attacks.total() * dodges.total())


def _totals(state: RoundState, fighter_id: str, final: Final) -> Counter[int]:
    faces = range(1, state.rulebook.die + 1) if fighter_id in state.faces else (0,)
    return Counter(total_with(final, face) for face in faces)


def damage_by_face(state: RoundState, blow: Blow, faces: Iterable[int], *, maneuver_works: bool) -> list[int]:
    damage: WeaponDamage | SpellDamage | None
    loads: list[tuple[Sequence[Effect], int]]
    if blow.kind == "spell":
        damage, loads = spell_damage(state, blow, 1), [(state.rulebook.spells[blow.key].effects, 1)]
    else:
        damage = weapon_damage(state, blow, 1, maneuver_works=maneuver_works)
        loads = [(load, times) for _, load, times in carried(state, blow, maneuver_works=maneuver_works)]
    fixed = sum(one.amount * times for load, times in loads for one in load if isinstance(one, Damage))
    return [damage_with(damage, face) + fixed for face in faces]
