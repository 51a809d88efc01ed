"""What the GM can change between rounds. Each change goes on record and has a post."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from combat.forms import rulings
from combat.forms.setup import RecruitForm
from combat.library.rulebook import rulebook_of
from combat.models import Encounter
from combat.play import build_events, moves
from combat.rules.view import gm_view
from combat.services import rounds, setup
from combat.services.orders import state_of
from combat.text.changes import change_lines
from combat.text.house_rules import rule_lines
from combat.views.fight import begun_fight
from combat.views.places import Places, placing_context
from combat.views.setup import fighter_or_404
from rpg.access import Request, Seat, seated
from rpg.core.refusals import Refusal
from rpg.markup.document import Bullets
from rpg.services.scenes import advance
from rpg.systems import scene_url
from rpg.views.replies import errors_on, is_ready, scene_form_page, warn_if_refused


def ruling_page(
    request: Request,
    scene: Encounter,
    form: forms.BaseForm,
    template: str = "combat/fight/on_map.html",
    **context: Any,
) -> HttpResponse:
    fight = state_of(scene).fight
    shared = {
        "verb": _("Save to the log"),
        "sides": fight.sides,
        "places": context.get("places") or Places.of(fight),
    }
    return scene_form_page(request, scene, form, template, shared | context)


def _answer(
    request: Request,
    scene: Encounter,
    form: forms.BaseForm,
    template: str = "combat/fight/on_map.html",
    **context: Any,
) -> HttpResponse:
    """The form's page or, once the change is on record, its post."""
    if form.is_valid():
        return redirect(scene_url(request.seat, scene, {"tab": "posts"}))
    return ruling_page(request, scene, form, template, **context)


@require_safe
@seated("gm")
def between_rounds(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    scene, state = begun_fight(seat, scene_id)
    recruit_form = RecruitForm(campaign=seat.campaign, fight=state.fight)
    places = Places.of(state.fight)
    context = {
        "scene": scene,
        "state": state,
        "recruit_form": recruit_form,
        "places": places,
        "layer": places.rulings(scene),
    }
    return render(request, "combat/fight/between.html", context)


@seated("gm")
def rule_fighter(request: Request, seat: Seat, scene_id: UUID, fighter_id: str) -> HttpResponse:
    scene, state = begun_fight(seat, scene_id)
    fighter = fighter_or_404(state.fight, fighter_id)
    form = rulings.FighterRulingForm(request.POST or None, bout=state, fighter=fighter)
    title = _("Ruling: %(name)s") % {"name": fighter.name}
    if is_ready(request, scene, form):
        with errors_on(form):
            advance(scene=scene, revision=scene.revision, actor=seat.actor, move=form.move())
    context = placing_context(state.fight, form, fighter)
    return _answer(request, scene, form, "combat/fight/ruling.html", title=title, **context)


@seated("gm")
def join(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    scene, state = begun_fight(seat, scene_id)
    fight = state.fight
    choice = RecruitForm(request.GET, campaign=seat.campaign, fight=fight)
    fighter = None
    with warn_if_refused(request):
        if not choice.is_valid():
            raise Refusal("Choose a fighter who is not yet in this fight.")
        fighter = setup.newcomer(seat.campaign, fight, choice.recruit)
    if fighter is None:
        return redirect(reverse("combat:ruling", args=[seat, scene_id]))
    returning = state.as_it_left(fighter) is not None
    form = rulings.JoinForm(request.POST or None, fight=fight, fighter=fighter, returning=returning)
    title = _("%(name)s joins the fight") % {"name": fighter.name}
    if is_ready(request, scene, form):
        with errors_on(form):
            advance(scene=scene, revision=scene.revision, actor=seat.actor, move=form.move())
    context = placing_context(fight, form, fighter)
    return _answer(request, scene, form, "combat/fight/fighter.html", title=title, **context)


@seated("gm")
def leave(request: Request, seat: Seat, scene_id: UUID, fighter_id: str) -> HttpResponse:
    scene, state = begun_fight(seat, scene_id)
    title = _("%(name)s leaves the fight") % {"name": fighter_or_404(state.fight, fighter_id).name}
    form = rulings.OptionalReasonForm(request.POST or None)
    if is_ready(request, scene, form):
        with errors_on(form):
            move = moves.Leave(fighter_id, **form.cleaned_data)
            advance(scene=scene, revision=scene.revision, actor=seat.actor, move=move)
    lead = _("It is taken off the map. A character or a stack can come back as a reinforcement.")
    context = {"title": title, "lead": lead, "verb": _("Take out of the fight")}
    return _answer(request, scene, form, places=Places.of(state.fight, fighter_id), **context)


@seated("gm")
def reorder(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    scene, state = begun_fight(seat, scene_id)
    form = rulings.ReorderForm(request.POST or None, fight=state.fight)
    lead = _("The lowest number acts first. This order applies to the next round.")
    if is_ready(request, scene, form):
        with errors_on(form):
            advance(scene=scene, revision=scene.revision, actor=seat.actor, move=form.move())
    return _answer(request, scene, form, title=_("Reorder the turns"), lead=lead)


@seated("gm")
def refresh(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    scene, state = begun_fight(seat, scene_id)
    fight = state.fight
    changed = setup.changed_sheets(seat.campaign, fight)
    form = rulings.OptionalReasonForm(request.POST or None, initial={"fighters": list(changed)})
    form.fields["fighters"] = forms.MultipleChoiceField(
        label=_("Sheets that have changed"),
        choices=[(fighter_id, fight.fighter(fighter_id).name) for fighter_id in changed],
        widget=forms.CheckboxSelectMultiple,
    )
    form.order_fields(["fighters"])
    if is_ready(request, scene, form):
        with errors_on(form):
            sheets = {fighter_id: changed[fighter_id].sheet for fighter_id in form.cleaned_data["fighters"]}
            move = moves.Refresh(sheets, form.cleaned_data["reason"])
            advance(scene=scene, revision=scene.revision, actor=seat.actor, move=move)
    lead = _(
        "A fight keeps its own copy of each sheet. Refreshing copies in later edits, and keeps the wounds."
    )
    after = replace(
        fight,
        fighters=tuple(
            replace(one, sheet=changed[one.id].sheet) if one.id in changed else one for one in fight.fighters
        ),
    )
    lines = tuple(change_lines(gm_view(fight), gm_view(after)))
    context = {"title": _("Refresh sheets"), "lead": lead, "changes": [Bullets(lines)] if lines else []}
    return _answer(request, scene, form, "combat/fight/update.html", is_current=not changed, **context)


@seated("gm")
def amend(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    scene, state = begun_fight(seat, scene_id)
    rulebook = rulebook_of(seat.campaign)
    form = rulings.OptionalReasonForm(request.POST or None)
    if is_ready(request, scene, form):
        with errors_on(form):
            move = moves.Amend(rulebook, **form.cleaned_data)
            advance(scene=scene, revision=scene.revision, actor=seat.actor, move=move)
    lead = _(
        "A fight keeps its own copy of the house rules and the library, until you bring these changes in."
    )
    lines = tuple(rule_lines(build_events.rule_changes(state.rulebook, rulebook, secrets=True)))
    context = {"title": _("Amend the rules"), "lead": lead, "changes": [Bullets(lines)] if lines else []}
    is_current = rulebook == state.rulebook
    return _answer(request, scene, form, "combat/fight/update.html", is_current=is_current, **context)


@seated("gm")
def end(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    scene, state = begun_fight(seat, scene_id)
    form = rulings.EndForm(request.POST or None, fight=state.fight)
    if is_ready(request, scene, form):
        with errors_on(form):
            rounds.end_fight(scene=scene, revision=scene.revision, actor=seat.actor, **form.cleaned_data)
    lead = "" if state.fight.decided else _("More than one side is still standing.")
    if any(one.unseen for one in state.fight.standing):
        lead += " " + _("Someone invisible is still standing, and the post will tell players who won.")
    return _answer(request, scene, form, title=_("End the fight"), verb=_("End the fight"), lead=lead)
