"""The map in fixed-width text. Its signs are ASCII, which every forum's font sets at one width."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from combat.maps.labels import token_labels
from combat.rules.catalog.rows import INVISIBLE
from combat.rules.grid import COLUMNS, STEPS, Cell, Direction, cell_at, coordinates
from combat.rules.state import Board
from combat.rules.view import FighterView, View
from combat.wording import COVER, DIRECTIONS, row_name
from rpg.markup.columns import PHONE_COLUMNS, wrapped

EMPTY, LOW, HIGH, CURSE, HIDDEN_CURSE, WEAPON = ".", "==", "##", "**", "*?", "!"
# The most and the fewest characters to a cell.
ROOMY, TIGHT = 4, 2
# What stands before and after a label. A slash leads away from it, in the direction faced.
POINTERS: dict[Direction, tuple[str, str]] = {
    "N": (" ", "^"),
    "NE": (" ", "/"),
    "E": (" ", ">"),
    "SE": (" ", "\\"),
    "S": (" ", "v"),
    "SW": ("/", " "),
    "W": ("<", " "),
    "NW": ("\\", " "),
}


def text_map(view: View) -> tuple[str, ...]:
    """A large body fills all its cells."""
    board, labels, size = view.board, token_labels(view), _cell_size(view.board)
    digits, indent = len(str(board.height)), " " * (size > TIGHT)
    margin = min(digits + 1, PHONE_COLUMNS - size * board.width) if size < ROOMY else 2
    signs = {cell: indent + _sized(sign, size) for cell, sign in _ground(board).items()}
    for fighter in view.standing:
        for cell, (before, after) in _pointers(fighter):
            signs[cell] = _token(labels[fighter.id], before, after, size)

    def line(number: str, cells: Iterable[str]) -> str:
        start = number.rjust(digits if size < ROOMY else margin).ljust(margin)
        return (start + "".join(cell.ljust(size) for cell in cells)).rstrip()

    rows = (
        line(str(row + 1), (signs.get(cell_at(column, row), indent + EMPTY) for column in range(board.width)))
        for row in range(board.height)
    )
    return (line("", (indent + name for name in COLUMNS[: board.width])), *rows)


def _cell_size(board: Board) -> int:
    """The most characters with which the map fits a phone. One that cannot fit has no reason to be tight."""
    room = PHONE_COLUMNS - len(str(board.height))
    return next((size for size in range(ROOMY, TIGHT - 1, -1) if size * board.width <= room), ROOMY)


def _sized(sign: str, size: int) -> str:
    """In a tight cell, one character leaves a space before the next."""
    return sign[-1] if size == TIGHT else sign


def _token(label: str, before: str, after: str, size: int) -> str:
    """A tight cell has no room for a pointer. A post gives each fighter's facing beside its cell."""
    if size == TIGHT:
        return label
    return (f"{label:<2}{after}" if size < ROOMY and after.strip() else f"{before}{label:<2}{after}").rstrip()


def _ground(board: Board) -> dict[Cell, str]:
    return {
        **{weapon.cell: WEAPON for weapon in board.dropped},
        **dict.fromkeys(board.cursed, CURSE),
        **dict.fromkeys(board.hidden_curses, HIDDEN_CURSE),
        **{cell: LOW if level == "low" else HIGH for cell, level in board.cover.items()},
    }


def _pointers(fighter: FighterView) -> Iterator[tuple[Cell, tuple[str, str]]]:
    """Only the cells at its front have a pointer."""
    body, (across, down) = fighter.body, STEPS[fighter.facing]
    for cell in body.cells():
        column, row = coordinates(cell)
        leads = (not across or column == (body.right if across > 0 else body.left)) and (
            not down or row == (body.bottom if down > 0 else body.top)
        )
        yield cell, POINTERS[fighter.facing] if leads else (" ", " ")


def sign_legend(view: View) -> tuple[str, ...]:
    """What the signs on this map mean. A sign that something else hides is followed by its cell."""
    board, size = view.board, _cell_size(view.board)
    shown = _ground(board) | {cell: "" for fighter in view.standing for cell in fighter.body.cells()}
    meanings = {
        LOW: (COVER["low"], board.cells_with("low")),
        HIGH: (COVER["high"], board.cells_with("high")),
        CURSE: (_("cursed cell"), board.open_curses),
        HIDDEN_CURSE: (_("hidden curse"), set(board.hidden_curses)),
        WEAPON: (_("dropped weapon"), {weapon.cell for weapon in board.dropped}),
    }
    lines = wrapped(_("facing"), PHONE_COLUMNS, "^ > v < / \\  ") if view.standing and size > TIGHT else []
    for sign, (words, cells) in meanings.items():
        covered = ", ".join(sorted(cell for cell in cells if shown[cell] != sign))
        if cells:
            lines += _entry(_sized(sign, size), f"{words}: {covered}" if covered else str(words))
    return tuple(lines)


def text_legend(view: View) -> tuple[str, ...]:
    """Who each label is, and then the signs."""
    labels = token_labels(view)
    lines = (line for one in view.standing for line in _entry(labels[one.id], _described(one)))
    return (*lines, *sign_legend(view))


def _entry(sign: str, meaning: str) -> list[str]:
    return wrapped(meaning, PHONE_COLUMNS, f"{sign:<2}  ")


def _described(fighter: FighterView) -> str:
    name = " ".join(fighter.name.split()) + (f" ×{fighter.count}" if fighter.count > 1 else "")
    invisible = [row_name("statuses", INVISIBLE)] if INVISIBLE in fighter.statuses else []
    return " · ".join([name, f"{fighter.cell}, {DIRECTIONS[fighter.facing]}", *invisible])
