"""Who can hurt whom: each fighter's best usual attack on each enemy, from the front and with no cover.

Fighters count as they now stand, with their wounds, mana, statuses and boosts. Nobody defends, concentrates
or uses a maneuver, a special arrow, dust or an ability.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from combat.rules.actions.known import known_spells
from combat.rules.catalog.rows import ORDINARY, Spell
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.effect_kinds import Damage
from combat.rules.planning.dry_run import LOWEST
from combat.rules.planning.odds import chance_to_hit, damage_by_face
from combat.rules.round_state import Blow, RoundState
from combat.rules.sheet import UNARMED
from combat.rules.state import Board, Fight, Fighter
from combat.rules.stats import ap_left, boosted, defence_of, final_stat
from rpg.core import limits

ATTACKER, TARGET = "attacker", "target"
# How many of a fighter's spells are tried for their damage a turn, of those that can be dodged and of those
# that cannot.
SPELLS_TRIED = 3


@dataclass(frozen=True)
class Matchup:
    """`damage` is the mean of a hit, with the `spell` if there is one and otherwise with the `loadout`.

    `rounds` is how long the mean damage, misses included, takes to fell the target or its whole stack. When
    mana runs out, the best attack that needs none does the rest. It is None if the target would never fall.
    """

    attacker: str
    target: str
    loadout: str
    spell: str = ""
    hit: Fraction = Fraction(0)
    damage: Fraction = Fraction(0)
    rounds: int | None = None

    @property
    def hurts(self) -> bool:
        return bool(self.hit and self.damage)


# By the ids of the attacker and the target.
Matchups = dict[tuple[str, str], Matchup]


@dataclass(frozen=True)
class UsualAttack:
    """`pace` is blows a round, and `uses` how many the mana pays for, if it needs any."""

    attacker: Fighter
    blow: Blow
    pace: Fraction
    uses: int | None
    # Equal for attacks with the same chance to hit, and for those with the same damage.
    aim: int
    force: int


def matchups(rulebook: Rulebook, fight: Fight) -> Matchups:
    """For every two standing fighters of different sides, both ways."""
    duel = Duel(rulebook)
    attacks = {one.id: list(duel.attacks_of(one)) for one in fight.standing}
    found = {}
    for target in fight.standing:
        duel.set_target(target)
        for attacker in fight.standing:
            if attacker.side != target.side:
                found[attacker.id, target.id] = _best(duel, attacker, target, attacks[attacker.id])
    return found


def _best(duel: "Duel", attacker: Fighter, target: Fighter, attacks: list[UsualAttack]) -> Matchup:
    """The one that fells soonest. Of equals it is the first, so the weapon in hand."""
    odds = [(attack, *duel.odds(attack)) for attack in attacks]
    rates = [hit * damage * attack.pace for attack, hit, damage in odds]
    free_rate = max((rate for one, rate in zip(attacks, rates, strict=True) if one.uses is None), default=0)
    best, best_rank = Matchup(attacker.id, target.id, attacker.holding), None
    for (attack, hit, damage), rate in zip(odds, rates, strict=True):
        rounds = _rounds_to_fell(target.pool, attack, rate, free_rate)
        rank = rounds is None, rounds or 0, -rate, -hit
        if best_rank is None or rank < best_rank:
            spell = attack.blow.key if attack.blow.kind == "spell" else ""
            best = Matchup(attacker.id, target.id, attack.attacker.holding, spell, hit, damage, rounds)
            best_rank = rank
    return best


def _rounds_to_fell(pool: int, attack: UsualAttack, rate: Fraction, free_rate: Fraction | int) -> int | None:
    if not rate:
        return None
    if attack.uses is None or rate * (lasts := attack.uses / attack.pace) >= pool:
        # A spell of several turns does nothing until its last.
        turns = attack.pace.denominator
        return ceil(pool / rate / turns) * turns
    return ceil(lasts + (pool - rate * lasts) / free_rate) if free_rate else None


class Duel:
    """Two fighters face to face on an empty board. What is the same for many pairs is worked out once."""

    def __init__(self, rulebook: Rulebook) -> None:
        board = Board(limits.BOARD_SIDE, limits.BOARD_SIDE)
        self.rulebook = rulebook
        self.state = RoundState(rulebook, Fight(board), dict.fromkeys((ATTACKER, TARGET), LOWEST))
        self._numbers: dict[Hashable, int] = {}
        self._hits: dict[tuple[int, int], Fraction] = {}
        self._damage: dict[tuple[int, int], Fraction] = {}
        self._dodge = self._defence = 0

    def attacks_of(self, fighter: Fighter) -> Iterator[UsualAttack]:
        """Nobody puts a weapon away to punch, and spells are cast with the loadout of most intellect."""
        loadouts = fighter.sheet.loadouts
        names = [fighter.holding, *(name for name in loadouts if name not in (fighter.holding, UNARMED))]
        for name in names:
            attacker = self._place(replace(fighter, holding=name), ATTACKER)
            shoots = attacker.loadout.shoots
            if pace := self._weapon_pace(attacker):
                blow = (
                    Blow(ATTACKER, TARGET, "shoot", ORDINARY) if shoots else Blow(ATTACKER, TARGET, "strike")
                )
                yield self._attack(attacker, blow, pace, None)
        staff = max(names, key=lambda name: loadouts[name].intellect)
        caster = self._place(replace(fighter, holding=staff), ATTACKER)
        for key, spell in _harmful_spells(self.rulebook, caster) if ap_left(self.state, caster) else ():
            uses = _mana_for(caster, key, spell) // spell.mana if spell.mana else None
            yield self._attack(caster, Blow(ATTACKER, TARGET, "spell", key), Fraction(1, spell.turns), uses)

    def set_target(self, fighter: Fighter) -> None:
        target = self._place(fighter, TARGET)
        resist = boosted(target, "resist", target.sheet.resist)
        self._dodge = self._number(final_stat(self.state, target, "agility", 1))
        self._defence = self._number((defence_of(self.state, target, ()), target.sheet.armour_class, resist))

    def odds(self, attack: UsualAttack) -> tuple[Fraction, Fraction]:
        """The chance to hit the target, and the mean damage of a hit."""
        self.state.fighters[ATTACKER] = attack.attacker
        contest, blow = (attack.aim, self._dodge), (attack.force, self._defence)
        if contest not in self._hits:
            self._hits[contest] = chance_to_hit(self.state, attack.blow)
        if blow not in self._damage:
            faces = range(1, self.rulebook.die + 1)
            amounts = damage_by_face(self.state, attack.blow, faces, maneuver_works=False)
            self._damage[blow] = Fraction(sum(amounts), len(amounts))
        return self._hits[contest], self._damage[blow]

    def _place(self, fighter: Fighter, role: str) -> Fighter:
        cell, sheet = "A1" if role == ATTACKER else "A2", replace(fighter.sheet, size=(1, 1))
        placed = replace(fighter, id=role, cell=cell, facing="N", sheet=sheet, weak_spots=())
        self.state.put(placed)
        return placed

    def _weapon_pace(self, attacker: Fighter) -> Fraction:
        ap, weapon = ap_left(self.state, attacker), attacker.loadout.weapon
        attacks = boosted(attacker, "attacks", 1)
        if attacker.loadout.shoots and ORDINARY not in self.rulebook.arrows:
            return Fraction(0)
        if weapon == "crossbow":
            spare = ap - self.rulebook.crossbow_ap
            # With no AP left to reload, that takes every other round.
            return Fraction(0) if spare < 0 or not attacks else Fraction(1, 1 if spare else 2)
        cost = self.rulebook.bow_ap if weapon == "bow" else 1
        blows = attacks + 1 if attacks and weapon == "paired" else attacks
        return Fraction(min(blows, ap // cost) if cost else blows)

    def _attack(self, attacker: Fighter, blow: Blow, pace: Fraction, uses: int | None) -> UsualAttack:
        is_spell = blow.kind == "spell"
        always_hits = is_spell and not self.rulebook.spells[blow.key].dodgeable
        aim = None if always_hits else final_stat(self.state, attacker, "technique", 1)
        power = final_stat(self.state, attacker, "intellect" if is_spell else "strength", 1)
        force = blow, power, attacker.sheet.shooting
        return UsualAttack(attacker, blow, pace, uses, self._number(aim), self._number(force))

    def _number(self, value: Hashable) -> int:
        """The same for equal values, and quicker to look up than they are."""
        return self._numbers.setdefault(value, len(self._numbers))


def _mana_for(caster: Fighter, key: str, spell: Spell) -> int:
    """With what it has already paid, if it is casting this spell."""
    return caster.mp + (spell.mana if caster.casting and caster.casting.spell == key else 0)


def _harmful_spells(rulebook: Rulebook, caster: Fighter) -> list[tuple[str, Spell]]:
    """The quickest to do damage, those that get through the most resist, and the best that is free."""

    def damage(spell: Spell) -> int:
        fixed = sum(effect.amount for effect in spell.effects if isinstance(effect, Damage))
        return fixed + (0 if spell.power is None else caster.loadout.intellect + spell.power + 1)

    def gets_through(spell: Spell) -> tuple[bool, int]:
        """Resist takes nothing off a fixed amount."""
        return any(isinstance(one, Damage) and one.amount for one in spell.effects), damage(spell)

    usable = [
        (key, spell)
        for key, spell in known_spells(rulebook, caster.sheet).items()
        if spell.mana <= _mana_for(caster, key, spell)
        and damage(spell)
        and not (spell.radius and spell.affects == "allies")
    ]
    usable.sort(key=lambda row: -Fraction(damage(row[1]), row[1].turns))
    tried = []
    for dodgeable in (True, False):
        if kind := [row for row in usable if row[1].dodgeable == dodgeable]:
            tried += [*kind[:SPELLS_TRIED], max(kind, key=lambda row: gets_through(row[1]))]
    free = [row for row in usable if not row[1].mana]
    return list(dict(tried + free[:1]).items())
