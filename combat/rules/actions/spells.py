"""Casting, and abilities that the GM makes up on the spot."""

from collections.abc import Iterable
from dataclasses import replace

from combat.rules import grid
from combat.rules.aiming import find_cell, find_target, need_sight
from combat.rules.attack import earned, hits, roll_to_hit
from combat.rules.catalog.rows import Spell
from combat.rules.damage import spell_damage
from combat.rules.effect_kinds import ChangeCover, Curse, Effect, Note, Reveal, Summon
from combat.rules.effects.apply import OnPlace, on_cell, on_fighter
from combat.rules.effects.health import Origin, hurt
from combat.rules.effects.summons import room_for
from combat.rules.grid import Body
from combat.rules.orders import Cast, Improvise
from combat.rules.outcomes import CastPaid, Spent, TargetSkipped
from combat.rules.reasons import Fizzle
from combat.rules.round_state import Blow, RoundState
from combat.rules.state import Casting, Fighter
from combat.rules.stats import need_ap


def cast(table: RoundState, caster: Fighter, action: Cast) -> int:
    spell, progress = table.rulebook.spells.get(action.spell), table.progress[caster.id]
    if spell is None:
        raise Fizzle("unknown_row")
    if not caster.sheet.knows(action.spell):
        raise Fizzle("unknown_spell")
    if progress.has_cast:
        raise Fizzle("already_cast")
    if caster.casting and caster.casting.spell != action.spell:
        raise Fizzle("casting")
    need_ap(table, caster, 1)
    mana, paid = (0, caster.casting.paid + 1) if caster.casting else (spell.mana, 1)
    _need_mana(caster, mana)
    aim = _aim(table, caster, spell, action) if paid >= spell.turns else None

    progress.has_cast = True
    table.put(replace(caster, casting=None if aim else Casting(action.spell, paid)))
    _pay_mana(table, caster.id, mana)
    table.log(CastPaid(caster.id, action.spell, min(paid, spell.turns), spell.turns))
    if aim:
        _release(table, table[caster.id], spell, action, aim)
    return 1


def _need_mana(caster: Fighter, mana: int) -> None:
    if caster.mp < mana:
        raise Fizzle("no_mana", left=caster.mp)


def _pay_mana(state: RoundState, caster_id: str, mana: int) -> None:
    if mana:
        state.put(replace(state[caster_id], mp=state[caster_id].mp - mana))
        state.log(Spent(caster_id, "mana", mana))


def _aim(state: RoundState, caster: Fighter, spell: Spell, action: Cast) -> Body:
    if len(set(action.also) - {action.target}) >= spell.targets:
        raise Fizzle("too_many_targets")
    if action.cell:
        if not spell.radius and not any(isinstance(effect, OnPlace | Reveal) for effect in spell.effects):
            raise Fizzle("needs_fighter")
        aim = find_cell(state, action.cell)
        _need_reach(state, caster, spell, aim)
    else:
        aim = _reach_target(state, caster, spell, action.target).body
    _need_room(state, spell.effects, aim)
    return aim


def _reach_target(state: RoundState, caster: Fighter, spell: Spell, target_id: str) -> Fighter:
    target = find_target(state, caster, target_id, allow_self=True)
    _need_reach(state, caster, spell, target.body, target.id)
    return target


def _need_reach(state: RoundState, caster: Fighter, spell: Spell, aim: Body, other: str = "") -> None:
    if spell.dodgeable:
        need_sight(state, caster, aim, spell.range, other)
    elif grid.distance(caster.body, aim) > spell.range:
        raise Fizzle("out_of_reach", other=other)


def _need_room(state: RoundState, effects: Iterable[Effect], aim: Body) -> None:
    for effect in effects:
        if isinstance(effect, Summon):
            creature = state.rulebook.creatures.get(effect.creature)
            if creature is None:
                raise Fizzle("unknown_row")
            if room_for(state, creature, aim.cell) is None:
                raise Fizzle("no_room")


def _release(state: RoundState, caster: Fighter, spell: Spell, action: Cast, aim: Body) -> None:
    origin = Origin(caster.id, "spell", action.spell)
    on_ground = bool(action.cell or spell.radius)
    personal = [effect for effect in spell.effects if not (on_ground and isinstance(effect, OnPlace))]
    victims = _victims(state, caster, spell, action, aim)
    # The caster comes last, so that it is still standing for every roll against the others.
    for victim in sorted(victims, key=lambda victim: victim == caster.id):
        if personal or spell.power is not None:
            _apply_to_fighter(state, Blow(caster.id, victim, "spell", action.spell), personal)
    if on_ground:
        spread = [effect for effect in spell.effects if isinstance(effect, ChangeCover | Curse)]
        for cell in state.board.around(aim, spell.radius).cells() if spread else ():
            on_cell(state, spread, origin, cell)
        on_cell(state, [one for one in spell.effects if isinstance(one, Summon | Note)], origin, aim.cell)


def _victims(state: RoundState, caster: Fighter, spell: Spell, action: Cast, aim: Body) -> list[str]:
    # The target of an area is only its centre, and is spared like any other that it does not affect.
    named = [] if action.cell or spell.radius else [action.target]
    for other in dict.fromkeys(action.also):
        try:
            named.append(_reach_target(state, caster, spell, other).id)
        except Fizzle as fizzle:
            state.log(TargetSkipped(caster.id, other, fizzle.reason))
    caught = [
        other.id
        for other in state.fighters_in(state.board.around(aim, spell.radius))
        if spell.affects in ("everyone", "allies" if other.side == caster.side else "enemies")
    ]
    return list(dict.fromkeys(named + caught))


def _apply_to_fighter(state: RoundState, blow: Blow, effects: list[Effect]) -> None:
    origin, lead, amount = Origin(blow.attacker, "spell", blow.key), None, 0
    if state.foresee:
        state.foresee(blow)
    if can_be_dodged(state, blow) and (state.foresee or not hits(lead := roll_to_hit(state, blow))):
        return
    if not state.foresee and (damage := spell_damage(state, blow, state.dice_of(blow.attacker).power)):
        amount = damage.total
        hurt(state, blow.target, amount, origin, damage)
    on_fighter(state, earned(effects, lead=lead, damage=amount), origin, blow.target)


def can_be_dodged(table: RoundState, blow: Blow) -> bool:
    return blow.kind != "spell" or (
        table.rulebook.spells[blow.key].dodgeable and blow.target != blow.attacker
    )


def improvise(table: RoundState, fighter: Fighter, action: Improvise) -> int:
    need_ap(table, fighter, action.ap)
    _need_mana(fighter, action.mana)
    target, cell = action.target or fighter.id, action.cell
    aim = find_cell(table, cell) if cell else find_target(table, fighter, target, allow_self=True).body
    _need_room(table, action.effects, aim)

    _pay_mana(table, fighter.id, action.mana)
    if cell:
        on_cell(table, action.effects, Origin(fighter.id, "improvise"), cell)
    else:
        on_fighter(table, action.effects, Origin(fighter.id, "improvise"), target)
    return action.ap
