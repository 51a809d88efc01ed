"""Which posts each of a fight's entries gives."""

from datetime import timedelta

from combat import posts
from combat.play import events
from combat.views.pictures import picture_path
from rpg import history
from rpg.addresses import public_url
from rpg.models import Entry
from rpg.systems import Telling


def posts_of(entry: Entry) -> list[Telling]:
    event: events.Event = history.public_event(entry)
    picture = public_url(picture_path(entry))
    match event:
        case events.Opened():
            return [posts.opening_post(event, picture)]
        case events.Rolled():
            return [posts.announcement_post(event.announcement), posts.dice_post(event)]
        case events.Published():
            return [posts.results_post(event, picture, _due_after(entry))]
        case events.Adjusted():
            return [posts.adjustment_post(event, picture)]
        case events.Ended():
            return [posts.ending_post(event)]


def _due_after(entry: Entry) -> str:
    """A deadline that the GM has set is for the coming round only."""
    assert entry.scene is not None
    scene, campaign = entry.scene, entry.scene.campaign
    due = entry.time + timedelta(hours=campaign.hours_to_answer)
    if (
        scene.deadline
        and not scene.entries.standing_steps().filter(kind="roll", number__gt=entry.number).exists()
    ):
        due = scene.deadline
    return campaign.time_text(due)
