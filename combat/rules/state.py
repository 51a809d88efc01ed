"""A fight between two rounds."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Len

from combat.rules.bounds import MOST_LOADOUTS, MOST_ROWS, Key, Positive, Side, Turns
from combat.rules.catalog.rows import INVISIBLE
from combat.rules.effect_kinds import Boost
from combat.rules.grid import Body, Cell, Direction, body_at
from combat.rules.sheet import UNARMED, Loadout, Sheet, Temperament
from rpg.core import limits
from rpg.core.limits import Amount, Name, Stat
from rpg.core.refusals import Refusal

Cover = Literal["low", "high"]
Band = Literal["unhurt", "wounded", "near_death", "fallen"]
Ids = Annotated[tuple[Name, ...], Len(0, limits.FIGHTERS)]
Cells = Annotated[tuple[Cell, ...], Len(0, limits.BOARD_SIDE**2)]
Supply = Annotated[str, Len(1, len("potion.") + limits.NAME)]

MOST_BOOSTS = 50
NEAR_DEATH_SHARE = 4
# As much of a name as leaves room for a number.
STEM_LENGTH = limits.NAME - 4


@dataclass(frozen=True)
class Casting:
    spell: Name
    paid: Turns


@dataclass(frozen=True)
class ActiveBoost:
    """`boost.turns` is what is left. `source` is the key of the row that gave it, or ""."""

    source: Key
    boost: Boost


@dataclass(frozen=True)
class Condition:
    """What a character or a stack has left. `hp` is the wounded creature's."""

    hp: int
    mp: int
    count: int


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """One token. `hp` is what its wounded creature has left, and `count` how many are alive.

    `owner` is the character that it is and `leader` the one who commands it; with `template`, they mean
    nothing to the rules. A `hidden` sheet is kept from players, as are the orders of all but a `player`.
    """

    id: Name
    name: Name
    side: Name
    sheet: Sheet
    cell: Cell | None
    facing: Direction
    hp: Stat
    mp: Stat
    count: Stat
    holding: Name = UNARMED
    supplies: dict[Supply, Amount] = field(default_factory=dict)

    owner: Key = ""
    leader: Key = ""
    template: Key = ""
    hidden: bool = False
    player: bool = False
    illusion: bool = False
    # Falling ends every status, but must not give away one who was never seen.
    fell_unseen: bool = False
    # Its name without a number, until players have seen it and the number can no longer change.
    stem: Key = ""
    # What was saved for a character or a stack as it came in, and how many of the stack stayed out.
    brought: Condition | None = None
    reserve: Stat = 0
    # These steer its suggested orders, mean nothing to the rules and are never shown to players.
    temperament: Temperament = "win"
    # The id of the fighter that a guard stays with. With none standing, it is the ally most in need.
    guards: Key = ""

    # Turns left, or None for a status that does not count down.
    statuses: Annotated[dict[Name, Turns | None], Len(0, MOST_ROWS)] = field(default_factory=dict)
    boosts: Annotated[tuple[ActiveBoost, ...], Len(0, MOST_BOOSTS)] = ()
    casting: Casting | None = None
    shield_damage: Stat = 0
    # Its empty crossbows, and the fighters whose weak spot it has found.
    unloaded: Annotated[tuple[Name, ...], Len(0, MOST_LOADOUTS)] = ()
    weak_spots: Ids = ()
    # The first round in which each is allowed again.
    concentrate_from: Amount = 0
    maneuver_from: Amount = 0

    @property
    def standing(self) -> bool:
        return self.cell is not None

    @property
    def body(self) -> Body:
        assert self.cell is not None, "a fallen fighter has left the board"
        return body_at(self.cell, self.sheet.size)

    @property
    def loadout(self) -> Loadout:
        return self.sheet.loadouts[self.holding]

    @property
    def invisible(self) -> bool:
        return INVISIBLE in self.statuses

    @property
    def unseen(self) -> bool:
        return self.invisible or self.fell_unseen

    @property
    def pool(self) -> int:
        """The HP of all its creatures together."""
        return max(0, self.count - 1) * self.sheet.hp + self.hp

    @property
    def band(self) -> Band:
        full = self.sheet.count * self.sheet.hp
        if not self.standing:
            return "fallen"
        if self.pool >= full:
            return "unhurt"
        return "near_death" if self.pool * NEAR_DEATH_SHARE <= full else "wounded"

    def belongs_to(self, character: str) -> bool:
        return bool(character) and character in (self.owner, self.leader)


def free_name(name: str, fighters: Iterable[Fighter]) -> str:
    """A second pack of wolves is `Wolves 2`, so that orders and posts can tell them apart."""
    taken = {fighter.name for fighter in fighters}
    numbered = (f"{name[:STEM_LENGTH]} {number}" for number in itertools.count(2))
    return name if name not in taken else next(one for one in numbered if one not in taken)


def enlist(sheet: Sheet, *, id: str, name: str, side: str, cell: Cell, facing: Direction) -> Fighter:
    """A fighter at full strength. Set anything else with `dataclasses.replace`."""
    return Fighter(
        id=id,
        name=name,
        side=side,
        sheet=sheet,
        cell=cell,
        facing=facing,
        hp=sheet.hp,
        mp=sheet.mp,
        count=sheet.count,
    )


@dataclass(frozen=True)
class Dropped:
    """A weapon on the ground."""

    fighter: Name
    loadout: Key
    cell: Cell


@dataclass(frozen=True)
class Board:
    """`hidden_curses` are those of the `cursed` cells that players do not know of."""

    width: Side
    height: Side
    cover: dict[Cell, Cover] = field(default_factory=dict)
    cursed: Cells = ()
    hidden_curses: Cells = ()
    dropped: Annotated[tuple[Dropped, ...], Len(0, limits.FIGHTERS * MOST_LOADOUTS)] = ()

    @property
    def open_curses(self) -> set[Cell]:
        return set(self.cursed) - set(self.hidden_curses)

    def cells_with(self, level: Cover) -> set[Cell]:
        return {cell for cell in self.cover if self.cover[cell] == level}

    def holds(self, body: Body) -> bool:
        return body.left >= 0 and body.top >= 0 and body.right < self.width and body.bottom < self.height

    def around(self, body: Body, radius: int) -> Body:
        """The part of the board within `radius` of a body."""
        return Body(
            max(0, body.left - radius),
            max(0, body.top - radius),
            min(self.width - 1, body.right + radius),
            min(self.height - 1, body.bottom + radius),
        )


@dataclass(frozen=True)
class Fight:
    """`round` is the one to be played next, and `next_order` the GM's own turn order for it, if any."""

    board: Board
    fighters: Annotated[tuple[Fighter, ...], Len(0, limits.FIGHTERS)] = ()
    boss_side: Key = ""
    round: Positive = 1
    next_order: Ids = ()

    def fighter(self, fighter_id: str) -> Fighter:
        for fighter in self.fighters:
            if fighter.id == fighter_id:
                return fighter
        raise Refusal("That fighter is not in this fight.")

    @property
    def standing(self) -> tuple[Fighter, ...]:
        return tuple(fighter for fighter in self.fighters if fighter.standing)

    @property
    def sides(self) -> tuple[str, ...]:
        """The sides that are left standing, as first listed."""
        return tuple(dict.fromkeys(fighter.side for fighter in self.standing))

    @property
    def decided(self) -> bool:
        return len(self.sides) <= 1
