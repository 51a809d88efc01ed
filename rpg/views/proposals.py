"""Making a proposal, answering it and taking it back."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import BaseForm
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rpg.access import Request, Seat, seated
from rpg.models import Character, Proposal, Recorded
from rpg.services import proposals
from rpg.views.replies import back, errors_on, form_page, warn_if_refused


def own_character(seat: Seat) -> Character:
    if seat.character is None:
        raise Http404
    return seat.character


def propose_rows(
    seat: Seat, form: BaseForm, rows: Sequence[Recorded], removed: Sequence[Recorded] = ()
) -> None:
    """`form` is a valid `ProposalForm`. A refusal becomes its error."""
    with errors_on(form):
        reason = form.cleaned_data["reason"]
        proposals.propose_sheet(character=own_character(seat), rows=rows, removed=removed, reason=reason)


def proposal_page(
    request: Request, form: BaseForm, template: str = "rpg/form.html", **context: Any
) -> HttpResponse:
    """A player's form for their sheet or, once it is sent, their own page."""
    home = reverse("home", args=[request.seat])
    if form.is_valid():
        messages.success(request, _("Sent to the GM."))
        return redirect(home)
    lead = _("Enter the new values, and say why. Your sheet stays as it is until the GM accepts.")
    return form_page(request, form, template, lead=lead, verb=_("Send to the GM"), cancel=home, **context)


@require_POST
@seated("gm")
def answer(request: Request, seat: Seat, proposal_id: UUID) -> HttpResponse:
    proposal = get_object_or_404(Proposal, pk=proposal_id, character__campaign=seat.campaign)
    if "accept" in request.POST:
        with warn_if_refused(request):
            proposals.accept(actor=seat.actor, proposal=proposal, seen=request.POST.get("seen", ""))
            messages.success(request, _("Accepted."))
    elif "decline" in request.POST:
        with warn_if_refused(request):
            proposals.decline(proposal=proposal)
            messages.success(request, _("Declined."))
    return back(request, reverse("home", args=[seat]))


@require_POST
@seated("player")
def take_back(request: Request, seat: Seat, proposal_id: UUID) -> HttpResponse:
    proposal = get_object_or_404(Proposal, pk=proposal_id, character=seat.character)
    with warn_if_refused(request):
        proposals.take_back(proposal=proposal)
        messages.success(request, _("Taken back."))
    return redirect("home", seat)
