"""What a fighter set out to do, and what came of it, as parts of a line."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from combat.rules import orders, outcomes
from combat.rules.catalog.rows import INVISIBLE, ORDINARY
from combat.rules.grid import Direction
from combat.rules.orders import Action
from combat.text import phrases
from combat.text.blows import deaths_words, stopped_by
from combat.wording import (
    ACTIONS,
    COVER,
    DIRECTIONS,
    STATS,
    drop_text,
    fizzle_words,
    loadout_words,
    row_words,
)
from rpg.markup.document import Inline, Own, Styled, bold, joined, say

# What happens to one fighter.
Personal = (
    outcomes.Crossed
    | outcomes.Pushed
    | outcomes.Hurt
    | outcomes.Healed
    | outcomes.Fell
    | outcomes.StatusGiven
    | outcomes.StatusEnded
    | outcomes.Boosted
    | outcomes.BoostEnded
    | outcomes.ShieldDamaged
    | outcomes.WeaponDropped
    | outcomes.CastLost
    | outcomes.Summoned
)
CAUSE_TABLES = {"potion": "potions", "arrow": "arrows", "maneuver": "maneuvers", "status": "statuses"}


def attempt(action: Action, names: phrases.Names) -> Inline:
    """Such as `Shoot “Flask arrow + Venom” → Ogre`."""
    words = _with_means(action)
    if cell := getattr(action, "cell", None):
        return phrases.toward(words, Own(cell))
    target = getattr(action, "target", "")
    if target or isinstance(action, orders.Attack | orders.ThrowDust):
        return phrases.toward(words, phrases.name_of(target, names))
    return words


def _with_means(action: Action) -> Inline:
    match action:
        case orders.Turn(to):
            return turn_words(to)
        case orders.Shoot() if action.arrow != ORDINARY or action.potion or action.dust:
            load = {"arrows": action.arrow, "potions": action.potion, "dusts": action.dust}
            arrow = joined((row_words(*row) for row in load.items() if row[1]), " + ")
            # Translators: Shoot “Flask arrow + Venom” → Ogre: hit, damage 45
            return say(_("Shoot “%(arrow)s”"), arrow=arrow)
        case orders.PickUp(loadout) if loadout:
            # Translators: Fox — Pick up “Daggers”
            return say(_("Pick up “%(weapon)s”"), weapon=loadout_words(loadout))
        case orders.Switch(loadout) if loadout:
            # Translators: Fox — Switch to “Daggers”
            return say(_("Switch to “%(weapon)s”"), weapon=loadout_words(loadout))
        case orders.Drink(name) if name:
            # Translators: Fox — Drink “Healing potion”: healing 50
            return say(_("Drink “%(potion)s”"), potion=name)
        case orders.Cast(name) if name:
            # Translators: Mirra — Cast “Bolt” → Ogre: hit, damage 45
            return say(_("Cast “%(spell)s”"), spell=name)
        case orders.Improvise(name) if name:
            # Translators: Fox — Ability “War cry”
            return say(_("Ability “%(name)s”"), name=name)
        case orders.ThrowDust():
            # Translators: Mirra — Throw dust “Fire” ×3 → Ogre: damage 90
            thrown = say(_("Throw dust “%(dust)s”"), dust=row_words("dusts", action.dust))
            return phrases.times(thrown, action.portions)
        case orders.Mix(dust):
            # Translators: Mirra — Mix dust “Energy”
            return say(_("Mix dust “%(dust)s”"), dust=row_words("dusts", dust))
        case orders.Concentrate(on, ap):
            # Translators: Fox — Concentrate (Technique, 2 AP)
            return say(_("Concentrate (%(stat)s, %(ap)s AP)"), stat=phrases.own(STATS[on]), ap=ap)
    return phrases.own(ACTIONS[action.type])


def turn_words(to: Direction) -> Inline:
    # Translators: Fox — Turn to face north
    return say(_("Turn to face %(direction)s"), direction=phrases.own(DIRECTIONS[to]))


def fizzled_words(fizzle: outcomes.Fizzled, names: phrases.Names) -> Inline:
    why = fizzle_words(fizzle.reason, other=names.get(fizzle.other, ""), key=fizzle.key, left=fizzle.left)
    # Translators: Strike → Ogre: fizzles — out of reach
    return Styled("muted", say(_("fizzles — %(reason)s"), reason=why))


def ap_words(ap: int) -> Inline:
    # Translators: Fox: 5 AP
    return say(_("%(ap)s AP"), ap=ap)


def verdict(attack: outcomes.Attacked) -> Inline:
    return (
        Styled("good", Own(pgettext("attack", "hit")))
        if attack.hit
        else phrases.muted(pgettext("attack", "miss"))
    )


def maneuver_fact(outcome: outcomes.ManeuverTried | outcomes.ManeuverDropped) -> Inline:
    name = row_words("maneuvers", outcome.maneuver)
    if isinstance(outcome, outcomes.ManeuverDropped):
        # Translators: hit, damage 30, no maneuver “Stun” (too soon for another maneuver)
        wording = _("no maneuver “%(name)s” (%(reason)s)")
        return say(wording, name=name, reason=Own(drop_text(outcome.reason)))
    return say(
        # Translators: hit, damage 45, maneuver “Bleed” worked
        _("maneuver “%(name)s” worked") if outcome.worked else _("maneuver “%(name)s” failed"),
        name=name,
    )


def ground_fact(outcome: outcomes.CoverChanged | outcomes.Cursed) -> Inline:
    if isinstance(outcome, outcomes.CoverChanged):
        return phrases.toward(phrases.own(COVER[outcome.before]), phrases.own(COVER[outcome.after]))
    if outcome.sprung:
        return Own(_("a hidden curse is sprung"))
    return Own(_("hidden curse") if outcome.hidden else _("cursed cell"))


def personal_fact(outcome: Personal, names: phrases.Names) -> Inline:
    match outcome:
        case outcomes.Crossed():
            # Translators: Move A2 → B2 · through an enemy's zone (Ogre)
            return say(_("through an enemy's zone (%(name)s)"), name=phrases.name_of(outcome.other, names))
        case outcomes.Pushed():
            return _push(outcome)
        case outcomes.Hurt():
            return _hurt(outcome)
        case outcomes.Healed(amount=int(amount)):
            # Translators: Drink “Healing potion”: healing 50
            return say(_("healing %(amount)s"), amount=bold(phrases.own(amount)))
        case outcomes.Healed():
            return Own(_("healing"))
        case outcomes.Fell():
            return fall_fact(outcome, is_target=False)
        case outcomes.StatusGiven(turns=None):
            # Translators: Strike → Ogre: hit, damage 45, status “Knocked down”
            return say(_("status “%(name)s”"), name=row_words("statuses", outcome.status))
        case outcomes.StatusGiven():
            return phrases.lasting(row_words("statuses", outcome.status), outcome.turns)
        case outcomes.StatusEnded(status=status):
            # Translators: Fox — status “Bleeding” ends
            ended = say(_("status “%(name)s” ends"), name=row_words("statuses", status))
            return Own(pgettext("of an invisible fighter", "revealed")) if status == INVISIBLE else ended
        case outcomes.Boosted(boost=boost):
            return phrases.boost_words(boost) if boost else Own(_("a stat changes"))
        case outcomes.BoostEnded():
            # Translators: Fox — the change to “Speed” ends
            return say(_("the change to “%(stat)s” ends"), stat=phrases.own(STATS[outcome.stat]))
        case outcomes.ShieldDamaged():
            return shield_words(outcome.amount)
        case outcomes.WeaponDropped():
            return dropped_words(outcome.loadout, outcome.cell)
        case outcomes.CastLost():
            return _cast_lost(outcome)
        case outcomes.Summoned():
            # Translators: Skeletons: summoned to C4
            return phrases.times(say(_("summoned to %(cell)s"), cell=Own(outcome.cell)), outcome.count)


def fall_fact(fell: outcomes.Fell, *, is_target: bool) -> Inline:
    """A line opens with its own fighter's name, so a bare verb would be taken for that fighter's."""
    # Translators: Fox — Strike → Ogre: hit, damage 45, the target falls
    target_falls = _("the target falls")
    # Translators: Fox — takes damage 10 (Bleeding), falls
    falls = pgettext("of a fighter", "falls")
    words = _("illusion dispelled") if fell.dispelled else target_falls if is_target else falls
    return Styled("bad", bold(Own(words)))


def shield_words(amount: int) -> Inline:
    # Translators: hit, damage 30, shield damaged by 5
    return say(_("shield damaged by %(amount)s"), amount=amount)


def dropped_words(loadout: str, cell: str) -> Inline:
    # Translators: Fox: “Daggers” on the ground at C7
    named = _("“%(weapon)s” on the ground at %(cell)s")
    # Translators: Dragon: weapon on the ground at C7
    unnamed = _("weapon on the ground at %(cell)s")
    return say(named if loadout else unnamed, weapon=loadout, cell=Own(cell))


def _push(push: outcomes.Pushed) -> Inline:
    wordings = {
        # Translators: hit, damage 30, pushed C4 → C6
        (True, None): _("pushed %(start)s → %(end)s"),
        # Translators: hit, damage 30, pushed C4 → C6 to the map's edge
        (True, "edge"): _("pushed %(start)s → %(end)s to the map's edge"),
        # Translators: hit, damage 30, pushed C4 → C6 into an obstacle
        (True, "obstacle"): _("pushed %(start)s → %(end)s into an obstacle"),
        (False, None): _("a push"),
        (False, "edge"): _("pushed against the map's edge"),
        (False, "obstacle"): _("pushed against an obstacle"),
    }
    return say(wordings[push.cells > 0, push.stopped_by], start=Own(push.start), end=Own(push.end))


def _hurt(hurt: outcomes.Hurt) -> Inline:
    if not hurt.amount:
        stops = {"armour": _("stopped by armour"), "resist": _("resisted"), None: _("no damage")}
        return Own(stops[stopped_by(hurt)])
    amount = bold(phrases.own(hurt.amount))
    if hurt.cause in ("status", "curse"):
        # Translators: Skeletons — Defend · takes damage 10 (Bleeding)
        words = say(_("takes damage %(amount)s (%(cause)s)"), amount=amount, cause=cause_words(hurt))
    elif cause := cause_words(hurt):
        # Translators: hit, damage 30, pushed C4 → C6 into an obstacle, damage 20 (collision)
        words = say(_("damage %(amount)s (%(cause)s)"), amount=amount, cause=cause)
    else:
        # Translators: Throw dust “Fire” → Ogre: damage 30
        words = say(_("damage %(amount)s"), amount=amount)
    return joined([words, deaths_words(hurt.deaths)]) if hurt.deaths and hurt.count else words


def cause_words(hurt: outcomes.Hurt) -> Inline:
    """Only what the action itself does not already say."""
    if table := CAUSE_TABLES.get(hurt.cause):
        return row_words(table, hurt.key)
    others = {"curse": _("cursed cell"), "collision": _("collision")}
    return Own(others[hurt.cause]) if hurt.cause in others else ""


def _cast_lost(lost: outcomes.CastLost) -> Inline:
    wordings = {
        # Translators: Mirra — spell “Storm” is lost (the order does not continue it)
        "dropped": _("spell “%(name)s” is lost (the order does not continue it)"),
        # Translators: Mirra — spell “Storm” is lost (no casting this turn)
        "unpaid": _("spell “%(name)s” is lost (no casting this turn)"),
        # Translators: Stunned for 2 turns, spell “Storm” is broken off
        "status": _("spell “%(name)s” is broken off"),
        # Translators: pushed C4 → C6, the push breaks off spell “Storm”
        "pushed": _("the push breaks off spell “%(name)s”"),
    }
    return say(wordings[lost.reason], name=lost.spell)
