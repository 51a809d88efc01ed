"""The class of each table's rows, and the other rows that a row names."""

from collections.abc import Iterable, Iterator

from combat.rules.catalog.rows import Arrow, Dust, Maneuver, Potion, Recipe, Spell, Status
from combat.rules.effect_kinds import Effect, GiveStatus, Summon

Row = Maneuver | Status | Arrow | Dust | Recipe | Spell | Potion
SHAPES: dict[str, type[Row]] = {
    "spells": Spell,
    "potions": Potion,
    "arrows": Arrow,
    "dusts": Dust,
    "recipes": Recipe,
    "maneuvers": Maneuver,
    "statuses": Status,
}
EFFECT_LISTS = ("effects", "on_fighter", "on_cell")


def effects_of(row: Row) -> list[Effect]:
    return [effect for name in EFFECT_LISTS for effect in getattr(row, name, ())]


def references_of(row: Row) -> Iterator[tuple[str, str]]:
    """The table and key of everything that a row names."""
    if isinstance(row, Recipe):
        yield from (("dusts", dust) for dust in row.ingredients)
    yield from references_in(effects_of(row))


def references_in(effects: Iterable[Effect]) -> Iterator[tuple[str, str]]:
    for effect in effects:
        if isinstance(effect, GiveStatus):
            yield "statuses", effect.status
        elif isinstance(effect, Summon):
            yield "creatures", effect.creature
