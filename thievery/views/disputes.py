"""A player objects to a modifier, and both give their side."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rpg.access import Request, Seat, seated
from rpg.systems import scene_url
from rpg.views.replies import act_on_scene, revision_of
from thievery.forms.choices import DisputeForm, PleaForm
from thievery.rules.sheet import Side
from thievery.services import steps
from thievery.views.scene import page
from thievery.views.sitting import Sitting


@seated("player")
def dispute(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    sitting = Sitting.at(seat, scene_id)
    theft, state = sitting.theft, sitting.state

    def show(form: DisputeForm) -> HttpResponse:
        lead = _("This freezes the step until the GM rules. You will get a message to send them.")
        context = {"title": _("Dispute a modifier"), "lead": lead, "verb": _("Call the GM")}
        return render(request, "rpg/scenes/form.html", {"scene": theft, "form": form, **context})

    def act(form: DisputeForm) -> None:
        revision, side = revision_of(request), _side(sitting)
        steps.dispute(theft=theft, revision=revision, actor=seat.actor, side=side, **form.cleaned_data)

    if request.method == "POST":
        # With no step to dispute, the form is stale or the service refuses it, whatever its fields.
        form = DisputeForm(request.POST, stage=state.stage or "approach")
        return act_on_scene(request, theft, form, act, show_refused=show)
    if state.stage is None or state.dispute or not theft.is_live:
        return redirect(scene_url(seat, theft))
    return show(DisputeForm(None, stage=state.stage))


@require_POST
@seated("player")
def plead(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    sitting = Sitting.at(seat, scene_id)
    theft = sitting.theft

    def act(form: PleaForm) -> None:
        steps.plead(theft=theft, revision=revision_of(request), side=_side(sitting), **form.cleaned_data)

    return act_on_scene(
        request,
        theft,
        PleaForm(request.POST),
        act,
        show=lambda: page(request, theft),
        show_refused=lambda form: page(request, theft, plea=form),
    )


def _side(sitting: Sitting) -> Side:
    if sitting.side is None:
        raise Http404
    return sitting.side
