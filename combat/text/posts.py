"""Which posts each of a fight's entries gives."""

from datetime import timedelta
from functools import lru_cache
from uuid import UUID

from django.urls import reverse

from combat import text
from combat.play import events
from combat.play.totals import Totals, totals_of
from rpg.hosting.addresses import public_url
from rpg.models import Entry
from rpg.systems import Section
from rpg.text import history


def posts_of(entry: Entry) -> list[Section]:
    event: events.Event = history.public_event(entry)
    picture = public_url(picture_path(entry))
    match event:
        case events.Opened():
            return [text.opening_post(event, picture)]
        case events.Rolled():
            return [text.announcement_post(event.announcement), text.dice_post(event)]
        case events.Published():
            return [text.results_post(event, picture, _due_after(entry), is_last=_is_last_round(entry))]
        case events.Adjusted():
            return [text.adjustment_post(event, picture)]
        case events.Ended():
            return [text.ending_post(event, totals_at(entry))]


def totals_at(ending: Entry) -> Totals:
    """Of the steps that stood when this ending went on record, whether or not they have been voided since."""
    return _cached_totals(ending.scene_id, ending.number, ending.hash)


@lru_cache(maxsize=32)
def _cached_totals(scene: UUID, number: int, _hash: str) -> Totals:
    """An entry's hash fixes all that came before it, so a process adds each fight up once."""
    steps = Entry.objects.filter(scene=scene, is_step=True, number__lte=number).exclude(kind="roll")
    stood = steps.exclude(void__by__lt=number).defer("private", "sealed").order_by("number")
    return totals_of(map(history.public_event, stood))


def _is_last_round(results: Entry) -> bool:
    """Whether the GM has ended the fight, or called it off, without another round."""
    scene = results.scene
    assert scene is not None
    return scene.status not in scene.LIVE and not _is_followed_by_roll(results)


def _is_followed_by_roll(entry: Entry) -> bool:
    assert entry.scene is not None
    return entry.scene.entries.standing_steps().filter(kind="roll", number__gt=entry.number).exists()


def _due_after(entry: Entry) -> str:
    """A deadline that the GM has set is for the coming round only."""
    assert entry.scene is not None
    scene, campaign = entry.scene, entry.scene.campaign
    due = entry.time + timedelta(hours=campaign.hours_to_answer)
    if scene.deadline and not _is_followed_by_roll(entry):
        due = scene.deadline
    return campaign.time_text(due)


def picture_path(entry: Entry) -> str:
    """The entry's hash never changes, survives an import, and tells nothing of the log link."""
    return reverse("combat:picture", args=[entry.hash])
