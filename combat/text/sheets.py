"""Sheets as the rulebook lays them out."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from combat.rules.sheet import Loadout, Sheet
from combat.rules.view import FighterView
from combat.text.phrases import labelled, own
from combat.wording import ARMOUR_CLASSES, EDGES, SHORT_STATS, STATS, WEAPONS, loadout_words, ratio_text
from rpg.markup.document import Block, Heading, Inline, Lines, Own, Table, joined, say

LOADOUT_STATS = ("agility", "technique", "strength", "intellect", "endurance", "speed")


def sheet_blocks(name: Inline, sheet: Sheet, holding: str = "") -> list[Block]:
    """A stack's sheet has a column for one creature and one for all, with the loadout it is `holding`."""
    is_stack = sheet.count > 1
    tables = [_stack_table(sheet, holding) if is_stack else Table((), tuple(_vitals(sheet)))]
    if not is_stack or len(sheet.loadouts) > 1:
        tables.append(_loadout_table(sheet))
    return [Heading(name), *tables, Lines(tuple(_notes(sheet, holding)))]


def sheets_of(fighters: Iterable[FighterView]) -> list[Block]:
    """Those who share a sheet share its tables."""
    alike: dict[str, list[FighterView]] = {}
    hidden = []
    for fighter in fighters:
        if fighter.sheet is None:
            hidden.append(fighter.name)
        else:
            alike.setdefault(repr((fighter.sheet, fighter.holding)), []).append(fighter)
    blocks = [
        block
        for first, *others in alike.values()
        if first.sheet
        for block in sheet_blocks(joined(one.name for one in (first, *others)), first.sheet, first.holding)
    ]
    return [
        *blocks,
        *([Lines((say(_("Hidden sheets: %(names)s"), names=joined(hidden)),))] if hidden else ()),
    ]


def _vitals(sheet: Sheet) -> Iterator[tuple[Inline, Inline]]:
    for stat in ("hp", "mp"):
        yield Own(f"{STATS[stat]} ({SHORT_STATS[stat]})"), own(getattr(sheet, stat))
    yield own(STATS["resist"]), own(sheet.resist)
    yield own(STATS["armour"]), own(sheet.armour)
    yield own(SHORT_STATS["ap"]), own(sheet.ap)


def _loadout_table(sheet: Sheet) -> Table:
    rows = (
        (*(own(getattr(loadout, stat)) for stat in LOADOUT_STATS), loadout_words(key))
        for key, loadout in sheet.loadouts.items()
    )
    return Table((*(own(SHORT_STATS[stat]) for stat in LOADOUT_STATS), Own(_("Weapon"))), tuple(rows))


def _stack_table(sheet: Sheet, holding: str) -> Table:
    loadout = sheet.loadouts.get(holding) or [*sheet.loadouts.values()][-1]
    rows = [(label, value, value) for label, value in _vitals(sheet)]
    for stat in LOADOUT_STATS:
        one = getattr(loadout, stat)
        rows.append(
            (own(SHORT_STATS[stat]), own(one), own(one * sheet.count if stat == sheet.grows else one))
        )
    # Translators: The heads of a stack's sheet: one creature's stats, and what they are among the others.
    head = Own(""), Own(_("Alone")), Own(_("In a stack"))
    return Table(head, (*rows, (own(STATS["count"]), own(1), own(sheet.count))))


def _notes(sheet: Sheet, holding: str) -> Iterator[Inline]:
    """What the rules need and the rulebook's tables have no room for."""
    traits: list[Inline] = [own(ARMOUR_CLASSES[sheet.armour_class])]
    if sheet.armour and sheet.armour_class == "none":
        # Under `Armour 15`, the bare words would read as a contradiction.
        traits = [Own(_("no armour class"))]
    if sheet.shield:
        traits.append(Own(_("shield")))
    if sheet.shooting != 1:
        traits.append(Own(f"{_('shooting skill')} ×{ratio_text(sheet.shooting)}"))
    if sheet.size != (1, 1):
        traits.append(say(_("size %(width)s×%(height)s"), width=sheet.size[0], height=sheet.size[1]))
    yield joined(traits)
    for key, loadout in sheet.loadouts.items():
        if loadout.weapon:
            yield labelled(loadout_words(key), joined(_weapon_traits(loadout, in_hand=key == holding)))


def _weapon_traits(loadout: Loadout, *, in_hand: bool) -> Iterator[Inline]:
    if loadout.weapon:
        yield own(WEAPONS[loadout.weapon])
    if loadout.edge:
        yield own(EDGES[loadout.edge])
    if loadout.range is not None:
        yield say(_("range of a dust arrow %(cells)s"), cells=loadout.range)
    if in_hand:
        yield Own(_("in hand"))
