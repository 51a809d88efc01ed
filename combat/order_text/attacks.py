"""Phrases that strike, shoot or throw a weapon, and maneuvers declared after them."""

from dataclasses import dataclass, replace

from combat.order_text.aims import take_aim, take_count, take_fallback, take_weapon
from combat.order_text.parts import Parts, misfit
from combat.order_text.position import OrderSoFar
from combat.rules.catalog.rows import ORDINARY
from combat.rules.orders import Attack, Mix, Order, Shoot, Strike, Throw
from rpg.core.refusals import Refusal


@dataclass(frozen=True)
class AddedManeuver:
    """A maneuver for the order's last attack."""

    maneuver: str


def names_arrow(parts: Parts) -> bool:
    return parts.has("arrow") or parts.has("label", "arrow")


def strike(parts: Parts, moment: OrderSoFar) -> Order:
    shoots = names_arrow(parts) or (take_weapon(parts, moment) and moment.shoots)
    return shoot(parts, moment) if shoots else _attacks(parts, moment, Strike(""))


def attack(parts: Parts, moment: OrderSoFar) -> Order:
    """With whatever is in hand."""
    return shoot(parts, moment) if moment.shoots else strike(parts, moment)


def fire(parts: Parts, moment: OrderSoFar) -> Order:
    """In English this is a dust too, so it means a shot only where there is something to shoot."""
    if not (moment.shoots or names_arrow(parts)):
        raise Refusal("There is no bow or crossbow in hand.")
    return shoot(parts, moment)


def throw_weapon(parts: Parts, moment: OrderSoFar, *, said: bool = False) -> Order:
    if not (take_weapon(parts, moment) or said) and any(isinstance(action, Mix) for action in moment.order):
        raise Refusal("Say what is thrown.")
    return _attacks(parts, moment, Throw(""))


def shoot(parts: Parts, moment: OrderSoFar) -> Order:
    take_weapon(parts, moment)
    parts.take("label", "arrow")
    rulebook, arrow = moment.scene.rulebook, parts.one("arrow")
    carriers = [key for key, row in rulebook.arrows.items() if row.carries == "dust"]
    loaded = "dust" in parts.labels or "with" in parts.linked or arrow in carriers
    for part in parts.all("dust"):
        if not loaded or part.amount not in (None, 1):
            raise misfit(part.text)
    dust, potion = parts.one("dust"), parts.one("potion") or parts.one("coating")
    if dust and not arrow and len(carriers) != 1:
        raise Refusal("Say which arrow carries the dust.")
    shot = Shoot("", None, arrow or (carriers[0] if dust else ORDINARY), potion, dust)
    return _attacks(parts, moment, shot, cell=bool(dust and rulebook.dusts[dust].on_cell))


def maneuver(parts: Parts, moment: OrderSoFar) -> Order | AddedManeuver:
    """With no verb: it goes with the attack before it, or else is an attack on the fighter that it names."""
    named = {part.value for part in parts.all("fighter") + parts.all("occupant")}
    if (last := _plain_attack(moment)) and named <= {last.target}:
        parts.drop("fighter|occupant|same")
        take_weapon(parts, moment)
        return AddedManeuver(parts.one("maneuver"))
    # To look for a weak spot is not yet to attack.
    if not (named or parts.has("same")) or parts.has("maneuver", "weak_spot"):
        raise Refusal("A maneuver needs an attack of its own before it.")
    return attack(parts, moment)


def _plain_attack(so_far: OrderSoFar) -> Attack | None:
    """The last attack, if it has no maneuver."""
    attacks = [action for action in so_far.order if isinstance(action, Attack)]
    return attacks[-1] if attacks and not attacks[-1].maneuver else None


def _attacks(parts: Parts, so_far: OrderSoFar, blow: Attack, *, cell: bool = False) -> Order:
    """One attack on each target, or so many on one. A round has one maneuver, and the first gets it."""
    aim, repeated = take_aim(parts, so_far, cell=cell), parts.has("times")
    if isinstance(blow, Shoot):
        blow = replace(blow, cell=aim.cell)
    elif aim.cell:
        raise Refusal("Nobody stands on %(cell)s.", cell=aim.cell)
    # In "run to the skeletons and strike", the target is implied.
    targets = (so_far.approached,) if so_far.approached and not aim.given else aim.each()
    if parts.opening and _plain_attack(so_far):
        raise misfit(parts.opening.text)
    both = so_far.weapon == "paired" and parts.take("both")
    count, fallback = take_count(parts) or (2 if both else None), take_fallback(parts)
    if count and len(targets) > 1 and (repeated or count != len(targets)):
        raise Refusal("Say how many attacks go to each target.")
    targets = targets if len(targets) > 1 else targets * (count or 1)
    first, *rest = (replace(blow, target=target, fallback=fallback) for target in targets)
    return replace(first, maneuver=parts.one("maneuver")), *rest
