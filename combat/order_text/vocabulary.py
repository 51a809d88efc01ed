"""The words of each language, from the files in `languages/`, whose layout docs/translating.md explains."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files

from rpg.core.text import fold

CODES = ("en", "hu", "ru")
MARKS = {"~": "verb", "*": "noun"}
LONGEST_ENDING, LONGEST_PHRASE = 10, 5
FOLDER = files("combat.order_text") / "languages"
GRAMMAR = tomllib.loads((FOLDER / "grammar.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Meaning:
    """One thing that some words may stand for. The looser the fit, the higher its `cost`."""

    role: str
    value: str
    cost: int = 0

    @property
    def kind(self) -> str:
        """Its role, or for the small words which one it is."""
        return self.value if self.role in ("link", "aim", "doubt") else self.role


@dataclass(frozen=True)
class Language:
    endings: dict[str, str]
    writes: dict[str, str]
    names: dict[str, dict[str, str]]
    abbreviations: dict[str, str]
    reads: dict[str, dict[str, str]]
    shapes: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Form:
    """A word as it stands, or a stem and the endings that it takes."""

    code: str
    stem: str
    endings: re.Pattern[str] | None = None


Entry = tuple[tuple[Form, ...], Meaning]


@cache
def language(code: str) -> Language:
    return Language(**tomllib.loads((FOLDER / f"{code}.toml").read_text("utf-8")))


@cache
def endings(kind: str) -> tuple[re.Pattern[str], ...]:
    """One kind of ending, in every language that has it."""
    return tuple(re.compile(found) for code in CODES if (found := language(code).endings.get(kind)))


def is_ending(kind: str, word: str, cut: int = 0) -> bool:
    """Whether all of a word from `cut` on is such an ending."""
    return any(pattern.fullmatch(word, cut) for pattern in endings(kind))


def splits(word: str) -> Iterator[int]:
    """Each place at which an ending might begin, from the word's end backwards."""
    yield from range(len(word), max(0, len(word) - LONGEST_ENDING - 1), -1)


def look_up(words: Sequence[str]) -> tuple[int, tuple[Meaning, ...]]:
    """How many of these folded words the longest known phrase takes, and all that it may mean."""
    found: dict[tuple[int, bool], list[Meaning]] = defaultdict(list)
    for forms, meaning in (entry for first in forms_of(words[0]) for entry in entries()[first.stem][first]):
        pairs = list(zip(forms, words, strict=False))
        if len(pairs) == len(forms) and all(form in forms_of(word) for form, word in pairs):
            # A word listed whole is not also some other stem with an ending.
            found[len(forms), all(form.stem == word for form, word in pairs)].append(meaning)
    best = max(found, default=(0, False))
    return best[0], tuple(dict.fromkeys(found[best]))


@lru_cache(maxsize=8192)
def forms_of(word: str) -> tuple[Form, ...]:
    """Empty for a word that no phrase of any language uses."""
    stems = ((form, cut) for cut in splits(word) for form in entries().get(word[:cut], ()))
    return tuple(f for f, cut in stems if (f.endings.fullmatch(word, cut) if f.endings else cut == len(word)))


def languages_of(word: str) -> set[str]:
    return {form.code for form in forms_of(word)}


@cache
def compass() -> dict[str, str]:
    """Directions by abbreviation, in lower case. The accent stays where it tells `É` from `E`."""
    short = {text.lower(): key for code in CODES for key, text in language(code).abbreviations.items()}
    return {fold(text): key for text, key in short.items()} | short


@cache
def entries() -> dict[str, dict[Form, list[Entry]]]:
    """Every word that is listed, by its stem, with the phrases that begin with it."""
    found: dict[str, dict[Form, list[Entry]]] = defaultdict(dict)
    for code in CODES:
        marks = {mark: re.compile(language(code).endings[kind]) for mark, kind in MARKS.items()}
        for role, values in language(code).reads.items():
            for value, phrase in ((key, one) for key, text in values.items() for one in text.split(",")):
                forms = tuple(Form(code, it.rstrip("~*"), marks.get(it[-1])) for it in fold(phrase).split())
                phrases, *_ = [found[form.stem].setdefault(form, []) for form in forms]
                phrases.append((forms, Meaning(role, value)))
    return dict(found)
