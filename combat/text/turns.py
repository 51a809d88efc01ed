"""A round as one line for each fighter: `Fox — Move C4 → F4 · Strike → Ogre: hit, damage 51`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from django.utils.translation import gettext as _

from combat.rules import orders, outcomes
from combat.rules.grid import Cell, Direction
from combat.rules.outcomes import Outcome
from combat.rules.report import Report
from combat.text import actions
from combat.text.blows import Blows, deaths_words
from combat.text.losses import fell_before_their_turn, needs_no_telling
from combat.text.phrases import Names, explained, labelled, muted, name_of, own
from combat.wording import DIRECTIONS, fizzle_words
from rpg.markup.document import Inline, Own, Styled, bold, joined, say


@dataclass
class Clause:
    """`head: fact, fact`. Further facts about the same `fighter` or `cell` join it."""

    head: Inline
    fighter: str | None = None
    cell: Cell | None = None
    facts: list[Inline] = field(default_factory=list)
    # Neighbours that say the same share one list of facts, as the cells of an area do.
    merges: bool = False
    blows: Blows = field(default_factory=Blows)


@dataclass
class Walk:
    """Steps and turns with nothing between them."""

    start: Cell = ""
    end: Cell = ""
    facing: Direction | None = None

    def clause(self) -> Clause:
        if not self.start:
            return Clause(actions.turn_words(self.facing) if self.facing else ())
        way = {"start": Own(self.start), "end": Own(self.end)}
        if self.facing:
            # Translators: Fox — Move E7 → E5, facing north
            wording = _("Move %(start)s → %(end)s, facing %(direction)s")
            return Clause(say(wording, direction=own(DIRECTIONS[self.facing]), **way))
        # Translators: Fox — Move E7 → E5
        return Clause(say(_("Move %(start)s → %(end)s"), **way))


def turn_lines(report: Report, names: Names) -> Iterator[Inline]:
    """A fighter's stances open its line. One that fell before its turn has none."""
    fallen = fell_before_their_turn(report)
    stances = {turn.fighter: turn.outcomes for turn in report.stances if turn.fighter not in fallen}
    for turn in report.turns:
        if turn.fighter not in fallen:
            yield _line(turn.fighter, stances.pop(turn.fighter, ()), turn.outcomes, names)
    # Those who vanished before their turn came.
    yield from (_line(fighter_id, paid, (), names) for fighter_id, paid in stances.items())


def _line(fighter_id: str, stances: Iterable[Outcome], happened: Iterable[Outcome], names: Names) -> Inline:
    clauses = TurnClauses(fighter_id, names)
    for outcome in stances:
        clauses.add(outcome)
    clauses.close()
    for outcome in happened:
        clauses.add(outcome)
    return explained(bold(name_of(fighter_id, names)), clauses.words() or muted(_("no action")))


class TurnClauses:
    """Gathers one turn's outcomes into clauses."""

    def __init__(self, actor: str, names: Names) -> None:
        self.actor = actor
        self.names = names
        self.parts: list[Clause | Walk] = []
        self.felled: set[str] = set()
        self.has_just_stood = False

    def add(self, outcome: Outcome) -> None:
        match outcome:
            case outcomes.Acted():
                self._act(outcome.action)
            case outcomes.Stepped():
                walk = self._walk()
                walk.start, walk.end = walk.start or outcome.start, outcome.end
            case outcomes.Fizzled():
                self._fizzle(outcome)
            case outcomes.Retargeted():
                self._remark(fizzle_words(outcome.reason))
                # Translators: Strike → Rat: out of reach · instead → Ogre: hit, damage 30
                instead = say(_("instead → %(name)s"), name=name_of(outcome.target, self.names))
                self.parts.append(Clause(instead, outcome.target))
            case outcomes.TargetSkipped():
                # Translators: Cast “Bolt” → Ogre: hit, damage 45 · Rat: skipped (out of reach)
                skipped = say(_("skipped (%(reason)s)"), reason=fizzle_words(outcome.reason))
                self._about(outcome.other, Styled("muted", skipped))
            case outcomes.Attacked():
                self._attack(outcome)
            case outcomes.ManeuverTried() | outcomes.ManeuverDropped():
                self._remark(actions.maneuver_fact(outcome))
            case outcomes.WeakSpotFound():
                self._about(outcome.target, Own(_("weak spot found")))
            case outcomes.CastPaid(paid=paid, turns=turns):
                if paid < turns:
                    # Translators: Mirra — Cast “Storm”: turn 1 of 2
                    self._remark(say(_("turn %(paid)s of %(turns)s"), paid=paid, turns=turns))
            case outcomes.CoverChanged() | outcomes.Cursed():
                self._on_cell(outcome.cell, actions.ground_fact(outcome))
            case outcomes.Noted():
                # Translators: Ability “War cry”: note for the GM — the guards wake up
                self._remark(say(_("note for the GM — %(note)s"), note=Styled("italic", outcome.text)))
            case outcomes.Hurt() if self._wounds(outcome):
                pass  # It is told with its blow.
            case outcomes.Fell():
                self.felled.add(outcome.fighter)
                self._about(outcome.fighter, actions.fall_fact(outcome, is_target=self._is_target(outcome)))
            case outcomes.StatusEnded(status="knocked_down") if self.has_just_stood:
                pass  # Standing up says it.
            case outcomes.Spent():
                pass  # It is listed with the arithmetic.
            case _:
                self._about(outcome.fighter, actions.personal_fact(outcome, self.names))

    def close(self) -> None:
        """What happens to the fighter next is not put down to its last action."""
        if self._open:
            self._open.fighter = None

    def words(self) -> Inline:
        clauses = _with_blows_joined(part.clause() if isinstance(part, Walk) else part for part in self.parts)
        alike = groupby(clauses, lambda clause: clause.facts if clause.merges else id(clause))
        return joined((_written([*run]) for _facts, run in alike), " · ")

    @property
    def _open(self) -> Clause | None:
        return self.parts[-1] if self.parts and isinstance(self.parts[-1], Clause) else None

    def _is_target(self, fell: outcomes.Fell) -> bool:
        """The line's own fighter is the target of an intercept."""
        return fell.fighter != self.actor or bool(self._open and self._open.blows)

    def _act(self, action: orders.Action) -> None:
        self.has_just_stood = isinstance(action, orders.Stand)
        if isinstance(action, orders.Turn):
            self._walk().facing = action.to
        elif not isinstance(action, orders.Step):
            cell = getattr(action, "cell", None)
            aimed_at = None if cell else getattr(action, "target", "") or self.actor
            self.parts.append(Clause(actions.attempt(action, self.names), aimed_at, cell))

    def _walk(self) -> Walk:
        if self.parts and isinstance(last := self.parts[-1], Walk):
            return last
        self.parts.append(walk := Walk())
        return walk

    def _fizzle(self, fizzle: outcomes.Fizzled) -> None:
        if not needs_no_telling(fizzle, self.felled):
            facts = [actions.fizzled_words(fizzle, self.names)]
            self.parts.append(Clause(actions.attempt(fizzle.action, self.names), facts=facts, merges=True))

    def _attack(self, attack: outcomes.Attacked) -> None:
        target = name_of(attack.target, self.names)
        if attack.kind == "intercept":
            # Translators: Fox — Move A2 → B2 · Intercept, Ogre → Fox: hit, damage 30
            wording = _("Intercept, %(name)s → %(target)s")
            head = say(wording, name=name_of(attack.fighter, self.names), target=target)
            self.parts.append(clause := Clause(head, attack.target))
        elif self._open and self._open.fighter == attack.target:
            clause = self._open
        else:
            self.parts.append(clause := Clause(target, attack.target))
        clause.blows.add(attack)

    def _wounds(self, hurt: outcomes.Hurt) -> bool:
        return self._open is not None and self._open.fighter == hurt.fighter and self._open.blows.take(hurt)

    def _remark(self, fact: Inline) -> None:
        """A fact about the action itself."""
        if self._open:
            self._open.facts.append(fact)
        else:
            self.parts.append(Clause((), facts=[fact]))

    def _about(self, fighter_id: str, fact: Inline) -> None:
        if self._open and self._open.fighter == fighter_id:
            self._open.facts.append(fact)
        else:
            # The line's own fighter needs no name, unless the last clause was about someone else.
            is_plain = fighter_id == self.actor and (self._open is None or self._open.fighter is None)
            head = () if is_plain else name_of(fighter_id, self.names)
            self.parts.append(Clause(head, fighter_id, facts=[fact]))

    def _on_cell(self, cell: Cell, fact: Inline) -> None:
        if self._open and self._open.cell == cell:
            self._open.facts.append(fact)
        else:
            self.parts.append(Clause(Own(cell), cell=cell, facts=[fact], merges=True))


def _with_blows_joined(clauses: Iterable[Clause]) -> list[Clause]:
    told: list[Clause] = []
    for clause in clauses:
        last = told[-1] if told else None
        if last and last.blows and clause.blows and last.head == clause.head:
            facts, blows = [*last.facts, *clause.facts], last.blows + clause.blows
            told[-1] = replace(last, facts=facts, blows=blows)
        else:
            told.append(clause)
    return told


def _repeated(head: Inline, number: int) -> Inline:
    """The number comes first, since after a name it would read as a stack's count."""
    return (Own(f"{number} × "), head) if number > 1 else head


def _written(alike: list[Clause]) -> Inline:
    repeats = groupby(clause.head for clause in alike if clause.head)
    heads = joined(_repeated(head, len([*run])) for head, run in repeats)
    blows = alike[0].blows
    struck = [*([blows.words()] if blows else ()), *([deaths_words(blows.deaths)] if blows.deaths else ())]
    facts = joined([*struck, *alike[0].facts])
    return labelled(heads, facts) if heads and facts else heads or facts
