"""The selected fighter's panel: its order as chips, and its choices as cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from combat import wording
from combat.forms.actions import ACTION_TYPES, ActionForm, parameters
from combat.forms.order_text import PasteForm
from combat.forms.temperaments import TemperamentForm
from combat.play.drafts import DraftOrder
from combat.play.planning import Planning
from combat.play.temperaments import tempered
from combat.rules.orders import Attack, Cast, Order
from combat.rules.view import FighterView
from combat.services.orders import LoadedFight
from combat.tactics.choice import Choice
from combat.text.choices import Card, Chip, choice_card, order_chips
from combat.views.focus import Focus, target_or_cell
from combat.views.foreseen import action_rows
from combat.views.lineup import FighterRow

# More AP than this are shown as a number.
MOST_DOTS = 10


@dataclass(frozen=True)
class Offer:
    choice: Choice
    card: Card
    is_chosen: bool


def panel(loaded: LoadedFight, planning: Planning, row: FighterRow, focus: Focus) -> dict[str, Any]:
    fighter, order = row.fighter, row.order or ()
    assert fighter.sheet is not None
    assert row.ap_left is not None
    aim, most = _aim(planning, fighter, focus), fighter.sheet.ap
    chips = order_chips(
        _without_target(order, aim), fighter, planning.names, planning.forecasts[fighter.id].path
    )
    if focus.editing is not None and focus.editing < len(order):
        opened = _edited(planning, row, chips, focus.editing)
    elif focus.adding == "temperament" and planning.viewer is None:
        fight = loaded.fight_to_play
        opened = {"temperament_form": TemperamentForm(fight=fight, fighter=fight.fighter(fighter.id))}
    else:
        opened = _added(planning, fighter, focus.adding) or _choices(loaded, planning, row, aim, focus)
    return {
        "chips": chips,
        "points": [number < most - row.ap_left for number in range(most)] if most <= MOST_DOTS else [],
        "stamp": planning.drafts.get(fighter.id, DraftOrder()).stamp,
        "aim": aim,
        "temperament": _temperament(loaded, planning, fighter.id) if planning.viewer is None else "",
        **opened,
    }


def _temperament(loaded: LoadedFight, planning: Planning, fighter_id: str) -> str:
    """A player's fighter has one only in trial fights, so the usual one is not worth a line."""
    fighter = tempered(loaded.fight, loaded.fight.fighter(fighter_id), loaded.drafts)
    if fighter.player and fighter.temperament == "win":
        return ""
    words = str(wording.TEMPERAMENTS[fighter.temperament])
    return f"{words} · {planning.names[fighter.guards]}" if fighter.guards else words


def _aim(planning: Planning, fighter: FighterView, focus: Focus) -> str:
    """The fighter or cell that was tapped, or else the one that the order is aimed at."""
    chosen = planning.chosen(fighter.id)
    for aim in (focus.target, chosen.target, chosen.cell or ""):
        if planning.cells.get(aim) or target_or_cell(aim)[1]:
            return aim
    return ""


def _without_target(order: Order, target: str) -> Order:
    """The panel names its target once, above the choices."""
    return tuple(
        replace(one, target="")
        if isinstance(one, Attack | Cast) and one.target == target and not getattr(one, "also", ())
        else one
        for one in order
    )


def _choices(
    loaded: LoadedFight, planning: Planning, row: FighterRow, aim: str, focus: Focus
) -> dict[str, Any]:
    fighter, chosen = row.fighter, planning.chosen(row.fighter.id)
    is_orders_aim = bool(aim) and aim in (chosen.target, chosen.cell)
    choices = planning.choices(fighter.id, *target_or_cell(aim))
    alike = [one for one in choices if one.order == row.order or (is_orders_aim and one.key == chosen.key)]
    # A card's order works, so it does not stand for a like one that will fail.
    fails = any(one.code == "fizzles" for it in planning.forecasts[fighter.id].actions for one in it.warnings)
    marked = [one for one in alike if one.order == row.order or not fails]
    offers = [Offer(choice, choice_card(choice, planning.names), choice in marked) for choice in choices]
    is_on = loaded.auto_intercepts(fighter.id)
    taken = next(iter(alike), None)
    return {
        "offers": offers,
        "aim_name": planning.names.get(aim, aim),
        "may_select_target": aim != fighter.id and planning.commands(aim),
        "to_aim": taken if taken and (taken.more_targets or taken.area) else None,
        "area": taken.area if taken else (),
        "is_aiming": focus.is_aiming,
        # A card has the odds of its own order only. Under another target they would mislead.
        "own_odds": []
        if taken or (aim and not is_orders_aim)
        else [odds for action in action_rows(planning, fighter.id) for odds in action.odds],
        "may_intercept": fighter.player and (is_on or not planning.fight.fighter(fighter.id).loadout.shoots),
        "auto_intercepts": is_on,
    }


def _added(planning: Planning, fighter: FighterView, adding: str) -> dict[str, Any]:
    if adding == "paste":
        return {"adding": adding, "paste_form": PasteForm()}
    if adding == "other":
        possible = planning.possible_actions(fighter.id)
        menu = [(key, name, bool(parameters(key))) for key, name in wording.ACTIONS.items()]
        return {
            "adding": adding,
            "possible": [item for item in menu if item[0] in possible],
            "impossible": [item for item in menu if item[0] not in possible],
        }
    if adding not in ACTION_TYPES:
        return {}
    form = ActionForm(action_type=adding, planning=planning, fighter=fighter)
    return {"action_form": form, "action_name": wording.ACTIONS[adding], "editing": None}


def _edited(planning: Planning, row: FighterRow, chips: Sequence[Chip], position: int) -> dict[str, Any]:
    assert row.order is not None
    action = row.order[position]
    place, chip = next((place, chip) for place, chip in enumerate(chips) if position in chip.positions)
    initial = {name: getattr(action, name) for name in parameters(action.type)}
    actions = action_rows(planning, row.fighter.id)
    others = [*chips[:place], *chips[place + 1 :]]
    return {
        "open_chip": chip,
        "open_actions": [(one, actions[one]) for one in chip.positions],
        "without_chip": _positions(others),
        "chip_earlier": _positions([*others[: place - 1], chip, *others[place - 1 :]]) if place else "",
        "action_form": ActionForm(
            action_type=action.type, planning=planning, fighter=row.fighter, initial=initial
        ),
        "editing": position,
    }


def _positions(chips: Sequence[Chip]) -> str:
    return ",".join(str(position) for chip in chips for position in chip.positions)
