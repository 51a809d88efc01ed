"""Finding a word by its tags and by those of its neighbours. `languages/grammar.toml` explains patterns."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Protocol, TypeVar

Tags = frozenset[str]
Word = TypeVar("Word", bound="Tagged")


class Tagged(Protocol):
    @property
    def tags(self) -> Tags: ...


def find(words: Sequence[Word], *patterns: str) -> list[Word]:
    """What the first pattern finds comes first."""
    tags, found = [Tags("$"), *(word.tags for word in words), Tags("$")], list[Word]()
    for pattern in patterns:
        before, test, after = re.split("[<>]", pattern) if "<" in pattern else ("", pattern, "")
        for at in (at for at, word in enumerate(words, 1) if passes(word.tags, test)):
            if _fit(before.split()[::-1], tags[at - 1 :: -1]) and _fit(after.split(), tags[at + 1 :]):
                found.append(words[at - 1])
    return found


@lru_cache(maxsize=65536)
def passes(tags: Tags, test: str) -> bool:
    choices = (choice.split("+") for choice in test.split("|"))
    return test == "..." or any(all((tag.lstrip("!") in tags) != ("!" in tag) for tag in c) for c in choices)


def _fit(tests: list[str], words: list[Tags]) -> bool:
    if tests and tests[0].endswith(("*", "...")):
        run = list(takewhile(lambda tags: passes(tags, tests[0].rstrip("*")), words))
        return any(_fit(tests[1:], words[skipped:]) for skipped in range(len(run) + 1))
    return not tests or (bool(words) and passes(words[0], tests[0]) and _fit(tests[1:], words[1:]))
