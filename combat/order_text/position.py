"""Where an order has brought a fighter so far, supposing that every step succeeds, and what it holds."""

from dataclasses import dataclass

from combat.order_text.scene import OrderContext
from combat.rules import grid
from combat.rules.grid import Cell, Direction
from combat.rules.orders import Order, PickUp, Step, Switch, Throw, Turn
from combat.rules.sheet import UNARMED
from rpg.core import limits

POINT = 360 // len(grid.DIRECTIONS)


@dataclass(frozen=True)
class Position:
    """The fighter's top-left cell, counting from 0. Steps may carry it off the board."""

    column: int
    row: int
    facing: Direction

    @classmethod
    def at(cls, cell: Cell, facing: Direction) -> "Position":
        return cls(*grid.coordinates(cell), facing)

    @property
    def cell(self) -> Cell | None:
        named = 0 <= self.column < limits.BOARD_SIDE and 0 <= self.row < limits.BOARD_SIDE
        return grid.cell_at(self.column, self.row) if named else None

    def after(self, actions: Order) -> "Position":
        column, row, facing = self.column, self.row, self.facing
        for action in actions:
            facing = action.to if isinstance(action, Turn) else facing
            if isinstance(action, Step):
                column, row = column + grid.STEPS[facing][0], row + grid.STEPS[facing][1]
        return Position(column, row, facing)

    def turned(self, degrees: int) -> Direction:
        """The direction so far clockwise from the facing."""
        return grid.DIRECTIONS[(grid.DIRECTIONS.index(self.facing) + degrees // POINT) % len(grid.DIRECTIONS)]

    def facing_to(self, direction: Direction) -> Order:
        return () if direction == self.facing else (Turn(direction),)

    def step_to(self, cell: Cell) -> Order | None:
        """A turn if one is needed, and a step. None unless the cell is adjacent."""
        steps: list[Order] = [(*self.facing_to(direction), Step()) for direction in grid.DIRECTIONS]
        return next((step for step in steps if self.after(step).cell == cell), None)


@dataclass(frozen=True)
class OrderSoFar:
    """`named` are those whom "him" or "again" may mean, and `approached` the enemy just gone or turned to.

    A fighter has `sidled` if a step back or to a side has turned it, which the writer may not expect.
    """

    scene: OrderContext
    order: Order = ()
    named: tuple[str, ...] = ()
    sidled: bool = False
    approached: str = ""

    @property
    def pose(self) -> Position:
        return Position.at(self.scene.fighter.body.cell, self.scene.fighter.facing).after(self.order)

    @property
    def holding(self) -> str:
        changes = (action for action in reversed(self.order) if isinstance(action, Switch | PickUp | Throw))
        held = (UNARMED if isinstance(action, Throw) else action.loadout for action in changes)
        return next(held, self.scene.fighter.holding)

    @property
    def weapon(self) -> str | None:
        return loadout.weapon if (loadout := self.scene.loadouts.get(self.holding)) else None

    @property
    def shoots(self) -> bool:
        return self.weapon in ("bow", "crossbow")
