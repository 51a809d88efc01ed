"""Splitting a sentence into phrases. A comma or "and" separates two actions, but not two parts of one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from combat.order_text.patterns import find
from combat.order_text.terms import AND, COMMA, THEN, Term
from combat.order_text.vocabulary import Meaning

SMALL = {"filler", "doer", "try", "at", "against", "toward"}
DETAILS = SMALL | {"number", "times", "unit", "for", "with", "coated", "coating", "focus", "arrow", "label"}
GEAR = DETAILS | {"loadout", "arm", "potion", "dust"}
AIMS = {"fighter", "cell", "same", "nobody"}
ATTACKS = {"strike", "attack", "shoot", "fire", "throw", "throw_weapon"}
PREAMBLE = {"filler", "doer", "try"}


@dataclass
class Clause:
    """`joint` is the comma or word before it."""

    joint: Term | None = None
    terms: list[Term] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)
    verbs: set[str] = field(default_factory=set)

    def add(self, term: Term) -> None:
        self.terms.append(term)
        self.kinds.update(meaning.kind for meaning in term.likely)
        self.verbs.update(term.values("verb"))

    def only(self, kinds: set[str]) -> bool:
        return all(kinds & term.tags for term in self.terms)


def phrases_of(terms: Iterable[Term]) -> Iterator[list[Term]]:
    phrase, preamble = Clause(), True
    for index, clause in enumerate(_clauses(terms)):
        if not (preamble or _continues(phrase, clause) or (index == 1 and _announces(phrase, clause))):
            yield phrase.terms
            phrase, preamble = Clause(), True
        for term in (clause.joint, *clause.terms) if clause.joint and phrase.terms else clause.terms:
            phrase.add(term)
        preamble = preamble and clause.only(PREAMBLE)
    if phrase.terms:
        yield phrase.terms


def _clauses(terms: Iterable[Term]) -> list[Clause]:
    clauses = [Clause()]
    for term in terms:
        is_joint = any(joint in term.meanings for joint in (COMMA, AND, THEN))
        if is_joint or (Meaning("verb", "facing") in term.meanings and "cell" in clauses[-1].kinds):
            clauses.append(Clause(term if is_joint else None))
        if not is_joint:
            clauses[-1].add(term)
    return [clause for clause in clauses if clause.terms]


def _announces(opening: Clause, clause: Clause) -> bool:
    """A sentence may open with the maneuver: "Hoping to stun, I strike the dragon"."""
    opens = "maneuver" in opening.kinds and not opening.verbs and clause.verbs & ATTACKS
    another = "again" in clause.kinds or ("fighter" in opening.kinds and clause.kinds & {"fighter", "cell"})
    return bool(opens and clause.joint and THEN not in clause.joint.meanings and not another)


def _continues(phrase: Clause, clause: Clause) -> bool:
    if clause.joint is None or THEN in clause.joint.meanings or clause.only(PREAMBLE):
        return False
    if "otherwise" in clause.kinds or clause.only(SMALL | {"fighter"}):
        return True
    if "dust" in phrase.kinds & clause.kinds and not phrase.kinds & AIMS:
        return "mix" not in phrase.verbs or not (clause.kinds & AIMS or clause.verbs - {"fire"})
    if "cell" in clause.kinds:
        return "cell" in phrase.kinds and clause.only(SMALL | {"cell", "label"})
    # An arrow after "and", or after reloading, is another shot.
    arrow = find(clause.terms, "label:arrow") and "with" not in clause.kinds
    if arrow and (AND in clause.joint.meanings or "reload" in phrase.verbs):
        return False
    # "A sárkányra és a csontvázakra csapok."
    lists = AND in clause.joint.meanings and len(phrase.terms) < 4 and phrase.only(SMALL | {"fighter"})
    return lists or clause.only(GEAR if clause.kinds & {"with", "coated"} else DETAILS)
