"""Giving effects to an ability that no table holds."""

from dataclasses import replace
from uuid import UUID

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import render

from combat.library.effects import EffectsFormSet
from combat.play.planning import Planning
from combat.rules.orders import Improvise, Order
from combat.views.orders import Ordering
from rpg.access import Request, Seat, seated
from rpg.core.refusals import Refusal
from rpg.views.replies import act_on_scene


@seated("gm")
def effects(request: Request, seat: Seat, scene_id: UUID, fighter_id: str, position: int) -> HttpResponse:
    ordering = Ordering(request, scene_id, fighter_id)
    ability = next(iter(ordering.planning.all_orders.get(fighter_id, ())[position:]), None)
    if not isinstance(ability, Improvise):
        raise Http404
    formset = EffectsFormSet(
        request.POST or None, rulebook=ordering.planning.rulebook, effects=ability.effects
    )

    def page(form: forms.Form) -> HttpResponse:
        context = {"scene": ordering.scene, "form": form, "formset": formset, "title": ability.text}
        return render(request, "combat/fight/effects.html", context)

    def with_effects(planning: Planning, order: Order) -> Order:
        if not formset.is_valid():
            raise Refusal("Check the effects below.")
        return tuple(
            replace(ability, effects=formset.effects) if (place, action) == (position, ability) else action
            for place, action in enumerate(order)
        )

    if request.method != "POST":
        return page(forms.Form())
    return act_on_scene(
        request,
        ordering.scene,
        forms.Form(request.POST),
        lambda form: ordering.change(with_effects),
        show_refused=page,
        query=lambda: ordering.focus.query,
    )
