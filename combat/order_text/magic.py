"""Phrases about spells, abilities, potions and elemental dust."""

from combat.order_text.aims import no_target, take_aim, take_count, take_fallback
from combat.order_text.names import Fit
from combat.order_text.parts import Part, Parts, clash, misfit, only
from combat.order_text.position import OrderSoFar
from combat.rules.catalog.rows import Recipe
from combat.rules.orders import Cast, Drink, Improvise, Mix, Order, ThrowDust
from rpg.core import limits
from rpg.core.refusals import Refusal
from rpg.core.text import fold


def cast(parts: Parts, moment: OrderSoFar, *, said: bool) -> Order:
    """Unless casting was `said`, only a clear name and an aim make a phrase a spell."""
    if (named := only(parts.all("spell"))).cost >= Fit.EVERYDAY.cost and not said:
        raise misfit(named.text)
    scene, casting = moment.scene, moment.scene.fighter.casting
    key = parts.one("spell") or (casting.spell if casting and casting.spell in scene.spells else "")
    if not key:
        raise Refusal("Name the spell.")
    spell, aim = scene.rulebook.spells[key], take_aim(parts, moment, cell=True)
    paid = casting.paid if casting and casting.spell == key else 0
    if not aim.given and not (said and paid + 1 < spell.turns):
        raise no_target()
    if parts.number("mana", least=0) not in (None, spell.mana):
        raise Refusal("“%(spell)s” costs %(mana)s mana.", spell=key, mana=spell.mana)
    target, *also = ("", *aim.fighters) if aim.nobody or not aim.fighters else aim.fighters
    if len(also) > limits.FIGHTERS:
        raise Refusal("A fight holds at most %(most)s fighters.", most=limits.FIGHTERS)
    return (Cast(key, target, aim.cell, tuple(also), take_fallback(parts)),)


def improvise(parts: Parts, moment: OrderSoFar) -> Order:
    """An ability with no price stated may be a saved one, or one of the campaign's spells."""
    if parts.has("spell") and not parts.has("ap"):
        return cast(parts, moment, said=True)
    if not parts.has("text"):
        raise Refusal("Put the ability's description in quotation marks.")
    text, ap, mana = parts.one("text"), parts.number("ap", least=0), parts.number("mana", least=0)
    if len(text) > limits.REASON:
        raise Refusal("An ability's description has at most %(most)s characters.", most=limits.REASON)
    if saved := next((one for one in moment.scene.sheet.abilities if fold(one.text) == fold(text)), None):
        mana = saved.mana if mana is None and ap in (None, saved.ap) else mana
        text, ap = saved.text, saved.ap if ap is None else ap
    if ap is None:
        raise Refusal("Say how many AP it takes.")
    if len((aim := take_aim(parts, moment, cell=True)).fighters) > 1:
        raise Refusal("An ability has one target.")
    return (Improvise(text, ap, mana or 0, aim.fighters[0] if aim.fighters else "", aim.cell),)


def unnamed_potion(moment: OrderSoFar) -> Refusal:
    """A colour will not do: a fight knows none, and one kind of potion may come in several."""
    if held := moment.scene.potions_held:
        return Refusal("Name the potion: %(candidates)s.", candidates=" / ".join(held))
    return Refusal("Name the potion.")


def drink(parts: Parts, moment: OrderSoFar) -> Order:
    if not (potion := parts.one("potion")):
        raise unnamed_potion(moment)
    parts.take("again")
    parts.take("fighter", moment.scene.fighter_id)
    return (Drink(potion),) * (take_count(parts) or 1)


def throw_dust(parts: Parts, moment: OrderSoFar) -> Order:
    dusts, rows = parts.take("dust"), moment.scene.rulebook.dusts
    aim = take_aim(parts, moment, cell=all(rows[dust.value].on_cell for dust in dusts))
    uncounted = len(dusts) == 1 and not dusts[0].amount
    portions = parts.number("portions", "times", "number") if uncounted else None
    targets, fallback = aim.each(), take_fallback(parts)
    if len(targets) > 1 and (portions or not uncounted):
        raise Refusal("Say how many portions go to each target.")
    for dust in dusts:
        if aim.fighters and not rows[dust.value].on_fighter and "dust" not in parts.labels:
            raise Refusal("“%(word)s” goes on a cell. Name the cell.", word=dust.text)
    throws = ((dust.value, target, dust.amount or portions or 1) for dust in dusts for target in targets)
    return tuple(ThrowDust(dust, target, aim.cell, count, fallback) for dust, target, count in throws)


def mix(parts: Parts, moment: OrderSoFar) -> Order:
    """By the mixture's name, by what goes into it, or by both."""
    dusts, recipes = parts.take("dust"), moment.scene.rulebook.recipes
    if not dusts:
        raise Refusal("Name the dust.")
    if len(dusts) == 1 and (dusts[0].value in recipes or "dust" in parts.labels):
        return (Mix(dusts[0].value),) * min(dusts[0].amount or take_count(parts) or 1, limits.ACTIONS + 1)
    found = {key: batches for key, recipe in recipes.items() if (batches := _batches(key, recipe, dusts))}
    if len(dusts) == 1 or not found:
        raise Refusal("There is no such recipe.")
    if len(found) > 1:
        raise Refusal("That could be %(candidates)s. Name the mixture.", candidates=" / ".join(found))
    ((key, batches),) = found.items()
    if batches > 1 and (counts := parts.take("times")):
        raise clash(dusts[0], counts[0])
    return (Mix(key),) * min(take_count(parts) or batches, limits.ACTIONS + 1)


def _batches(key: str, recipe: Recipe, dusts: list[Part]) -> int:
    """How many times these dusts make the recipe, or 0 if they are not its own."""
    needs, named = {key: 1, **recipe.ingredients}, [dust.value for dust in dusts]
    if len(set(named)) < len(named) or not set(recipe.ingredients) <= set(named) <= set(needs):
        return 0
    if all(dust.amount is None for dust in dusts):
        return 1
    counted = (dust for dust in dusts if dust.amount or dust.value != key)
    (batches, rest), *others = {divmod(dust.amount or 1, needs[dust.value]) for dust in counted}
    return 0 if rest or others else batches
