"""Phrases that move or turn a fighter, and the steps that they stand for."""

from dataclasses import dataclass, replace
from typing import cast

from combat.order_text.aims import take_target
from combat.order_text.parts import Parts, misfit
from combat.order_text.position import POINT, OrderSoFar, Position
from combat.order_text.scene import OrderContext
from combat.rules import grid
from combat.rules.grid import Body, Cell, Direction
from combat.rules.orders import Order, Step, Turn
from combat.rules.planning.routes import route
from combat.rules.sheet import Sheet
from combat.rules.state import Fight, enlist
from rpg.core import limits
from rpg.core.refusals import Refusal

ANGLES = {"left": -90, "right": 90, "back": 180}
HEADINGS = {"forward": 0, "forward left": -45, "forward right": 45, "back left": -135, "back right": 135}


@dataclass(frozen=True)
class Destination:
    """Cells to pass, or a fighter to reach, in as many `steps` as were counted unless it `stops_short`."""

    cells: tuple[Cell, ...] = ()
    target: str = ""
    steps: int | None = None
    stops_short: bool = False


class NoWay(Refusal):
    """The search for a route found none."""


def move(
    parts: Parts, moment: OrderSoFar, *, one_step: bool = False, back: bool = False
) -> Order | Destination:
    """`one_step` is for a verb that by itself means a step: forward, or else `back`."""
    if (origin := parts.one("origin")) and origin != moment.pose.cell:
        name = moment.scene.fighter.name
        raise Refusal("%(name)s will not be on %(cell)s by then.", name=name, cell=origin)
    ways, count = set(parts.values("forward")), parts.number("number", "times", "measure")
    steps = count or (1 if one_step and "toward" in parts.linked else None)
    if cells := parts.values("cell"):
        parts.drop("again|side:back")
        return Destination(tuple(cells), steps=steps, stops_short="toward" in parts.linked)
    if parts.has("fighter") or parts.has("same"):
        return Destination(target=take_target(parts, moment), steps=steps, stops_short=True)
    parts.take("again")
    if not (direction := cast(Direction, parts.one("direction"))):
        ways.update(parts.values("side"), ["back"] * back)
        turned = count and any(isinstance(action, Turn) for action in moment.order[-1:])
        heading = " ".join(sorted(ways)) or ("forward" if turned or one_step else "")
        if moment.sidled or heading not in HEADINGS | ANGLES:
            raise Refusal("Say where to go.")
        direction = moment.pose.turned((HEADINGS | ANGLES)[heading])
    return *moment.pose.facing_to(direction), *(Step(),) * min(count or 1, limits.ACTIONS + 1)


def behind(parts: Parts, moment: OrderSoFar) -> Destination:
    """To the cell at a fighter's back, and facing it."""
    if target := take_target(parts, moment):
        body, (across, down) = _body_of(moment.scene, target), grid.STEPS[moment.scene.other(target).facing]
        columns, rows = (body.left, body.left - 1, body.right + 1), (body.top, body.top - 1, body.bottom + 1)
        if cell := Position(columns[across], rows[down], "N").cell:
            return Destination((cell,), target)
    raise Refusal("Say where to go.")


def turn(parts: Parts, moment: OrderSoFar, *, about: bool = False) -> Order:
    """`about` is for a verb that by itself means a half turn."""
    position, (width, height), around = moment.pose, moment.scene.fighter.size, parts.take("around")
    if direction := parts.one("direction"):
        return (Turn(cast(Direction, direction)),)
    if (cell := parts.one("cell")) or (target := take_target(parts, moment)):
        own = Body(position.column, position.row, position.column + width - 1, position.row + height - 1)
        if bearing := grid.bearing(own, grid.body_at(cell) if cell else _body_of(moment.scene, target)):
            return position.facing_to(bearing)
    side, degrees = parts.one("side"), parts.number("degrees", "measure", "number")
    side = side or ("back" if around or about or degrees == ANGLES["back"] else "")
    allowed = range(ANGLES["back"] if side == "back" else POINT, ANGLES["back"] + 1, POINT)
    if moment.sidled or not side or degrees not in (None, *allowed):
        raise Refusal("Say which way to face.")
    return (Turn(position.turned((degrees or abs(ANGLES[side])) * (-1 if side == "left" else 1))),)


def _body_of(scene: OrderContext, fighter_id: str) -> Body:
    if not (fighter := scene.other(fighter_id)).standing:
        raise Refusal("%(name)s has fallen.", name=fighter.name)
    return fighter.body


def steps_to(journey: Destination, moment: OrderSoFar, *, lost: bool) -> Order:
    """A fighter is `lost` after a move that had no way, and no further route is looked for."""
    moves: Order = ()
    for cell in journey.cells or (None,):
        position = moment.pose.after(moves)
        if journey.target or (cell != position.cell and len(moves) <= limits.ACTIONS):
            step = position.step_to(cell) if cell and not journey.target else None
            moves += step or _route(moment.scene, position, cell, journey.target, lost=lost)
    ends = [index + 1 for index, action in enumerate(moves) if action == Step()]
    if journey.steps and len(ends[: journey.steps] if journey.stops_short else ends) != journey.steps:
        raise misfit(str(journey.steps))
    return moves[: ends[journey.steps - 1]] if journey.steps else moves


def _route(scene: OrderContext, start: Position, cell: Cell | None, target: str, *, lost: bool) -> Order:
    if cell and not scene.holds(cell):
        raise Refusal("%(cell)s is not on the board.", cell=cell)
    if lost or not (start.cell and scene.holds(start.cell)):
        raise Refusal("Mend the move before this one first.")
    # A route needs nothing but the bodies that the view shows.
    bodies = []
    for seen in scene.view.fighters:
        sheet = Sheet(hp=1, ap=0, size=seen.size)
        fighter = enlist(sheet, id=seen.id, name=seen.name, side=seen.side, cell="A1", facing=start.facing)
        bodies.append(replace(fighter, cell=start.cell if seen is scene.fighter else seen.cell))
    fight = Fight(scene.view.board, tuple(bodies))
    moves = route(scene.rulebook, fight, scene.fighter_id, viewer=None, cell=cell, target=target)
    if moves is None:
        goal = cell or _body_of(scene, target).cell
        raise NoWay("%(name)s has no way to %(cell)s.", name=scene.fighter.name, cell=goal)
    return moves
