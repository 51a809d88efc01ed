"""Which fighters a name on the forum stands for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from re import findall

from anyascii import anyascii

from rpg.core.text import LOOK_ALIKES, fold

CLOSE_ENOUGH = 0.8
SHORTEST_PART = 3


def words_of(text: str) -> tuple[str, ...]:
    """Runs of letters or of digits, without case or accents."""
    return tuple(findall(r"[^\W\d_]+|\d+", fold(text).translate(LOOK_ALIKES)))


def key_of(text: str) -> str:
    return "".join(words_of(text)) or fold(text)


def _phrase(text: str) -> str:
    return f" {' '.join(words_of(text))} "


@dataclass(frozen=True)
class Match:
    fighters: tuple[str, ...] = ()
    is_exact: bool = False


class _Spellings:
    """The fighters under each of their names, as `spelt` writes them."""

    def __init__(self, names: Mapping[str, Sequence[str]], spelt: Callable[[str], str]) -> None:
        self.spelt = spelt
        self.fighters: dict[str, list[str]] = {}
        self._words: dict[str, set[str]] = {}
        for fighter, own in names.items():
            for name in filter(key_of, map(spelt, own)):
                self.fighters.setdefault(key_of(name), []).append(fighter)
                self._words[key_of(name)] = set(words_of(name))

    def same(self, name: str) -> tuple[str, ...]:
        return self._named([key_of(self.spelt(name))])

    def alike(self, name: str) -> tuple[str, ...]:
        """One name has all the words of the other, or nearly its letters."""
        key, words = key_of(self.spelt(name)), set(words_of(self.spelt(name)))
        within = [
            known
            for known, theirs in self._words.items()
            if (words <= theirs or theirs <= words) and min(len(key), len(known)) >= SHORTEST_PART
        ]
        return self._named(within or get_close_matches(key, self.fighters, cutoff=CLOSE_ENOUGH))

    def _named(self, keys: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(fighter for key in keys for fighter in self.fighters.get(key, ())))


class Writers:
    """`names` has, by fighter id, the names of the character and of its player."""

    def __init__(self, names: Mapping[str, Sequence[str]]) -> None:
        self.names = {fighter: [name for name in own if key_of(name)] for fighter, own in names.items()}
        self._typed, self._latin = _Spellings(self.names, str), _Spellings(self.names, anyascii)

    def has(self, name: str) -> bool:
        """Whether someone has this very name."""
        return bool(self._typed.same(name))

    def knows(self, name: str) -> bool:
        """The same in any alphabet: `Борис` is `Boris`."""
        return self.has(name) or bool(self._latin.same(name))

    def match(self, name: str) -> Match:
        """The very name is exact. One in another alphabet is not, nor is one that is only alike."""
        if fighters := self._typed.same(name):
            return Match(fighters, is_exact=True)
        return Match(self._latin.same(name) or self._typed.alike(name) or self._latin.alike(name))

    def named_in(self, text: str, among: Sequence[str]) -> list[str]:
        """Those whose own name, which no other of them has, is in the text."""
        typed, latin = _phrase(text), _phrase(anyascii(text))
        return [
            fighter
            for fighter in among
            if any(
                _phrase(name) in typed or _phrase(anyascii(name)) in latin
                for name in self.names[fighter]
                if set(self._typed.same(name)) & set(among) == {fighter}
            )
        ]
