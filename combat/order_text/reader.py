"""Reading phrases one after another, each from where those before it leave the fighter."""

from dataclasses import dataclass, field, replace

from combat.order_text.attacks import AddedManeuver
from combat.order_text.meanings import meaning_of
from combat.order_text.moves import Destination, NoWay, steps_to
from combat.order_text.patterns import find
from combat.order_text.phrases import phrases_of
from combat.order_text.position import OrderSoFar
from combat.order_text.scene import OrderContext
from combat.order_text.terms import Term, text_of
from combat.rules.orders import Action, Attack, Mix, Order, Shoot, Step, ThrowDust, Turn
from rpg.core import limits
from rpg.core.refusals import Refusal

MOST_PHRASES = 3 * limits.ACTIONS
CONDITIONAL = Refusal("An order cannot have a condition or a choice in it. Write one thing to do.")


@dataclass(frozen=True)
class Phrase:
    """Some words, and their actions or why they have none. `others` are what else a `guess` may mean."""

    text: str
    actions: Order = ()
    refusal: Refusal | None = None
    guess: Refusal | None = None
    others: tuple[Order, ...] = ()


@dataclass(frozen=True)
class Reading:
    """`stacks` has what the post tells the stacks that its fighter leads, by their ids."""

    phrases: tuple[Phrase, ...] = ()
    passed_over: tuple[str, ...] = ()
    stacks: dict[str, "Reading"] = field(default_factory=dict)

    @property
    def order(self) -> Order:
        """The actions of the phrases that were read. It is surely the whole order only if `is_clear`."""
        return tuple(action for phrase in self.phrases for action in phrase.actions)

    @property
    def flagged(self) -> tuple[Phrase, ...]:
        return tuple(phrase for phrase in self.phrases if phrase.refusal or phrase.guess)

    @property
    def is_clear(self) -> bool:
        return not self.flagged and all(stack.is_clear for stack in self.stacks.values())

    @property
    def others(self) -> list[Order]:
        """The whole orders that come of taking one phrase in another way."""
        orders = (
            tuple(action for one in self.phrases for action in (other if one is phrase else one.actions))
            for phrase in self.phrases
            for other in phrase.others
        )
        return [order for order in dict.fromkeys(orders) if order and order != self.order]

    def doubted(self, why: Refusal | None) -> "Reading":
        phrases = tuple(one if one.refusal or not why else replace(one, guess=why) for one in self.phrases)
        return Reading(phrases, self.passed_over, {key: one.doubted(why) for key, one in self.stacks.items()})


@dataclass(frozen=True)
class Reader:
    """The reading so far, and the fighters that its latest phrase named."""

    scene: OrderContext
    reading: Reading = field(default_factory=Reading)
    named: tuple[str, ...] = ()
    sidled: bool = False
    approached: str = ""

    @property
    def so_far(self) -> OrderSoFar:
        return OrderSoFar(self.scene, self.reading.order, self.named, self.sidled, self.approached)

    def with_terms(self, line: str, terms: list[Term]) -> "Reader":
        """A sentence in which every word counts."""
        if find(terms, "condition|choice|when"):
            return self.refusing(text_of(line, terms), CONDITIONAL)
        reader = self
        for phrase in phrases_of(terms):
            reader = reader.with_phrase(text_of(line, phrase), phrase)
        return reader

    def with_phrase(self, text: str, terms: list[Term]) -> "Reader":
        so_far = self.so_far
        try:
            meaning = meaning_of(terms, so_far)
            if isinstance(intent := meaning.deed, AddedManeuver):
                return self._amended(text, intent.maneuver)
            lost = any(isinstance(phrase.refusal, NoWay) for phrase in self.reading.phrases)
            actions = steps_to(intent, so_far, lost=lost) if isinstance(intent, Destination) else intent
            # Players often note what an action costs. A price that differs may mean that it was misread.
            if meaning.ap not in (None, price := sum(_price(action, so_far) for action in actions)):
                raise Refusal("That takes %(price)s AP, not %(written)s.", price=price, written=meaning.ap)
        except Refusal as refusal:
            return self.refusing(text, refusal)
        named, kinds = meaning.named, set(map(type, actions))
        approaches = len(named) == 1 and kinds <= {Step, Turn} and named[0] in self.scene.enemies
        sidled = meaning.sidles if Turn in kinds else self.sidled
        reader = Reader(self.scene, self.reading, named or self.named, sidled, named[0] if approaches else "")
        return reader.with_phrases(*self.reading.phrases, Phrase(text, actions))

    def refusing(self, text: str, refusal: Refusal) -> "Reader":
        reader = replace(self, named=(), approached="")
        return reader.with_phrases(*self.reading.phrases, Phrase(text, refusal=refusal))

    def with_phrases(self, *phrases: Phrase) -> "Reader":
        reading = replace(self.reading, phrases=phrases)
        if len(reading.order) > limits.ACTIONS:
            raise Refusal("An order has at most %(most)s actions.", most=limits.ACTIONS)
        if len(phrases) > MOST_PHRASES:
            raise too_long()
        return replace(self, reading=reading)

    def _amended(self, text: str, maneuver: str) -> "Reader":
        """The maneuver's words join the phrase of the last attack."""
        phrases = list(self.reading.phrases)
        ends = ((at, action) for at, phrase in enumerate(phrases) for action in phrase.actions[-1:])
        index, attack = [(at, action) for at, action in ends if isinstance(action, Attack)][-1]
        joined = phrases[index].text + (", " if index == len(phrases) - 1 else " … ") + text
        actions = (*phrases[index].actions[:-1], replace(attack, maneuver=maneuver))
        phrases[index] = replace(phrases[index], text=joined, actions=actions)
        return self.with_phrases(*phrases)


def too_long() -> Refusal:
    return Refusal("This is too long to be an order. Underline the order in the post.")


def _price(action: Action, so_far: OrderSoFar) -> int:
    rulebook = so_far.scene.rulebook
    if isinstance(action, Shoot):
        return rulebook.crossbow_ap if so_far.weapon == "crossbow" else rulebook.bow_ap
    if isinstance(action, Mix) and action.dust in rulebook.recipes:
        return sum(rulebook.recipes[action.dust].ingredients.values()) * rulebook.mix_cost
    return action.portions if isinstance(action, ThrowDust) else 1
