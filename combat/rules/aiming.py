"""Who and what a fighter can aim at. Each check raises `Fizzle`."""

from typing import get_args

from combat.rules import grid
from combat.rules.grid import Body, Cell, Direction
from combat.rules.reasons import AimingReason, Fizzle, FizzleReason
from combat.rules.round_state import RoundState
from combat.rules.state import Board, Fighter

AIMING_REASONS: tuple[FizzleReason, ...] = get_args(AimingReason)


def can_target(actor: Fighter, other: Fighter) -> bool:
    return not other.invisible or other.side == actor.side


def find_target(table: RoundState, actor: Fighter, target_id: str, *, allow_self: bool = False) -> Fighter:
    target = table.fighters.get(target_id)
    if target is None:
        raise Fizzle("no_target")
    if target.id == actor.id and not allow_self:
        raise Fizzle("target_self")
    if not target.standing:
        raise Fizzle("target_fallen", other=target.id)
    if not can_target(actor, target):
        raise Fizzle("target_invisible", other=target.id)
    return target


def find_cell(table: RoundState, cell: Cell) -> Body:
    body = grid.body_at(cell)
    if not table.board.holds(body):
        raise Fizzle("off_board")
    return body


def out_of_sight(board: Board, body: Body, facing: Direction, aim: Body, reach: int) -> FizzleReason | None:
    """Why `aim` is not in sight, if it is not. At a reach of 1 this is the zone."""
    if grid.distance(body, aim) > reach:
        return "out_of_reach"
    if grid.arc(body, facing, aim) not in grid.AHEAD:
        return "not_facing"
    if any(board.cover.get(cell) == "high" for cell in grid.line(body, aim)):
        return "line_blocked"
    return None


def need_sight(table: RoundState, actor: Fighter, aim: Body, reach: int, other: str = "") -> None:
    if reason := out_of_sight(table.board, actor.body, actor.facing, aim, reach):
        raise Fizzle(reason, other=other)


def target_in_sight(table: RoundState, actor: Fighter, target_id: str, reach: int) -> Fighter:
    target = find_target(table, actor, target_id)
    need_sight(table, actor, target.body, reach, target.id)
    return target
