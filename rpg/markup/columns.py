"""A table as lines of fixed-width text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

# What a forum's code block shows on a phone, before it wraps or scrolls.
PHONE_COLUMNS = 32
LONGEST_LABEL = 3
GAP = "  "
NUMBER = re.compile(r"[-+−×]?\d[\d\s.,/%]*")
BLANKS = ("", "-", "–", "—", "?")


def width(text: str) -> int:
    """How many cells of a fixed-width font the text takes."""
    return len(text) if text.isascii() else sum(map(_cells, unicodedata.normalize("NFC", text)))


@lru_cache(maxsize=4096)
def _cells(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


def holds_numbers(column: Sequence[str]) -> bool:
    filled = [cell for cell in column if cell not in BLANKS]
    return bool(filled) and all(NUMBER.fullmatch(cell) for cell in filled)


def aligned(rows: Sequence[Sequence[str]], *, headed: bool, within: int | None = None) -> Iterator[str]:
    """Rows of equal length, padded. Numbers go to the right, and their heads with them.

    To stay `within` a width, a row may take several lines. The layout with the fewest is chosen.
    """
    columns = list(zip(*rows, strict=True))
    grid = Grid(rows, [holds_numbers(column[headed:]) for column in columns])
    whole = grid.padded()
    if within is None or _fits(whole, within):
        return iter(whole)
    layouts = [grid.narrowed(place, gap, within) for place in grid.name_columns for gap in (GAP, " ")]
    fitting = [layout for layout in (*layouts, grid.padded(" ")) if _fits(layout, within)]
    shortest = min(fitting, key=lambda layout: "".join(layout).count("\n"), default=None)
    if not shortest and headed and grid.ends_in_name:
        head, *body = rows
        rows = [(head[-1], *head[:-1]), *((f"{head[-1]}: {row[-1]}", *row[:-1]) for row in body)]
    return iter(shortest or _listed(rows, headed, within))


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Sequence[str]]
    to_right: Sequence[bool]

    @cached_property
    def widths(self) -> list[int]:
        return [max(map(width, column)) for column in zip(*self.rows, strict=True)]

    @property
    def labelled(self) -> bool:
        """Whether the first column is a short label, which stays in front of the name in the second."""
        return len(self.to_right) > 1 and self.widths[0] <= LONGEST_LABEL and not self.to_right[1]

    @property
    def ends_in_name(self) -> bool:
        """Whether a row is numbers, and then what they belong to."""
        return len(self.to_right) > 1 and all(self.to_right[:-1]) and not self.to_right[-1]

    @property
    def name_columns(self) -> list[int]:
        """Where a row's name may be: first, after its label, or after nothing but numbers."""
        places = (0, int(self.labelled), len(self.to_right) - 1 if self.ends_in_name else 0)
        return [place for place in dict.fromkeys(places) if not self.to_right[place]]

    def padded(self, gap: str = GAP) -> list[str]:
        widths = self.widths
        return [self._line(row, widths, gap) for row in self.rows]

    def narrowed(self, place: int, gap: str, within: int) -> list[str]:
        """A cell that is too long for the column at `place` stands above the rest of its row."""
        widths = list(self.widths)
        room = within - sum(widths) + widths[place] - len(gap) * (len(widths) - 1)
        widths[place] = max((width(row[place]) for row in self.rows if width(row[place]) <= room), default=0)
        if place > 1 and any(width(row[place]) > room for row in self.rows):
            # Among rows that end in their names, one with its name above would be misread.
            widths[place] = 0
        labelled = place == 1 and self.labelled

        def lines(row: Sequence[str]) -> Iterator[str]:
            rest = list(row)
            if width(row[place]) > widths[place]:
                label = _padded(row[0], widths[0], self.to_right[0]) + gap if labelled else ""
                yield from wrapped(row[place], within, label)
                rest[0 if labelled else place] = rest[place] = ""
            if any(rest):
                yield self._line(rest, widths, gap)

        return ["\n".join(lines(row)) for row in self.rows]

    def _line(self, row: Sequence[str], widths: Sequence[int], gap: str) -> str:
        return gap.join(filter(None, map(_padded, row, widths, self.to_right))).rstrip()


def _fits(rows: Sequence[str], within: int) -> bool:
    return all(width(line) <= within for row in rows for line in row.split("\n"))


def _listed(rows: Sequence[Sequence[str]], headed: bool, within: int) -> Iterator[str]:
    """Where columns cannot fit, each cell has a line under its row's first, after its column's name."""
    names = [f"{name}: " if headed and name else "" for name in rows[0][1:]]
    if headed:
        yield ""
    for first, *rest in rows[headed:]:
        cells = (name + cell for name, cell in zip(names, rest, strict=True) if cell)
        yield "\n".join((*wrapped(first, within), *(line for c in cells for line in wrapped(c, within, GAP))))


def wrapped(text: str, within: int, label: str = "") -> list[str]:
    """Lines that hang under the end of `label`. Unlike `textwrap`, this counts cells and not characters."""
    room = within - width(label)
    lines = [""]
    for word in text.split():
        if lines[-1] and width(f"{lines[-1]} {word}") > room:
            lines.append("")
        for character in f" {word}" if lines[-1] else word:
            if width(lines[-1] + character) > room:
                lines.append("")
            lines[-1] += character
    return [(" " * width(label) if number else label) + line for number, line in enumerate(lines) if line]


def _padded(cell: str, cells: int, to_right: bool) -> str:
    padding = " " * (cells - width(cell))
    return padding + cell if to_right else cell + padding
