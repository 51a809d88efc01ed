"""A scenario's posts, for `rollbook resolve --post`."""

from collections.abc import Iterator

from combat.play import telling
from combat.posts.bookends import opening_post
from combat.posts.rounds import announcement_post, dice_post, results_post
from combat.scenario import LineReader, play, read
from rpg.systems import Telling


def scenario_posts(data: object, read_line: LineReader | None = None) -> Iterator[Telling]:
    """As the players would get them. Raises `Malformed` before the first post."""
    scenario = read(data, read_line)
    rulebook, rounds = scenario.rulebook, play(scenario)
    yield opening_post(telling.opened(scenario.name, rulebook, scenario.fight))
    for played in rounds:
        rolled = telling.rolled(rulebook, played.before, played.orders, played.report)
        yield announcement_post(rolled.announcement)
        yield dice_post(rolled)
        yield results_post(telling.published(rulebook, played.before, played.after, played.report))
