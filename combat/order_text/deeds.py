"""Finding the deeds of a story, and the means and target of each, wherever the post names them."""

from dataclasses import dataclass

from combat.order_text.clauses import Told
from combat.order_text.patterns import find
from combat.order_text.position import OrderSoFar
from combat.order_text.scene import OrderContext
from combat.order_text.story_terms import likeness
from combat.order_text.terms import Term
from combat.order_text.vocabulary import GRAMMAR, Meaning
from combat.rules import grid
from rpg.core.text import fold

RULES, ALIKE, MOST_COMPARED = GRAMMAR["deeds"], 0.7, 30


@dataclass(eq=False)
class Deed:
    """`told` is every clause about its doer, whether underlined or not."""

    kind: str
    clauses: list[Told]
    told: list[Told]

    @property
    def head(self) -> Told:
        return max(self.clauses, key=lambda one: (bool(one.has("deed")), not one.has("side_note")))

    def has(self, *patterns: str) -> list[Term]:
        return find([term for clause in self.clauses for term in clause.terms], *patterns)

    def near(self, *patterns: str) -> list[Term]:
        """Such words in its main clauses, or else in its sentences."""
        clauses = self.clauses + [one for one in self.told if one.has("corrected")]
        main = [term for one in clauses if not one.has("$ <side_note>") for term in one.has(*patterns)]
        beside = (one for one in self.told if not one.refusal and self.is_beside(one))
        return main or [term for one in beside for term in one.has(*patterns)]

    def anywhere(self, test: str) -> list[Term]:
        return self.near(test) or [term for one in reversed(self.told) for term in one.has(test)]

    def is_beside(self, clause: Told) -> bool:
        return any(clause.sentence is one.sentence for one in self.clauses)

    def words(self, scene: OrderContext) -> tuple[list[Term], list[Term]]:
        """Its verb and means, and the words that make it a guess."""
        rule, verb = RULES[self.kind], RULES[self.kind].get("verb", self.kind)
        words = self.has(rule["reads"]) if "reads" in rule else [term_of("verb", verb)]
        loose = self.has(*rule.get("loose_ends", ())) + ([] if self.has("deed+!loose") else self.has("deed"))
        for test in RULES[verb].get("means", ()):
            sure, found = find(self.near(test), "!loose"), self.anywhere(test)
            words += (sure or found)[:1]
            loose += [term for term in found if not sure or term.likely[0].value != sure[0].likely[0].value]
        if self.has("heal") and not find(words, "spell"):
            words += [term_of("spell", key) for key in scene.healing_spells[:1]]
        used = {f"{one.role}:{one.value}" for term in words for one in term.likely}
        return words, loose + [term for term in self.has(*GRAMMAR["weighty"]) if used.isdisjoint(term.tags)]

    def targets(self, so_far: OrderSoFar, words: list[Term]) -> tuple[list[str], bool]:
        """The likeliest first, and whether it is sure: its sentence names it, or no other fits."""
        scene, many, single = so_far.scene, bool(self.near(*GRAMMAR["many"])), self.near("same+single")
        heals = any(key in scene.healing_spells for term in words for key in term.values("spell"))
        test = "friend|own+!bare" if heals else "enemy"
        named = list(dict.fromkeys(key for term in self.anywhere(test) for key in term.values("fighter")))
        if find(words, "cell") or not self.has(RULES[self.kind].get("aimed", "")):
            return [], True
        if heals or self.has(test) or (self.near(test) and not self.has("pack|same+plural")):
            return (named[::-1], len(named) == 1) if self.near(test) else ([*named, scene.fighter_id], False)
        is_blow = self.kind in ("attack", "aim") and not (so_far.shoots or so_far.approached)
        ranks, strange = {}, [fold(term.text) for term in self.has("unknown")[:MOST_COMPARED]]
        for one in map(scene.other, scene.enemies):
            alike = any(likeness(word, part) > ALIKE for part in fold(one.name).split() for word in strange)
            reached = not is_blow or grid.distance(one.body, scene.fighter.body) == 1
            fits, is_stack = (reached, not (single if one.count > 1 else many)), one.count > 1
            ranks[one.id] = (one.id == so_far.approached, alike, fits, many == is_stack, one.id in named)
        ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
        is_only = [key for key in ranked if all(ranks[key][2]) and not ranks[key][1]] == ranked[:1]
        # An epithet will do for a blow only if no other enemy has the same number, one or many.
        is_alone = [key for key in ranked if ranks[key][3]] == ranked[:1] and self.has(*GRAMMAR["epithets"])
        is_told = (self.has("aim") or is_alone) if is_blow else self.has("pack")
        return ranked, is_only and bool(is_told or set(ranked[:1]) & set(named))


def deeds_in(told: list[Told]) -> list[Deed]:
    """A story tells one deed in many clauses, so all those of one kind are taken together."""
    deeds: list[Deed] = []
    for clause in (one for one in told if one.has("marked") and not one.refusal):
        ways = ((kind, terms) for terms in (clause.has("marked"), clause.terms) for kind in RULES)
        if kind := next((kind for kind, terms in ways if find(terms, *RULES[kind]["signs"])), ""):
            if kind == "move" or kind not in (deed.kind for deed in deeds):
                deeds.append(Deed(kind, [], told))
            [deed for deed in deeds if deed.kind == kind][-1].clauses.append(clause)
    for part in [deed for kind in reversed(RULES) for deed in deeds if deed.kind == kind]:
        unless = RULES[part.kind].get("part_of", {})
        wholes = (one for kind in unless for one in deeds if one.kind == kind and not part.has(unless[kind]))
        if whole := next(wholes, None):
            joining = [one for one in part.clauses if whole.is_beside(one) or one.has("deed")]
            whole.clauses = [one for one in told if one in whole.clauses or one in joining]
            deeds.remove(part)
    return sorted(deeds, key=lambda deed: deed.kind == "aim")


def term_of(role: str, value: str) -> Term:
    return Term(value, 0, 0, (Meaning(role, value),), quoted=True)
