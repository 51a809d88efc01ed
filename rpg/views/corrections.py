"""Correcting and re-rolling a step. Each game supplies the form that says what the step should have been."""

from typing import Any
from uuid import UUID

from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from rpg.access import Request, Seat, seated
from rpg.forms.scenes import OutsideDiceForm, ReasonForm
from rpg.models import Entry, Scene
from rpg.services import corrections
from rpg.services.inventory import balances_after
from rpg.systems import Section, scene_url, system_of
from rpg.text import comparison, history
from rpg.views import replies
from rpg.views.scenes import scene_for


def step_for(scene: Scene, number: int) -> Entry:
    """A step that can be corrected, or once could: a resent form must hear that it is stale, not a 404."""
    steps = scene.entries.for_reading().filter(is_step=True, kind__in=corrections.CORRECTABLE)
    return get_object_or_404(steps, number=number)


def correct_step(
    request: Request,
    scene: Scene,
    step: Entry,
    form: BaseForm,
    move: Any,
    template: str = "rpg/scenes/correct.html",
    when_accepted: str = "",
    **context: Any,
) -> HttpResponse:
    """Show, preview or accept a correction. `move` is what the step should have been, if `form` is valid.

    `when_accepted` is the address to go on to, if not the scene's.
    """
    seat, accepting, preview = request.seat, "accept" in request.POST, None
    if not form.is_bound and _warn_if_gone(request, scene, step):
        return redirect(scene_url(seat, scene))
    reason = ReasonForm(request.POST if accepting else None, initial={"reason": request.POST.get("reason")})
    target: dict[str, Any] = {"scene": scene, "revision": replies.revision_of(request), "actor": seat.actor}
    if reason.is_valid():
        if replies.is_ready(request, scene, form):
            with replies.errors_on(form):
                corrections.correct(
                    **target, number=step.number, move=move, reason=reason.cleaned_data["reason"]
                )
        if form.is_valid():
            return redirect(when_accepted or scene_url(seat, scene))
        if replies.warn_if_stale(request, form):
            return redirect(scene_url(seat, scene))
    elif form.is_valid():
        with replies.errors_on(form):
            preview = _preview(scene, corrections.preview(**target, number=step.number, move=move))
    context |= {"scene": scene, "step": step, "title": _told(step).title, "form": form, "reason": reason}
    status = replies.REFUSED if accepting or form.errors else 200
    return render(request, template, context | {"preview": preview}, status=status)


@seated("gm")
def reroll(request: Request, seat: Seat, scene_id: UUID, number: int) -> HttpResponse:
    scene = scene_for(seat, Scene, scene_id)
    step = step_for(scene, number)
    form, outside = ReasonForm(replies.posted(request)), None
    if not form.is_bound and _warn_if_gone(request, scene, step):
        return redirect(scene_url(seat, scene))
    if seat.campaign.outside_dice and not step.voided_by:
        wanted = system_of(scene).dice_for(corrections.state_before(scene, number), corrections.move_of(step))
        outside = OutsideDiceForm(request.POST or None, wanted=wanted)
    if replies.is_ready(request, scene, form):
        with replies.errors_on(form):
            corrections.reroll(
                scene=scene,
                revision=scene.revision,
                actor=seat.actor,
                number=number,
                reason=form.cleaned_data["reason"],
                outside=outside.faces() if outside else None,
            )
    later = scene.entries.standing_steps().filter(number__gt=number).exists()
    context = {"title": _told(step).title, "outside": outside, "later": later}
    return replies.scene_form_page(request, scene, form, "rpg/scenes/reroll.html", context)


def _warn_if_gone(request: Request, scene: Scene, step: Entry) -> bool:
    with replies.warn_if_refused(request):
        corrections.standing_step(scene, step.number)
        return False
    return True


def _told(entry: Entry) -> Section:
    return history.tell(entry, history.whole_event(entry))


def _preview(scene: Scene, rewrite: corrections.Correction) -> dict[str, Any]:
    foretold = []
    if rewrite.redone and not rewrite.left:
        system = system_of(scene)
        old, new = (
            system.states.load(steps[-1].private_data.state) for steps in (rewrite.voided, rewrite.redone)
        )
        if (was := system.foretell(old)) and (now := system.foretell(new)):
            foretold.append((was, now))
    return {
        "compared": comparison.compare(rewrite.voided, rewrite.redone, _told, *foretold),
        "holdings": balances_after([rewrite.notice, *rewrite.redone]),
        "needs_a_die": not rewrite.redone,
        "stopped_at": _told(rewrite.left[0]).title if rewrite.left else None,
        "stopped_by": rewrite.stopped_by,
    }
