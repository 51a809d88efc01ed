"""Choosing a roll, making it, and its own page."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from rpg.access import Request, Seat, seated
from rpg.core.refusals import Refusal
from rpg.custom_rolls.formulas import formula
from rpg.custom_rolls.models import CustomRoll
from rpg.custom_rolls.rolling import services, text
from rpg.custom_rolls.rolling.forms import ChoicesForm, StartForm
from rpg.custom_rolls.rolling.outlook import Column, dice_for, outlook, waits_of
from rpg.custom_rolls.rolling.play import Choices, Roll, State
from rpg.custom_rolls.rolling.services import SYSTEM, state_of
from rpg.forms.scenes import OutsideDiceForm
from rpg.models import Scene
from rpg.services.corrections import move_of
from rpg.services.drafts import drafts_of
from rpg.systems import scene_url
from rpg.text import history
from rpg.text.posts import PostWriter
from rpg.views.corrections import correct_step, step_for
from rpg.views.replies import (
    errors_on,
    is_ready,
    posted,
    revision_of,
    status_of,
    warn_if_refused,
    warn_if_stale,
)
from rpg.views.scenes import scene_for, scene_named
from rpg.wording import explain


def offered(seat: Seat) -> list[tuple[CustomRoll, str]]:
    """The rolls that a seat may make, each with its dice in one line."""
    rolls = ((roll, roll.definition) for roll in seat.campaign.custom_rolls.all())
    return [(roll, formula(definition)) for roll, definition in rolls if seat.is_gm or definition.players]


@require_safe
@seated("gm")
def choose(request: Request, seat: Seat) -> HttpResponse:
    return render(request, "custom_rolls/rolling/choose.html", {"rolls": offered(seat)})


@seated("gm", "player")
def start(request: Request, seat: Seat, roll_id: UUID) -> HttpResponse:
    roll = get_object_or_404(seat.campaign.custom_rolls, pk=roll_id)
    definition, after = roll.definition, scene_named(seat, request.GET.get("after", ""))
    if not (seat.is_gm or definition.players) or (after and not _may_go_on(seat, after)):
        raise Http404
    roller, before = seat.character, state_of(after) if after else None
    if before and before.roller.id:
        roller = seat.campaign.characters.get(pk=before.roller.id)
    opponent = before.opponent.id if before and before.opponent else ""
    form = StartForm(posted(request), seat=seat, definition=definition, roller=roller, opponent=opponent)
    context: dict[str, Any] = {"roll": roll, "definition": definition, "after": after, "form": form}
    if not form.lacks_people and (form.is_valid() or not form.is_bound):
        try:
            state = services.copied(roll, *form.people)
            context |= _prospects(request, state, form.choices)
            if not (seat.is_gm or after or form.is_bound):
                context["again"] = services.may_roll_again_at(seat.campaign, state)
        except Refusal as refusal:
            context["problem"] = explain(refusal)
    if "preview" not in request.POST and form.is_valid():
        with errors_on(form):
            scene = services.start_roll(
                seat=seat,
                roll=roll,
                seen=form.cleaned_data["seen"],
                roller=form.people[0],
                opponent=form.people[1],
                choices=form.choices,
                token=form.cleaned_data["token"],
                after=after,
                ask="ask" in request.POST,
                outside=context["outside"].faces() if "outside" in context else None,
            )
            return _to_scene(request, scene)
    return _form_reply(request, "custom_rolls/rolling/start.html", form, context)


@seated("gm", "player")
def scene(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    scene = _scene_for(seat, scene_id)
    state = state_of(scene)
    if not scene.is_live:
        if request.method == "POST":
            return redirect(scene_url(seat, scene))
        return render(request, "custom_rolls/rolling/scene.html", _result(request, scene))
    proposal = services.proposal_in(drafts_of(scene))
    form = ChoicesForm(posted(request), definition=state.definition, choices=proposal.choices)
    context: dict[str, Any] = {
        "scene": scene,
        "definition": state.definition,
        "form": form,
        "has_agreed": proposal.agreed and proposal.agreed == state.side_of(seat.character_id),
        "awaited": [wait.who or text.known_as(None) for wait in waits_of(state, proposal)],
    }
    if form.is_valid() or not form.is_bound:
        try:
            context |= _prospects(request, state, form.choices)
        except Refusal as refusal:
            context["problem"] = explain(refusal)
    if "preview" not in request.POST and is_ready(request, scene, form):
        with errors_on(form):
            outside = context["outside"].faces() if "outside" in context else None
            services.agree(
                seat=seat, scene=scene, revision=revision_of(request), choices=form.choices, outside=outside
            )
            return _to_scene(request, scene)
    if warn_if_stale(request, form):
        return redirect(scene_url(seat, scene))
    return _form_reply(request, "custom_rolls/rolling/scene.html", form, context)


@require_POST
@seated("gm", "player")
def decline(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    scene = _scene_for(seat, scene_id)
    with warn_if_refused(request):
        services.decline(seat=seat, scene=scene, revision=revision_of(request))
    return redirect(scene_url(seat, scene))


@seated("gm")
def correct(request: Request, seat: Seat, scene_id: UUID, number: int) -> HttpResponse:
    scene = _scene_for(seat, scene_id)
    step = step_for(scene, number)
    form = ChoicesForm(posted(request), definition=state_of(scene).definition, choices=move_of(step).choices)
    move = Roll(form.choices) if form.is_valid() else None
    return correct_step(request, scene, step, form, move, "custom_rolls/rolling/correct.html")


def _scene_for(seat: Seat, scene_id: UUID) -> Scene:
    scene = scene_for(seat, Scene, scene_id)
    if scene.system != SYSTEM or not scene.state:
        raise Http404
    return scene


def _may_go_on(seat: Seat, scene: Scene) -> bool:
    """A next roll is made by the one who rolled."""
    return scene.system == SYSTEM and (seat.is_gm or state_of(scene).roller.id == seat.character_id)


def _prospects(request: Request, state: State, choices: Choices) -> dict[str, Any]:
    seat = request.seat
    found: dict[str, Any] = {"outlook": outlook(state, choices, secrets=seat.is_gm)}
    if seat.is_gm and seat.campaign.outside_dice:
        found["outside"] = OutsideDiceForm(posted(request), wanted=dice_for(state, choices))
    return found


def _form_reply(request: Request, template: str, form: forms.Form, context: dict[str, Any]) -> HttpResponse:
    if "preview" not in request.POST:
        return render(request, template, context, status=status_of(form))
    alone = "custom_rolls/rolling/parts.html#odds"
    return render(request, alone if request.htmx else template, context | {"is_alone": bool(request.htmx)})


def _to_scene(request: Request, scene: Scene) -> HttpResponse:
    copies = request.htmx and "copy" in request.POST
    return redirect(scene_url(request.seat, scene, {"copy": "1"} if copies else None))


def _result(request: Request, scene: Scene) -> dict[str, Any]:
    seat, state, writer = request.seat, state_of(scene), PostWriter(request.seat, scene)
    step = scene.entries.standing_steps().filter(kind="roll").last()
    if step is None:
        return {"scene": scene, "posts": writer.called_off(scene)}
    event = history.event_of(step, secrets=seat.is_gm)
    context = {
        "scene": scene,
        "step": step,
        "event": event,
        "columns": [Column(hand) for hand in event.hands],
        "comparison": list(text.comparison(event)),
        "sequel": list(text.sequel(event)),
        "posts": [*writer.posts(step), *writer.correction(step)],
        "copies_first_post": bool(request.htmx) and "copy" in request.GET,
    }
    if state.next_id and _may_go_on(seat, scene):
        context["next_scene"] = seat.campaign.scenes.filter(pk=services.next_scene_id(scene)).first()
        context["next_roll"] = next((one for one, _ in offered(seat) if str(one.pk) == state.next_id), None)
        context["next_is_gms"] = not seat.is_gm
    return context
