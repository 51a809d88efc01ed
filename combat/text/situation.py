"""How things stand: health, conditions, the map and the turn order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from combat.maps import sign_legend, text_legend, text_map, token_labels
from combat.rules.catalog.rows import INVISIBLE
from combat.rules.state import Casting
from combat.rules.view import FighterView, View
from combat.text import actions
from combat.text.phrases import Names, boost_words, labelled, lasting, listed, own, section, times
from combat.wording import ARROW_SIGNS, BANDS, SHORT_STATS, row_words
from rpg.core.text import signed
from rpg.markup.document import Block, Code, Inline, Own, Picture, Spoiler, Styled, Table, bold, joined, say


def names_in(view: View) -> dict[str, str]:
    return {fighter.id: fighter.name for fighter in view.fighters}


def health_table(
    view: View, fighters: Sequence[FighterView], changes: Mapping[str, int] | None = None
) -> Table:
    """Side by side, each under its name. It is the map's legend as well. `changes` are to life, by id."""
    labels = token_labels(view)
    with_mana = any(fighter.sheet and fighter.sheet.mp for fighter in fighters)
    by_side: dict[str, list[tuple[Inline, ...]]] = {}
    for fighter in fighters:
        place = Own(f"{fighter.cell} {ARROW_SIGNS[fighter.facing]}") if fighter.standing else ""
        # Full mana is on the sheet. Beside it, most names would not fit on a phone.
        points = [Own(str(fighter.mp)) if mana(fighter) else ""] if with_mana else []
        life = health(fighter), _change(fighter, (changes or {}).get(fighter.id, 0))
        row = (labels[fighter.id], times(fighter.name, fighter.count), life, *points, place)
        by_side.setdefault(fighter.side, []).append(row)
    stats = ("hp", "mp") if with_mana else ("hp",)
    head = (Own("#"), Own(_("Fighter")), *(own(SHORT_STATS[stat]) for stat in stats), Own(_("Cell")))
    blanks = ("",) * (len(head) - 2)
    rows = (row for side, members in by_side.items() for row in (("", bold(side), *blanks), *members))
    return Table(head, tuple(rows))


def health(fighter: FighterView) -> Inline:
    known = fighter.standing and fighter.sheet is not None and f"{fighter.hp}/{fighter.sheet.hp}"
    words = own(known or BANDS[fighter.band])
    return Styled("bad", words) if fighter.band in ("near_death", "fallen") else words


def _change(fighter: FighterView, change: int) -> Inline:
    if not (change and fighter.standing and fighter.sheet):
        return ()
    return Own(" "), Styled("good" if change > 0 else "bad", Own(signed(change)))


def mana(fighter: FighterView) -> Inline:
    return Own(f"{fighter.mp}/{fighter.sheet.mp}") if fighter.sheet and fighter.sheet.mp else ""


def conditions(view: View) -> list[Block]:
    names = names_in(view)
    each = ((fighter.name, joined(_conditions(view, fighter, names), " · ")) for fighter in view.standing)
    return section(_("In effect"), (labelled(name, words) for name, words in each if words))


def _conditions(view: View, fighter: FighterView, names: Names) -> Iterator[Inline]:
    yield from (_status(key, turns) for key, turns in sorted(fighter.statuses.items()))
    yield from (boost_words(active.boost) for active in fighter.boosts)
    if fighter.illusion:
        yield Own(_("illusion"))
    if fighter.casting:
        yield casting_words(fighter.casting)
    if fighter.shield_damage:
        yield actions.shield_words(fighter.shield_damage)
    if fighter.weak_spots:
        # Translators: Fox: weak spot found (Ogre, Dragon)
        yield say(_("weak spot found (%(names)s)"), names=listed(fighter.weak_spots, names))
    # Translators: Boris: “Crossbow” needs reloading
    yield from (say(_("“%(name)s” needs reloading"), name=loadout) for loadout in fighter.unloaded)
    lying = (weapon for weapon in view.board.dropped if weapon.fighter == fighter.id)
    yield from (actions.dropped_words(weapon.loadout, weapon.cell) for weapon in lying)
    if fighter.concentrate_from > view.round:
        # Translators: Fox: no concentration before round 3
        yield say(_("no concentration before round %(round)s"), round=fighter.concentrate_from)
    if fighter.maneuver_from > view.round:
        # Translators: Fox: no maneuver before round 3
        yield say(_("no maneuver before round %(round)s"), round=fighter.maneuver_from)


def _status(key: str, turns: int | None) -> Inline:
    name = row_words("statuses", key)
    # Translators: Fox: Knocked down until standing up
    ends = {"knocked_down": _("%(what)s until standing up"), INVISIBLE: _("%(what)s until revealed")}
    return say(ends[key], what=name) if turns is None and key in ends else lasting(name, turns)


def casting_words(casting: Casting) -> Inline:
    # Translators: Mirra: casting “Storm”, 1 turn so far
    wording = ngettext(
        "casting “%(name)s”, %(paid)s turn so far", "casting “%(name)s”, %(paid)s turns so far", casting.paid
    )
    return say(wording, name=casting.spell, paid=casting.paid)


def map_blocks(
    view: View, picture: str | None, *, with_names: bool = False, folded: bool = False
) -> list[Block]:
    """The text map is always there, since a post must outlive the server that holds its picture."""
    legend = text_legend(view) if with_names else sign_legend(view)
    text = Code((*text_map(view), *(("", *legend) if legend else ())))
    if not picture and not folded:
        return [text]
    return [*([Picture(picture, _("Map"))] if picture else ()), Spoiler(Own(_("Map as text")), (text,))]


def order_blocks(lineup: Iterable[tuple[str, str]]) -> list[Block]:
    """From each fighter's side and name, in turn order."""
    runs = groupby(lineup, lambda entry: entry[0])
    lines = (labelled(bold(side), joined((name for _side, name in run), " → ")) for side, run in runs)
    return section(_("Turn order"), lines)


def order_in(view: View, order: Iterable[str]) -> list[Block]:
    fighters = {fighter.id: fighter for fighter in view.fighters}
    return order_blocks((fighters[key].side, fighters[key].name) for key in order if key in fighters)


def winner_line(winner: str) -> Inline:
    # Translators: Victory: Heroes
    return bold(say(_("Victory: %(side)s"), side=winner) if winner else Own(_("Nobody is left standing.")))
