"""What differs between two views, as `what: before → after`."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from combat import wording
from combat.rules.differences import Change, Value, differences
from combat.rules.view import FighterView, View
from combat.text.phrases import Names, boost_words, labelled, listed, own, quoted, toward
from combat.text.situation import casting_words, names_in
from combat.wording import STATS, loadout_words, row_words, rule_value_text, supply_words
from rpg.markup.document import Inline, Own, bold, joined, say

NOTHING = Own("—")
FIELDS = {
    **STATS,
    "name": gettext_lazy("Name"),
    "side": gettext_lazy("Side"),
    "cell": gettext_lazy("Cell"),
    "facing": gettext_lazy("Facing"),
    "size": gettext_lazy("Size"),
    "band": STATS["hp"],
    "max_hp": gettext_lazy("Full life"),
    "max_mp": gettext_lazy("Full mana"),
    "max_count": gettext_lazy("Full count"),
    "holding": gettext_lazy("In hand"),
    "shield": gettext_lazy("Shield"),
    "shield_damage": gettext_lazy("Shield damage"),
    "armour_class": gettext_lazy("Armour class"),
    "shooting": gettext_lazy("Shooting skill"),
    "grows": gettext_lazy("Stat that grows with the stack"),
    "concentrate_from": gettext_lazy("First round for concentration"),
    "maneuver_from": gettext_lazy("First round for a maneuver"),
    "illusion": gettext_lazy("Illusion"),
    "weapon": gettext_lazy("Weapon"),
    "edge": gettext_lazy("Kind of blow"),
    "range": gettext_lazy("Range of a dust arrow"),
    "unloaded": gettext_lazy("Needs reloading"),
    "dropped": gettext_lazy("On the ground"),
}
CODES = {
    "facing": wording.DIRECTIONS,
    "band": wording.BANDS,
    "armour_class": wording.ARMOUR_CLASSES,
    "grows": STATS,
    "weapon": wording.WEAPONS,
    "edge": wording.EDGES,
}
# Comings and goings have lines of their own, and `_details` says more of the other two.
TOLD_ELSEWHERE = ("present", "boost", "casting")


def change_lines(before: View, after: View) -> Iterator[Inline]:
    """Of the board, and of those who are in both views."""
    names = names_in(before) | names_in(after)
    for change in differences(_comparable(before, after), _comparable(after, before)):
        if not change.fighter:
            yield _line(
                Own(change.key), _ground(change.field, change.before), _ground(change.field, change.after)
            )
        elif change.field not in TOLD_ELSEWHERE:
            what = joined([names[change.fighter], _subject(change)], " · ")
            yield _line(what, _value(change.field, change.before), _value(change.field, change.after))
    for new in after.fighters:
        if old := before.fighter(new.id):
            was, now = _details(old, names), _details(new, names)
            for label in filter(lambda label: was.get(label, now[label]) != now[label], now):
                yield _line(
                    joined([new.name, Own(label)], " · "), was[label] or NOTHING, now[label] or NOTHING
                )


def _line(what: Inline, before: Inline, after: Inline) -> Inline:
    return labelled(what, toward(before, bold(after)))


def _comparable(view: View, other: View) -> View:
    """Of a sheet that only one view has, compare what shows from outside."""
    veiled = {fighter.id for fighter in other.fighters if fighter.sheet is None}

    def outside(one: FighterView) -> FighterView:
        return replace(one, sheet=None, hp=None, mp=None, holding="", shield_damage=0, unloaded=())

    fighters = (replace(outside(one) if one.id in veiled else one, hidden=False) for one in view.fighters)
    veiled |= {fighter.id for fighter in view.fighters if fighter.sheet is None}
    dropped = (replace(one, loadout="") if one.fighter in veiled else one for one in view.board.dropped)
    return replace(view, fighters=tuple(fighters), board=replace(view.board, dropped=tuple(dropped)))


def _details(fighter: FighterView, names: Names) -> dict[str, Inline]:
    details: dict[str, Inline] = {
        _("Hidden sheet"): Own(rule_value_text(fighter.hidden)),
        _("Run by a player"): Own(rule_value_text(fighter.player)),
        _("Cast in progress"): casting_words(fighter.casting) if fighter.casting else (),
    }
    if fighter.sheet:
        details[_("Changed stats")] = joined(boost_words(active.boost) for active in fighter.boosts)
        details[_("Weak spots found")] = listed(fighter.weak_spots, names)
        spells = fighter.sheet.spells
        details[_("Spells")] = Own(_("every spell")) if spells is None else joined(spells)
        details[_("Abilities")] = joined(one.text for one in fighter.sheet.abilities)
    return details


def _subject(change: Change) -> Inline:
    match change.field:
        case "status":
            return row_words("statuses", change.key)
        case "supply":
            return supply_words(change.key)
    label = own(FIELDS[change.field])
    return quoted(label, loadout_words(change.key)) if change.key else label


def _value(field: str, value: Value) -> Inline:
    match field, value:
        case "cell", None:
            return own(wording.BANDS["fallen"])
        case "unloaded", _:
            return Own(rule_value_text(bool(value)))
        case (_, None) | ("concentrate_from" | "maneuver_from", 0):
            return NOTHING
        case _, bool():
            return Own(rule_value_text(value))
        case "status", int(turns):
            return say(ngettext("%(turns)s turn", "%(turns)s turns", turns), turns=turns)
        case "name" | "side", str(text):
            return text
        case "holding", str(key):
            return loadout_words(key)
        case "shooting", str(ratio):
            return Own(wording.ratio_text(Fraction(ratio)))
    return own(CODES[field][str(value)] if field in CODES else str(value))


def _ground(field: str, value: Value) -> Inline:
    if field == "cover":
        return own(wording.COVER[None if value is None else str(value)])
    curses = {"open": _("cursed cell"), "hidden": _("hidden curse")}
    return Own(curses.get(str(value)) or pgettext("of a cell", "no curse"))
