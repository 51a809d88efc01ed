"""Painting shapes with Pillow."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist

from font_source_sans_pro import SourceSansProBold
from PIL import ImageDraw, ImageFont

from combat.maps.shapes import DASH, Box, Line, Point, Polygon, Shape, Text

# From the middle of a capital letter down to its baseline, as a share of the font's size.
BASELINE = 0.33
# This font is narrower and lower than a browser's at the same size.
TYPE_SCALE = 1.12


@lru_cache(maxsize=32)
def font(pixels: int, face: str = SourceSansProBold) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face, pixels)


@dataclass(frozen=True)
class Canvas:
    """`origin` is the pixel at which the shapes' (0, 0) lies, and `cell` the pixels to a cell."""

    pen: ImageDraw.ImageDraw
    origin: Point
    cell: float

    def paint(self, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            match shape:
                case Box():
                    self._box(shape)
                case Polygon(points, paint):
                    self.pen.polygon([*map(self._pixel, points)], paint.fill)
                    self._stroke((*points, *points[:2]), paint.stroke, paint.width)
                case Line(points, paint):
                    for stretch in _dashes(points) if paint.dashed else [points]:
                        self._stroke(stretch, paint.stroke, paint.width)
                case Text((x, y), text, size, paint):
                    size *= TYPE_SCALE
                    at = self._pixel((x, y + size * BASELINE))
                    self.pen.text(at, text, paint.fill, font(round(size * self.cell)), anchor="ms")

    def _pixel(self, point: Point) -> tuple[int, int]:
        return round(self.origin[0] + point[0] * self.cell), round(self.origin[1] + point[1] * self.cell)

    def _stroke(self, points: Sequence[Point], colour: str, width: float) -> None:
        if colour:
            self.pen.line([*map(self._pixel, points)], colour, ceil(width * self.cell), joint="curve")

    def _box(self, box: Box) -> None:
        # Pillow strokes inside an outline, where SVG straddles it.
        out, paint = box.paint.width / 2, box.paint
        corner = self._pixel((box.left - out, box.top - out))
        opposite = self._pixel((box.left + box.width + out, box.top + box.height + out))
        radius = round((box.radius + out) * self.cell) if box.radius else 0
        width = ceil(paint.width * self.cell)
        self.pen.rounded_rectangle(
            (corner, opposite), radius, paint.fill or None, paint.stroke or None, width
        )


def _dashes(points: Sequence[Point]) -> Iterator[Sequence[Point]]:
    for (x, y), end in pairwise(points):
        pieces = ceil(dist((x, y), end) / DASH) | 1
        across, down = (end[0] - x) / pieces, (end[1] - y) / pieces
        for piece in range(0, pieces, 2):
            yield [(x + across * step, y + down * step) for step in (piece, piece + 1)]
