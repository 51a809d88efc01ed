"""Throwing and mixing elemental dust."""

from dataclasses import replace

from combat.rules.aiming import find_cell, need_sight, target_in_sight
from combat.rules.catalog.rows import Dust
from combat.rules.effect_kinds import ChangeCover
from combat.rules.effects.apply import on_cell, on_fighter
from combat.rules.effects.health import Origin
from combat.rules.grid import Cell
from combat.rules.orders import Mix, ThrowDust
from combat.rules.reasons import Fizzle
from combat.rules.round_state import RoundState
from combat.rules.state import Fighter
from combat.rules.stats import need_ap
from rpg.core import limits


def throw_dust(table: RoundState, thrower: Fighter, action: ThrowDust) -> int:
    portions, supplies = action.portions, {f"dust.{action.dust}": action.portions}
    need_dust_actions(table, thrower, portions)
    need_ap(table, thrower, portions)
    table.need_supplies(thrower.id, supplies)
    dust = aim_dust(table, thrower, action, table.rulebook.dust_range)

    table.progress[thrower.id].dust_actions += portions
    table.spend_supplies(thrower.id, supplies)
    origin = Origin(thrower.id, "dust", action.dust)
    if action.cell:
        on_cell(table, dust.on_cell, origin, action.cell, portions)
    else:
        on_fighter(table, dust.on_fighter, origin, action.target, portions)
    return portions


def aim_dust(table: RoundState, thrower: Fighter, action: ThrowDust, reach: int) -> Dust:
    dust = table.rulebook.dusts.get(action.dust)
    if dust is None:
        raise Fizzle("unknown_row")
    if dust.single and action.portions > 1:
        raise Fizzle("one_portion_only")
    if action.cell:
        if not dust.on_cell:
            raise Fizzle("needs_fighter")
        need_sight(table, thrower, find_cell(table, action.cell), reach)
        _need_fit_ground(table, dust, action.cell)
    else:
        if not dust.on_fighter:
            raise Fizzle("needs_cell")
        target_in_sight(table, thrower, action.target, reach)
    return dust


def _need_fit_ground(state: RoundState, dust: Dust, cell: Cell) -> None:
    levels = sum(effect.levels for effect in dust.on_cell if isinstance(effect, ChangeCover))
    if levels < 0 and cell not in state.board.cover:
        raise Fizzle("no_cover")
    if levels > 0 and cell in state.occupants:
        raise Fizzle("occupied", other=state.occupants[cell])


def need_dust_actions(table: RoundState, fighter: Fighter, actions: int) -> None:
    left = table.rulebook.dust_actions - table.progress[fighter.id].dust_actions
    if left < actions:
        raise Fizzle("no_dust_actions", left=left)


def mix(table: RoundState, mixer: Fighter, action: Mix) -> int:
    recipe = table.rulebook.recipes.get(action.dust)
    if recipe is None or action.dust not in table.rulebook.dusts:
        raise Fizzle("no_recipe")
    supplies = {f"dust.{name}": portions for name, portions in recipe.ingredients.items()}
    cost = sum(supplies.values()) * table.rulebook.mix_cost
    need_dust_actions(table, mixer, cost)
    need_ap(table, mixer, cost)
    table.need_supplies(mixer.id, supplies)

    table.progress[mixer.id].dust_actions += cost
    table.spend_supplies(mixer.id, supplies)
    mixer, mixture = table[mixer.id], f"dust.{action.dust}"
    portions = min(limits.AMOUNT, mixer.supplies.get(mixture, 0) + 1)
    table.put(replace(mixer, supplies={**mixer.supplies, mixture: portions}))
    return cost
