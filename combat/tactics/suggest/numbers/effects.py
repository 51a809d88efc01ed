"""What a row's effects are worth. These are judgements, not rules."""

from collections.abc import Iterable
from typing import NamedTuple

from combat.rules import effect_kinds as kinds
from combat.rules.catalog.rows import INVISIBLE
from combat.rules.sheet import UNARMED
from combat.tactics.suggest.numbers.profiles import Profile

# No status or boost is counted for more turns than this.
TURNS_AHEAD = 3
# In turns of the bearer lost, for each turn that the effect lasts.
PER_AP = 0.12
CANNOT_STEP = 0.15
UNSEEN = 0.5
# For a stat that falls to nothing.
PER_STAT = {"agility": 1.0, "technique": 1.0, "strength": 1.5, "intellect": 0.7, "armour": 0.6, "resist": 0.2}
# In turns, once.
DISARMED = 1.5
PUSHED = 0.05
BROKEN_CAST = 1.0


class Impact(NamedTuple):
    """`lingering` is HP lost in later turns. `setback` is in the target's turns, and is negative for help."""

    damage: int = 0
    healing: int = 0
    lingering: int = 0
    setback: float = 0


def impact_of(effects: Iterable[kinds.Effect], target: Profile) -> Impact:
    damage = healing = lingering = 0
    setback = 0.0
    for effect in effects:
        match effect:
            case kinds.Damage():
                damage += effect.amount
            case kinds.Heal():
                healing += effect.amount
            case kinds.GiveStatus():
                hp, turns = _status(effect, target)
                lingering, setback = lingering + hp, setback + turns
            case kinds.Boost():
                setback -= _boost(effect, target)
            case kinds.DamageShield():
                setback += _boost(kinds.Boost("armour", add=effect.amount, turns=TURNS_AHEAD), target)
            case kinds.Disarm() if target.fighter.holding != UNARMED:
                setback += DISARMED
            case kinds.Push():
                setback += PUSHED
    return Impact(damage, healing, lingering, setback)


def _status(effect: kinds.GiveStatus, target: Profile) -> tuple[int, float]:
    status = target.rulebook.statuses.get(effect.status)
    # One that needs a lead in technique is not counted on.
    if status is None or effect.status in target.fighter.statuses or effect.lead:
        return 0, 0
    turns = min(TURNS_AHEAD, effect.turns or status.turns or TURNS_AHEAD)
    stats = {
        "agility": status.agility,
        "technique": status.technique,
        "strength": status.power,
        "armour": status.defence,
    }
    each_turn = sum(PER_STAT[stat] * (1 - min(2, float(times))) for stat, times in stats.items())
    each_turn += CANNOT_STEP * status.stops_steps - PER_AP * status.ap - UNSEEN * (effect.status == INVISIBLE)
    broken = BROKEN_CAST * bool(status.breaks_cast and target.fighter.casting)
    return status.damage * turns, each_turn * turns + broken


def _boost(boost: kinds.Boost, target: Profile) -> float:
    """In turns gained. A boost to a stat that has one already is not counted."""
    fighter, turns = target.fighter, min(TURNS_AHEAD, boost.turns)
    if any(one.boost.stat == boost.stat for one in fighter.boosts):
        return 0
    if boost.stat in ("attacks", "ap"):
        base, weight = (1, 0.6) if boost.stat == "attacks" else (fighter.sheet.ap, PER_AP * fighter.sheet.ap)
    else:
        base = getattr(fighter.sheet if boost.stat in ("armour", "resist") else fighter.loadout, boost.stat)
        weight = PER_STAT.get(boost.stat, 0)
    gain = (max(0, base + boost.add) * float(boost.times) - base) / max(1, base)
    return weight * min(1.0, gain) * turns
