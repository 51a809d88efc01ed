"""Giving each word, or run of words, everything that it might mean in this scene."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from combat.order_text import vocabulary
from combat.order_text.names import Fit, Names, coatings, words_of
from combat.order_text.patterns import Tags, passes
from combat.order_text.scene import OrderContext
from combat.order_text.tokens import Token, tokens_of
from combat.order_text.vocabulary import GRAMMAR, LONGEST_PHRASE, Meaning, is_ending, look_up
from combat.rules.sheet import UNARMED
from rpg.core.text import fold, tidy

COMMA, AND, THEN, FILLER = (Meaning("link", value) for value in ("comma", "and", "then", "filler"))
AT, AGAINST, TOWARD = (Meaning("link", value) for value in ("at", "against", "toward"))
ROWS = ("maneuver", "arrow", "dust")
# A cell, a number or a maneuver is taken for a name only when nothing else makes sense.
LAST_RESORT = Fit.PART.cost


@dataclass(frozen=True)
class Term:
    """An unknown word has no meanings. Its `traits` are further tags, such as "marked" or "gerund"."""

    text: str
    start: int
    end: int
    meanings: tuple[Meaning, ...]
    quoted: bool = False
    traits: Tags = frozenset()

    @cached_property
    def likely(self) -> list[Meaning]:
        least = min((meaning.cost for meaning in self.meanings), default=0)
        return [meaning for meaning in self.meanings if meaning.cost == least]

    @cached_property
    def tags(self) -> Tags:
        kinds = {tag for one in self.likely for tag in (one.kind, f"{one.role}:{one.value}")}
        tags = self.traits | (kinds or {"unknown"})
        return tags.union(group for group, test in GRAMMAR["groups"].items() if passes(tags, test))

    def is_a(self, test: str) -> bool:
        return passes(self.tags, test)

    def tagged(self, *traits: str) -> "Term":
        return replace(self, traits=self.traits.union(traits))

    def values(self, role: str) -> list[str]:
        return [meaning.value for meaning in self.likely if meaning.role == role]


def text_of(line: str, terms: Sequence[Term]) -> str:
    text = line[terms[0].start : terms[-1].end]
    return tidy(text + ")" * (text.count("(") > text.count(")")))


class Glossary:
    """The vocabularies and one scene's names, together."""

    def __init__(self, scene: OrderContext) -> None:
        self.scene, self.names = scene, Names(scene)

    def sentences(self, line: str) -> Iterator[list[Token]]:
        tokens, sentence = list(tokens_of(line + "\n")), list[Token]()
        for token, following in zip(tokens, [*tokens[1:], tokens[-1]], strict=True):
            # A full stop may only shorten a word.
            word = sentence[-1].key if sentence and token.text == "." else ""
            if token.kind != "stop":
                sentence.append(token)
            elif sentence and not ((word, following.key) in self.names.dotted or is_ending("clipped", word)):
                yield sentence
                sentence = []

    def is_speech(self, text: str, start: int, end: int) -> bool:
        """Quotation marks also hold names, and an ability's text within 40 characters of that word."""
        quoted, near = list(tokens_of(text[start:end])), tokens_of(text[max(0, start - 40) : end + 40])
        ability = any(Meaning("verb", "improvise") in look_up([one.key])[1] for one in near)
        is_name = ability or len(self._quoted(quoted, 0)[1]) > 1
        return not is_name and bool(re.search(r"[,.!?…]|\w \w", quoted[0].key))

    def terms(self, line: str, tokens: Sequence[Token], *, wordy: bool) -> Iterator[Term]:
        index = 0
        while index < len(tokens):
            first, quoted = tokens[index], tokens[index].kind in ("quoted", "id")
            length, meanings = self._quoted(tokens, index) if quoted else self._bare(tokens, index, wordy)
            index += length
            # A cell in brackets after a name says which of the namesakes is meant.
            if index < len(tokens) and line.startswith(f"({tokens[index].text})", tokens[index].start - 1):
                there = [one.id for one in self.scene.view.standing if one.cell == tokens[index].cell]
                if placed := [one for one in meanings if one.role == "fighter" and one.value in there]:
                    index, meanings = index + 1, placed
            if is_ending("aside", (last := tokens[index - 1]).suffix):
                meanings = [meaning for meaning in meanings if meaning.role not in ("fighter", "occupant")]
            text = line[first.start : last.end]
            yield Term(text, first.start, last.end, tuple(dict.fromkeys(meanings)), quoted)

    def _quoted(self, tokens: Sequence[Token], index: int) -> tuple[int, list[Meaning]]:
        token = tokens[index]
        # An id after a name says which of the namesakes is meant.
        for length, one in enumerate(tokens[index : index + 2], 1):
            if one.kind == "id":
                return length, self.names.with_id(one.key)
        meanings = self.names.spelled(token.key)
        if not meanings and (inside := list(tokens_of(token.key))):
            length, found = self._bare(inside, 0, wordy=True)
            nameable = (*ROWS, "fighter", "spell", "potion", "loadout")
            meanings = [meaning for meaning in found if length == len(inside) and meaning.role in nameable]
        return 1, [*meanings, Meaning("text", token.key)]

    def _bare(self, tokens: Sequence[Token], index: int, wordy: bool) -> tuple[int, list[Meaning]]:
        if (token := tokens[index]).kind == "comma":
            return 1, [COMMA]
        length, words = self._everyday(tokens, index)
        name_length, names = self.names.longest(tokens, index, wordy=wordy)
        gives_way = any(word.kind in GRAMMAR["below_names"] for word in words) and name_length == length
        if name_length > length or (gives_way and any(name.cost <= Fit.PART.cost for name in names)):
            return name_length, names
        if name_length < length or any(word.role == "doubt" or word in (AND, THEN) for word in words):
            return length, words
        if token.cell or token.kind == "number" or any(word.role == "maneuver" for word in words):
            names = [replace(name, cost=max(name.cost, LAST_RESORT)) for name in names]
        if any(word.role == "coating" for word in words):
            names = [name for name in names if name.role != "potion" or fold(name.value) == token.key]
        # A built-in row keeps its word. A GM's own row of the same name needs quotation marks.
        taken = {word.role for word in words if word.role in ROWS}
        if any(name.role == "loadout" and not name.cost for name in names):
            words = [word for word in words if word.role not in ("loadout", "arm")]
        return length, [*words, *(name for name in names if name.role not in taken)]

    def _everyday(self, tokens: Sequence[Token], index: int) -> tuple[int, list[Meaning]]:
        token = tokens[index]
        if token.kind in ("number", "times"):
            times = token.kind == "times" or is_ending("times", token.suffix)
            return 1, [Meaning("times" if times else "number", token.key)]
        if token.cell or token.kind in ("quoted", "id"):
            return 1, list(self._cell(token, token.cell)) if token.cell else []
        ahead = tokens[index : index + LONGEST_PHRASE]
        length, found = look_up([one.key if one.kind != "quoted" else "" for one in ahead])
        # „Őr” is a guard, and not "or".
        meanings = [it for one in found for it in self._in_scene(one) if token.text.lower() != "őr"]
        if any(meaning.role == "number" for meaning in meanings):
            # "Egy" is "one" wherever a number fits, and only then "a".
            meanings = [replace(one, cost=1) if one == FILLER else one for one in meanings]
        if length <= 1 and not meanings:
            meanings = list(coatings(token.key, self.scene))
        if length <= 1 and (directions := _abbreviated(tokens, index)):
            # A preposition cannot come last.
            ruled_out = ("doubt", "link") if len(ahead) == 1 or ahead[1].kind == "comma" else ("doubt",)
            meanings = [*directions, *(meaning for meaning in meanings if meaning.role not in ruled_out)]
        return max(1, length), meanings

    def _cell(self, token: Token, cell: str) -> Iterator[Meaning]:
        if cell[0] == "X":
            yield Meaning("times", cell[1:], 0 if token.text.islower() else LAST_RESORT)
            if token.text.islower() and not self.scene.holds(cell):
                return
        yield Meaning("origin" if is_ending("origin", token.suffix) else "cell", cell)
        if occupant := self.scene.occupant(cell):
            yield Meaning("occupant", occupant, LAST_RESORT)

    def _in_scene(self, meaning: Meaning) -> list[Meaning]:
        role, key, loadouts = meaning.role, meaning.value, self.scene.loadouts
        is_missing = role in ROWS and key not in getattr(self.scene.rulebook, f"{role}s")
        if is_missing or role in ("idiom", "poison"):
            return []
        if role == "arm" and key != "weapon":
            named = [one for one in loadouts for word in words_of(one) if meaning in look_up([word])[1]]
            named += [one for one in loadouts if loadouts[one].weapon == key]
            return [Meaning("loadout", one) for one in ([UNARMED] if key == UNARMED else named)] or [meaning]
        return [Meaning("fighter", self.scene.fighter_id) if meaning.kind == "self" else meaning]


def _abbreviated(tokens: Sequence[Token], index: int) -> list[Meaning]:
    """`в` and `ne` are words too, so an abbreviation has capitals or a suffix, or ends its phrase."""
    token, following = tokens[index], tokens[index + 1 : index + 2]
    direction = vocabulary.compass().get(token.text.lower())
    ends = all(one.kind != "word" or look_up([one.key])[1] in ((AND,), (THEN,)) for one in following)
    is_denial = token.key in ("ne", "se") and not (index and (ends or token.text.isupper()))
    is_short = (ends or token.text[0].isupper()) and not is_denial
    if not (direction and (token.suffix or is_short)):
        return []
    # Among Hungarian words, E may be an É that has lost its accent.
    near = [vocabulary.languages_of(one.key) for one in tokens[max(0, index - 1) : index + 2]]
    directions = ("E", "N") if direction == "E" and (token.suffix or {"hu"} in near) else (direction,)
    return [Meaning("direction", one) for one in directions]
