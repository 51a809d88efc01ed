"""What one use of a means does to one target."""

from dataclasses import replace
from typing import NamedTuple

from combat.rules import orders
from combat.rules.actions.attacks import why_forbidden
from combat.rules.arithmetic import SpellDamage, WeaponDamage
from combat.rules.damage import damage_with, spell_damage, weapon_damage
from combat.rules.effect_kinds import FindWeakSpot
from combat.rules.grid import AHEAD, Arc
from combat.rules.round import MANEUVER_DIE
from combat.rules.round_state import Blow
from combat.tactics.suggest.numbers.effects import Impact, impact_of
from combat.tactics.suggest.numbers.means import Means
from combat.tactics.suggest.numbers.profiles import ATTACKER, TARGET, Concentration, Profile, hit_chance

# Damage is averaged over at most this many faces of the die.
FACES = 6


class Situation(NamedTuple):
    """How the target stands. `distance` is 1 wherever a shot loses nothing by it. `defends` is a chance."""

    arc: Arc = "front"
    defends: float = 0
    covered: bool = False
    distance: int = 1
    weak_spot: bool = False
    concentration: Concentration = None


class Harm(NamedTuple):
    """The chance to hit, and the least, the most and the mean damage of a hit."""

    hit: float
    least: int
    most: int
    mean: float
    impact: Impact


class Trick(NamedTuple):
    """A maneuver, and what it adds to a hit on average: a share of its damage, HP and setback."""

    key: str
    chance: float
    share: float
    hp: float
    setback: float
    finds_weak_spot: bool


def harm_of(means: Means, target: Profile, situation: Situation, concentration: Concentration = None) -> Harm:
    key = (target, situation, concentration)
    harm: Harm | None = means.known.get(key)
    if harm is None:
        hit = chance_of(means, target, situation, concentration)
        least, most, mean = _damage(means, target, situation, concentration) if hit else (0, 0, 0.0)
        impact = _impact(means, target)
        fixed = impact.damage
        harm = means.known[key] = Harm(hit, least + fixed, most + fixed, mean + fixed, impact)
    return harm


def chance_of(means: Means, target: Profile, situation: Situation, concentration: Concentration) -> float:
    if not means.rolled:
        return 1
    agility = target.agility(situation.arc, situation.covered, situation.concentration)
    return hit_chance(means.user.technique(concentration), agility)


def _impact(means: Means, target: Profile) -> Impact:
    key = ("impact", target)
    impact: Impact | None = means.known.get(key)
    if impact is None:
        impact = means.known[key] = impact_of(means.effects, target)
    return impact


def _damage(
    means: Means, target: Profile, situation: Situation, concentration: Concentration
) -> tuple[int, int, float]:
    if not (means.spell or means.group == "attack"):
        return 0, 0, 0
    defends = 0 if means.spell else situation.defends
    if 0 < defends < 1:
        least, _, guarded = _damage(means, target, situation._replace(defends=1), concentration)
        _, most, plain = _damage(means, target, situation._replace(defends=0), concentration)
        return least, most, defends * guarded + (1 - defends) * plain
    key = ("damage", target.protection, defends, situation.distance, situation.weak_spot, concentration)
    found: tuple[int, int, float] | None = means.known.get(key)
    if found is None:
        state = means.user.against(target, concentration, situation.distance)
        if defends:
            state.progress[TARGET].stances.add("defend")
        if situation.weak_spot:
            state.put(replace(state[ATTACKER], weak_spots=(TARGET,)))
        damage: WeaponDamage | SpellDamage | None
        if means.spell:
            damage = spell_damage(state, blow_of(means), 1)
        else:
            damage = weapon_damage(state, blow_of(means), 1, maneuver_works=False)
        sides = state.rulebook.die
        count = min(FACES, sides)
        amounts = [damage_with(damage, 1 + n * (sides - 1) // (count - 1)) for n in range(count)]
        found = means.known[key] = amounts[0], amounts[-1], sum(amounts) / count
    return found


def tricks_of(means: Means, target: Profile, arc: Arc) -> list[Trick]:
    """The maneuvers that the rules allow with this attack, once its wait is over."""
    behind = arc not in AHEAD
    key = ("tricks", target, behind)
    tricks: list[Trick] | None = means.known.get(key)
    if tricks is None:
        state, tricks = means.user.against(target, None, behind=behind), []
        for name, row in state.rulebook.maneuvers.items():
            if not why_forbidden(state, blow_of(means, name)):
                chance, impact = row.chance / MANEUVER_DIE, impact_of(row.effects, target)
                share, hp = float(row.damage) - 1, impact.damage + impact.lingering - impact.healing
                finds = any(isinstance(one, FindWeakSpot) for one in row.effects)
                tricks.append(
                    Trick(name, chance, chance * share, chance * hp, chance * impact.setback, finds)
                )
        means.known[key] = tricks
    return tricks


def blow_of(means: Means, maneuver: str = "") -> Blow:
    match means.action:
        case orders.Shoot(arrow=arrow):
            return Blow(ATTACKER, TARGET, "shoot", arrow, maneuver=maneuver)
        case orders.Cast(spell=spell):
            return Blow(ATTACKER, TARGET, "spell", spell)
    return Blow(ATTACKER, TARGET, "strike", maneuver=maneuver)
