"""Giving the players' orders all at once, from a pasted thread."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from combat.forms.threads import ThreadForm
from combat.services import orders
from combat.views.fight import begun_fight
from combat.views.foreseen import reading_warnings
from rpg.access import Request, Seat, seated
from rpg.systems import scene_url
from rpg.views.replies import CONFLICT, errors_on, form_page, is_ready, is_stale, posted, revision_of


@seated("gm")
def paste_thread(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    """Show whose each post is and how it reads. Once that is confirmed, save the orders."""
    scene, state = begun_fight(seat, scene_id)
    loaded = orders.LoadedFight.of(scene)
    form = ThreadForm(posted(request), campaign=seat.campaign, planning=loaded.planning(None))
    if "save" in request.POST and is_ready(request, scene, form):
        with errors_on(form):
            drafts = form.drafts()
            orders.give_orders(scene=scene, revision=revision_of(request), drafts=drafts, seen=loaded.orders)
            names = ", ".join(state.fight.fighter(fighter_id).name for fighter_id in drafts)
            messages.success(request, _("Orders saved: %(names)s") % {"names": names})
            if kept := ", ".join(form.kept.values()):
                messages.info(request, _("Orders not replaced: %(names)s") % {"names": kept})
            return redirect(scene_url(seat, scene))
    is_locked, is_read = loaded.is_locked or bool(state.pending), form.is_bound and not form.has_error("text")
    page = form_page(
        request,
        form,
        "combat/fight/thread/page.html",
        scene=scene,
        round=state.fight.round,
        is_locked=is_locked,
        foreseen=reading_warnings(form.planning, form.parts, form.to_save) if is_read else [],
    )
    page.status_code = CONFLICT if is_stale(form) else page.status_code
    return page
