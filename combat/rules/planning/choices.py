"""What the map and the order form offer for one fighter, read from a view."""

from dataclasses import dataclass

from combat.rules import grid
from combat.rules.aiming import out_of_sight
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.grid import Cell
from combat.rules.view import FighterView, View


def in_sight(view: View, fighter: FighterView, within: int) -> tuple[Cell, ...]:
    """The cells in sight within a range, without those that it stands on."""
    if not fighter.standing:
        return ()
    body = fighter.body
    own = set(body.cells())
    return tuple(
        cell
        for cell in view.board.around(body, within).cells()
        if cell not in own and not out_of_sight(view.board, body, fighter.facing, grid.body_at(cell), within)
    )


def zone(view: View, fighter: FighterView) -> tuple[Cell, ...]:
    return in_sight(view, fighter, 1)


def reach(rulebook: Rulebook, view: View, fighter: FighterView) -> tuple[Cell, ...]:
    """Where what it holds can attack. For a hidden sheet that is taken to be the zone."""
    shoots = fighter.sheet is not None and fighter.sheet.loadouts[fighter.holding].shoots
    return in_sight(view, fighter, rulebook.shot_range if shoots else 1)


@dataclass(frozen=True)
class Choices:
    """Keys of what a fighter has at hand as the round starts."""

    switch: tuple[str, ...]
    pick_up: tuple[str, ...]
    arrows: tuple[str, ...]
    dusts: tuple[str, ...]
    mixtures: tuple[str, ...]
    potions: tuple[str, ...]
    spells: tuple[str, ...]
    maneuvers: tuple[str, ...]
    can_concentrate: bool


def available(
    rulebook: Rulebook, view: View, fighter: FighterView, *, hidden_spells: bool = False
) -> Choices:
    """`dusts` includes what it could mix first. Only the GM is offered `hidden_spells`."""
    has = fighter.supplies or {}
    dropped = tuple(one.loadout for one in view.board.dropped if one.fighter == fighter.id and one.loadout)
    loadouts = fighter.sheet.loadouts if fighter.sheet else {}
    mixtures = tuple(
        key
        for key, recipe in rulebook.recipes.items()
        if all(has.get(f"dust.{name}", 0) >= portions for name, portions in recipe.ingredients.items())
    )
    under_way = fighter.casting.spell if fighter.casting else None
    return Choices(
        switch=tuple(key for key in loadouts if key != fighter.holding and key not in dropped),
        pick_up=dropped,
        arrows=tuple(
            key for key, arrow in rulebook.arrows.items() if not arrow.counted or has.get(f"arrow.{key}")
        ),
        dusts=tuple(key for key in rulebook.dusts if has.get(f"dust.{key}") or key in mixtures),
        mixtures=mixtures,
        potions=tuple(key for key in rulebook.potions if has.get(f"potion.{key}")),
        spells=tuple(
            key
            for key, spell in rulebook.spells.items()
            if (hidden_spells or not spell.hidden) and (key == under_way or spell.mana <= (fighter.mp or 0))
        ),
        maneuvers=tuple(rulebook.maneuvers) if view.round >= fighter.maneuver_from else (),
        can_concentrate=view.round >= fighter.concentrate_from,
    )
