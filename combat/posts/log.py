"""An event as the log tells it."""

from combat.play import events
from combat.posts.adjustments import adjustment_post
from combat.posts.bookends import ending_post, opening_post
from combat.posts.rounds import announcement_post, dice_post, results_post
from rpg.systems import Telling


def tell(event: events.Event) -> Telling:
    """Maps are folded, so that a correction, which quotes the plain lines that changed, quotes no map."""
    match event:
        case events.Opened():
            return opening_post(event, fold_map=True)
        case events.Rolled():
            dice = dice_post(event)
            return Telling(
                dice.title, (*dice.blocks, *announcement_post(event.announcement).blocks), dice.key
            )
        case events.Published():
            return results_post(event, fold_map=True)
        case events.Adjusted():
            return adjustment_post(event, fold_map=True)
        case events.Ended():
            return ending_post(event)
