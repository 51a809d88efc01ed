"""Bodies and weapons changing place."""

from dataclasses import replace

from combat.rules import grid
from combat.rules.arithmetic import PushDistance
from combat.rules.effects.health import Origin, hurt
from combat.rules.effects.statuses import lose_cast
from combat.rules.grid import Body, Cell
from combat.rules.outcomes import Cursed, Pushed, WeaponDropped
from combat.rules.round_state import RoundState
from combat.rules.sheet import UNARMED
from combat.rules.state import Dropped


def enter(table: RoundState, fighter_id: str, body: Body) -> None:
    """Move a body, and let each cursed cell that it newly covers do its damage."""
    fighter = table[fighter_id]
    covered = set(fighter.body.cells())
    table.put(replace(fighter, cell=body.cell))
    for cell in body.cells():
        if cell in table.cursed and cell not in covered and table[fighter_id].standing:
            # A curse that showed itself under an invisible fighter would show the fighter too.
            if cell in table.board.hidden_curses and not fighter.invisible:
                uncover_curse(table, cell)
                table.log(Cursed(cell, sprung=True))
            hurt(table, fighter_id, table.rulebook.curse_damage, Origin("", "curse", cell))


def uncover_curse(table: RoundState, cell: Cell) -> None:
    still_hidden = tuple(other for other in table.board.hidden_curses if other != cell)
    table.board = replace(table.board, hidden_curses=still_hidden)


def push(
    table: RoundState,
    fighter_id: str,
    cells: int,
    collision: int,
    origin: Origin,
    working: PushDistance | None = None,
) -> None:
    pusher = table[origin.by]
    start = body = table[fighter_id].body
    direction = grid.bearing(pusher.body, start) if pusher.standing else None
    if direction is None or not cells:
        return
    mark, moved, obstacle = len(table.outcomes), 0, None
    while moved < cells and table[fighter_id].standing:
        if obstacle := table.obstacle(body.moved(direction), fighter_id):
            break
        body, moved = body.moved(direction), moved + 1
        lose_cast(table, fighter_id, "pushed")
        enter(table, fighter_id, body)
    pushed = Pushed(fighter_id, origin.by, start.cell, body.cell, moved, stopped_by=None, working=working)
    if obstacle:
        pushed = replace(pushed, stopped_by="edge" if obstacle.reason == "off_board" else "obstacle")
    table.outcomes.insert(mark, pushed)
    if pushed.stopped_by == "obstacle" and collision:
        hurt(table, fighter_id, collision, replace(origin, cause="collision"))


def drop_weapon(table: RoundState, fighter_id: str, cell: Cell) -> None:
    fighter = table[fighter_id]
    if fighter.holding == UNARMED:
        return
    weapon = Dropped(fighter_id, fighter.holding, cell)
    table.board = replace(table.board, dropped=(*table.board.dropped, weapon))
    table.put(replace(fighter, holding=UNARMED))
    table.log(WeaponDropped(fighter_id, fighter.holding, cell))
