"""How each Balance view gets its fight, and the page that says why there is none to try."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import reswap, retarget

from combat.models import Encounter
from combat.views.balance.tried import TriedFight
from rpg.access import Request, Seat, SeatedView
from rpg.core.refusals import Refusal
from rpg.views.scenes import scene_for
from rpg.wording import explain


def with_tried_fight(view: Callable[[Request, TriedFight], HttpResponse]) -> SeatedView:
    """Turn a view's address into a `TriedFight`. With nothing to try, the view is not called."""

    @wraps(view)
    def load(request: Request, seat: Seat, /, scene_id: UUID) -> HttpResponse:
        scene = scene_for(seat, Encounter, scene_id)
        try:
            tried = TriedFight.asked(seat, scene, request.GET)
        except Refusal as refusal:
            return whole_page(request, {"scene": scene, "problem": explain(refusal)})
        return view(request, tried)

    return load


def whole_page(request: Request, context: dict[str, Any]) -> HttpResponse:
    """Only a slice is a POST, and expects less than the page. A link keeps its own say over scrolling."""
    page = retarget(render(request, "combat/balance/page.html", context), "#main")
    return reswap(page, "innerHTML") if request.method == "POST" else page
