"""What a reader has to say about a file, in the order of the file."""

from collections.abc import Iterable

from rpg.core.refusals import Refusal
from rpg.sheets.cells import excerpt

MOST_FAULTS = 30


class Unreadable(Refusal):
    """All of a file's faults. Where there is room for one line only, it reads as the first."""

    def __init__(self, faults: Iterable[Refusal]) -> None:
        self.faults = in_order(faults)[:MOST_FAULTS]
        super().__init__(self.faults[0].message, **self.faults[0].blanks)


def faults_in(refusal: Refusal) -> list[Refusal]:
    return refusal.faults if isinstance(refusal, Unreadable) else [refusal]


def in_order(remarks: Iterable[Refusal]) -> list[Refusal]:
    """Each once, by tab and row. Those about no single row come last."""
    return sorted({str(remark): remark for remark in remarks}.values(), key=_place)


def _place(remark: Refusal) -> tuple[bool, str, int]:
    tab, row, inner = (remark.blanks.get(name) for name in ("tab", "row", "problem"))
    if tab and isinstance(inner, Refusal):
        row = inner.blanks.get("row")
    return (False, str(tab or ""), row) if isinstance(row, int) else (True, "", 0)


def read_as(text: str, value: object) -> Refusal:
    return Refusal("“%(text)s” was read as %(value)s.", text=excerpt(text), value=value)


def read_as_one(text: str) -> Refusal:
    return Refusal("“%(text)s” was read as one thing. Put a semicolon between two.", text=excerpt(text))
