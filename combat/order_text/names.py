"""Recognising the names of one scene: whole, inflected, by some of their words, or cut short."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from itertools import pairwise

from combat.order_text.scene import OrderContext
from combat.order_text.tokens import Token, tokens_of, visible
from combat.order_text.vocabulary import GRAMMAR, Meaning, is_ending, look_up, splits
from combat.rules.catalog.sources import source_of_row
from combat.rules.effect_kinds import Damage
from combat.rules.sheet import UNARMED
from rpg.core.text import fold, tidy

SHORTEST_STEM = 3
# Ветер, ветра; Боец, бойца; Огонь, огня; méreg, mérget.
FLEETING = re.compile(r"(.+)[оеoe]([^\W\d])ь?")
SPELLINGS = [lru_cache(maxsize=2048)(spelling) for spelling in (visible, tidy, fold)]
POISON, POISONED = Meaning("poison", "noun"), Meaning("poison", "adjective")


class Fit(IntEnum):
    """How closely some words fit a name, best first."""

    EXACT, ID, INFLECTED, PART, SHORTENED = range(5)
    # Part of a name that is also an everyday word of orders, as "fire" is of "Fire Elemental".
    EVERYDAY = 5

    @property
    def cost(self) -> int:
        return 0 if self <= Fit.INFLECTED else self - 1


@dataclass(frozen=True, eq=False)
class Name:
    role: str
    value: str
    text: str
    words: tuple[str, ...]
    is_id: bool = False
    fallen: bool = False


Place = tuple[Name, int]


class Names:
    def __init__(self, scene: OrderContext) -> None:
        self.all = list(_names_in(scene))
        self.words = [(word, Meaning(name.role, name.value)) for name in self.all for word in name.words]
        self._places = cache(self._places_of)
        # The words on either side of a full stop that ends no sentence, as in "Mr. Smith".
        dotted = (pairwise(map(words_of, name.text.split("."))) for name in self.all if "." in name.text)
        self.dotted = {(*before[-1:], *after[:1]) for pairs in dotted for before, after in pairs}

    def spelled(self, text: str) -> list[Meaning]:
        """What a name in quotation marks stands for. In each role the closest spelling wins."""
        typed = [(at, spelling, spelling(text)) for at, spelling in enumerate(SPELLINGS)]
        found = [(name, at) for name in self.all for at, spelling, key in typed if spelling(name.text) == key]
        # Forums change spaces, so a fighter's name comes before any id that is spelled more closely.
        best = _best_of_each_role([(name, (at > 1, name.is_id, at)) for name, at in found])
        return [Meaning(name.role, name.value) for name in best]

    def with_id(self, text: str) -> list[Meaning]:
        return [Meaning("fighter", one.value) for one in self.all if one.is_id and visible(one.text) == text]

    def longest(self, tokens: Sequence[Token], start: int, *, wordy: bool) -> tuple[int, list[Meaning]]:
        """How many tokens from `start` the longest name takes, and whose it may be.

        Unless `wordy`, several everyday words in a row are not taken for a name.
        """
        best, words = (0, list[Meaning]()), list[str]()
        # By the name and the word of it at which they start.
        runs = self._places(tokens[start].key)
        for token in (tokens[at] for at in range(start, len(tokens))):
            places, at = self._places(token.key), len(words)
            going_on = ((name, i) for name, i in runs if (name, i + at) in places)
            runs = {(name, i): max(runs[name, i], places[name, i + at]) for name, i in going_on}
            if not runs or token.kind in ("quoted", "id", "times") or is_ending("times", token.suffix):
                break
            words.append(token.key)
            if (wordy or not at or not all(map(_roles, words))) and (found := _judge(runs, words)):
                best = (len(words), found)
        return best

    def _places_of(self, word: str) -> dict[Place, Fit]:
        """Each word of a name that this word may be."""
        every = ((name, at, one) for name in self.all for at, one in enumerate(name.words))
        fits = {(name, at): _fit(word, one, name) for name, at, one in every if one[:1] == word[:1]}
        return {place: fit for place, fit in fits.items() if fit is not None}


def _fit(word: str, listed: str, name: Name) -> Fit | None:
    # "Лиса" is one fighter's name, and also what is done to "Лис".
    if word in (listed, f"{listed}а"):
        return Fit.EXACT
    cuts = [len(it) for it in stems_of(listed) if word.startswith(it) and is_ending("noun", word, len(it))]
    if any(name.role != "fighter" or not is_ending("aside", word, cut) for cut in cuts):
        return Fit.INFLECTED
    if name.is_id or _roles(word) or not word.isalpha():
        return None
    # A name of two or three letters has no longer stem: Ая, Оля, Кай, Пёс.
    cut = len(listed) - 1 if len(listed) <= SHORTEST_STEM and not _roles(listed) else 0
    if cut and word[:cut] in _stems(listed) and is_ending("short", word, cut):
        return Fit.INFLECTED
    return Fit.SHORTENED if len(word) >= SHORTEST_STEM and listed.startswith(word) else None


def _names_in(scene: OrderContext) -> Iterator[Name]:
    for fighter in scene.view.fighters:
        for text, is_id in ((fighter.name, False), (fighter.id, True)):
            yield Name("fighter", fighter.id, text, words_of(text), is_id, not fighter.standing)
    rows = {"spell": scene.spells, "loadout": [key for key in scene.loadouts if key != UNARMED]}
    rows["text"] = [ability.text for ability in scene.sheet.abilities]
    for table in ("potions", "arrows", "dusts", "maneuvers"):
        rows[table[:-1]] = [key for key in getattr(scene.rulebook, table) if not source_of_row(table, key)]
    yield from (Name(role, key, key, words_of(key)) for role, keys in rows.items() for key in keys)


def is_poison(key: str, scene: OrderContext) -> bool:
    """By what it does, or by a name that says nothing else."""
    hurts = any(isinstance(effect, Damage) for effect in scene.rulebook.potions[key].effects)
    return hurts or ["poison" in _roles(word) for word in _potion_words(key)] == [True]


def coatings(word: str, scene: OrderContext) -> Iterator[Meaning]:
    """An adjective made from a potion's name, or from any word for poison. One in hand is likelier."""
    stems = {word[:cut] for cut in splits(word) if cut >= SHORTEST_STEM and is_ending("adjective", word, cut)}
    poisoned, supplies = POISONED in look_up([word])[1], scene.fighter.supplies or {}
    for key in scene.rulebook.potions if stems or poisoned else ():
        # "Cure Poison" poisons no arrow.
        words = _potion_words(key) if len(_potion_words(key)) == 1 or is_poison(key, scene) else []
        if any(stems & stems_of(one) or (poisoned and "poison" in _roles(one)) for one in words):
            yield Meaning("coating", key, 1 if supplies.get(f"potion.{key}") else 2)


def _potion_words(key: str) -> list[str]:
    generic = {Meaning("label", "potion"), Meaning("link", "filler")}
    return [word for word in words_of(key) if generic.isdisjoint(look_up([word])[1])]


def words_of(text: str) -> tuple[str, ...]:
    bare = re.sub('["“”„«»]', " ", tidy(text))
    return tuple(token.key for token in tokens_of(bare) if token.kind != "stop")


def stems_of(word: str) -> set[str]:
    return {word} | {stem for stem in _stems(word) if len(stem) >= SHORTEST_STEM and word.isalpha()}


@lru_cache(maxsize=2048)
def _stems(word: str) -> set[str]:
    stems = {word[:cut] for cut in splits(word) if is_ending("dictionary", word, cut)}
    stems |= {word.removesuffix("s"), word.removesuffix("es"), re.sub("ves$", "f", word)}
    fleeting = FLEETING.fullmatch(word)
    return stems | {fleeting[1] + soft + fleeting[2] for soft in ("", "ь", "и") if fleeting}


@lru_cache(maxsize=8192)
def _roles(word: str) -> frozenset[str]:
    """What a word is when it is no name."""
    if not word[:1].isalpha():
        return frozenset({"number" if word.isdigit() else "link"})
    return frozenset(one.role for one in look_up([word])[1] if one.kind not in GRAMMAR["below_names"])


def _judge(runs: dict[Place, Fit], words: list[str]) -> list[Meaning]:
    first, last = _roles(words[0]), _roles(words[-1])
    may_be_part = not first & {"link", "doubt", "aim", "number"} and not last & {"link", "doubt", "aim"}
    part = Fit.EVERYDAY if all(map(_roles, words)) else Fit.PART
    # "Potion" is no name for the Healing Potion, and "Fire dust" is always the dust.
    if part == Fit.EVERYDAY and "label" in first | last:
        may_be_part = False
        if len(words) > 1 and any(Meaning("label", "dust") in look_up([word])[1] for word in words):
            return []
    fits: dict[Name, Fit] = {}
    for (name, _), fit in runs.items():
        if len(words) == len(name.words):
            fits[name] = max(fit, Fit.ID) if name.is_id else fit
        elif may_be_part and not name.is_id:
            fits.setdefault(name, max(fit, part))
    best = _best_of_each_role([(name, (fit, name.fallen)) for name, fit in fits.items()])
    return [Meaning(name.role, name.value, fits[name].cost) for name in best]


def _best_of_each_role(ranked: Sequence[tuple[Name, tuple[int, ...]]]) -> list[Name]:
    best = {name.role: rank for name, rank in sorted(ranked, key=lambda pair: pair[1], reverse=True)}
    return [name for name, rank in ranked if rank == best[name.role]]
