"""What the words of a story mean, which their shapes and their neighbours tell."""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from combat.order_text.meanings import is_bare_name
from combat.order_text.names import Fit, is_poison
from combat.order_text.patterns import find
from combat.order_text.position import OrderSoFar
from combat.order_text.post import Post
from combat.order_text.terms import Term
from combat.order_text.tokens import Token
from combat.order_text.vocabulary import GRAMMAR, Meaning, entries, language, languages_of
from rpg.core.text import fold

SHORTEST_MENDED, ALIKE = 6, 0.82


def story_terms(post: Post, tokens: list[Token]) -> list[Term]:
    terms = [_tagged(_in_story(term, post), post) for term in post.terms(tokens)]
    for pattern, kind, becomes, *traits in GRAMMAR["senses"]:
        role, _, value = becomes.partition(":")
        for term in find(terms, pattern):
            recast = [replace(one, role=role) if one.kind == kind else one for one in term.meanings]
            meanings = (Meaning(role, value),) if value else tuple(one for one in recast if one.role)
            terms[terms.index(term)] = _tagged(replace(term, meanings=meanings), post).tagged(*traits)
    return terms


def likeness(word: str, stem: str) -> float:
    """How nearly a word begins with a stem, from 0 to 1."""
    return SequenceMatcher(None, word[: len(stem)], stem).ratio() if word[:1] == stem[:1] else 0


def _in_story(term: Term, post: Post) -> Term:
    """A story keeps to one language, so "hat" is no number in an English one. A typo is forgiven."""
    key, sheet, foreign = fold(term.text), post.glossary.scene.sheet, "en" if post.latin == "hu" else "hu"
    if languages_of(key) == {foreign} and key.isalpha():
        term = replace(term, meanings=tuple(one for one in term.meanings if one.role in GRAMMAR["names"]))
    if not term.meanings and post.is_marked(term):
        stems = (forms for stem, forms in entries().items() if stem[0] == key[:1])
        phrases = (phrase for forms in stems for found in forms.values() for phrase in found)
        listed = [(form.stem, one) for (form, *more), one in phrases if not more and form.code != foreign]
        for stem, meaning in post.glossary.names.words + listed:
            is_alike = len(stem) >= SHORTEST_MENDED and likeness(key, stem) > ALIKE
            if is_alike and (mended := replace(term, meanings=(meaning,))).is_a("mendable"):
                return mended.tagged("loose")
    # A spell that the fighter lacks is known only by its whole name.
    known = (one for one in term.meanings if one.role != "spell" or not one.cost or sheet.knows(one.value))
    return replace(term, meanings=tuple(known))


def _tagged(term: Term, post: Post) -> Term:
    code = "ru" if re.search("[а-я]", term.text.lower()) else post.latin
    scene, shapes = post.glossary.scene, GRAMMAR["shapes"] | language(code).shapes
    named = set(term.values("fighter"))
    traits = {shape: re.fullmatch(pattern, term.text, re.IGNORECASE) for shape, pattern in shapes.items()} | {
        "marked": post.is_marked(term),
        "opens": post.marks[term.start] and not post.marks[term.start - 1],
        "later": any(first[0].start < term.start for first in post.marked[:1]),
        "spoken": term.start in post.spoken,
        "paused": post.text.endswith(("— ", "– ", "—", ": ", " - "), 0, term.start),
        "loose": any(one.cost > (0 if one.role == "spell" else Fit.PART.cost) for one in term.likely),
        "bare": named and is_bare_name(term, scene),
        "named": any(one.role == "fighter" for one in term.meanings),
        "own": scene.fighter_id in named,
        "enemy": named.intersection(scene.enemies),
        "stack": named.intersection(scene.stacks) or (scene.stacks and term.is_a("troops")),
        "commander": scene.stacks,
        "held": scene.fighter.holding in term.values("loadout"),
        "poison": any(is_poison(potion, scene) for potion in term.values("potion")),
    }
    return term.tagged(code, f"holds:{OrderSoFar(scene).weapon}", *filter(traits.get, traits))
