"""From a phrase's verb, or from what it names if it has none, to what the fighter does."""

from typing import cast

from combat.order_text import attacks, magic, moves
from combat.order_text.aims import take_target, take_weapon
from combat.order_text.names import is_poison
from combat.order_text.parts import Parts, misfit, only
from combat.order_text.position import OrderSoFar
from combat.order_text.vocabulary import GRAMMAR
from combat.rules import orders
from combat.rules.orders import Focus, Order, PickUp, Switch
from combat.rules.sheet import UNARMED
from rpg.core.refusals import Refusal

Intent = Order | moves.Destination | attacks.AddedManeuver

GIVES_WAY = {verb: set(exact) for verb, exact in GRAMMAR["gives_way"].items()}
WEAPONS = {"strike": attacks.strike, "attack": attacks.attack, "shoot": attacks.shoot, "fire": attacks.fire}
READERS = WEAPONS | {"drink": magic.drink, "mix": magic.mix, "improvise": magic.improvise}


def intent_of(parts: Parts, moment: OrderSoFar) -> Intent:
    verbs = {part.value: part for part in parts.take("verb")}
    # After another verb, "fire" is a noun.
    if "fire" in list(verbs)[1:]:
        raise misfit(verbs["fire"].text)
    exact = [part for key, part in verbs.items() if GIVES_WAY.get(key, set()).isdisjoint(verbs)]
    match verb := only(exact).value:
        case "" | "step" | "move" if parts.take("behind"):
            return moves.behind(parts, moment)
        case "move" | "step" | "step_back":
            return moves.move(parts, moment, one_step=verb != "move", back=verb == "step_back")
        case "turn" | "facing" | "turn_about":
            return moves.turn(parts, moment, about=verb == "turn_about")
        case "" | "cast" if parts.has("text"):
            return magic.improvise(parts, moment)
        case "" | "attack" | "throw" | "cast" if verb == "cast" or parts.has("spell"):
            return magic.cast(parts, moment, said=verb == "cast")
        case "" | "attack" | "throw" if parts.has("dust") and not attacks.names_arrow(parts):
            return magic.throw_dust(parts, moment)
        case "throw" | "throw_weapon":
            return attacks.throw_weapon(parts, moment, said=verb == "throw_weapon")
        case "pick_up" | "switch" | "take":
            return _arm(parts, moment, verb)
        case "":
            return _without_verb(parts, moment)
    return READERS[verb](parts, moment) if verb in READERS else _simple(parts, moment, verb)


def _without_verb(parts: Parts, so_far: OrderSoFar) -> Intent:
    if attacks.names_arrow(parts):
        return attacks.shoot(parts, so_far)
    if parts.has("focus") and parts.has("ap"):
        return _simple(parts, so_far, "concentrate")
    if parts.has("maneuver"):
        return attacks.maneuver(parts, so_far)
    # A poison by itself, or any potion after a shot, might be meant for the weapon.
    potions, shot = parts.all("potion"), any(isinstance(one, orders.Shoot) for one in so_far.order[-1:])
    if potions and not shot and not any(is_poison(part.value, so_far.scene) for part in potions):
        return magic.drink(parts, so_far)
    counted = parts.has("times") and (parts.has("side") or parts.has("direction"))
    if parts.has("cell") or ((counted or parts.has("forward")) and not parts.has("fighter")):
        return moves.move(parts, so_far)
    raise Refusal("Say what to do.")


def _simple(parts: Parts, so_far: OrderSoFar, verb: str) -> Order:
    parts.take("again")
    if verb == "concentrate":
        if not (focus := parts.one("focus")):
            raise Refusal("Say what to concentrate on: agility, technique or power.")
        if not (ap := parts.number("ap", "number", "measure")):
            raise Refusal("Say how many AP it takes.")
        return (orders.Concentrate(cast(Focus, focus), ap),)
    if verb not in ("intercept", "defend", "reload"):
        return (orders.Stand(),) if verb == "stand" else ()
    take_weapon(parts, so_far)
    if verb == "intercept":
        return (orders.Intercept(take_target(parts, so_far)),)
    parts.drop("arm:shield" if verb == "defend" else "label:arrow")
    parts.take("fighter", so_far.scene.fighter_id)
    return (orders.Defend() if verb == "defend" else orders.Reload(),)


def _arm(parts: Parts, so_far: OrderSoFar, verb: str) -> Order:
    """ "Take" picks a weapon up if it is on the ground, and otherwise switches to it."""
    scene, named = so_far.scene, list(dict.fromkeys(parts.values("loadout")))
    weapons = [key for key in scene.loadouts if key != UNARMED]
    lying = [one.loadout for one in scene.view.board.dropped if one.fighter == scene.fighter_id]
    if any(isinstance(action, orders.Throw) for action in so_far.order):
        lying.append(scene.fighter.holding)
    if verb == "pick_up" and not named:
        named = [key for key in lying if key in scene.loadouts]
    elif len(named) > 1 or (not named and (verb == "switch" or parts.has("arm"))):
        # In "swap the bow for the sword", the one in hand is not meant.
        named = [key for key in named or weapons if key != so_far.holding]
    parts.take("arm", "weapon")
    parts.finish()
    if len(named) != 1:
        raise Refusal("Name one weapon: %(candidates)s.", candidates=" / ".join(weapons))
    picks = verb == "pick_up" or (verb == "take" and named[0] in lying)
    return (PickUp(named[0]) if picks else Switch(named[0]),)
