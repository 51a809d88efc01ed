"""What a map is made of, in cells from the board's top left corner, and the paints that it uses."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]

PAPER = "#fffcf5"
INK = "#29241d"
DASH = 0.16


class Paint(NamedTuple):
    """`name` is a class by which the stylesheet changes a paint for the dark."""

    fill: str = ""
    stroke: str = ""
    width: float = 0
    dashed: bool = False
    name: str = ""


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float
    radius: float
    paint: Paint


@dataclass(frozen=True)
class Polygon:
    points: tuple[Point, ...]
    paint: Paint


@dataclass(frozen=True)
class Line:
    points: tuple[Point, ...]
    paint: Paint


@dataclass(frozen=True)
class Text:
    """Centred on its point."""

    at: Point
    text: str
    size: float
    paint: Paint


Shape: TypeAlias = Box | Polygon | Line | Text


def disc(centre: Point, radius: float, paint: Paint) -> Box:
    return Box(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius, radius, paint)


def placed(corner: Point, *points: Point) -> tuple[Point, ...]:
    return tuple((corner[0] + x, corner[1] + y) for x, y in points)


def wedge(tip: Point, heading: Point, length: float, half_width: float, paint: Paint) -> Polygon:
    """An arrowhead. `heading` is a unit vector."""
    across, down = heading
    x, y = tip[0] - across * length, tip[1] - down * length
    wings = ((x - down * side, y + across * side) for side in (half_width, -half_width))
    return Polygon((tip, *wings), paint)
