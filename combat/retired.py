"""Released names that the product does not use. Only `rpg/moved/table.py` leads here."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from math import ceil, dist
from typing import Any, TypeVar
from uuid import UUID

from django.forms import BaseForm
from django.http import HttpResponse
from PIL import ImageDraw

from combat.library.forms.rules import SeenForm
from combat.library.views.editing import button_reply
from combat.maps.raster import font
from combat.maps.shapes import DASH, Box, Line, Point, Polygon, Shape, Text
from combat.maps.vector import BASELINE
from combat.models import Encounter
from combat.order_text.post import own_text
from combat.order_text.tokens import visible
from combat.order_text.vocabulary import Meaning, look_up
from combat.play import moves, placing
from combat.play.drafts import DraftOrder
from combat.play.planning import Planning
from combat.rules.orders import Order
from combat.rules.state import Fight
from combat.services import orders, setup
from combat.views.fight import Focus, begun_fight, reply, viewer_of
from combat.views.rulings import ruling_page
from combat.views.setup import fight_in_setup, setup_reply
from rpg.access import Request
from rpg.core.text import fold
from rpg.services.scenes import advance, locked_scene
from rpg.views.replies import errors_on, is_ready, revision_of

FINE, TYPE_SCALE = 2, 1.12
ID_FIELDS = ("target", "fallback", "by", "other")
LAST_WORD = re.compile(r"(?<![\w'’])([\w'’]++)(?:[ ]to)?[^\S\n]++\Z")
CONDITION, DENIAL = Meaning("doubt", "condition"), Meaning("doubt", "denial")
ARROW, PLACES = Meaning("label", "arrow"), ("fighter", "occupant", "same", "cell", "direction")

Form = TypeVar("Form", bound=BaseForm)
Edit = Callable[[orders.LoadedFight, Planning, DraftOrder], DraftOrder | None]


def kind_of(meaning: Meaning) -> str:
    return meaning.kind


def passages(post: str) -> list[str]:
    """The underlined parts outside quotes, each with any "not" before it, or else all outside quotes."""
    own, chosen, before = list(own_text(post)), "", ""
    for marked, pieces in groupby(own, lambda piece: piece[1]):
        text = "".join(text for text, _ in pieces)
        if marked:
            last = LAST_WORD.search(before + " " * text[0].isspace())
            denied = last and DENIAL in look_up([fold(last[1]).replace("’", "'")])[1]
            chosen += f"{last[0] if last and denied else ''}{text}\n"
        before = text
    chosen = chosen if chosen.strip() else "".join(text for text, _ in own)
    return [line for line in visible(chosen).split("\n") if line.strip()]


def edit_order(*, scene: Encounter, revision: int, viewer: str | None, fighter_id: str, edit: Edit) -> None:
    _edit(orders.OrderRef(scene, revision, viewer, fighter_id), edit)


def set_standing_order(
    *, scene: Encounter, revision: int, viewer: str | None, fighter_id: str, keep: bool
) -> None:
    orders.keep_order(ref=orders.OrderRef(scene, revision, viewer, fighter_id), keep=keep)


def change_setup(*, scene: Encounter, revision: int, change: Callable[[Fight], Fight]) -> None:
    with locked_scene(scene, revision):
        setup.store_setup(scene, change(setup.setup_of(scene)))


class Ordering:
    def __init__(self, request: Request, scene_id: UUID, fighter_id: str) -> None:
        self.request, self.fighter_id, self.focus = request, fighter_id, Focus(fighter_id)
        self.scene, self.viewer = begun_fight(request.seat, scene_id)[0], viewer_of(request.seat)
        self.planning = orders.LoadedFight.of(self.scene).planning(self.viewer)

    @property
    def target(self) -> dict[str, Any]:
        whose = {"viewer": self.viewer, "fighter_id": self.fighter_id}
        return {"scene": self.scene, "revision": revision_of(self.request), **whose}

    def change(self, edit: Callable[[Planning, Order], Order]) -> None:
        self.edit(lambda loaded, planning, draft: replace(draft, order=edit(planning, draft.order)))

    def edit(self, edit: Edit) -> None:
        _edit(orders.OrderRef(**self.target, stamp=self.request.POST.get("stamp")), edit)

    def answer(self, form: Form, act: Callable[[Form], object], shown_as: str = "") -> HttpResponse:
        _act(self.request, self.scene, form, act)
        typed = {shown_as: form} if shown_as and self.planning.commands(self.fighter_id) else {}
        if_refused = replace(self.focus, forms=self.focus.forms | typed)
        return reply(self.request, self.scene, form, self.focus, if_refused=if_refused)


class Preparing:
    def __init__(self, request: Request, scene_id: UUID) -> None:
        self.request, self.selected, self.walking = request, request.POST.get("f", ""), "walk" in request.GET
        self.scene, self.fight = fight_in_setup(request.seat, scene_id)

    def walk_on(self) -> None:
        self.selected = placing.next_to_place(self.fight, self.selected)

    def change(self, change: Callable[[Fight], Fight]) -> None:
        change_setup(scene=self.scene, revision=revision_of(self.request), change=change)

    def answer(self, form: Form, act: Callable[[Form], object]) -> HttpResponse:
        _act(self.request, self.scene, form, act)
        return setup_reply(self.request, self.scene, form, self.selected, self.walking)


class Judging:
    def __init__(self, request: Request, scene_id: UUID) -> None:
        self.request, self.data = request, request.POST or None
        self.scene, self.bout = begun_fight(request.seat, scene_id)

    def answer(
        self,
        form: Form,
        act: Callable[[Form], object],
        template: str = "rpg/scenes/form.html",
        **context: Any,
    ) -> HttpResponse:
        _act(self.request, self.scene, form, act)
        return ruling_page(self.request, self.scene, form, template, **context)

    def play(self, move: moves.Move) -> None:
        actor = self.request.seat.actor
        advance(scene=self.scene, revision=revision_of(self.request), actor=actor, move=move)


def _edit(ref: orders.OrderRef, edit: Edit) -> None:
    with locked_scene(ref.scene, ref.revision):
        loaded = orders.LoadedFight.of(ref.scene)
        planning = loaded.planning(ref.viewer)
        draft = planning.drafts.get(planning.commanded(ref.fighter_id).id, DraftOrder())
        orders.give_order(ref=ref, draft=edit(loaded, planning, draft))


def _act(request: Request, scene: Encounter, form: Form, act: Callable[[Form], object]) -> None:
    if is_ready(request, scene, form):
        with errors_on(form):
            act(form)


def one_button(request: Request, act: Callable[[int], object], *, done: str, then: str) -> HttpResponse:
    form = SeenForm(request.POST)
    if form.is_valid():
        with errors_on(form):
            act(form.cleaned_data["seen"])
    return button_reply(request, form, done, then)


@dataclass(frozen=True)
class Canvas:
    """Paints shapes with Pillow. Their (0, 0) is at the pixel `origin`, and a cell is `cell` pixels wide."""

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
