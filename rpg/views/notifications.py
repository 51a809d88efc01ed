"""Setting up a campaign's notifications, and seeing whether they arrive."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rpg.access import Request, Seat, seated
from rpg.forms.notifications import ChannelForm
from rpg.models import Campaign
from rpg.services import channels
from rpg.text.notifications import failure_text
from rpg.views.replies import errors_on, form_page, posted, saved, warn_if_refused

PAGE = "rpg/campaign/notifications.html"


def channel_status(campaign: Campaign) -> dict[str, Any]:
    channel = channels.channel_of(campaign) if campaign.notifies else None
    if channel is None:
        return {"channel": None}
    unsent = list(channel.unsent.values_list("scene", flat=True))
    return {
        "channel": channel,
        "failure": failure_text(channel.failure),
        "unsent": len(unsent),
        "is_testing": None in unsent,
    }


@require_http_methods(["GET", "HEAD", "POST"])
@seated("gm")
def notifications(request: Request, seat: Seat) -> HttpResponse:
    context = channel_status(seat.campaign)
    form = ChannelForm(posted(request), channel=context["channel"])
    if form.is_valid():
        with errors_on(form):
            channels.set_channel(campaign=seat.campaign, **form.cleaned_data)
            return saved(request, request.path)
    return form_page(request, form, PAGE, servers=settings.ROLLBOOK_NTFY_SERVERS, **context)


@require_safe
@seated("gm")
def status(request: Request, seat: Seat) -> HttpResponse:
    if not request.htmx:
        return redirect("notifications", seat)
    return render(request, "rpg/campaign/channel_status.html", channel_status(seat.campaign))


@require_POST
@seated("gm")
def send_test(request: Request, seat: Seat) -> HttpResponse:
    with warn_if_refused(request):
        channels.send_test(campaign=seat.campaign)
    return redirect("notifications", seat)


@require_POST
@seated("gm")
def turn_off(request: Request, seat: Seat) -> HttpResponse:
    channels.remove_channel(campaign=seat.campaign)
    messages.success(request, _("Notifications are off, and the address is forgotten."))
    return redirect("notifications", seat)
