"""A rule's values as they go on record, and as the log reads them back in any language."""

from fractions import Fraction

from combat.rules.catalog.row_types import EFFECT_LISTS
from combat.rules.effect_kinds import Effect, Effects
from combat.wording.labels import CHOICES
from combat.wording.sentences import effects_text, ingredients_text
from rpg.core import codec
from rpg.core.events import Fact
from rpg.core.schema import Schema
from rpg.core.text import decimal_text

EFFECTS: Schema[tuple[Effect, ...]] = Schema(Effects)
INGREDIENTS: Schema[dict[str, int]] = Schema(dict[str, int])


def fact_of(value: Fact | Fraction | tuple[Effect, ...] | dict[str, int]) -> Fact:
    match value:
        case Fraction():
            return decimal_text(value)
        case tuple():
            return codec.write(EFFECTS, value) if value else ""
        case dict():
            return codec.write(INGREDIENTS, value)
        case _:
            return value


def text_of(field: str, fact: Fact) -> str | None:
    """None for a fact that needs no wording of its own."""
    if not fact or not isinstance(fact, str):
        return None
    if field in EFFECT_LISTS:
        return effects_text(codec.read(EFFECTS, fact))
    if field == "ingredients":
        return ingredients_text(codec.read(INGREDIENTS, fact))
    return str(CHOICES.get(field, {}).get(fact, fact))
