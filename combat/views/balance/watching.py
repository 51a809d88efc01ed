"""One trial fight in the round viewer. It is played again from its number."""

from functools import lru_cache
from time import monotonic

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from combat.play import build_events
from combat.trials.running import SeededDice, TrialRound, is_over, suggested_orders, trial_round
from combat.views.balance import slices
from combat.views.balance.loading import with_tried_fight
from combat.views.balance.tried import TriedFight
from combat.views.replay import paging, shown_event
from rpg.access import Request, seated
from rpg.views.replies import number_in

TRIALS_REMEMBERED = 4


@require_safe
@seated("gm")
@with_tried_fight
def watch(request: Request, tried: TriedFight) -> HttpResponse:
    if request.GET.get("of", tried.stamp) != tried.stamp:
        messages.info(request, _("The fight has changed, so the trials have started again."))
        return redirect(tried.url())
    run, asked = (number_in(request.GET.get(key, "")) or 0 for key in ("run", "round"))
    place, played = _round(tried, run, asked)
    if played:
        event = build_events.published(
            tried.rulebook, played.before, played.after, played.report, secrets=True
        )
        shown = shown_event(event, build_events.view_of(played.before, secrets=True), None)
    else:
        opened = build_events.opened(tried.scene.title, tried.rulebook, tried.fight, secrets=True)
        shown = shown_event(opened, None, None)
    end = played.after if played and is_over(tried.fight, played.after) else None
    context = {
        "scene": tried.scene,
        "balance_url": tried.url(),
        "end": end,
        **shown,
        **paging(place, end is None, lambda to: tried.url("trial", run=run, of=tried.stamp, round=to)),
    }
    return render(request, "combat/balance/trial.html", context)


def _round(tried: TriedFight, run: int, asked: int) -> tuple[int, TrialRound | None]:
    """The round asked for and its place, or the last that the trial has or that there was time to play."""
    known, deadline = _played(tried.stamp, run), monotonic() + slices.SECONDS_A_TAP
    place, played, now = 0, None, tried.fight
    while place < asked and not is_over(tried.fight, now):
        place += 1
        if is_new := place not in known:
            orders = suggested_orders(tried.rulebook, now)
            known[place] = trial_round(tried.rulebook, now, orders, SeededDice(0, run))
        played, now = known[place], known[place].after
        if is_new and monotonic() >= deadline:
            break
    return place, played


@lru_cache(TRIALS_REMEMBERED)
def _played(stamp: str, run: int) -> dict[int, TrialRound]:
    """The rounds of a trial that this process has played, so that a step forward plays only one."""
    return {}
