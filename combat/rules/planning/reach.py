"""The cells that a fighter threatens and can reach, read from a view."""

from combat.rules import grid
from combat.rules.aiming import out_of_sight
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.grid import Cell
from combat.rules.view import FighterView, View


def in_sight(view: View, fighter: FighterView, within: int) -> tuple[Cell, ...]:
    """The cells in sight within a range, without those that it stands on."""
    if not fighter.standing:
        return ()
    body = fighter.body
    own = set(body.cells())
    return tuple(
        cell
        for cell in view.board.around(body, within).cells()
        if cell not in own and not out_of_sight(view.board, body, fighter.facing, grid.body_at(cell), within)
    )


def zone(view: View, fighter: FighterView) -> tuple[Cell, ...]:
    return in_sight(view, fighter, 1)


def reach(rulebook: Rulebook, view: View, fighter: FighterView) -> tuple[Cell, ...]:
    """Where what it holds can attack. For a hidden sheet that is taken to be the zone."""
    shoots = fighter.sheet is not None and fighter.sheet.loadouts[fighter.holding].shoots
    return in_sight(view, fighter, rulebook.shot_range if shoots else 1)
