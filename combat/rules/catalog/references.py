"""Finding rows that name a row that does not exist."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from combat.rules.catalog.row_types import references_of
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.effect_kinds import Effect, GiveStatus, Summon


@dataclass(frozen=True)
class Dangling:
    """The row `key` of `table` names a row, `missing`, that does not exist."""

    table: str
    key: str
    missing: str


def dangling(rulebook: Rulebook) -> Iterator[Dangling]:
    """A fight goes on regardless: such a status is not given, and such a summons or recipe fizzles."""
    for table in ("maneuvers", "arrows", "spells", "potions", "dusts", "recipes"):
        for key, row in getattr(rulebook, table).items():
            made = [("dusts", key)] if table == "recipes" else []
            for other_table, name in (*made, *references_of(row)):
                if name not in getattr(rulebook, other_table):
                    yield Dangling(table, key, name)


def unknown_in(rulebook: Rulebook, effects: Iterable[Effect]) -> Iterator[str]:
    for effect in effects:
        if isinstance(effect, GiveStatus) and effect.status not in rulebook.statuses:
            yield effect.status
        if isinstance(effect, Summon) and effect.creature not in rulebook.creatures:
            yield effect.creature
