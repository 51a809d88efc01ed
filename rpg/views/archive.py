"""A campaign as a file, going out and coming in."""

from collections.abc import Iterator

from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from rpg.access import Request, Seat, seated
from rpg.archive.export import players_file, whole_file
from rpg.models import Campaign


@require_safe
@seated("gm")
def export(request: Request, seat: Seat) -> StreamingHttpResponse:
    return _attachment(whole_file(seat.campaign), seat.campaign, "export")


@require_safe
@seated("gm", "reader")
def download(request: Request, seat: Seat) -> StreamingHttpResponse:
    return _attachment(players_file(seat.campaign), seat.campaign, "record")


def _attachment(text: Iterator[str], campaign: Campaign, what: str) -> StreamingHttpResponse:
    name = slugify(f"{campaign.name} {what} {timezone.localdate()}", allow_unicode=True)
    response = StreamingHttpResponse(text, content_type="application/json")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{name}.json"))
    return response
