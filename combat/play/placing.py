"""Finding a first place for a fighter, so that the GM moves only those who should stand elsewhere."""

from combat.rules import grid
from combat.rules.grid import Cell
from combat.rules.state import Fight
from rpg.core.refusals import Refusal


def free_cell(fight: Fight, size: tuple[int, int], *, south: bool) -> Cell:
    """The free cell nearest the middle of the board's southern or northern half, in a row where possible."""
    board = fight.board
    taken = {*board.cover, *board.cursed, *(cell for one in fight.standing for cell in one.body.cells())}
    middle, line = (board.width - size[0]) / 2, board.height * 3 // 4 if south else (board.height - 1) // 4
    places = [(column, row) for row in range(board.height) for column in range(board.width)]
    for column, row in sorted(places, key=lambda place: abs(place[0] - middle) + 4 * abs(place[1] - line)):
        body = grid.body_at(grid.cell_at(column, row), size)
        if board.holds(body) and taken.isdisjoint(body.cells()):
            return body.cell
    raise Refusal("There is no room left on this board. Choose a larger one, or fewer fighters.")
