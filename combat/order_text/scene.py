"""What the reader of an order knows: the rules, one view of the fight, and whose order it is."""

from dataclasses import dataclass
from functools import cached_property

from combat.rules.catalog.rulebook import Rulebook
from combat.rules.effect_kinds import Heal
from combat.rules.grid import Cell, body_at, distance
from combat.rules.sheet import Loadout, Sheet
from combat.rules.view import FighterView, View
from rpg.core.refusals import Refusal


@dataclass(frozen=True)
class OrderContext:
    """The reader knows nothing but this, so no reading or refusal can give away what the view hides."""

    rulebook: Rulebook
    view: View
    fighter_id: str
    knows_hidden_spells: bool = False

    @cached_property
    def fighter(self) -> FighterView:
        return self.other(self.fighter_id)

    @cached_property
    def sheet(self) -> Sheet:
        return self.fighter.sheet or Sheet(hp=1, ap=0, loadouts={})

    @property
    def loadouts(self) -> dict[str, Loadout]:
        return self.sheet.loadouts

    @property
    def spells(self) -> list[str]:
        rows = self.rulebook.spells
        return [key for key in rows if self.knows_hidden_spells or not rows[key].hidden]

    @cached_property
    def healing_spells(self) -> list[str]:
        rows, known = self.rulebook.spells, filter(self.sheet.knows, self.spells)
        return [key for key in known if any(isinstance(effect, Heal) for effect in rows[key].effects)]

    @property
    def potions_held(self) -> list[str]:
        """All of them, for a fighter whose supplies are not counted."""
        supplies = self.fighter.supplies
        return [key for key in self.rulebook.potions if supplies is None or supplies.get(f"potion.{key}")]

    @cached_property
    def enemies(self) -> list[str]:
        return [one.id for one in self.view.standing if one.side != self.fighter.side]

    @cached_property
    def stacks(self) -> list[str]:
        return [one.id for one in self.view.standing if one.leader and one.leader == self.fighter.owner]

    def other(self, fighter_id: str) -> FighterView:
        if (fighter := self.view.fighter(fighter_id)) is None:
            raise Refusal("That fighter is not in this fight.")
        return fighter

    def holds(self, cell: Cell) -> bool:
        return self.view.board.holds(body_at(cell))

    def occupant(self, cell: Cell) -> str | None:
        return next((one.id for one in self.view.standing if distance(one.body, body_at(cell)) == 0), None)

    def label(self, fighter_id: str) -> str:
        """A name with its cell, which tells namesakes apart."""
        fighter = self.other(fighter_id)
        return f"{fighter.name} ({fighter.cell})" if fighter.cell else fighter.name
