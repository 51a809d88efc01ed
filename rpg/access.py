"""Who is at the table.

Every address in a campaign starts with a door, and the door decides the seat:

    c/CAMPAIGN    a GM, signed in
    p/TOKEN       a player, by their secret link
    as/CHARACTER  a GM who looks at what that player sees, and can change nothing
    r/TOKEN       a reader, by the log link
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, Literal
from uuid import UUID

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.translation import gettext as _
from django_htmx.middleware import HtmxDetails

from rpg.core.frames import with_room_for_frames
from rpg.models import Campaign, Character
from rpg.models.campaigns import TOKEN
from rpg.wording import money_named

Role = Literal["gm", "player", "reader"]


@dataclass(frozen=True)
class Actor:
    """Who did something, as the record names them: by display name, never by account."""

    name: str

    @classmethod
    def of(cls, user: User) -> "Actor":
        return cls(user.first_name or "GM")


@dataclass(frozen=True)
class Seat:
    door: str
    role: Role
    campaign: Campaign
    actor: Actor
    character: Character | None = None

    def __str__(self) -> str:
        return self.door

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def is_preview(self) -> bool:
        return self.door.startswith("as/")

    @property
    def character_id(self) -> str:
        return str(self.character.pk) if self.character else ""

    @property
    def log_door(self) -> str:
        """Players read the log as readers, so that an address they pass on never holds their link."""
        return self.door if self.is_gm else self.campaign.reader_door


class Request(HttpRequest):
    htmx: HtmxDetails
    seat: Seat


class DoorConverter:
    regex = rf"(?:c|p|as|r)/{TOKEN}"

    def to_python(self, value: str) -> str:
        return value

    def to_url(self, value: Seat | str) -> str:
        return str(value)


SeatedView = Callable[Concatenate[Request, Seat, ...], HttpResponseBase]


def seated(*roles: Role) -> Callable[[SeatedView], Callable[..., HttpResponseBase]]:
    """Turn a view's `door` into a `Seat`. Anyone in another role gets a 404."""

    def decorate(view: SeatedView) -> Callable[..., HttpResponseBase]:
        @wraps(view)
        @with_room_for_frames
        def enter(request: Request, door: str, **kwargs: Any) -> HttpResponseBase:
            if door.startswith(("c/", "as/")) and not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            seat = _take_seat(request, door)
            if seat.role not in roles:
                raise Http404
            request.seat = seat
            if seat.is_preview and request.method not in ("GET", "HEAD"):
                raise PermissionDenied(_("You are only viewing as this player. Act on your own pages."))
            with timezone.override(seat.campaign.time_zone), money_named(seat.campaign.money):
                response = view(request, seat, **kwargs)
            patch_cache_control(response, private=True, no_cache=True)
            patch_vary_headers(response, ["HX-Request"])
            return response

        return enter

    return decorate


def signed_in(request: HttpRequest) -> User:
    """The account behind a view that requires one."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def gm_seat(campaign: Campaign, user: User) -> Seat:
    return Seat(campaign.gm_door, "gm", campaign, Actor.of(user))


def _take_seat(request: HttpRequest, door: str) -> Seat:
    way, key = door.split("/")
    characters = Character.objects.select_related("campaign")
    match way:
        case "c":
            user, campaign = signed_in(request), get_object_or_404(Campaign, pk=_uuid(key))
            if campaign.owner_id != user.pk and not campaign.gms.contains(user):
                raise Http404
            return gm_seat(campaign, user)
        case "as":
            mine = Campaign.objects.run_by(signed_in(request))
            character = get_object_or_404(characters, pk=_uuid(key), campaign__in=mine)
        case "p":
            character = get_object_or_404(characters, link__token=key, archived=False)
        case _:
            return Seat(door, "reader", get_object_or_404(Campaign, log_token=key), Actor(""))
    # The record is public, and must not name a character whom players do not know.
    actor = Actor("?" if character.hidden else character.name)
    return Seat(door, "player", character.campaign, actor, character)


def _uuid(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise Http404 from None
