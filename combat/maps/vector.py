"""Shapes as SVG. Pages show it as it is, and a post's picture is made from it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from zlib import crc32

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from lucide.templatetags.lucide import lucide

from combat.maps.drawing import MARGIN, Marks, Pieces, draw, ground
from combat.maps.shapes import DASH, Box, Icon, Line, Paint, Point, Polygon, Portrait, Shape, Text
from combat.maps.trails import Trail
from combat.rules.grid import Cell
from combat.rules.state import Board, Cover
from combat.rules.view import View

# Inside, a cell is this many units: numbers stay whole, and browsers set text under 1px badly.
UNITS = 100
# From the middle of a capital letter down to its baseline, as a share of the font's size.
BASELINE = 0.33
ICON_UNITS = 24
# The paints that the stylesheet lightens for the dark, starting from their `color`.
SIDE_PAINTS = ("trail", "tip")


def svg(
    view: View,
    *,
    moves: Iterable[Trail] = (),
    plans: Mapping[str, Sequence[Cell]] | None = None,
    selected: str = "",
    zone: Iterable[Cell] = (),
    reach: Iterable[Cell] = (),
    label: str = "",
) -> SafeString:
    """It is `MARGIN` + the board's width across, and `MARGIN` + its height down, in square cells."""
    shapes = draw(view, Marks(tuple(moves), plans or {}, selected, sorted(zone), sorted(reach)))
    return _framed(source_of(shapes, {}), view.board, MARGIN, label)


def board_svg(view: View, marks: Marks, portraits: Mapping[str, str]) -> SafeString:
    """The cells alone, for a page that has its own coordinates. `portraits` has an address for each id."""
    board = view.board
    below = _ground(board.width, board.height, tuple(board.cover.items()), board.cursed, board.hidden_curses)
    return _framed(below + source_of([*Pieces(view, marks).shapes()], portraits), board, 0, "")


@lru_cache(maxsize=32)
def _ground(
    width: int,
    height: int,
    cover: tuple[tuple[Cell, Cover], ...],
    cursed: tuple[Cell, ...],
    hidden: tuple[Cell, ...],
) -> str:
    return source_of([*ground(Board(width, height, dict(cover), cursed=cursed, hidden_curses=hidden))], {})


def _framed(source: str, board: Board, margin: float, label: str) -> SafeString:
    frame = f"{-margin:g} {-margin:g} {board.width + margin:g} {board.height + margin:g}"
    return mark_safe(
        f'<svg class="map" viewBox="{frame}" role="img" aria-label="{escape(label or _("Map"))}">'
        f"{group(source, (0, 0), 1)}</svg>"
    )


def group(source: str, origin: Point, cell: float) -> str:
    """Puts the shapes' (0, 0) at `origin`, and makes a cell `cell` wide."""
    return (
        f'<g transform="translate({origin[0]:g} {origin[1]:g}) scale({cell / UNITS:g})" fill="none" '
        f'text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">{source}</g>'
    )


def source_of(shapes: Sequence[Shape], portraits: Mapping[str, str]) -> str:
    icons = dict.fromkeys(shape.name for shape in shapes if isinstance(shape, Icon))
    definitions = f"<defs>{''.join(map(_icon, icons))}</defs>" if icons else ""
    return definitions + "".join(_elements(shapes, portraits))


@lru_cache(maxsize=256)
def _icon(name: str) -> str:
    lines = lucide(name).splitlines()[1:-1]
    return f'<g id="icon-{name}" stroke-width="2.2">{"".join(map(str.strip, lines))}</g>'


def _elements(shapes: Iterable[Shape], portraits: Mapping[str, str]) -> Iterator[str]:
    for (paint, is_path), run in groupby(
        shapes, lambda one: (one.paint, isinstance(one, (Box, Line, Polygon)))
    ):
        body = "".join(_source(shape, portraits) for shape in run)
        yield f'<path{_painted(paint)} d="{body}"/>' if is_path else f"<g{_painted(paint)}>{body}</g>"


@lru_cache(maxsize=256)
def _painted(paint: Paint) -> str:
    dashes = f"0 {_units(paint.width * 2.3)}" if paint.dotted else paint.dashed and _units(DASH)
    attributes = {
        "class": paint.name and f"map-{paint.name}",
        "color": paint.name in SIDE_PAINTS and (paint.stroke if paint.name == "trail" else paint.fill),
        "fill": paint.fill,
        "stroke": paint.stroke,
        "stroke-width": _units(paint.width),
        "stroke-dasharray": dashes,
    }
    return "".join(f' {name}="{value}"' for name, value in attributes.items() if value)


def _source(shape: Shape, portraits: Mapping[str, str]) -> str:
    match shape:
        case Box():
            return _box(shape)
        case Line():
            return _through(shape.points)
        case Polygon():
            return _through(shape.points) + "z"
        case Text((x, y), text, size):
            place = f'x="{_units(x)}" y="{_units(y + size * BASELINE)}"'
            return f'<text {place} font-size="{_units(size)}">{escape(text)}</text>'
        case Icon((x, y), name, size):
            scale = size * UNITS / ICON_UNITS
            place = f"translate({_units(x - size / 2)} {_units(y - size / 2)}) scale({scale:.2f})"
            return f'<use href="#icon-{name}" transform="{place}"/>'
        case Portrait():
            return _portrait(shape, portraits[shape.id]) if shape.id in portraits else ""


def _portrait(portrait: Portrait, address: str) -> str:
    (x, y), size, outline = portrait.at, portrait.size, _source(portrait.outline, {})
    name = f"clip-{crc32(outline.encode())}"
    return (
        f'<clipPath id="{name}"><path d="{outline}"/></clipPath>'
        f'<image href="{escape(address)}" x="{_units(x - size / 2)}" y="{_units(y - size / 2)}" '
        f'width="{_units(size)}" height="{_units(size)}" preserveAspectRatio="xMidYMid slice" '
        f'clip-path="url(#{name})"/>'
    )


def _through(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{_units(x)} {_units(y)}" for x, y in points)


def _box(box: Box) -> str:
    radius = _units(box.radius)
    across, down = _units(box.width) - 2 * radius, _units(box.height) - 2 * radius
    start = f"M{_units(box.left) + radius} {_units(box.top)}"
    if not radius:
        return f"{start}h{across}v{down}h{-across}z"
    sides = (f"h{across}", f"v{down}", f"h{-across}", f"v{-down}")
    corners = ((1, 1), (-1, 1), (-1, -1), (1, -1))
    turns = (f"a{radius} {radius} 0 0 1 {x * radius} {y * radius}" for x, y in corners)
    return start + "".join(side + turn for side, turn in zip(sides, turns, strict=True)) + "z"


def _units(cells: float) -> int:
    return round(cells * UNITS)
