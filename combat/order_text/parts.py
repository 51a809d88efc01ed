"""One way of taking a phrase's words, from which an action takes what it needs. All must be used."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from combat.order_text.patterns import Tags, find, passes
from combat.order_text.terms import Term
from combat.order_text.vocabulary import GRAMMAR, Meaning, is_ending
from rpg.core import limits
from rpg.core.refusals import Refusal
from rpg.core.text import fold

# Linking words, which are dropped once the words around them are understood.
SPENT = ("filler", "try", "at", "against", "toward", "with", "coated", "from", "for", "and", "comma", "then")


@dataclass(frozen=True)
class Part:
    """`amount` is the number written before a dust."""

    kind: str
    value: str
    text: str
    cost: int = 0
    amount: int | None = None

    @cached_property
    def tags(self) -> Tags:
        shapes = [shape for shape in ("copula", "participle") if is_ending(shape, fold(self.text))]
        owner = ["owner"] if re.search(r"(['’]s?| \d+)\Z", self.text) else []
        return Tags({self.kind, f"{self.kind}:{self.value}", *shapes, *owner})


EDGE = Part("", "", "")


class Parts:
    def __init__(self, terms: Sequence[Term], meanings: Sequence[Meaning]) -> None:
        ways = zip(meanings, terms, strict=True)
        parts = [Part(meaning.kind, meaning.value, term.text, meaning.cost) for meaning, term in ways]
        self.labels = {part.value for part in parts if part.kind == "label"}
        self.linked = {part.kind for part in parts if part.kind in SPENT}
        parts = _in_context(parts)
        # A maneuver that is parted from the verb after it. "Disarm the orc and hit him" may be two blows.
        self.opening = next(iter(find(parts, "$ !verb* <maneuver> !verb* comma|and ... verb")), None)
        if self.opening and self.opening.value != "weak_spot" and find(parts, "$ !verb* <fighter>"):
            raise clash(self.opening, find(parts, "verb")[0])
        labels = {f"label:{'cell' if part.kind == 'origin' else part.kind}" for part in parts}
        self.left = [part for part in parts if part.kind not in SPENT and labels.isdisjoint(part.tags)]

    def all(self, kind: str, value: str | None = None) -> list[Part]:
        return [part for part in self.left if part.kind == kind and value in (None, part.value)]

    def has(self, kind: str, value: str | None = None) -> bool:
        return bool(self.all(kind, value))

    def take(self, kind: str, value: str | None = None) -> list[Part]:
        taken = self.all(kind, value)
        self.left = [part for part in self.left if part not in taken]
        return taken

    def drop(self, test: str) -> None:
        self.left = [part for part in self.left if not passes(part.tags, test)]

    def values(self, kind: str) -> list[str]:
        return [part.value for part in self.take(kind)]

    def one(self, kind: str) -> str:
        """The only value of this kind, or "" if there is none."""
        return only(list({part.value: part for part in self.take(kind)}.values())).value

    def number(self, *kinds: str, least: int = 1) -> int | None:
        found = [part for kind in kinds for part in self.take(kind)]
        return _in_range(only(found), least) if found else None

    def finish(self) -> None:
        for part in self.left:
            raise misfit(part.text)


def only(parts: list[Part]) -> Part:
    """The one part, or an empty one. Two are refused."""
    if len(parts) > 1:
        raise clash(*parts[:2])
    return parts[0] if parts else EDGE


def unknown(text: str) -> Refusal:
    word = text.strip('"“”„«»')[: limits.NAME]
    return Refusal("“%(word)s” is not a word or name that is known here.", word=word)


def misfit(text: str) -> Refusal:
    return Refusal("“%(word)s” does not fit with the rest of the phrase.", word=text[: limits.NAME])


def clash(first: Part, second: Part) -> Refusal:
    both = {"first": first.text[: limits.NAME], "second": second.text[: limits.NAME]}
    return Refusal(
        "“%(first)s” and “%(second)s” cannot be in one phrase. Part them with a semicolon.", **both
    )


def _in_range(part: Part, least: int) -> int:
    if not least <= int(part.value) <= limits.STAT:
        blanks = {"word": part.text, "least": least, "most": limits.STAT}
        raise Refusal("“%(word)s” should be from %(least)s to %(most)s.", **blanks)
    return int(part.value)


def _with_amounts(parts: list[Part]) -> Iterator[Part]:
    """Join each number to its unit, and a number of portions to its dust."""
    held, *rest = *parts, EDGE
    for part in rest:
        text = f"{held.text} {part.text}"
        match held.kind, part.kind, part.value:
            case ("number", "unit", unit) | ("number", "label", "cell" as unit):
                held = Part("times" if unit == "cell" else unit, held.value, text)
            case "unit", "number", _:
                held = Part(held.value, part.value, text)
            case "number" | "portions", "label", "dust":
                yield part
            case "number" | "portions", "dust", _:
                held = replace(part, amount=_in_range(held, 1))
            case "unit", "dust" | "label", _ if held.value == "portions":
                held = part
            case _:
                yield held
                held = part


def _in_context(parts: list[Part]) -> list[Part]:
    described = find(parts, *GRAMMAR["descriptions"])
    parts = list(_with_amounts(find(parts, "!filler+!doer")))
    for pattern, kind in GRAMMAR["changes"]:
        found = set(map(id, find(parts, pattern)))
        parts = [replace(part, kind=kind) if id(part) in found else part for part in parts]
    for part in described + find(parts, "misfit"):
        raise misfit(part.text)
    for part in find(parts, "fighter !and+!comma* <fighter>"):
        raise clash(find(parts, "fighter")[0], part)
    # "To C3 via D4" goes to D4 first, as does "via D4 to C3".
    for via in find(parts, "<via> ... cell"):
        before, after = parts[: parts.index(via)], parts[parts.index(via) + 1 :]
        return before + after if find(after, "at|toward") else after + before
    return parts
