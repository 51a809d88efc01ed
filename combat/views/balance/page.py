"""The Balance page and its forms. Only `keep` writes anything."""

from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import replace_url

from combat.forms.balance import StatsForm
from combat.forms.setup import BeginForm
from combat.play.stat_changes import stat_differences
from combat.rules import roster
from combat.services import balance as service
from combat.services.setup import own_stats_of
from combat.trials.matchups import matchups
from combat.trials.running import Trials
from combat.trials.tally import Tally, trials_for
from combat.trials.tuning import TARGETS, Tuning, start_tuning, tuned_sheet
from combat.views.balance import slices
from combat.views.balance.figures import table_figures, trial_figures, whole_percent, worded_changes
from combat.views.balance.loading import whole_page, with_tried_fight
from combat.views.balance.tried import TriedFight
from combat.wording.balance import DIFFICULTIES, TUNING_RESULTS
from rpg.access import Request, seated
from rpg.views import replies

# Figures from fewer trials than this would mislead.
FIRST_RUNS = 5


@seated("gm")
@with_tried_fight
def balance(request: Request, tried: TriedFight) -> HttpResponse:
    """A POST goes on with the trials or the tuning that it carries, which is too long for an address."""
    if "tune" in request.GET:
        return _tuning(request, tried)
    carried = _carried(request, tried, slices.TRIALS)
    context = _trials(request, tried, carried)
    if carried and request.htmx:
        return render(request, "combat/balance/progress.html", context)
    return _page(request, tried, context)


@require_safe
@seated("gm")
@with_tried_fight
def try_stats(request: Request, tried: TriedFight) -> HttpResponse:
    """Puts the chosen fighter's stats into the page's address."""
    if tried.selected.id != request.GET.get("f"):
        return redirect(tried.url())
    form = StatsForm(request.GET, fighter=tried.selected)
    if form.is_valid():
        tried = tried.changing({tried.selected.id: form.values})
        if not request.htmx:
            return redirect(tried.url())
    page = _page(request, tried, {**_trials(request, tried), "form": form, "is_typing": bool(request.htmx)})
    page.status_code = replies.status_of(form)
    return page


@require_POST
@seated("gm")
@with_tried_fight
def keep(request: Request, tried: TriedFight) -> HttpResponse:
    """Gives the fight what was tried, or with `reset` gives the chosen fighter its saved stats again."""
    scene, form = tried.scene, forms.Form(request.POST)
    if replies.is_ready(request, scene, form) and (tried.is_changed or "reset" in request.POST):
        with replies.errors_on(form):
            if "reset" in request.POST:
                service.change_stats(scene=scene, revision=scene.revision, changes={tried.selected.id: None})
                left = {key: values for key, values in tried.changes.items() if key != tried.selected.id}
                return replies.saved(request, replace(tried, changes=left).url())
            if scene.state:
                service.rule_stats(
                    scene=scene, revision=scene.revision, actor=tried.seat.actor, changes=tried.changes
                )
            else:
                service.change_stats(
                    scene=scene, revision=scene.revision, changes=tried.changes, boss_side=tried.new_boss_side
                )
            return replies.saved(request, replace(tried, changes={}).url(boss=None))
    for error in form.non_field_errors():
        messages.warning(request, str(error))
    return redirect(tried.url())


def _carried(request: Request, tried: TriedFight, carrier: slices.Carrier[slices.T]) -> slices.T | None:
    """The progress that a POST brings. If it cannot be used, the page says why."""
    if request.method == "POST":
        with replies.warn_if_refused(request):
            return carrier.unpack(tried, request.POST.get("carried", ""))
    return None


def _seconds(request: Request) -> float:
    return slices.SECONDS_A_TAP if request.method == "POST" and not request.htmx else slices.SECONDS


def _trials(request: Request, tried: TriedFight, carried: Trials | None = None) -> dict[str, Any]:
    trials = slices.more_trials(tried, trials_for(tried.fight), carried, _seconds(request))
    return {
        "tried": tried,
        "trials": trials,
        "more_url": tried.url(),
        "carried": "" if trials.done else slices.TRIALS.pack(tried, trials),
        "typical": tried.query(run=trials.tally.typical or 0, of=tried.stamp),
        **trial_figures(tried, trials.tally if trials.done or trials.tally.runs >= FIRST_RUNS else Tally()),
    }


def _tuning(request: Request, tried: TriedFight) -> HttpResponse:
    difficulty = next((one for one in TARGETS if one == request.GET["tune"]), None)
    if difficulty is None or tried.selected.id != request.GET.get("f"):
        return _leave_for(request, tried)
    carried = _carried(request, tried, slices.TUNING)
    tuning = carried or start_tuning(tried.rulebook, tried.fight, tried.selected.id, difficulty)
    tuning = slices.more_tuning(tried, tuning, _seconds(request))
    if tuning.done:
        return _leave_for(request, _tuned(request, tried, tuning))
    context = {
        "tried": tried,
        "tuning": tuning,
        "difficulty": DIFFICULTIES[tuning.difficulty],
        "target": whole_percent(tuning.target),
        "progress": whole_percent(tuning.progress),
        "more_url": tried.url(tune=difficulty),
        "carried": slices.TUNING.pack(tried, tuning),
    }
    if carried and request.htmx:
        return render(request, "combat/balance/tuning.html", context)
    return _page(request, tried, trial_figures(tried, Tally()) | context)


def _tuned(request: Request, tried: TriedFight, tuning: Tuning) -> TriedFight:
    """It says how the search ended. One that failed changes nothing."""
    result = str(TUNING_RESULTS[str(tuning.result)])
    if tuning.result not in ("reached", "jumps"):
        messages.warning(request, result)
        return tried
    tuned = roster.refresh(tried.fight, tuning.fighter, tuned_sheet(tried.fight, tuning))
    found = stat_differences(tried.fight, tuned)
    said = [f"{name}: {stats}." for name, stats in worded_changes(tried.fight, found)]
    level = messages.SUCCESS if tuning.result == "reached" else messages.WARNING
    messages.add_message(request, level, " ".join([*said, result]))
    return tried.changing(found)


def _leave_for(request: Request, tried: TriedFight) -> HttpResponse:
    return _page(request, tried, _trials(request, tried)) if request.htmx else redirect(tried.url())


def _page(request: Request, tried: TriedFight, context: dict[str, Any]) -> HttpResponse:
    scene, fight, selected = tried.scene, tried.fight, tried.selected
    form = context.get("form") or StatsForm(fighter=selected)
    others = replace(tried, changes={key: one for key, one in tried.changes.items() if key != selected.id})
    begin_form = None if scene.state else BeginForm(fight=fight)
    parts = {
        "scene": scene,
        "form": form,
        "selected": tried.pictured[selected.id],
        "here": tried.url(),
        "stats_query": others.query(f=selected.id),
        "choice_query": tried.query(f=None),
        "boss_query": tried.query(boss=None),
        "fighters": sorted(fight.standing, key=lambda one: fight.sides.index(one.side)),
        "tunings": [(key, name, tried.url(f=selected.id, tune=key)) for key, name in DIFFICULTIES.items()],
        "changes": worded_changes(tried.stored, tried.changes),
        "keep_url": tried.url("keep-stats", f=selected.id),
        "discard_url": replace(tried, changes={}).url(boss=None),
        "has_own_stats": not scene.state and selected.id in own_stats_of(scene, fight),
        "begin_form": begin_form,
        **table_figures(tried, matchups(tried.rulebook, fight), context["tally"]),
    }
    return replace_url(whole_page(request, context | parts), tried.url())
