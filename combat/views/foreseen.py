"""What an order's forecast says, in words. It is only for whoever commands the fighter."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import cast

from django.utils.translation import gettext as _

from combat import wording
from combat.forms.actions import parameters
from combat.forms.order_text import ReadOrder
from combat.order_text.write import write_action
from combat.play.drafts import DraftOrder
from combat.play.planning import Planning
from combat.rules.actions.known import with_saved_effects
from combat.rules.orders import Action, Cast, Improvise, Order
from combat.rules.planning.forecast import ActionForecast, Caution
from combat.rules.planning.odds import Odds
from combat.rules.reasons import DropReason, FizzleReason
from combat.rules.view import FighterView
from combat.wording.sentences import effects_text
from rpg.templatetags.rollbook import percent


@dataclass(frozen=True)
class ActionRow:
    text: str
    ap: int
    warnings: list[str]
    odds: list[str]
    is_editable: bool
    # An ability's effects in words, for the GM who may change them.
    effects: str | None


@dataclass(frozen=True)
class ReadingWarning:
    """`line` is that of another reading, or "" for the first."""

    fighter_id: str
    line: str
    text: str


def action_rows(planning: Planning, fighter_id: str) -> tuple[ActionRow, ...]:
    return tuple(
        ActionRow(
            text=write_action(action, planning.names, cells=planning.cells),
            ap=foreseen.ap,
            warnings=_warnings(action, foreseen, planning),
            odds=[_odds(odds, planning.names, len(foreseen.odds)) for odds in foreseen.odds],
            is_editable=bool(parameters(action.type)),
            effects=_effects(action, planning),
        )
        for action, foreseen in _with_forecasts(planning, fighter_id)
    )


def order_warnings(planning: Planning, fighter: FighterView) -> Iterator[str]:
    draft = planning.drafts.get(fighter.id, DraftOrder())
    for action, foreseen in _with_forecasts(planning, fighter.id):
        yield from _warnings(action, foreseen, planning)
    if fighter.casting and loses_cast(fighter, draft.order):
        yield _("Cast “%(spell)s” again this round, or it is lost with its mana.") % {
            "spell": fighter.casting.spell
        }
    for phrase in draft.unread:
        yield _("Not read: “%(phrase)s”") % {"phrase": phrase}


def reading_warnings(
    planning: Planning, parts: Iterable[ReadOrder], drafts: dict[str, DraftOrder]
) -> list[ReadingWarning]:
    """Those of each reading that is offered, if it were saved along with the other fighters' `drafts`."""
    found, together = [], _warnings_if_saved(planning, drafts)
    for part in parts:
        key = part.fighter_id
        for order, line in ((part.order, ""), *part.others):
            is_taken = key in drafts and drafts[key].order == order
            warnings = (
                together if is_taken else _warnings_if_saved(planning, drafts | {key: DraftOrder(order)})
            )
            found += [ReadingWarning(key, line, text) for text in warnings[key]]
    return found


def _warnings_if_saved(planning: Planning, drafts: Mapping[str, DraftOrder]) -> dict[str, list[str]]:
    """By fighter id, for a preview. That shows the unread phrases itself, so they are left out."""
    read = {
        fighter_id: DraftOrder(with_saved_effects(planning.fight.fighter(fighter_id).sheet, draft.order))
        for fighter_id, draft in drafts.items()
    }
    saved = replace(planning, drafts=planning.drafts | read)
    return {key: list(dict.fromkeys(order_warnings(saved, saved.commanded(key)))) for key in drafts}


def loses_cast(fighter: FighterView, order: Order) -> bool:
    spells = (action.spell for action in order if isinstance(action, Cast))
    return fighter.casting is not None and fighter.casting.spell not in spells


def _with_forecasts(planning: Planning, fighter_id: str) -> Iterator[tuple[Action, ActionForecast]]:
    return zip(planning.all_orders.get(fighter_id, ()), planning.forecasts[fighter_id].actions, strict=False)


def _warnings(action: Action, foreseen: ActionForecast, planning: Planning) -> list[str]:
    found = [_caution(caution, planning.names.get(caution.other, "")) for caution in foreseen.warnings]
    return [*found, _("It has no effects yet.")] if _effects(action, planning) == "" else found


def _effects(action: Action, planning: Planning) -> str | None:
    return effects_text(action.effects) if isinstance(action, Improvise) and planning.viewer is None else None


def _caution(caution: Caution, other: str) -> str:
    match caution.code:
        case "crosses":
            return _("Crosses the zone of %(name)s.") % {"name": other}
        case "cursed":
            return _("Steps on a cursed cell.")
        case "no_chance":
            return _("No roll can hit.")
        case "maneuver_dropped":
            return _("The maneuver will be dropped: %(why)s.") % {
                "why": wording.drop_text(cast(DropReason, caution.reason))
            }
        case "retargeted":
            return _("Goes to the fallback target, %(name)s.") % {"name": other}
    why = wording.fizzle_text(
        cast(FizzleReason, caution.reason), other=other, key=caution.key, left=caution.left
    )
    words = _("Will fail: %(why)s.") if caution.code == "fizzles" else _("One target is left out: %(why)s.")
    return words % {"why": why}


def _odds(odds: Odds, names: Mapping[str, str], among: int) -> str:
    damage = f"{odds.least}–{odds.most}" if odds.least < odds.most else str(odds.most)
    parts = [_("%(chance)s to hit") % {"chance": percent(odds.hit)}]
    if odds.most and odds.hit:
        parts.append(_("damage %(amount)s") % {"amount": damage})
    if odds.maneuver is not None:
        parts.append(_("maneuver %(chance)s") % {"chance": percent(odds.maneuver)})
    return (f"{names.get(odds.target, '')}: " if among > 1 else "") + " · ".join(parts)
