"""Whom or what a phrase aims at, how often, and with which weapon."""

from dataclasses import dataclass

from combat.order_text.parts import Parts, clash, misfit, only
from combat.order_text.position import OrderSoFar
from combat.rules.grid import Cell
from rpg.core import limits
from rpg.core.refusals import Refusal


@dataclass(frozen=True)
class Aim:
    """`nobody` is set when the phrase says outright that there is no target."""

    fighters: tuple[str, ...]
    cell: Cell | None
    nobody: bool

    @property
    def given(self) -> bool:
        return bool(self.fighters or self.cell or self.nobody)

    def each(self) -> tuple[str, ...]:
        """A target for each action, which is "" for a cell or for nobody."""
        if not self.given:
            raise no_target()
        return self.fighters or ("",)


def no_target() -> Refusal:
    return Refusal("Name the target.")


def take_aim(parts: Parts, moment: OrderSoFar, *, cell: bool = False) -> Aim:
    """`cell` says whether the action has any effect on a cell. With the word "cell" one is taken anyway."""
    named, occupant, again = parts.take("fighter"), parts.one("occupant"), parts.take("again")
    if occupant and [part.value for part in named] not in ([], [occupant]):
        raise Refusal("%(name)s is not on that cell.", name=moment.scene.label(named[0].value))
    fighters = (occupant,) if occupant else tuple(part.value for part in named)
    for pronoun in parts.take("same") + parts.take("pack"):
        if fighters and not parts.has("maneuver"):
            raise clash(pronoun, named[0]) if named else misfit(pronoun.text)
        if not fighters and len(fighters := moment.named) != 1:
            raise Refusal("Who is “%(word)s”? Name the target.", word=pronoun.text)
    spot = parts.one("cell")
    if spot and not (cell or "cell" in parts.labels):
        raise Refusal("Nobody stands on %(cell)s.", cell=spot)
    if spot and not moment.scene.holds(spot):
        raise Refusal("%(cell)s is not on the board.", cell=spot)
    if spot and fighters and "cell" not in parts.labels:
        raise misfit(spot)
    repeats = again and not (fighters or spot) and len(moment.named) == 1
    return Aim(moment.named if repeats else fighters, spot or None, bool(parts.take("nobody")))


def take_target(parts: Parts, moment: OrderSoFar) -> str:
    """One fighter at most."""
    only(parts.all("fighter"))
    if (aim := take_aim(parts, moment)).cell:
        raise misfit(aim.cell)
    return aim.fighters[0] if aim.fighters else ""


def take_fallback(parts: Parts) -> str:
    return parts.one("fallback")


def take_count(parts: Parts) -> int | None:
    """A count past the limit is cut to one past it, which is enough to have the order refused."""
    return (count := parts.number("number", "times")) and min(count, limits.ACTIONS + 1)


def take_weapon(parts: Parts, moment: OrderSoFar) -> bool:
    """Whether the phrase names a weapon, which must then be the one in hand."""
    for part in parts.all("loadout"):
        if part.value != moment.holding:
            raise Refusal("“%(word)s” is not in hand. Switch to it first.", word=part.text)
    return bool(parts.take("arm", "weapon") + parts.take("loadout"))
