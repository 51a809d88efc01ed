"""The clauses of a story: whose deed each tells, and whether it is done now."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from combat.order_text.meanings import denied, someone_else
from combat.order_text.patterns import find
from combat.order_text.reader import CONDITIONAL
from combat.order_text.scene import OrderContext
from combat.order_text.terms import Term
from combat.order_text.vocabulary import GRAMMAR
from rpg.core import limits
from rpg.core.refusals import Refusal

STOPS = {"denial|negation": denied(), "past": Refusal("This tells of an earlier round.")}
ONLY_SAID = Refusal("This is only said, and may not be done.")
WHO = Refusal("It is not clear who does this.")


@dataclass(frozen=True, eq=False)
class Told:
    """A clause. It is nobody's deed if it has a `refusal`, and `guess` says why its `doer` may be wrong."""

    terms: list[Term]
    sentence: list[Term]
    doer: str
    refusal: Refusal | None
    guess: Refusal | None

    def has(self, *patterns: str) -> list[Term]:
        return find(self.terms, *patterns)

    def doubt(self) -> Refusal | None:
        """Why its deed may not be done, by the whole sentence."""
        words = [term.tagged("here") if term in self.terms else term for term in self.sentence]
        return self.refusal or self.guess or unsure(find(words, *GRAMMAR["doubts"]))


def unsure(terms: list[Term]) -> Refusal | None:
    words = (term.text[: limits.REASON] for term in terms if term.text)
    return next((Refusal("“%(word)s” may change what is meant.", word=word) for word in words), None)


def told_in(sentences: Iterable[list[Term]], scene: OrderContext) -> Iterator[Told]:
    stack = ""
    for sentence in sentences:
        # What is said after a stack is called is said to it.
        is_said, conditions = find(sentence, GRAMMAR["said"]), find(sentence, *GRAMMAR["conditions"])
        stack, other, returns = stack if is_said else "", None, find(sentence, *GRAMMAR["returns"])
        starts = sorted({0, len(sentence), *map(sentence.index, find(sentence, *GRAMMAR["openings"]))})
        for clause in filter(None, (find(sentence[start:end], "!comma") for start, end in pairwise(starts))):
            subject, called = find(clause, *GRAMMAR["subjects"])[:1], find(clause, *GRAMMAR["calls"])
            if called and scene.stacks:
                stack = min(scene.stacks, key=lambda key: key not in called[0].values("fighter"))
            elif any(term in clause for term in returns):
                stack = ""
            stranger = next((someone_else(one, scene) for one in find(subject, "!doer+!own+!stack")), None)
            other = stranger if (subject or called) and not clause[0].is_a("side_note") else other
            stops = [CONDITIONAL for one in conditions if one.start <= clause[-1].start]
            stops += [refusal for test, refusal in STOPS.items() if find(clause, test)]
            unnamed = WHO if stack and not find(sentence, "stack+fighter") else None
            guess = ONLY_SAID if is_said and not stack else other or unnamed
            yield Told(clause, sentence, stack or scene.fighter_id, next(iter(stops), stranger), guess)
