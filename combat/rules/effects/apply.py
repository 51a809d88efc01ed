"""Turning a row's effects into changes to the `RoundState`."""

from collections.abc import Iterable
from dataclasses import replace

from combat.rules import effect_kinds as kinds
from combat.rules.arithmetic import PushDistance
from combat.rules.effect_kinds import Effect
from combat.rules.effects.ground import change_cover, curse
from combat.rules.effects.health import Origin, heal, hurt
from combat.rules.effects.movement import drop_weapon, push
from combat.rules.effects.statuses import give_boost, give_status, reveal
from combat.rules.effects.summons import summon
from combat.rules.grid import Cell
from combat.rules.outcomes import Noted, ShieldDamaged, WeakSpotFound
from combat.rules.round_state import RoundState
from rpg.core import limits

# These need a place and no fighter. Aimed at a fighter, they act on its cell.
OnPlace = kinds.ChangeCover | kinds.Curse | kinds.Summon | kinds.Note
STAGES = {"damage": 0, "heal": 1, "push": 3}
MIDDLE_STAGE = 2


def in_stages(effects: Iterable[Effect]) -> list[Effect]:
    """Damage comes first, then healing, and a push last, however the row lists them."""
    return sorted(effects, key=lambda effect: STAGES.get(effect.type, MIDDLE_STAGE))


def on_fighter(
    table: RoundState, effects: Iterable[Effect], origin: Origin, target: str, times: int = 1
) -> None:
    """`times` multiplies amounts, as for several portions. It all stops if the target falls."""
    for effect in in_stages(effects):
        if not table[target].standing:
            return
        if isinstance(effect, OnPlace):
            _on_place(table, effect, origin, table[target].body.cell, times)
        else:
            _on_body(table, effect, origin, target, times)


def on_cell(table: RoundState, effects: Iterable[Effect], origin: Origin, cell: Cell, times: int = 1) -> None:
    """What needs a fighter acts on whoever is there, seen or not."""
    for effect in in_stages(effects):
        if isinstance(effect, OnPlace):
            _on_place(table, effect, origin, cell, times)
        elif cell in table.occupants:
            _on_body(table, effect, origin, table.occupants[cell], times)


def _on_place(state: RoundState, effect: OnPlace, origin: Origin, cell: Cell, times: int) -> None:
    match effect:
        case kinds.ChangeCover():
            change_cover(state, cell, effect.levels * times)
        case kinds.Curse():
            curse(state, cell, hidden=effect.hidden)
        case kinds.Summon():
            summon(state, origin.by, effect.creature, cell)
        case kinds.Note():
            state.log(Noted(origin.by, effect.text))


def _on_body(state: RoundState, effect: Effect, origin: Origin, target: str, times: int) -> None:
    match effect:
        case kinds.Damage():
            hurt(state, target, effect.amount * times, origin)
        case kinds.Heal():
            heal(state, target, effect.amount * times, origin)
        case kinds.Push():
            dice = state.dice_of(origin.by)
            pips = dice.agility + dice.technique + dice.power if effect.per_pips else 0
            dust = origin.key if origin.cause == "dust" else ""
            distance = PushDistance(dust, effect.cells, pips, effect.per_pips, times)
            # An ability's effects are not public, and any other fixed distance needs no sum.
            is_told = origin.cause != "improvise" and (dust or effect.per_pips)
            push(state, target, distance.total, effect.collision, origin, distance if is_told else None)
        case kinds.GiveStatus():
            give_status(state, target, effect.status, effect.turns)
        case kinds.Boost():
            give_boost(state, target, effect, origin.key)
        case kinds.DamageShield():
            fighter = state[target]
            state.put(replace(fighter, shield_damage=min(limits.STAT, fighter.shield_damage + effect.amount)))
            state.log(ShieldDamaged(target, effect.amount))
        case kinds.Disarm():
            drop_weapon(state, target, state[target].body.cell)
        case kinds.FindWeakSpot():
            finder = state[origin.by]
            state.put(replace(finder, weak_spots=tuple(sorted({*finder.weak_spots, target}))))
            state.log(WeakSpotFound(origin.by, target))
        case kinds.Reveal():
            reveal(state, target)
