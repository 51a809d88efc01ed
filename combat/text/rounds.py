"""A round's three posts."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from combat.order_text.write import write_order
from combat.play.drafts import results_key
from combat.play.events import Announcement, Published, Rolled
from combat.rules.orders import Attack, Order
from combat.rules.report import Faces
from combat.text import situation
from combat.text.arithmetic import arithmetic
from combat.text.losses import death_lines, life_changes
from combat.text.phrases import labelled, listed, muted, name_of, own, section, toward
from combat.text.turns import turn_lines
from combat.wording import SHORT_STATS, row_words
from rpg.markup.document import Block, Bullets, Heading, Inline, Lines, Own, Spoiler, Table, bold, say
from rpg.systems import Section


def announcement_post(announcement: Announcement) -> Section:
    number, orders = announcement.round, _order_lines(announcement)
    blocks = (
        *_lineup_and_maneuvers(announcement),
        *([Spoiler(Own(_("Orders as locked")), (Bullets(orders),))] if orders else ()),
    )
    return Section(
        # Translators: Round 2: announcement
        say(_("Round %(round)s: announcement"), round=number),
        blocks,
        f"round-{number}/announcement",
    )


def roll_in_log(rolled: Rolled) -> Section:
    """The announcement with the dice."""
    dice = dice_post(rolled)
    blocks = (
        *section(_("Orders as locked"), _order_lines(rolled.announcement)),
        Heading(Own(_("Dice"))),
        *dice.blocks,
        *_lineup_and_maneuvers(rolled.announcement),
    )
    return Section(dice.title, blocks, dice.key, chosen=_orders_by_name(rolled.announcement))


def _given(announcement: Announcement) -> list[tuple[str, Order]]:
    orders = announcement.orders
    return [(one.name, orders[one.id]) for one in announcement.lineup if one.id in orders]


def _orders_by_name(announcement: Announcement) -> tuple[tuple[str, Inline], ...]:
    return tuple(
        (name, write_order(order, announcement.names) if order else muted(_("no action")))
        for name, order in _given(announcement)
    )


def _order_lines(announcement: Announcement) -> tuple[Inline, ...]:
    return tuple(labelled(bold(name), order) for name, order in _orders_by_name(announcement))


def _lineup_and_maneuvers(announcement: Announcement) -> tuple[Block, ...]:
    maneuvers = (
        labelled(name, toward(row_words("maneuvers", action.maneuver), _aim(action, announcement)))
        for name, order in _given(announcement)
        for action in order
        if isinstance(action, Attack) and action.maneuver
    )
    return (
        *situation.order_blocks((one.side, one.name) for one in announcement.lineup),
        *section(_("Declared maneuvers"), maneuvers),
    )


def _aim(attack: Attack, announcement: Announcement) -> Inline:
    cell = getattr(attack, "cell", None)
    return Own(cell) if cell else name_of(attack.target, announcement.names)


def dice_post(rolled: Rolled) -> Section:
    lineup, number = rolled.announcement.lineup, rolled.announcement.round
    open_dice = [(one.name, rolled.dice[one.id]) for one in lineup if one.id in rolled.dice]
    sealed = [one.id for one in lineup if one.id not in rolled.dice]
    power = f"{SHORT_STATS['strength']}/{SHORT_STATS['intellect']}"
    head = (_("Fighter"), SHORT_STATS["agility"], SHORT_STATS["technique"], power, "d100")
    columns = len(head) - all(faces.maneuver is None for _name, faces in open_dice)
    rows = (_dice_row(name, faces)[:columns] for name, faces in open_dice)
    blocks: list[Block] = [Table(tuple(map(own, head[:columns])), tuple(rows))] if open_dice else []
    if sealed:
        blocks.append(
            # Translators: Hidden rolls: Dragon, Shade
            Lines((say(_("Hidden rolls: %(names)s"), names=listed(sealed, rolled.announcement.names)),))
        )
    # Translators: Round 2: dice, d6
    title = say(_("Round %(round)s: dice, d%(sides)s"), round=number, sides=rolled.die)
    return Section(title, tuple(blocks), f"round-{number}/dice")


def _dice_row(name: str, faces: Faces) -> tuple[Inline, ...]:
    return name, own(faces.agility), own(faces.technique), own(faces.power), own(faces.maneuver or "")


def results_post(
    event: Published,
    picture: str | None = None,
    due: str = "",
    *,
    fold_map: bool = False,
    is_last: bool = False,
) -> Section:
    """`picture` is the map's public address, if it has one, and `due` the players' deadline in words.

    No orders are asked for once the fight looks decided, or if this round `is_last`.
    """
    view, report = event.view, event.report
    took_part = {*report.order, *(getattr(outcome, "fighter", "") for outcome in report.outcomes())}
    fighters = [fighter for fighter in view.fighters if fighter.standing or fighter.id in took_part]
    sums, next_up = arithmetic(report, event.names), tuple(_next(event, due, is_last=is_last))
    deaths = tuple(death_lines(report, event.names))
    blocks = (
        *([Lines(deaths)] if deaths else ()),
        Bullets(tuple(turn_lines(report, event.names))),
        situation.health_table(view, fighters, life_changes(report)),
        *situation.conditions(view),
        *situation.map_blocks(view, picture, folded=fold_map),
        *([Lines(next_up)] if next_up else ()),
        *([Spoiler(Own(_("Arithmetic")), tuple(sums))] if sums else ()),
    )
    # Translators: Round 2: results
    return Section(say(_("Round %(round)s: results"), round=report.round), blocks, results_key(report.round))


def _next(event: Published, due: str, *, is_last: bool) -> Iterator[Inline]:
    if event.winner:
        # Translators: The only side left in sight: Heroes
        yield bold(say(_("The only side left in sight: %(side)s"), side=event.winner))
    elif event.winner is not None:
        yield bold(Own(_("Nobody is left in sight.")))
    elif not is_last:
        yield from _call_for_orders(event, due)


def _call_for_orders(event: Published, due: str) -> Iterator[Inline]:
    if event.writers:
        # Translators: Next to write: Fox → Mirra → Boris
        yield say(_("Next to write: %(names)s"), names=bold(listed(event.writers, event.names, " → ")))
    if due:
        # Translators: Write by: 2026-12-27 07:11 UTC
        yield say(_("Write by: %(due)s"), due=bold(due))
