"""Rows that name other rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from combat.rules.catalog.effects import Effect, GiveStatus, Summon
from combat.rules.catalog.rulebook import Rulebook


@dataclass(frozen=True)
class Dangling:
    """The row `key` of `table` names a row, `missing`, that does not exist."""

    table: str
    key: str
    missing: str


def dangling(rulebook: Rulebook) -> Iterator[Dangling]:
    """A fight goes on regardless: such a status is not given, and such a summons or recipe fizzles."""
    for table in ("maneuvers", "arrows", "spells", "potions"):
        for key, row in getattr(rulebook, table).items():
            yield from (Dangling(table, key, name) for name in unknown_in(rulebook, row.effects))
    for key, dust in rulebook.dusts.items():
        yield from (
            Dangling("dusts", key, name) for name in unknown_in(rulebook, dust.on_fighter + dust.on_cell)
        )
    for key, recipe in rulebook.recipes.items():
        yield from (
            Dangling("recipes", key, name)
            for name in (key, *recipe.ingredients)
            if name not in rulebook.dusts
        )


def unknown_in(rulebook: Rulebook, effects: Iterable[Effect]) -> Iterator[str]:
    for effect in effects:
        if isinstance(effect, GiveStatus) and effect.status not in rulebook.statuses:
            yield effect.status
        if isinstance(effect, Summon) and effect.creature not in rulebook.creatures:
            yield effect.creature
