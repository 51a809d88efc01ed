"""One way of taking a phrase's words, from which a deed draws what it needs. Nothing may be left over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from combat.lines.phrases import kind_of
from combat.lines.terms import Term
from combat.lines.vocabulary import Meaning
from rpg.core import limits
from rpg.core.refusals import Refusal

PLACES = ("fighter", "occupant", "same", "cell", "direction")
# These have done their work once the words around them are understood.
SPENT = ("filler", "try", "at", "against", "with", "coated", "from", "for", "and", "comma", "then")


@dataclass(frozen=True)
class Part:
    """`amount` is the number written before a dust."""

    kind: str
    value: str
    text: str
    cost: int = 0
    amount: int | None = None


class Parts:
    def __init__(self, terms: Sequence[Term], meanings: Sequence[Meaning]) -> None:
        parts = [
            Part(kind_of(meaning), meaning.value, term.text, meaning.cost)
            for term, meaning in zip(terms, meanings, strict=True)
        ]
        self.labels = {part.value for part in parts if part.kind == "label"}
        self.linked = {part.kind for part in parts if part.kind in SPENT}
        parts = list(_with_amounts([part for part in parts if part.kind != "filler"]))
        parts = _routed(list(_with_links(parts)))
        labelled = {part.kind for part in parts} | (
            {"cell"} if any(part.kind == "origin" for part in parts) else set()
        )
        self.left = [
            part
            for part in parts
            if part.kind not in SPENT and not (part.kind == "label" and part.value in labelled)
        ]

    def has(self, kind: str, value: str | None = None) -> bool:
        return any(part.kind == kind and value in (None, part.value) for part in self.left)

    def take(self, kind: str, value: str | None = None) -> list[Part]:
        taken = [part for part in self.left if part.kind == kind and value in (None, part.value)]
        self.left = [part for part in self.left if part not in taken]
        return taken

    def values(self, kind: str) -> list[str]:
        return [part.value for part in self.take(kind)]

    def one(self, kind: str) -> str:
        """The only value of this kind, or "" if there is none."""
        first, *others = self.take(kind) or [Part(kind, "", "")]
        for other in others:
            if other.value != first.value:
                raise clash(first, other)
        return first.value

    def number(self, *kinds: str, least: int = 1) -> int | None:
        found = [part for kind in kinds for part in self.take(kind)]
        if len(found) > 1:
            raise clash(*found[:2])
        return _in_range(found[0], least) if found else None

    def finish(self) -> None:
        for part in self.left:
            raise misfit(part.text)


def misfit(text: str) -> Refusal:
    return Refusal("“%(word)s” does not fit with the rest of the phrase.", word=text[: limits.NAME])


def clash(first: Part, second: Part) -> Refusal:
    blanks = {"first": first.text[: limits.NAME], "second": second.text[: limits.NAME]}
    return Refusal(
        "“%(first)s” and “%(second)s” cannot be in one phrase. Part them with a semicolon.", **blanks
    )


def _in_range(part: Part, least: int) -> int:
    if not least <= int(part.value) <= limits.STAT:
        raise Refusal(
            "“%(word)s” should be from %(least)s to %(most)s.", word=part.text, least=least, most=limits.STAT
        )
    return int(part.value)


def _with_amounts(parts: list[Part]) -> Iterator[Part]:
    """Join each number to its unit, and a number of portions to its dust."""
    held: Part | None = None
    for part in parts:
        if held is None:
            held = part
            continue
        text = f"{held.text} {part.text}"
        match held.kind, part.kind, part.value:
            case "number", "unit", unit:
                held = Part(unit, held.value, text)
            case "unit", "number", _:
                held = Part(held.value, part.value, text)
            case "number", "label", "cell":
                held = Part("times", held.value, text)
            case "number" | "portions", "label", "dust":
                yield part
            case "number" | "portions", "dust", _:
                held = replace(part, amount=_in_range(held, 1))
            case "unit", "dust" | "label", _ if held.value == "portions":
                held = part
            case _:
                yield held
                held = part
    if held:
        yield held


def _with_links(parts: list[Part]) -> Iterator[Part]:
    """Let the small words act on what follows them: "from D5", "otherwise at the dragon"."""
    previous, otherwise, aimed = Part("", "", ""), False, False
    for index, part in enumerate(parts):
        if previous.kind in ("with", "for", "from") and part.kind in PLACES:
            if (previous.kind, part.kind) != ("from", "cell"):
                raise misfit(previous.text)
            part = replace(part, kind="origin")
        elif part.kind == "number" and previous.kind in ("fighter", "comma"):
            # "Skeleton 2" may be one that is not in this fight, rather than two blows.
            if not any(following.kind == "verb" for following in parts[index + 1 : index + 2]):
                raise misfit(part.text)
        elif part.kind == "fighter" and otherwise:
            part = replace(part, kind="fallback")
        elif part.kind == "fighter" and aimed:
            raise clash(next(one for one in parts if one.kind == "fighter"), part)
        elif otherwise and part.kind not in ("verb", "maneuver", "label", *SPENT):
            raise misfit(part.text)
        otherwise = otherwise or part.kind == "otherwise"
        aimed = part.kind == "fighter" or (aimed and part.kind not in ("and", "comma"))
        if part.kind != "label":
            previous = part
        yield part


def _routed(parts: list[Part]) -> list[Part]:
    """ "To C3 via D4" goes to D4 first, as does "via D4 to C3"."""
    kinds = [part.kind for part in parts]
    if "via" not in kinds or "cell" not in kinds[kinds.index("via") :]:
        return parts
    before, after = parts[: kinds.index("via")], parts[kinds.index("via") + 1 :]
    return before + after if any(part.kind == "at" for part in after) else after + before
