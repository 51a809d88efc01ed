"""The actions that are worth trying on a target or a cell. Whether they work is for the rules to say."""

from collections.abc import Iterable, Iterator
from typing import Literal

from combat.rules import effect_kinds as kinds
from combat.rules import orders
from combat.rules.actions.known import known_spells, using
from combat.rules.catalog.rows import ORDINARY
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.effect_kinds import Effect
from combat.rules.orders import Action, Order
from combat.rules.sheet import UNARMED
from combat.rules.state import Fighter
from combat.tactics.turn_preview import TurnPreview

Aim = Literal["enemy", "friend", "cell"]
AFFECTED: dict[str, set[Aim]] = {"enemies": {"enemy"}, "allies": {"friend"}}
OnGround = kinds.ChangeCover | kinds.Curse | kinds.Summon


def aim_of(preview: TurnPreview) -> Aim:
    if preview.target is None:
        return "cell"
    return "friend" if preview.target.side == preview.fighter.side else "enemy"


def suited_to(rulebook: Rulebook, effects: Iterable[Effect]) -> set[Aim]:
    """What nothing is known of, such as a note for the GM, suits any fighter."""
    aims = {aim for effect in effects for aim in _suited_to(rulebook, effect)}
    return aims or {"enemy", "friend"}


def _suited_to(rulebook: Rulebook, effect: Effect) -> tuple[Aim, ...]:
    match effect:
        case kinds.Note():
            return ()
        case kinds.Heal() | kinds.GiveStatus(status="invisible"):
            return ("friend",)
        case kinds.Boost():
            return ("friend",) if effect.add >= 0 and effect.times >= 1 else ("enemy",)
        case kinds.GiveStatus() if row := rulebook.statuses.get(effect.status):
            factors = row.agility, row.technique, row.power, row.defence
            helps: tuple[Aim, ...] = ("friend",) if row.ap > 0 or max(factors) > 1 else ()
            harms = row.damage or row.ap < 0 or min(factors) < 1 or row.stops_steps or row.breaks_cast
            return (*helps, "enemy") if harms else helps
        case kinds.Reveal() | kinds.Curse():
            return "enemy", "cell"
    return ("cell",) if isinstance(effect, OnGround) else ("enemy",)


def in_stock(fighter: Fighter, kind: str, table: Iterable[str]) -> list[str]:
    return [name for name in table if fighter.supplies.get(f"{kind}.{name}")]


def weapons(preview: TurnPreview) -> dict[str, Order]:
    """Each loadout and how it is taken in hand, the one in hand first. Nobody puts a weapon away to punch."""
    fighter = preview.state[preview.fighter.id]
    dropped = {one.loadout for one in preview.state.board.dropped if one.fighter == fighter.id}
    others: dict[str, Order] = {
        name: (orders.PickUp(name) if name in dropped else orders.Switch(name),)
        for name in fighter.sheet.loadouts
        if name not in (fighter.holding, UNARMED)
    }
    return {fighter.holding: (), **others}


def spells(preview: TurnPreview) -> Iterator[orders.Cast]:
    fighter, aim = preview.fighter, aim_of(preview)
    known = known_spells(preview.rulebook, fighter.sheet)
    for name, spell in preview.rulebook.spells.items():
        cast = orders.Cast(name, preview.target.id if preview.target else "", preview.cell)
        if not preview.continues(cast) and (name not in known or spell.mana > fighter.mp):
            continue
        damage = () if spell.power is None else (kinds.Damage(spell.power),)
        aims = suited_to(preview.rulebook, (*spell.effects, *damage))
        if spell.radius:
            aims = {"cell", *AFFECTED.get(spell.affects, aims)}
        if aim in aims:
            yield cast


def abilities(preview: TurnPreview) -> Iterator[orders.Improvise]:
    """A player is not told what an ability does, and so may aim it anywhere."""
    target = preview.target.id if preview.target else ""
    for ability in preview.fighter.sheet.abilities:
        if not ability.effects or aim_of(preview) in suited_to(preview.rulebook, ability.effects):
            yield using(ability, target=target, cell=preview.cell)


def arrows(preview: TurnPreview) -> Iterator[orders.Shoot]:
    """Every shot but the ordinary one."""
    rulebook, fighter = preview.rulebook, preview.fighter
    target = preview.target.id if preview.target else ""
    potions = [
        name
        for name in in_stock(fighter, "potion", rulebook.potions)
        if "enemy" in suited_to(rulebook, rulebook.potions[name].effects)
    ]
    for name, arrow in rulebook.arrows.items():
        if arrow.counted and not fighter.supplies.get(f"arrow.{name}"):
            continue
        if arrow.carries == "dust":
            yield from (orders.Shoot(target, preview.cell, name, dust=dust) for dust in _dusts(preview))
        elif target and (arrow.carries or name == ORDINARY):
            yield from (orders.Shoot(target, arrow=name, potion=potion) for potion in potions)
        elif target:
            yield orders.Shoot(target, arrow=name)


def dust_throws(preview: TurnPreview) -> Iterator[orders.ThrowDust]:
    target = preview.target.id if preview.target else ""
    for name in _dusts(preview):
        most = min(preview.fighter.supplies[f"dust.{name}"], preview.rulebook.dust_actions, preview.ap)
        # Cover has two levels, so more portions than that do nothing to a cell.
        for portions in range(1, (most if target else min(most, 2)) + 1):
            yield orders.ThrowDust(name, target, preview.cell, portions)


def _dusts(preview: TurnPreview) -> Iterator[str]:
    rulebook = preview.rulebook
    for name in in_stock(preview.fighter, "dust", rulebook.dusts):
        dust = rulebook.dusts[name]
        if dust.on_cell if preview.cell else aim_of(preview) in suited_to(rulebook, dust.on_fighter):
            yield name


def own_actions(preview: TurnPreview) -> Iterator[Action]:
    """What a fighter does with no aim."""
    fighter, rulebook = preview.fighter, preview.rulebook
    yield from (orders.Stand(), orders.Reload(), orders.Defend(), orders.Intercept())
    for name in in_stock(fighter, "potion", rulebook.potions):
        if "friend" in suited_to(rulebook, rulebook.potions[name].effects):
            yield orders.Drink(name)
    yield from (orders.Mix(name) for name in rulebook.recipes)
    yield from (action for draw in weapons(preview).values() for action in draw)
