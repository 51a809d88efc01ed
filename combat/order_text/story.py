"""Reading a story: each deed becomes a phrase of its verb, means and target. What is not sure is a guess."""

from dataclasses import replace
from itertools import groupby

from combat.order_text.clauses import Told, unsure
from combat.order_text.deeds import Deed, deeds_in, term_of
from combat.order_text.magic import unnamed_potion
from combat.order_text.names import is_poison
from combat.order_text.patterns import find
from combat.order_text.post import Post
from combat.order_text.reader import CONDITIONAL, Reader, Reading
from combat.order_text.terms import text_of
from combat.order_text.vocabulary import GRAMMAR
from rpg.core.refusals import Refusal

MOST_OFFERED = 4


def with_story(reader: Reader, post: Post, told: list[Told]) -> Reader:
    scene, stacks = reader.scene, dict(reader.reading.stacks)
    heard = [one for one in told if post.is_underlined or one.doer in scene.stacks or not one.has("spoken")]
    stopped = [one for one in heard if one.refusal and one.has("marked+deed")]
    doers = dict.fromkeys(one.doer for one in heard)
    deeds = [deed for key in doers for deed in deeds_in([one for one in heard if one.doer == key])]
    used = [clause for deed in deeds for clause in deed.clauses]
    if not used or (stopped and post.is_underlined and not any(one.has("deed") for one in used)):
        why = next((one.refusal for one in stopped), None) or Refusal("Say what to do.")
        return reader.refusing(_text(post, told, [one for one in told if one.has("marked")] or told), why)
    doubts = [CONDITIONAL if one.refusal is CONDITIONAL else None for one in stopped]
    doubts += [unsure(one.has(*GRAMMAR["unclear"])) for one in stopped]
    # With nothing underlined, all but one of several sentences may be ornament.
    if not post.is_underlined and used[0].sentence is not used[-1].sentence:
        doubts.append(unsure(used[0].has("deed") or used[0].terms))
    untold = [one.sentence for one in heard if not any(one.sentence is it.sentence for it in used + stopped)]
    doubts += [unsure(find(one, *GRAMMAR["untold"])) for one, _ in groupby(untold)]
    for deed in deeds:
        text, doubt = _text(post, told, deed.clauses), next(filter(None, doubts), None) or deed.head.doubt()
        if (key := deed.head.doer) in scene.stacks:
            stack = Reader(replace(scene, fighter_id=key), stacks.get(key, Reading()))
            stacks[key] = _with_deed(stack, deed, text, doubt).reading
        else:
            reader = _with_deed(reader, deed, text, doubt)
    passed = _text(post, told, [one for one in told if one not in used and find(one.sentence, "marked")])
    passed_over = tuple(filter(None, (*reader.reading.passed_over, passed)))
    return replace(reader, reading=Reading(reader.reading.phrases, passed_over, stacks))


def _with_deed(reader: Reader, deed: Deed, text: str, doubt: Refusal | None) -> Reader:
    """Where its target or potion is unclear, the others are offered. So is the order without this deed."""
    words, loose = deed.words(reader.scene)
    targets, is_sure = deed.targets(reader.so_far, words)
    role, unclear = "fighter", None if is_sure else Refusal("The target is not named clearly.")
    if deed.kind == "drink" and not words[1:]:
        targets = sorted(reader.scene.potions_held, key=lambda key: is_poison(key, reader.scene))
        role, unclear = "potion", unnamed_potion(reader.so_far)
    ways = [[*words[:1], term_of(role, key), *words[1:]] for key in targets] or [words]
    read, *others = (reader.with_phrase(text, way) for way in ways[: MOST_OFFERED if unclear else 1])
    *before, last = read.reading.phrases
    guess = None if last.refusal else doubt or unclear or unsure(loose)
    offers = (*(one.reading.phrases[-1].actions for one in others), ()) if guess else ()
    return read.with_phrases(*before, replace(last, guess=guess, others=offers))


def _text(post: Post, told: list[Told], clauses: list[Told]) -> str:
    runs = (list(run) for is_shown, run in groupby(told, clauses.__contains__) if is_shown)
    return " … ".join(text_of(post.text, run[0].terms + run[-1].terms) for run in runs)
