"""A round's orders and report with everything taken out that players may not know."""

from dataclasses import fields, replace
from typing import Any, TypeVar, get_args

from combat.rules import outcomes
from combat.rules.arithmetic import SpellDamage, WeaponDamage
from combat.rules.catalog.rows import INVISIBLE
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.orders import FIGHTER_ID, Action, Improvise, Order, Orders, PickUp, Switch
from combat.rules.outcomes import Outcome
from combat.rules.report import Report, TurnReport
from combat.rules.state import Fight
from combat.rules.view import secret_sheet_ids, unseen_ids

Named = TypeVar("Named", bound=Action | Outcome)


def public_report(
    rulebook: Rulebook, before: Fight, after: Fight, report: Report, for_owner: str = ""
) -> Report:
    """A fighter is shown from the moment that it is revealed until the moment that it vanishes."""
    secrets = _SecretFilter(rulebook, before, after, for_owner)
    stances = [secrets.turn(turn) for turn in report.stances]
    turns = [secrets.turn(turn) for turn in report.turns]
    order = tuple(fighter_id for fighter_id in report.order if fighter_id not in secrets.never_seen)
    return Report(
        round=report.round,
        order=order,
        dice={one: report.dice[one] for one in order if one not in secrets.secret_sheets},
        stances=tuple(turn for turn in stances if turn.outcomes),
        turns=tuple(turn for turn in turns if turn.fighter or turn.outcomes),
    )


def public_orders(fight: Fight, orders: Orders, for_owner: str = "") -> dict[str, Order]:
    """The orders that are open before the results: those of players who can be seen."""
    unseen, secret = unseen_ids(fight, for_owner), secret_sheet_ids(fight, for_owner)
    return {
        one.id: tuple(_public_action(action, unseen, secret=one.id in secret) for action in orders[one.id])
        for one in fight.standing
        if one.id in orders and one.id not in unseen and (one.player or one.belongs_to(for_owner))
    }


def _nameless(thing: Named, unseen: set[str]) -> Named:
    """Take the unseen out of every field whose type is marked `FIGHTER_ID`."""
    blanks: dict[str, Any] = {}
    for name in (field.name for field in fields(thing) if unseen and FIGHTER_ID in get_args(field.type)):
        if isinstance(ids := getattr(thing, name), tuple):
            blanks[name] = tuple(one for one in ids if one not in unseen)
        elif ids in unseen:
            blanks[name] = ""
    return replace(thing, **blanks) if blanks else thing


def _public_action(action: Action, unseen: set[str], *, secret: bool) -> Action:
    match action:
        case Improvise():
            action = replace(action, effects=())
        case Switch() | PickUp() if secret:
            action = replace(action, loadout="")
    return _nameless(action, unseen)


class _SecretFilter:
    """Reads a report in order, and keeps track of who can be seen."""

    def __init__(self, rulebook: Rulebook, before: Fight, after: Fight, for_owner: str) -> None:
        self.own = {one.id for one in after.fighters if one.belongs_to(for_owner)}
        self.unseen = unseen_ids(before, for_owner)
        self.never_seen = set(self.unseen)
        self.secret_sheets = secret_sheet_ids(after, for_owner)
        self.hidden_spells = {key for key, spell in rulebook.spells.items() if spell.hidden}
        self.in_hidden_spell = False

    def turn(self, turn: TurnReport) -> TurnReport:
        seen, kept = turn.fighter not in self.unseen, []
        for outcome in turn.outcomes:
            if isinstance(outcome, outcomes.Acted):
                self.in_hidden_spell = getattr(outcome.action, "spell", "") in self.hidden_spells
            if isinstance(outcome, outcomes.StatusEnded) and outcome.status == INVISIBLE:
                self.unseen.discard(outcome.fighter)
                self.never_seen.discard(outcome.fighter)
            if not self._is_secret(outcome):
                kept.append(_nameless(self._without_numbers(outcome), self.unseen))
            if isinstance(outcome, outcomes.StatusGiven) and outcome.status == INVISIBLE:
                self.unseen |= {outcome.fighter} - self.own
            seen = seen or turn.fighter not in self.unseen
        return TurnReport(turn.fighter if seen else "", tuple(kept))

    def _is_secret(self, outcome: Outcome) -> bool:
        match outcome:
            case outcomes.Noted():
                return True
            case outcomes.Cursed():
                return outcome.hidden
            case outcomes.CoverChanged():
                return False
            case outcomes.Attacked() | outcomes.WeakSpotFound() if outcome.target in self.unseen:
                return True
            case outcomes.Crossed() | outcomes.TargetSkipped() if outcome.other in self.unseen:
                return True
            case outcomes.Spent() | outcomes.BoostEnded() if outcome.fighter in self.secret_sheets:
                return True
        return outcome.fighter in self.unseen

    def _without_numbers(self, outcome: Outcome) -> Outcome:
        secret = getattr(outcome, "fighter", "") in self.secret_sheets
        match outcome:
            case outcomes.Acted():
                return replace(outcome, action=_public_action(outcome.action, self.unseen, secret=secret))
            case outcomes.Fizzled():
                return self._fizzle(outcome)
            case outcomes.Retargeted() if outcome.other in self.unseen:
                return replace(outcome, reason="impossible")
            case outcomes.Spent() if self.in_hidden_spell:
                return replace(outcome, amount=None)
            case outcomes.Attacked():
                agility = None if outcome.target in self.secret_sheets else outcome.agility
                return replace(outcome, technique=None if secret else outcome.technique, agility=agility)
            case outcomes.Hurt():
                return replace(outcome, hp=None if secret else outcome.hp, working=self._working(outcome))
            case outcomes.Pushed(by=by) if self.in_hidden_spell or by in self.unseen | self.secret_sheets:
                return replace(outcome, working=None)
            case outcomes.ManeuverTried() if secret:
                return replace(outcome, roll=None)
            case outcomes.Healed() if secret:
                return replace(outcome, amount=None, hp=None)
            case outcomes.Boosted() if secret:
                return replace(outcome, boost=None)
            case outcomes.WeaponDropped() if secret:
                return replace(outcome, loadout="")
        return outcome

    def _fizzle(self, fizzle: outcomes.Fizzled) -> outcomes.Fizzled:
        secret = fizzle.fighter in self.secret_sheets
        fizzle = replace(fizzle, action=_public_action(fizzle.action, self.unseen, secret=secret))
        if fizzle.other in self.unseen or (secret and fizzle.reason == "unknown_spell"):
            return replace(fizzle, reason="impossible")
        others_goods = fizzle.reason == "no_supplies" and fizzle.fighter not in self.own
        return replace(fizzle, left=None) if secret or others_goods else fizzle

    def _working(self, hurt: outcomes.Hurt) -> WeaponDamage | SpellDamage | None:
        working = hurt.working
        if working is None or hurt.by in self.unseen:
            return None
        attacker_secret, target_secret = hurt.by in self.secret_sheets, hurt.fighter in self.secret_sheets
        if isinstance(working, SpellDamage):
            return replace(
                working,
                intellect=None if attacker_secret or self.in_hidden_spell else working.intellect,
                power=None if self.in_hidden_spell else working.power,
                resist=None if target_secret else working.resist,
            )
        hidden = {"shooting": attacker_secret, "armour_class": target_secret}
        return replace(
            working,
            strength=None if attacker_secret else working.strength,
            defence=None if target_secret else working.defence,
            factors=tuple(factor for factor in working.factors if not hidden.get(factor.label)),
        )
