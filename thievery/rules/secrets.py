"""What players may read of an event: never a purse, and nothing of a hidden sheet until it is unsealed."""

from dataclasses import replace

from rpg.core.tally import Tally, Term
from thievery.rules.events import Approached, Deed, Event, Fled, Lifted, Refreshed
from thievery.rules.loot import GOLD_DICE, ITEM_DIE, POTION_PURPOSE
from thievery.rules.moves import STAGES
from thievery.rules.sheet import RATINGS, SIDES, Sheets
from thievery.rules.state import Contest


def without_purse(event: Event) -> Event:
    if isinstance(event.deed, Lifted):
        return replace(event, deed=replace(event.deed, carried=None))
    return event


def veiled(event: Event, sheets: Sheets) -> Event:
    thief, victim = sheets.thief.public_name, sheets.victim.public_name
    return replace(event, thief=thief, victim=victim, deed=_veiled_deed(event.deed, sheets))


def secret_dice(sheets: Sheets) -> frozenset[str]:
    """A die beside its total would give the ratings away, and the loot's dice tell the thief's speed."""
    purposes = {f"{stage}/{side}" for stage in STAGES for side in SIDES if sheets.of(side).hidden}
    if sheets.thief.hidden:
        purposes |= {POTION_PURPOSE, *(die.purpose for die in (*GOLD_DICE, ITEM_DIE))}
    return frozenset(purposes)


def _veiled_deed(deed: Deed, sheets: Sheets) -> Deed:
    match deed:
        case Approached() | Fled():
            return replace(deed, contest=_veiled_contest(deed.contest, sheets))
        case Lifted():
            grasp = None if sheets.thief.hidden else deed.grasp
            return replace(deed, contest=_veiled_contest(deed.contest, sheets), grasp=grasp)
        case Refreshed():
            shown = {side: changes for side, changes in deed.sheets.items() if not sheets.of(side).hidden}
            return replace(deed, sheets=shown)
        case _:
            return deed


def _veiled_contest(contest: Contest, sheets: Sheets) -> Contest:
    thief, victim = (
        _lumped(contest.of(side)) if sheets.of(side).hidden else contest.of(side) for side in SIDES
    )
    return Contest(thief, victim, contest.won)


def _lumped(tally: Tally) -> Tally:
    """The ratings and the die as one term."""
    shown = Tally(tuple(term for term in tally.terms if term.label not in (*RATINGS, "die")))
    return Tally((Term("sealed", tally.total - shown.total), *shown.terms))
