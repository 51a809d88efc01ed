"""Giving orders: by taps on the map, by forms, or by pasting a post."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST

from combat.forms.actions import ACTION_TYPES, ActionForm
from combat.forms.fields import CellField
from combat.forms.order_text import PasteForm, ReadOrder, read_as_posted
from combat.models import Encounter
from combat.play.drafts import DraftOrder
from combat.play.planning import Planning
from combat.play.taps import has_several_targets
from combat.services import orders, suggestions
from combat.services.orders import LoadedFight, OrderRef
from combat.views.fight import begun_fight, reply, show
from combat.views.focus import Focus, position_in, target_or_cell, viewer_of
from combat.views.foreseen import reading_warnings
from rpg.access import Request, Seat, seated
from rpg.views.replies import errors_on, is_ready, revision_of


def order_ref(request: Request, scene: Encounter, fighter_id: str) -> OrderRef:
    return OrderRef(
        scene, revision_of(request), viewer_of(request.seat), fighter_id, request.POST.get("stamp")
    )


@require_POST
@seated("gm", "player")
def tap(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    """The query says what the panel is aimed at, and whether the tap aims a spell."""
    scene, state = begun_fight(seat, scene_id)
    form = forms.Form(request.POST)
    form.fields["cell"] = CellField(board=state.fight.board)
    focus, loaded = replace(Focus.asked(request.GET), selected=request.POST.get("f", "")), None
    ref = order_ref(request, scene, focus.selected)
    if is_ready(request, scene, form):
        with errors_on(form):
            if focus.is_aiming:
                loaded, focus = orders.aim_spell(ref=ref, **form.cleaned_data), replace(focus, target="")
            else:
                loaded, tapped = orders.tap(ref=ref, target=focus.target, **form.cleaned_data)
                focus = Focus(tapped.selected or tapped.done, target=tapped.target)
    return reply(request, scene, form, focus, loaded)


@require_POST
@seated("gm", "player")
def action(request: Request, seat: Seat, scene_id: UUID, fighter_id: str) -> HttpResponse:
    """Add an action to the order, or replace the one at `position`."""
    scene, _state = begun_fight(seat, scene_id)
    ref, loaded = order_ref(request, scene, fighter_id), LoadedFight.of(scene)
    planning = loaded.planning(ref.viewer)
    fighter, action_type = planning.view.fighter(fighter_id), request.POST.get("type", "")
    if fighter is None or action_type not in ACTION_TYPES:
        raise Http404
    position = position_in(request.POST.get("position", ""))
    form = ActionForm(request.POST, action_type=action_type, planning=planning, fighter=fighter)
    if is_ready(request, scene, form):
        with errors_on(form):
            loaded = orders.put_action(ref=ref, action=form.action(), position=position)
    typed = {"action_form": form} if planning.commands(fighter_id) else {}
    still_open = Focus(fighter_id, adding=action_type, editing=position, forms=typed)
    return reply(request, scene, form, Focus(fighter_id), loaded, if_refused=still_open)


@require_POST
@seated("gm", "player")
def adjust(request: Request, seat: Seat, scene_id: UUID, fighter_id: str) -> HttpResponse:
    """The one-tap changes to an order. The button's value is the verb, with any argument after a colon."""
    scene, _state = begun_fight(seat, scene_id)
    ref, form, loaded = order_ref(request, scene, fighter_id), forms.Form(request.POST), None
    verb, _, argument = request.POST.get("do", "").partition(":")
    aim = request.POST.get("t", "")
    if is_ready(request, scene, form):
        with errors_on(form):
            match verb:
                case "choose":
                    target, cell = target_or_cell(aim)
                    loaded = orders.choose(ref=ref, key=argument, target=target, cell=cell)
                case "arrange":
                    positions = [one for one in map(position_in, argument.split(",")) if one is not None]
                    loaded = orders.arrange_actions(ref=ref, positions=positions)
                case "auto":
                    loaded = orders.set_auto_intercept(ref=ref, on=argument == "on")
                case "remove":
                    loaded = orders.remove_action(ref=ref, position=position_in(argument) or 0)
                case "earlier":
                    loaded = orders.move_action_earlier(ref=ref, position=position_in(argument) or 0)
                case "intercept":
                    loaded = orders.intercept(ref=ref, walker=argument)
                case "repeat" | "standing":
                    loaded = orders.repeat_order(ref=ref, standing=verb == "standing")
                case "suggest":
                    loaded = suggestions.suggest_order(ref=ref)
                case "wait" | "clear":
                    loaded = orders.give_order(ref=ref, draft=DraftOrder() if verb == "wait" else None)
                case "keep" | "forget":
                    loaded = orders.keep_order(ref=ref, keep=verb == "keep")
    in_editor = "selected" in request.POST or ref.stamp is not None
    focus = (
        Focus(selected=fighter_id) if in_editor else Focus(done=fighter_id, tab=request.POST.get("tab", ""))
    )
    if verb == "choose" and loaded:
        focus = replace(
            focus, target=aim, is_aiming=has_several_targets(loaded.planning(ref.viewer), fighter_id)
        )
    return reply(request, scene, form, focus, loaded)


@require_POST
@seated("gm", "player")
def paste(request: Request, seat: Seat, scene_id: UUID, fighter_id: str) -> HttpResponse:
    """Show how a post reads and, once that is confirmed, make it the order."""
    scene, _state = begun_fight(seat, scene_id)
    ref, loaded = order_ref(request, scene, fighter_id), LoadedFight.of(scene)
    form, planning = PasteForm(request.POST), loaded.planning(ref.viewer)
    typed = Focus(
        fighter_id, adding="paste", forms={"paste_form": form} if planning.commands(fighter_id) else {}
    )
    if "confirm" not in request.POST and form.is_valid() and planning.commands(fighter_id):
        with errors_on(form):
            reading = read_as_posted(form.cleaned_data["text"], planning, fighter_id)
            typed = replace(typed, forms={**typed.forms, **_preview(form, reading, planning)})
        return show(request, scene, typed, loaded=loaded)
    if is_ready(request, scene, form):
        with errors_on(form):
            reading = read_as_posted(form.cleaned_data["text"], planning, planning.commanded(fighter_id).id)
            if refusal := form.why_not_saved(reading):
                typed = replace(typed, forms={**typed.forms, **_preview(form, reading, planning)})
                raise refusal
            loaded = orders.give_posted_orders(ref=ref, drafts=form.drafts(reading))
    return reply(request, scene, form, Focus(fighter_id), loaded, if_refused=typed)


def _preview(form: PasteForm, reading: ReadOrder, planning: Planning) -> dict[str, Any]:
    return {
        "reading": reading,
        "picked": [form.data.get(f"reading-{part.fighter_id}") for part in reading.parts],
        "foreseen": reading_warnings(planning, reading.parts, form.drafts(reading)),
    }
