from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from rpg import history
from rpg.access import Request, Seat, seated
from rpg.models import Scene
from rpg.services.seals import open_seals
from rpg.views.replies import carry_out, revision_of, status_of
from rpg.views.scenes import scene_for


@seated("gm")
def seals(request: Request, seat: Seat, scene_id: UUID) -> HttpResponse:
    """Show what opening a scene's seals will publish, and open them."""
    scene = scene_for(seat, Scene, scene_id)
    form = forms.Form(request.POST if request.method == "POST" else None)
    if carry_out(form, lambda _: open_seals(scene=scene, revision=revision_of(request), actor=seat.actor)):
        return redirect(f"{reverse('log', args=[seat])}?scene={scene.pk}")
    sealed = [
        {"entry": entry, "telling": history.tell(entry, history.unsealed_event(entry))}
        for entry in scene.entries.still_sealed().for_reading().defer("private")
    ]
    context = {"scene": scene, "form": form, "sealed": sealed}
    return render(request, "rpg/log/seals.html", context, status=status_of(form))
