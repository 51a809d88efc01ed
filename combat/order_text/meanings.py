"""Settling what a phrase means: every way of taking its words is tried, and one must fit best."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, product, zip_longest
from math import prod

from combat.order_text.actions import Intent, intent_of
from combat.order_text.magic import unnamed_potion
from combat.order_text.names import stems_of, words_of
from combat.order_text.parts import Parts, unknown
from combat.order_text.position import OrderSoFar
from combat.order_text.scene import OrderContext
from combat.order_text.terms import AGAINST, AT, LAST_RESORT, TOWARD, Term
from combat.order_text.vocabulary import Meaning, is_ending, languages_of
from combat.rules import grid
from combat.rules.orders import Step
from rpg.core import limits
from rpg.core.refusals import Refusal
from rpg.core.suggestions import suggesting
from rpg.core.text import fold

MOST_WAYS, MOST_TERMS = 256, 2 * limits.FIGHTERS + limits.ACTIONS
# A name beside one of these words is more likely of this role.
HINTS = {Meaning("label", role): role for role in ("arrow", "potion", "dust", "maneuver")}
HINTS |= {Meaning("verb", "cast"): "spell", Meaning("verb", "improvise"): "text"}
NAMED = ("spell", "potion", "coating", "loadout", "arrow", "dust", "maneuver")
NEGATIONS = {Meaning("doubt", "negation"), Meaning("doubt", "denial"), Meaning("doubt", "without")}
POTION = Meaning("label", "potion")
CYRILLIC_CELL = re.compile(r"[а-я]{1,2}\d{1,2}", re.IGNORECASE)
BY_SOUND = str.maketrans("БЦДФГИЙЛПЗ", "BCDFGIJLPZ")
Way = tuple[Meaning, ...]


@dataclass(frozen=True)
class PhraseMeaning:
    """`ap` is a price that was noted, and `named` the others mentioned. To step back or aside is to sidle."""

    deed: Intent
    ap: int | None
    named: tuple[str, ...] = field(compare=False)
    sidles: bool = field(compare=False)


def meaning_of(terms: Sequence[Term], moment: OrderSoFar) -> PhraseMeaning:
    terms = without_subject(terms, moment)
    options = _options(terms, moment)
    if len(terms) > MOST_TERMS or prod(map(len, options)) > MOST_WAYS:
        raise Refusal("This is too much for one phrase. Part it with semicolons.")
    refusals, scores = [], {way: _unlikeliness(terms, way, moment) for way in product(*options)}
    for _, equals in groupby(sorted(scores, key=scores.__getitem__), scores.get):
        found: dict[PhraseMeaning, Way] = {}
        for way in equals:
            try:
                found.setdefault(_meaning(Parts(terms, way), moment), way)
            except Refusal as refusal:
                refusals.append(refusal)
        if len(found) > 1:
            raise _ambiguous(terms, list(found.values()), moment)
        for meaning in found:
            return meaning
    raise refusals[0]


def without_subject(terms: Sequence[Term], moment: OrderSoFar) -> Sequence[Term]:
    """ "Lisa strikes" is Lisa's own order. "The dragon strikes" is not one for her to give."""
    words = [term for term in terms if not term.is_a("filler|doer")]
    for before, term, after in zip([None, *words], words, [*words[1:], None], strict=False):
        # Russian and Hungarian may put the subject last: "атакует дракон", "megtámad a sárkány".
        verb = fold(before.text) if before and before.is_a("verb|maneuver") else ""
        last = languages_of(verb) in ({"hu"}, {"ru"}) and is_ending("third_person", verb)
        aims = after and after.is_a("against|toward|behind") and languages_of(fold(after.text)) <= {"hu"}
        is_name = {one.role for one in term.likely} == {"fighter"} and is_bare_name(term, moment.scene)
        if is_name and (last or (after and not before)) and not aims:
            if moment.scene.fighter_id not in term.values("fighter"):
                raise someone_else(term, moment.scene)
            return [one for one in terms if one is not term]
    return terms


def is_bare_name(term: Term, scene: OrderContext) -> bool:
    """Whether it names a fighter with no case ending."""
    names = (words_of(f"{scene.other(key).name} {key}") for key in term.values("fighter"))
    bare = {stem for name in names for word in name for stem in stems_of(word)}
    return not term.quoted and set(re.split(r"[\s-]+", fold(term.text))) <= bare


def denied() -> Refusal:
    return Refusal("This says what not to do. Write only what is to be done.")


def someone_else(doer: Term, scene: OrderContext) -> Refusal:
    other = next((scene.other(key).name for key in doer.values("fighter")), doer.text)
    names = {"name": scene.fighter.name, "other": other}
    return Refusal("This is %(name)s's order, and cannot say what %(other)s does.", **names)


def _meaning(parts: Parts, so_far: OrderSoFar) -> PhraseMeaning:
    named = dict.fromkeys(part.value for part in parts.left if part.kind in ("fighter", "occupant"))
    sideways = parts.has("side") or parts.has("verb", "step_back")
    intent, ap = intent_of(parts, so_far), parts.number("ap", least=0)
    parts.finish()
    others = tuple(key for key in named if key != so_far.scene.fighter_id)
    return PhraseMeaning(intent, ap, others, sideways and isinstance(intent, tuple) and Step() in intent)


def _options(terms: Sequence[Term], so_far: OrderSoFar) -> list[list[Meaning]]:
    if any(NEGATIONS.intersection(term.meanings) for term in terms):
        raise denied()
    verbs = {meaning.value for term in terms for meaning in term.meanings if meaning.role == "verb"}
    # The whole name of a saved ability needs no verb.
    saved = {Meaning("text", ability.text) for ability in so_far.scene.sheet.abilities}
    options, listing, ability = [], False, "improvise" in verbs
    for term, following in zip_longest(terms, terms[1:]):
        meanings = [one for one in term.meanings if one.role != "text" or ability or one in saved]
        if not meanings and CYRILLIC_CELL.fullmatch(term.text):
            latin = term.text.upper().translate(BY_SOUND)
            problem = Refusal("“%(word)s” is not a cell: columns are Latin letters.", word=term.text)
            raise suggesting(problem, latin if grid.is_cell(latin) else "")
        if not meanings:
            raise unnamed_potion(so_far) if following and POTION in following.meanings else unknown(term.text)
        # In a list of targets a name is a fighter's, which keeps the ways of reading a long list few.
        fighters = [meaning for meaning in term.likely if meaning.role == "fighter"]
        options.append(fighters if listing and fighters else meanings)
        listing = "cast" in verbs and any(meaning.kind in ("and", "comma") for meaning in meanings)
    return options


def _unlikeliness(terms: Sequence[Term], way: Way, so_far: OrderSoFar) -> int:
    score = sum(meaning.cost for meaning in way)
    for first, second in pairwise(way):
        score -= HINTS.get(first) == second.role or (first in (AT, TOWARD) and second.role == "fighter")
        score -= HINTS.get(second) == first.role or (second in (AGAINST, TOWARD) and first.role == "fighter")
    score += LAST_RESORT * (Meaning("verb", "fire") in way and sum(one.role == "verb" for one in way) > 1)
    supplies, recipes = so_far.scene.fighter.supplies, so_far.scene.rulebook.recipes
    shot = any("arrow" in (meaning.role, meaning.value) for meaning in way)
    for term, meaning in zip(terms, way, strict=True):
        # A verb comes before a row of the same name. "Fire" is as likely the dust, where no arrow is named.
        if meaning.role in (*NAMED, "text") and (shot or meaning != Meaning("dust", "fire")):
            score += any(other.role == "verb" for other in term.meanings)
        score += meaning.role == "spell" and not so_far.scene.sheet.knows(meaning.value)
        if meaning.role == "dust" and supplies is not None and meaning.value not in recipes:
            score += not supplies.get(f"dust.{meaning.value}")
    return score


def _ambiguous(terms: Sequence[Term], ways: list[Way], so_far: OrderSoFar) -> Refusal:
    differing = ((term, dict.fromkeys(taken)) for term, *taken in zip(terms, *ways, strict=True))
    term, meanings = next(pair for pair in differing if len(pair[1]) > 1)
    word, roles = term.text[: limits.NAME], {meaning.role for meaning in meanings}
    are_fighters = roles <= {"fighter", "occupant"}
    if are_fighters or (len(roles) == 1 and roles <= {*NAMED, "direction"}):
        names = (so_far.scene.label(one.value) if are_fighters else one.value for one in meanings)
        return Refusal("“%(word)s” could be %(candidates)s.", word=word, candidates=" / ".join(names))
    return Refusal(
        "“%(word)s” can be read in more than one way here. Add a verb, or say what it is.", word=word
    )
