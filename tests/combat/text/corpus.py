"""Every kind of event and outcome, with each of its wordings.

Whatever a user would have typed passes through `typed`. Left as it is, it has no Latin letter, so that any
English in a translated post is the product's own.
"""

from dataclasses import replace
from fractions import Fraction
from typing import get_args

from combat import text
from combat.play import build_events, events
from combat.rules import orders, outcomes
from combat.rules.arithmetic import Defence, Factor, Final, Label, SpellDamage, WeaponDamage
from combat.rules.catalog.rulebook import TABLES, Rulebook
from combat.rules.catalog.sources import BUILT_IN, NUMBERS
from combat.rules.effect_kinds import Boost, Boostable
from combat.rules.grid import DIRECTIONS
from combat.rules.reasons import DropReason, FizzleReason
from combat.rules.report import Faces, Report, TurnReport
from combat.rules.sheet import Loadout, Sheet
from combat.rules.state import ActiveBoost, Board, Casting, Dropped, Fight, enlist
from combat.rules.view import gm_view, players_view

PICTURE = "https://example.org/1.png"
HALF = Fraction(1, 2)


def fight(typed=str):
    def fighter(key, name, side, cell, sheet, **state):
        return replace(
            enlist(sheet, id=key, name=typed(name), side=typed(side), cell="A1", facing="NE"),
            cell=cell,
            **state,
        )

    blades, crossbow = typed("Кинжалы"), typed("Арбалет")
    weapons = {
        "unarmed": Loadout(55, 52, 24, 10, 18, 14),
        blades: Loadout(55, 52, 34, 10, 18, 14, "paired", "edged"),
        crossbow: Loadout(55, 48, 30, 10, 18, 8, "crossbow", "blunt", range=8),
    }
    hero = Sheet(180, 6, weapons, mp=28, armour_class="light", shield=True, shooting=Fraction(3, 2))
    troubled = {
        "statuses": {"bleeding": 3, "stunned": 1, "knocked_down": None, typed("Жар"): None},
        "boosts": (ActiveBoost("", Boost("speed", -8, HALF, 2)),),
        "casting": Casting(typed("Буря"), 1),
        "unloaded": (crossbow,),
        "weak_spots": ("dragon",),
    }
    waits = {"shield_damage": 5, "concentrate_from": 4, "maneuver_from": 4}
    fighters = (
        fighter("fox", "Лиса", "Герои", "B8", hero, hp=8, holding=crossbow, player=True, **troubled, **waits),
        fighter("monk", "Мирон", "Герои", None, Sheet(100, 6), hp=0, count=0, player=True),
        fighter("bones", "Скелеты", "Логово", "C7", Sheet(150, 5, count=10), count=8, illusion=True),
        fighter("dragon", "Дракон", "Логово", "E2", Sheet(900, 8, size=(2, 2)), hp=800, hidden=True),
        fighter(
            "shade", "Тень", "Логово", "H1", Sheet(50, 5, armour_class="heavy"), statuses={"invisible": None}
        ),
    )
    board = Board(8, 8, {"D4": "low", "D5": "high"}, ("A2", "A3"), ("A3",), (Dropped("fox", blades, "C7"),))
    return Fight(board, fighters, typed("Логово"), round=3)


def actions(typed=str):
    spell, potion = typed("Буря"), typed("Яд")
    return (
        *(orders.Step(), orders.Reload(), orders.Stand(), orders.Defend(), orders.Mix("energy")),
        *map(orders.Turn, DIRECTIONS),
        *(orders.Strike("bones", "stun", "dragon"), orders.Throw("dragon"), orders.Strike("")),
        *(orders.Shoot("bones", arrow=arrow) for arrow in (*BUILT_IN["arrows"], typed("Лунная"))),
        orders.Shoot("bones", arrow="flask", potion=potion),
        orders.Shoot(cell="D8", arrow="dust", dust="earth", maneuver="stun"),
        *(orders.PickUp(typed("Кинжалы")), orders.Switch("unarmed"), orders.Drink(potion)),
        *(orders.Cast(spell), orders.Cast(spell, "bones", also=("dragon",)), orders.Cast(spell, cell="A8")),
        *(orders.ThrowDust(dust, "bones", portions=2) for dust in BUILT_IN["dusts"]),
        orders.Improvise(typed("Клич"), mana=8),
        *(orders.Concentrate(focus, 3) for focus in get_args(orders.Focus)),
        *(orders.Intercept(), orders.Intercept("bones")),
    )


def _blows(typed):
    keys = {
        "arc": "rear_flank",
        "status": "stunned",
        "arrow": "needle",
        "armour_class": "heavy",
        "maneuver": "stun",
    }
    factors = (
        *(Factor(label, HALF, keys.get(label, "")) for label in get_args(Label)),
        *(Factor("boost", Fraction(2, 3), typed("Буря")), Factor("boost", HALF, "fire")),
    )
    final = Final("strength", 34, -8, factors, 8, False, 18)
    late = replace(final, stat="intellect", bonus=8, die_multiplied=True)
    workings = (
        WeaponDamage(final, Defence(15, 8, 8, factors, 8), 3, factors, 8),
        WeaponDamage(None, None, 3, (), 8),
        SpellDamage(late, 8, 8, 18),
        SpellDamage(None, None, None, 8),
    )
    for kind in get_args(outcomes.AttackKind):
        yield outcomes.Attacked("fox", "bones", kind, "", "rear", final, late, True)
        yield outcomes.Attacked("fox", "dragon", kind, "", None, None, None, False)
    for working in workings:
        yield outcomes.Hurt("bones", "fox", "weapon", "", 308, 2, 8, 8, "wounded", working)
    keys = {"status": "bleeding", "arrow": "blunt", "maneuver": "stun", "curse": "A2"}
    for cause in get_args(outcomes.Cause):
        yield outcomes.Hurt("dragon", "", cause, keys.get(cause, typed("Яд")), 8, 0, None, 1, "near_death")
    for maneuver in (*BUILT_IN["maneuvers"], typed("Подсечка")):
        yield outcomes.ManeuverTried("fox", maneuver, 38, 8, True)
    yield outcomes.ManeuverTried("dragon", "stun", 30, None, False)
    yield from (outcomes.ManeuverDropped("fox", "stun", reason) for reason in get_args(DropReason))


def _setbacks(typed):
    keys = {"no_supplies": "dust.fire", "cannot_step": "immobilised"}
    for reason in get_args(FizzleReason):
        yield outcomes.Fizzled("fox", 0, orders.Step(), reason, "bones", keys.get(reason, ""), 8)
    yield outcomes.Retargeted("fox", "dragon", "target_fallen")
    yield outcomes.TargetSkipped("fox", "monk", "out_of_reach")
    for reason in ("dropped", "unpaid", "status", "pushed"):
        yield outcomes.CastLost("fox", typed("Буря"), reason)


def _effects(typed):
    return (
        *(outcomes.Spent("fox", supply, 8) for supply in ("mana", "dust.air", f"potion.{typed('Яд')}")),
        outcomes.Spent("bones", "mana", None),
        *(outcomes.Stepped("fox", "A7", "B8"), outcomes.Crossed("fox", "bones")),
        outcomes.Pushed("bones", "fox", "C8", "C7", 1, None),
        *(outcomes.Pushed("bones", "fox", "C7", "C7", 0, stop) for stop in ("edge", "obstacle")),
        *(
            outcomes.Healed("fox", "monk", 8, 8, "near_death"),
            outcomes.Healed("dragon", "", None, None, "unhurt"),
        ),
        *(outcomes.Fell("monk"), outcomes.Fell("bones", dispelled=True)),
        *(outcomes.StatusGiven("fox", status, turns) for turns, status in enumerate(BUILT_IN["statuses"], 1)),
        outcomes.StatusGiven("fox", typed("Жар"), None),
        *(outcomes.StatusEnded("fox", "spiked"), outcomes.StatusEnded("dragon", "invisible")),
        *(outcomes.Boosted("fox", Boost(stat, 8, HALF)) for stat in get_args(Boostable)),
        *(outcomes.Boosted("dragon", None), outcomes.BoostEnded("fox", "speed")),
        *(outcomes.ShieldDamaged("fox", 8), outcomes.WeakSpotFound("fox", "dragon")),
        *(outcomes.WeaponDropped("fox", typed("Кинжалы"), "C8"), outcomes.WeaponDropped("dragon", "", "E2")),
        outcomes.CastPaid("fox", typed("Буря"), 1, 8),
        outcomes.Summoned("bones", "dragon", typed("Скелеты"), "C8", 8),
        *(outcomes.CoverChanged("D4", None, "low"), outcomes.CoverChanged("D5", "low", "high")),
        *(outcomes.Cursed("A2"), outcomes.Cursed("A3", hidden=True), outcomes.Cursed("A8", sprung=True)),
        outcomes.Noted("fox", typed("Заметка")),
    )


def report(typed=str):
    acted = tuple(outcomes.Acted("fox", 0, action, 1) for action in actions(typed))
    turns = (
        TurnReport("fox", acted),
        TurnReport("bones", tuple(_blows(typed))),
        TurnReport("dragon", tuple(_setbacks(typed))),
        TurnReport("", _effects(typed)),
        TurnReport("monk", ()),
    )
    dice = {
        "fox": Faces(1, 2, 3, 88),
        "bones": Faces(4, 5, 6),
        "dragon": Faces(1, 1, 1),
        "shade": Faces(2, 2, 2),
    }
    return Report(2, (*dice, "monk"), dice, (TurnReport("fox", acted[3:4]),), turns)


def rule_changes(typed=str):
    usual = Rulebook()
    numbers = (events.NumberChange(name, str(getattr(usual, name)), "False") for name in ("spell_die",))
    others = (
        events.NumberChange(name, str(getattr(usual, name)), "8") for name in NUMBERS if name != "spell_die"
    )
    rows = (
        events.RowChange(table, typed("Своё"), verb) for table in TABLES for verb in get_args(events.Verb)
    )
    return events.RuleChanges((*numbers, *others), tuple(rows))


def upheaval(typed=str):
    """The fight with every field of one fighter changed, one fighter gone, one come, and a new board."""
    before = fight(typed)
    fox, monk, bones, dragon, _shade = before.fighters
    bow = typed("Лук")
    loadouts = {"unarmed": Loadout(1, 1, 1, 1, 1, 1), bow: Loadout(weapon="bow", edge="edged", range=3)}
    sheet = Sheet(8, 8, loadouts, 8, 8, 8, "heavy", False, HALF, 5, "intellect", (2, 1))
    fresh = enlist(sheet, id="fox", name=typed("Лис"), side=typed("Сам"), cell="G8", facing="S")
    fox = replace(fresh, hp=3, holding=bow, illusion=True, hidden=True, supplies={"arrow.chain": 8})
    fallen = replace(bones, cell=None, hp=0, count=0)
    newcomer = replace(monk, id="wolf", name=typed("Волк"), cell="H4", hp=100, count=1)
    fighters = (fox, monk, fallen, replace(dragon, hp=8), newcomer)
    return replace(before, board=Board(8, 8, {"D4": "high"}, ("A3",)), fighters=fighters)


def all_events(typed=str):
    state, played, sides = fight(typed), report(typed), (typed("Герои"), typed("Логово"))
    names = {one.id: one.name for one in state.fighters}
    for secrets, view_of in ((False, players_view), (True, gm_view)):
        view, given = view_of(state), {"fox": actions(typed), "bones": ()}
        opened = build_events.opened(typed("Пещера"), Rulebook(), state, sides, secrets=secrets)
        yield replace(opened, house=rule_changes(typed)) if secrets else opened
        yield build_events.rolled(Rulebook(), state, given, played, secrets=secrets)
        yield events.Published(played, view, names, ("fox", "monk"), sides[0] if secrets else None)
        yield events.Adjusted("ruling", typed("Так надо"), view, view_of(upheaval(typed)))
    for how in get_args(events.Adjustment):
        yield events.Adjusted(how, "", view, view)
    yield events.Adjusted("amend", "", view, view, ("bones", "fox"), rule_changes(typed), sides)
    yield events.Adjusted("ruling", "", view, replace(view, boss_side=""))
    for rounds, winner in ((1, sides[0]), (2, ""), (5, None)):
        yield events.Ended(view, rounds, winner, wounds_carried=bool(winner))


def posts_of(event, picture=None, due=""):
    match event:
        case events.Opened():
            return [text.opening_post(event, picture)]
        case events.Rolled():
            return [text.announcement_post(event.announcement), text.dice_post(event)]
        case events.Published():
            return [text.results_post(event, picture, due)]
        case events.Adjusted():
            return [text.adjustment_post(event, picture)]
    return [text.ending_post(event)]


def tellings(typed=str):
    """Every post and log entry, in the active language."""
    found = []
    for place, event in enumerate(all_events(typed)):
        picture = PICTURE if place % 3 == 0 else None
        found += [*posts_of(event, picture, typed("31.12, 20:00")), text.tell(event)]
    return list(dict.fromkeys(found))
