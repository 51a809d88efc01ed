"""A fighter's numbers as they stand at this moment of the round."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Literal

from combat.rules import grid
from combat.rules.arithmetic import Defence, Factor, Final
from combat.rules.catalog.rows import Status
from combat.rules.effect_kinds import Boostable
from combat.rules.orders import Focus
from combat.rules.reasons import Fizzle
from combat.rules.round_state import RoundState
from combat.rules.state import Fighter

Rolled = Literal["agility", "technique", "strength", "intellect"]
FOCUS: dict[Rolled, Focus] = {
    "agility": "agility",
    "technique": "technique",
    "strength": "power",
    "intellect": "power",
}


def scaled(number: int, factors: Iterable[Factor]) -> int:
    """Multiply exactly, and round down once."""
    divisor = 1
    for factor in factors:
        number *= factor.value.numerator
        divisor *= factor.value.denominator
    return number // divisor


def effective(factors: Iterable[Factor]) -> tuple[Factor, ...]:
    """Leave out the multipliers that change nothing."""
    return tuple(factor for factor in factors if factor.value != 1)


def total_with(final: Final, die: int) -> int:
    return _total(final.base + final.bonus, final.factors, die, final.die_multiplied)


def _total(stat: int, factors: tuple[Factor, ...], die: int, die_multiplied: bool) -> int:
    if not die_multiplied:
        return scaled(max(0, stat), factors) + die
    whole_stack = scaled(max(0, stat), (factor for factor in factors if factor.label == "stack"))
    return scaled(whole_stack + die, (factor for factor in factors if factor.label != "stack"))


def final_stat(
    table: RoundState, fighter: Fighter, stat: Rolled, die: int | None, situation: Iterable[Factor] = ()
) -> Final:
    bonus, boosts = _boosts(fighter, stat)
    factors = effective((*_own_factors(table, fighter, stat), *situation, *boosts))
    base, multiplied = getattr(fighter.loadout, stat), table.rulebook.multiply_die
    return Final(
        stat, base, bonus, factors, die, multiplied, _total(base + bonus, factors, die or 0, multiplied)
    )


def _own_factors(state: RoundState, fighter: Fighter, stat: Rolled) -> Iterator[Factor]:
    rulebook = state.rulebook
    if stat == fighter.sheet.grows:
        yield Factor("stack", Fraction(fighter.count))
    if concentration := state.progress[fighter.id].concentration:
        gain = concentration.ap * rulebook.concentration_per_ap + rulebook.concentration_base
        chosen = concentration.on == FOCUS[stat]
        yield Factor("concentration", gain if chosen else rulebook.concentration_others)
    for key, status in statuses_of(state, fighter):
        yield Factor("status", getattr(status, FOCUS[stat]), key)


def agility_against(table: RoundState, target: Fighter, attacker: Fighter) -> Final:
    arc = grid.arc(target.body, target.facing, attacker.body)
    crossed = attacker.id in table.progress[target.id].crossed
    return agility_when(table, target, arc, crossed, _behind_low_cover(table, target, attacker))


def agility_when(table: RoundState, target: Fighter, arc: grid.Arc, crossed: bool, covered: bool) -> Final:
    rulebook = table.rulebook
    situation = []
    if arc != "front":
        situation.append(Factor("arc", getattr(rulebook, arc), arc))
    if crossed:
        situation.append(Factor("crossing", rulebook.crossing))
    if covered:
        situation.append(Factor("low_cover", rulebook.low_cover))
    return final_stat(table, target, "agility", table.dice_of(target.id).agility, situation)


def _behind_low_cover(state: RoundState, target: Fighter, attacker: Fighter) -> bool:
    end = grid.line_end(attacker.body, target.body)
    return any(
        state.board.cover.get(cell) == "low" and grid.distance(grid.body_at(cell), end) == 1
        for cell in grid.line(attacker.body, target.body)
    )


def defence_of(table: RoundState, target: Fighter, situation: Iterable[Factor]) -> Defence:
    bonus, boosts = _boosts(target, "armour")
    own = [Factor("status", status.defence, key) for key, status in statuses_of(table, target)]
    if "defend" in table.progress[target.id].stances:
        own.append(Factor("defend", table.rulebook.defend))
    factors = effective((*own, *situation, *boosts))
    total = scaled(max(0, target.sheet.armour + bonus - target.shield_damage), factors)
    return Defence(target.sheet.armour, bonus, target.shield_damage, factors, total)


def boosted(fighter: Fighter, stat: Boostable, base: int) -> int:
    """A stat that gets no die."""
    bonus, factors = _boosts(fighter, stat)
    return scaled(max(0, base + bonus), factors)


def _boosts(fighter: Fighter, stat: Boostable) -> tuple[int, list[Factor]]:
    active = [one for one in fighter.boosts if one.boost.stat == stat]
    factors = [Factor("boost", one.boost.times, one.source) for one in active]
    return sum(one.boost.add for one in active), factors


def statuses_of(table: RoundState, fighter: Fighter) -> list[tuple[str, Status]]:
    rows = table.rulebook.statuses
    return [(key, rows[key]) for key in sorted(fighter.statuses) if key in rows]


def ap_left(table: RoundState, fighter: Fighter) -> int:
    full = boosted(fighter, "ap", fighter.sheet.ap) + sum(row.ap for _, row in statuses_of(table, fighter))
    return max(0, full - table.progress[fighter.id].ap_spent)


def need_ap(table: RoundState, fighter: Fighter, cost: int) -> None:
    left = ap_left(table, fighter)
    if left < cost:
        raise Fizzle("no_ap", left=left)
