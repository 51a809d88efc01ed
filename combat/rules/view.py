"""A fight as someone may see it. Maps, pages and posts are drawn from this and never from the state."""

from dataclasses import dataclass, replace

from combat.rules.grid import Body, Cell, Direction, body_at
from combat.rules.sheet import Sheet
from combat.rules.state import ActiveBoost, Band, Board, Casting, Fight, Fighter


@dataclass(frozen=True, kw_only=True)
class FighterView:
    """With a hidden sheet, `sheet`, `hp` and `mp` are None and what else would tell of it is blank."""

    id: str
    name: str
    side: str
    cell: Cell | None
    facing: Direction
    size: tuple[int, int]
    count: int
    band: Band
    statuses: dict[str, int | None]
    casting: Casting | None
    concentrate_from: int
    maneuver_from: int
    owner: str
    leader: str
    player: bool
    hidden: bool

    sheet: Sheet | None = None
    hp: int | None = None
    mp: int | None = None
    holding: str = ""
    boosts: tuple[ActiveBoost, ...] = ()
    shield_damage: int = 0
    unloaded: tuple[str, ...] = ()
    weak_spots: tuple[str, ...] = ()

    # For the GM and the fighter's own player only.
    supplies: dict[str, int] | None = None
    illusion: bool = False

    @property
    def standing(self) -> bool:
        return self.cell is not None

    @property
    def body(self) -> Body:
        assert self.cell is not None, "a fallen fighter has left the board"
        return body_at(self.cell, self.size)


@dataclass(frozen=True)
class View:
    board: Board
    fighters: tuple[FighterView, ...]
    boss_side: str
    round: int

    def fighter(self, fighter_id: str) -> FighterView | None:
        return next((fighter for fighter in self.fighters if fighter.id == fighter_id), None)

    @property
    def standing(self) -> tuple[FighterView, ...]:
        return tuple(fighter for fighter in self.fighters if fighter.standing)


def gm_view(fight: Fight) -> View:
    return View(fight.board, tuple(map(_whole, fight.fighters)), fight.boss_side, fight.round)


def players_view(fight: Fight, for_owner: str = "") -> View:
    """What any reader may know, and all about the fighters that the character `for_owner` owns or leads."""
    unseen, veiled = unseen_ids(fight, for_owner), veiled_ids(fight, for_owner)
    fighters = []
    for fighter in fight.fighters:
        if fighter.id not in unseen:
            show = _whole if fighter.belongs_to(for_owner) else _outside if fighter.hidden else _open
            known_spots = tuple(spot for spot in fighter.weak_spots if spot not in unseen)
            fighters.append(show(replace(fighter, weak_spots=known_spots)))
    board = replace(
        fight.board,
        cursed=tuple(sorted(set(fight.board.cursed) - set(fight.board.hidden_curses))),
        hidden_curses=(),
        dropped=tuple(
            replace(weapon, loadout="") if weapon.fighter in veiled else weapon
            for weapon in fight.board.dropped
            if weapon.fighter not in unseen
        ),
    )
    boss_seen = any(fighter.side == fight.boss_side for fighter in fighters)
    return View(board, tuple(fighters), fight.boss_side if boss_seen else "", fight.round)


def unseen_ids(fight: Fight, for_owner: str = "") -> set[str]:
    return {one.id for one in fight.fighters if one.unseen and not one.belongs_to(for_owner)}


def veiled_ids(fight: Fight, for_owner: str = "") -> set[str]:
    """Those whose sheets are secret."""
    return {one.id for one in fight.fighters if one.hidden and not one.belongs_to(for_owner)}


def _outside(fighter: Fighter) -> FighterView:
    return FighterView(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        cell=fighter.cell,
        facing=fighter.facing,
        size=fighter.sheet.size,
        count=fighter.count,
        band=fighter.band,
        statuses=fighter.statuses,
        casting=fighter.casting,
        concentrate_from=fighter.concentrate_from,
        maneuver_from=fighter.maneuver_from,
        owner=fighter.owner,
        leader=fighter.leader,
        player=fighter.player,
        hidden=fighter.hidden,
    )


def _open(fighter: Fighter) -> FighterView:
    return replace(
        _outside(fighter),
        sheet=fighter.sheet,
        hp=fighter.hp,
        mp=fighter.mp,
        holding=fighter.holding,
        boosts=fighter.boosts,
        shield_damage=fighter.shield_damage,
        unloaded=fighter.unloaded,
        weak_spots=fighter.weak_spots,
    )


def _whole(fighter: Fighter) -> FighterView:
    return replace(_open(fighter), supplies=fighter.supplies, illusion=fighter.illusion)
