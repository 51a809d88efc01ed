"""What a fighter has to act with: its weapons, arrows, spells, dust, potions and abilities."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from combat.rules import effect_kinds as kinds
from combat.rules import orders
from combat.rules.actions.known import known_spells, using
from combat.rules.catalog.rows import INVISIBLE, Spell
from combat.rules.effect_kinds import Effects
from combat.tactics.suggest.numbers.effects import impact_of
from combat.tactics.suggest.numbers.profiles import Profile

Use = orders.Strike | orders.Shoot | orders.Cast | orders.ThrowDust | orders.Drink | orders.Improvise
Aim = Literal["enemy", "friend", "self"]

# In HP: what must be gained for a supply or a point of mana to be worth spending.
PER_SUPPLY = 6
PER_MANA = 0.1


@dataclass(eq=False, slots=True)
class Means:
    """`action` has no target yet. `ap` and `price` are for one use, of at most `uses` in a turn."""

    user: Profile
    action: Use
    aim: Aim
    ap: int
    reach: int
    # A turn has one means of each group.
    group: str
    uses: int = 1
    sighted: bool = True
    effects: Effects = ()
    supplies: tuple[str, ...] = ()
    mana: int = 0
    spell: Spell | None = None

    price: float = field(init=False)
    rolled: bool = field(init=False)
    # Whether it may move someone or change the board, so that nothing can be planned after it.
    upsets: bool = field(init=False)
    turns: int = field(init=False)
    summons: tuple[str, ...] = field(init=False)
    # What `harm` has worked out for it.
    known: dict[tuple[object, ...], Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.price = PER_SUPPLY * len(self.supplies) + PER_MANA * self.mana
        self.rolled = self.group == "attack" or bool(self.spell and self.spell.dodgeable)
        self.turns = self.spell.turns if self.spell else 1
        self.upsets = self.aim != "enemy" or any(map(_upsets, self.effects))
        self.summons = tuple(one.creature for one in self.effects if isinstance(one, kinds.Summon))


def _upsets(effect: kinds.Effect) -> bool:
    hides = isinstance(effect, kinds.GiveStatus) and effect.status == INVISIBLE
    return hides or isinstance(effect, kinds.Push | kinds.ChangeCover | kinds.Summon | kinds.Reveal)


def attacks_of(user: Profile, stock: tuple[str, ...]) -> list[Means]:
    """With the loadout in hand. `stock` is the supplies of which it has any."""
    loadout = user.fighter.loadout
    if not user.attacks:
        return []
    if loadout.shoots:
        return list(_shots(user, stock))
    strikes = user.attacks + (loadout.weapon == "paired")
    return [Means(user, orders.Strike(""), "enemy", 1, 1, "attack", strikes)]


def _shots(user: Profile, stock: tuple[str, ...]) -> Iterator[Means]:
    rulebook, loadout = user.rulebook, user.fighter.loadout
    ap, uses = (rulebook.bow_ap, user.attacks) if loadout.weapon == "bow" else (rulebook.crossbow_ap, 1)
    potions = {key: rulebook.potions[key].effects for key in _stocked("potion", rulebook.potions, stock)}
    dusts = {key: rulebook.dusts[key].on_fighter for key in _stocked("dust", rulebook.dusts, stock)}

    def shot(action: orders.Shoot, load: Effects = (), reach: int = rulebook.shot_range) -> Means:
        arrow = rulebook.arrows[action.arrow]
        names = {"arrow": action.arrow if arrow.counted else "", "potion": action.potion, "dust": action.dust}
        supplies = tuple(f"{kind}.{name}" for kind, name in names.items() if name)
        effects = (*load, *arrow.effects)
        return Means(user, action, "enemy", ap, reach, "attack", uses, True, effects, supplies)

    for key, arrow in rulebook.arrows.items():
        if arrow.counted and f"arrow.{key}" not in stock:
            continue
        if arrow.carries is None:
            yield shot(orders.Shoot(arrow=key))
        if arrow.carries == "dust" and rulebook.dust_actions:
            reach = min(rulebook.shot_range, rulebook.shot_range if loadout.range is None else loadout.range)
            for dust, load in dusts.items():
                if _aim_of(load, user) == "enemy":
                    yield shot(orders.Shoot(arrow=key, dust=dust), load, reach)
        elif arrow.carries == "potion" or (arrow.damage and not arrow.counted):
            for potion, load in potions.items():
                if _aim_of(load, user) == "enemy":
                    yield shot(orders.Shoot(arrow=key, potion=potion), load * min(arrow.potion_times, 10))


def others_of(user: Profile, stock: tuple[str, ...]) -> Iterator[Means]:
    """All that is no attack, and so can be used beside one."""
    rulebook = user.rulebook
    for key, spell in known_spells(rulebook, user.sheet).items():
        if not _can_summon(spell.effects, user):
            continue
        if aim := "enemy" if spell.power is not None else _aim_of(spell.effects, user):
            reach, sighted = spell.range, spell.dodgeable
            yield Means(
                user,
                orders.Cast(key),
                aim,
                1,
                reach,
                "cast",
                1,
                sighted,
                spell.effects,
                (),
                spell.mana,
                spell,
            )
    for key in _stocked("dust", rulebook.dusts, stock):
        dust, throw, reach = rulebook.dusts[key], orders.ThrowDust(key), rulebook.dust_range
        if (aim := _aim_of(dust.on_fighter, user)) == "enemy":
            most = min(1, rulebook.dust_actions) if dust.single else rulebook.dust_actions
            yield Means(user, throw, aim, 1, reach, "dust", most, True, dust.on_fighter, (f"dust.{key}",))
    for key in _stocked("potion", rulebook.potions, stock):
        if _aim_of(effects := rulebook.potions[key].effects, user) in ("friend", "self"):
            yield Means(user, orders.Drink(key), "self", 1, 0, "drink", 1, False, effects, (f"potion.{key}",))
    for ability in user.sheet.abilities:
        # The rules give an ability no range, so it is used only on those next to the fighter.
        if aim := _aim_of(ability.effects, user):
            action, sighted = using(ability), aim == "enemy"
            yield Means(
                user, action, aim, ability.ap, 1, "ability", 1, sighted, ability.effects, (), ability.mana
            )


def _stocked(kind: str, table: Iterable[str], stock: tuple[str, ...]) -> list[str]:
    return [key for key in table if f"{kind}.{key}" in stock] if stock else []


def _can_summon(effects: Effects, user: Profile) -> bool:
    return all(one.creature in user.rulebook.creatures for one in effects if isinstance(one, kinds.Summon))


def _aim_of(effects: Effects, user: Profile) -> Aim | None:
    """Whom these effects are for, judged by what they would do to a fresh copy of their user."""
    if any(isinstance(one, kinds.Summon) for one in effects):
        return "self" if _can_summon(effects, user) else None
    impact = impact_of(effects, user.fresh)
    harm = impact.damage + impact.lingering - impact.healing or impact.setback
    if not harm and any(isinstance(one, kinds.Disarm | kinds.DamageShield) for one in effects):
        return "enemy"
    return "enemy" if harm > 0 else "friend" if harm < 0 else None
