"""Putting a fight together: who, where, and facing which way."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar
from uuid import UUID

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from combat import maps, wording
from combat.forms.fields import CellField, FacingField
from combat.forms.setup import OPEN_GROUND, BeginForm, FighterForm, NewFightForm, RecruitForm
from combat.models import Encounter
from combat.rules import roster
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.state import Fight, Fighter
from combat.rules.view import gm_view
from combat.services import setup
from combat.views.board import picture
from rpg.access import Request, Seat, seated
from rpg.core.refusals import Refusal
from rpg.systems import scene_url
from rpg.views.replies import act_on_scene, carry_out, revision_of, status_of
from rpg.views.scenes import scene_for

Form = TypeVar("Form", bound=forms.BaseForm)


@seated("gm")
def new_fight(request: Request, seat: Seat) -> HttpResponse:
    form = NewFightForm(request.POST or None, campaign=seat.campaign, initial={"title": _("A fight")})
    made: list[Encounter] = []

    def act(form: NewFightForm) -> None:
        title = form.cleaned_data["title"]
        made.append(
            setup.prepare_fight(campaign=seat.campaign, title=title, board=form.board, fighters=form.fighters)
        )

    if carry_out(form, act):
        first = [{"f": fighter.id, "walk": "1"} for fighter in setup.setup_of(made[0]).fighters[:1]]
        return redirect(scene_url(seat, made[0], *first))
    return render(request, "combat/fight/new.html", {"form": form}, status=status_of(form))


def setup_page(
    request: Request, scene: Encounter, selected_id: str = "", refused: forms.BaseForm | None = None
) -> HttpResponse:
    if not scene.is_live:
        return render(request, "combat/fight/setup.html", {"scene": scene})
    fight = setup.setup_of(scene)
    view = gm_view(fight)
    selected, labels = view.fighter(selected_id), maps.token_labels(view)
    context = {
        "scene": scene,
        "board": picture(view, Rulebook(), selected),
        "fighters": [(fighter, labels[fighter.id]) for fighter in fight.fighters],
        "selected": selected,
        "walk": "?walk=1" if "walk" in request.GET else "",
        "facings": [(key, wording.ARROW_SIGNS[key], name) for key, name in wording.DIRECTIONS.items()],
        "recruit_form": RecruitForm(campaign=scene.campaign, fight=fight),
        "begin_form": refused if isinstance(refused, BeginForm) else BeginForm(fight=fight),
        "refused": None if isinstance(refused, BeginForm) else refused,
    }
    return render(request, "combat/fight/setup.html", context)


class Preparing:
    """One request that changes a fight's set-up."""

    def __init__(self, request: Request, scene_id: UUID) -> None:
        self.request = request
        self.scene = scene_for(request.seat, Encounter, scene_id)
        # A resent form finds the fight begun, and must hear that it is stale.
        self.fight = setup.setup_of(self.scene) if self.scene.status == "preparing" else Fight(OPEN_GROUND)
        self.selected = request.POST.get("f", "")
        # A new fight walks through its fighters, so that each takes one tap to place.
        self.walking = "walk" in request.GET

    def walk_on(self) -> None:
        ids = [fighter.id for fighter in self.fight.fighters]
        self.selected = [*ids, ""][ids.index(self.selected) + 1]

    def change(self, change: Callable[[Fight], Fight]) -> None:
        setup.change_setup(scene=self.scene, revision=revision_of(self.request), change=change)

    def answer(self, form: Form, act: Callable[[Form], object]) -> HttpResponse:
        def refused(form: Form) -> HttpResponse:
            if self.scene.state:
                return redirect(scene_url(self.request.seat, self.scene))
            return setup_page(self.request, self.scene, self.selected, form)

        def query() -> dict[str, str]:
            return {"f": self.selected, **({"walk": "1"} if self.walking else {})} if self.selected else {}

        return act_on_scene(self.request, self.scene, form, act, show_refused=refused, query=query)


@require_POST
@seated("gm")
def place(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    """A tap on a fighter picks it up, and a tap on an empty cell puts it down. An arrow turns it."""
    preparing = Preparing(request, scene_id)
    form = forms.Form(request.POST)
    form.fields["cell"] = CellField(board=preparing.fight.board, required=False)
    form.fields["facing"] = FacingField(required=False)

    def act(form: forms.Form) -> None:
        cell, selected = form.cleaned_data["cell"], preparing.selected
        there = next((one.id for one in preparing.fight.standing if cell in one.body.cells()), None)
        if there and there != selected:
            preparing.selected, preparing.walking = there, False
        elif not selected:
            raise Refusal("First tap the fighter who is to move.")
        else:
            changes = {name: value for name, value in form.cleaned_data.items() if value}
            preparing.change(
                lambda fight: roster.with_fighter(fight, replace(fight.fighter(selected), **changes))
            )
            if cell and preparing.walking:
                preparing.walk_on()

    return preparing.answer(form, act)


@require_POST
@seated("gm")
def recruit(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    preparing = Preparing(request, scene_id)

    def act(form: RecruitForm) -> None:
        def add(fight: Fight) -> Fight:
            fighter = setup.newcomer(seat.campaign, fight, form.recruit)
            preparing.selected = fighter.id
            return roster.join(fight, fighter)

        preparing.change(add)

    return preparing.answer(RecruitForm(request.POST, campaign=seat.campaign, fight=preparing.fight), act)


@seated("gm")
def entrant(request: Request, seat: Seat, scene_id: UUID, fighter_id: str) -> HttpResponse:
    """One fighter's side, secrets and weapon, or its removal."""
    preparing = Preparing(request, scene_id)
    fighter = fighter_or_404(preparing.fight, fighter_id)
    if "remove" in request.POST:
        leave = partial(roster.leave, fighter_id=fighter_id)
        return preparing.answer(forms.Form(request.POST), lambda form: preparing.change(leave))

    def page(form: FighterForm) -> HttpResponse:
        context = {
            "scene": preparing.scene,
            "form": form,
            "title": fighter.name,
            "sides": preparing.fight.sides,
        }
        return render(request, "combat/fight/entrant.html", context)

    def act(form: FighterForm) -> None:
        preparing.change(lambda fight: roster.with_fighter(fight, form.entering()))

    form = FighterForm(request.POST or None, fight=preparing.fight, fighter=fighter)
    return (
        act_on_scene(request, preparing.scene, form, act, show_refused=page) if form.is_bound else page(form)
    )


@require_POST
@seated("gm")
def begin(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    preparing = Preparing(request, scene_id)

    def act(form: BeginForm) -> None:
        setup.begin(
            scene=preparing.scene, revision=revision_of(request), actor=seat.actor, **form.cleaned_data
        )

    return preparing.answer(BeginForm(request.POST, fight=preparing.fight), act)


def fighter_or_404(fight: Fight, fighter_id: str) -> Fighter:
    for fighter in fight.fighters:
        if fighter.id == fighter_id:
            return fighter
    raise Http404
