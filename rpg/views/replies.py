"""The one way in which a form is answered, with or without htmx."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from rpg.access import Request
from rpg.core.refusals import Refusal, Stale
from rpg.models import Scene
from rpg.services.scenes import check_revision
from rpg.systems import scene_url
from rpg.wording import explain

REFUSED = 422
CONFLICT = 409


def frame(request: HttpRequest) -> dict[str, Any]:
    """Every page extends `layout`: the whole frame for a browser, and only its content for htmx."""
    fragment = getattr(request, "htmx", None) and not request.headers.get("HX-History-Restore-Request")
    return {
        "layout": "rpg/fragment.html" if fragment else "rpg/base.html",
        "seat": getattr(request, "seat", None),
    }


@contextmanager
def errors_on(form: BaseForm) -> Iterator[None]:
    """A refusal becomes the form's error, so that what was typed is kept."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, ValidationError(explain(refusal), code=type(refusal).__name__))


@contextmanager
def warn_if_refused(request: HttpRequest) -> Iterator[None]:
    """With no form to show it on, a refusal becomes a warning on the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.warning(request, explain(refusal))


def is_ready(request: HttpRequest, scene: Scene, form: BaseForm) -> bool:
    """Whether a form was sent, was made for the scene as it now stands, and is valid."""
    if form.is_bound:
        with errors_on(form):
            check_revision(scene, revision_of(request))
    return form.is_valid()


def is_stale(form: BaseForm) -> bool:
    return form.has_error(NON_FIELD_ERRORS, Stale.__name__)


def warn_if_stale(request: HttpRequest, form: BaseForm) -> bool:
    """A stale form is not shown again, since it may have no place in the scene as it now stands."""
    stale = [error for error in form.non_field_errors().as_data() if error.code == Stale.__name__]
    if stale:
        messages.warning(request, stale[0].messages[0])
    return bool(stale)


def scene_form_page(
    request: Request, scene: Scene, form: BaseForm, template: str, context: Mapping[str, Any]
) -> HttpResponse:
    """Answer a scene's form that has a page of its own. Once it is saved or stale, that is the scene."""
    if form.is_valid() or warn_if_stale(request, form):
        return redirect(scene_url(request.seat, scene))
    return form_page(request, form, template, **{"scene": scene, **context})


def form_page(
    request: HttpRequest, form: BaseForm, template: str = "rpg/form.html", **context: Any
) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=status_of(form))


def saved(request: HttpRequest, address: str) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect(address)


def posted(request: HttpRequest) -> Any:
    """A form's data. Even an empty POST binds the form."""
    return request.POST if request.method == "POST" else None


def status_of(form: BaseForm) -> int:
    return REFUSED if form.is_bound and form.errors else 200


def number_in(text: str, *, digits: int = 9) -> int | None:
    """A number that one of our own pages put in a form or a link, or None for anything else."""
    return int(text) if text.isascii() and text.isdigit() and len(text) <= digits else None


def revision_of(request: HttpRequest) -> int:
    """The scene's revision as the posted form knew it; one that no scene has, if it did not say."""
    revision = number_in(request.POST.get("revision", ""))
    return -1 if revision is None else revision


def back(request: HttpRequest, otherwise: str) -> HttpResponse:
    """Redirect to the form's `next`, if that is one of our own pages."""
    wanted = request.POST.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return redirect(wanted if is_ours else otherwise)
