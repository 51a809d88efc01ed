"""Writing an order as a line that a player can post, and that reads back as the same order."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from django.utils.translation import get_language

from combat.order_text import vocabulary
from combat.order_text.position import Position
from combat.order_text.tokens import quote
from combat.rules import orders
from combat.rules.catalog.rows import ORDINARY
from combat.rules.grid import Cell, Direction
from combat.rules.orders import Action, Attack, Order
from rpg.core import limits
from rpg.core.text import fold, tidy

# By fighter id. One who has fallen has none.
Cells = Mapping[str, Cell | None]

# A page writes every fighter's order, and compares each target's name with all the others.
_folded = lru_cache(maxsize=10 * limits.FIGHTERS)(fold)


def write_order(
    order: Order,
    names: Mapping[str, str],
    language: str | None = None,
    start: tuple[Cell, Direction] | None = None,
    *,
    cells: Cells | None = None,
) -> str:
    """`names` are of all the fighters that the reader may see, by id. With `start`, steps become cells.

    Namesakes are told apart by their `cells`, and failing that by their ids.
    """
    writer = _writer(names, language, cells)
    parts = _with_cells(order, Position.at(*start)) if start else order
    return "; ".join(writer.phrases(tuple(parts))) or writer.say("nothing")


def write_action(
    action: Action, names: Mapping[str, str], language: str | None = None, *, cells: Cells | None = None
) -> str:
    return _writer(names, language, cells).action(action)


def _writer(names: Mapping[str, str], language: str | None, cells: Cells | None) -> "Writer":
    code = (language or get_language() or "").partition("-")[0]
    return Writer(vocabulary.language(code if code in vocabulary.CODES else "en"), names, cells or {})


def _with_cells(order: Order, position: Position) -> Iterator[Action | Cell]:
    """Each step, with the turn before it, as the cell that it leads to."""
    while order:
        taken, part = 1, None
        for moves in (order[:1], order[:2]):
            if (cell := position.after(moves).cell) and position.step_to(cell) == moves:
                taken, part = len(moves), cell
        yield part or order[0]
        position, order = position.after(order[:taken]), order[taken:]


@dataclass(frozen=True)
class Writer:
    language: vocabulary.Language
    names: Mapping[str, str]
    cells: Cells

    def say(self, key: str, **blanks: object) -> str:
        """A blank that is left empty takes the space before it along."""
        template = self.language.writes[key]
        for empty in (name for name, value in blanks.items() if value == ""):
            template = template.replace(f" {{{empty}}}", "")
        return template.format(**blanks)

    def phrases(self, parts: tuple[Action | Cell, ...]) -> Iterator[str]:
        for _, group in groupby(parts, lambda part: isinstance(part, str) or part):
            action, *_rest = run = list(group)
            blow = isinstance(action, orders.Strike) and action == orders.Strike(action.target)
            if isinstance(action, str):
                yield self.say("path", cells=", ".join(map(str, run)))
            elif len(run) > 1 and (blow or action == orders.Step()):
                yield f"{self.action(action)} ×{len(run)}"
            else:
                yield from [self.action(action)] * len(run)

    def action(self, action: Action) -> str:
        text = self._bare_action(action)
        if isinstance(action, Attack | orders.Cast | orders.ThrowDust) and action.fallback:
            text = self.say("fallback", action=text, name=self._fighter(action.fallback))
        if isinstance(action, Attack) and action.maneuver:
            text = self.say("attempt", action=text, maneuver=self._own("maneuver", action.maneuver))
        return text

    def _bare_action(self, action: Action) -> str:
        match action:
            case orders.Turn(to):
                return self.say("turn", direction=self._row("direction", to))
            case orders.Strike(target) | orders.Throw(target):
                return self.say(action.type, aim=self._aim(target))
            case orders.Shoot(target, cell):
                return self.say("shoot", load=self._load(action), aim=self._aim(target, cell))
            case orders.PickUp(loadout) | orders.Switch(loadout):
                return self.say(action.type, loadout=self._row("loadout", loadout))
            case orders.Drink(potion):
                return self.say("drink", potion=self._quote(potion))
            case orders.Cast(spell, target, cell, also):
                aim = self._aim(target, cell, also, wording="spell_target")
                return self.say("cast", spell=self._quote(spell), aim=aim)
            case orders.ThrowDust(dust, target, cell, portions):
                times = f"×{portions}" if portions > 1 else ""
                aim = self._aim(target, cell)
                return self.say("dust", dust=self._own("dust", dust), portions=times, aim=aim)
            case orders.Mix(dust):
                return self.say("mix", dust=self._own("dust", dust))
            case orders.Improvise(text, ap, mana, target, cell):
                aim = self._aim(target, cell) if target or cell else ""
                spent = self.say("mana", mana=mana) if mana else ""
                return self.say("improvise", text=self._quote(text), aim=aim, ap=ap, mana=spent)
            case orders.Concentrate(on, ap):
                return self.say("concentrate", focus=self._row("focus", on), ap=ap)
            case orders.Intercept(""):
                return self.say("intercept_anyone")
            case orders.Intercept(target):
                return self.say("intercept", name=self._fighter(target))
        return self.say(action.type)

    def _load(self, shot: orders.Shoot) -> str:
        coating = shot.potion and self.say("coating", potion=self._quote(shot.potion))
        filling = shot.dust and self.say("filling", dust=self._own("dust", shot.dust))
        arrow = self._own("arrow", shot.arrow) if coating or filling or shot.arrow != ORDINARY else ""
        return " ".join(filter(None, (arrow, coating, filling)))

    def _aim(
        self, target: str, cell: Cell | None = None, also: tuple[str, ...] = (), wording: str = "fighter"
    ) -> str:
        """A spell's further targets with no first one follow "no target", so that none is taken for it."""
        parts = [self.say("cell", cell=cell)] if cell else []
        if not target and (also or not cell):
            parts.append(self.say("no_aim"))
        if named := [self._fighter(one) for one in (target, *also) if one]:
            *others, last = named
            names = self.say("also", names=", ".join(others), name=last) if others else last
            parts.append(self.say(wording, name=names))
        return " ".join(parts)

    def _row(self, role: str, key: str) -> str:
        return self.language.names[role].get(key) or self._quote(key)

    def _own(self, role: str, key: str) -> str:
        """A built-in row has a whole wording, and a GM's own is labelled with its kind."""
        return self.language.names[role].get(key) or self.say(f"own_{role}", name=self._quote(key))

    def _fighter(self, fighter_id: str) -> str:
        if fighter_id not in self.names:
            return self.say("someone")
        name = self.names[fighter_id]
        others = [other for key, other in self.names.items() if key != fighter_id]
        if tidy(name) in map(tidy, others):
            cell = self.cells.get(fighter_id)
            return f"{self._quote(name)} " + (f"({cell})" if cell else f"#{self._quote(fighter_id)}")
        return name if _is_plain(name, others) else self._quote(name)

    def _quote(self, text: str) -> str:
        return quote(text, self.language.writes["quotes"])


def _is_plain(name: str, others: list[str]) -> bool:
    """Whether a name can be taken for nothing else, even without quotation marks."""
    key = fold(name)
    return (
        all(word.isalpha() for word in name.split(" "))
        and not any(vocabulary.forms_of(word) or word in vocabulary.compass() for word in key.split())
        and not any(key in other or other in key for other in map(_folded, others) if other)
    )
