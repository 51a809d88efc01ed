"""From a scenario's data to the rules' own values, refusing whatever does not fit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any

from combat.rules.catalog.references import dangling, unknown_in
from combat.rules.catalog.rows import INVISIBLE, Potion, Spell
from combat.rules.catalog.rulebook import TABLES, Rulebook
from combat.rules.effect_kinds import Damage, Effects, GiveStatus, Heal
from combat.rules.orders import Order
from combat.rules.placement import misplaced
from combat.rules.roster import check_creatures
from combat.rules.sheet import UNARMED, Loadout, Sheet
from combat.rules.state import Board, Fight, Fighter, enlist
from combat.scenario import shapes
from combat.scenario.shapes import load_at, need_known, need_on_board
from rpg.core.refusals import Refusal
from rpg.core.schema import Malformed, Schema

# Reads an order given as one line of text: (line, rulebook, the fight at that round, fighter's id).
LineReader = Callable[[str, Rulebook, Fight, str], Order]

FIGHT: Schema[shapes.FightShape] = Schema(shapes.FightShape)
HOUSE_RULES: Schema[Rulebook] = Schema(Rulebook)


@dataclass(frozen=True)
class Scenario:
    """Orders and dice are checked as each round is played, since they depend on who is then in the fight."""

    name: str
    rulebook: Rulebook
    fight: Fight
    rounds: tuple[shapes.RoundShape, ...]
    read_line: LineReader | None = None


def read(data: object, read_line: LineReader | None = None) -> Scenario:
    """Raises `Malformed`."""
    shape = FIGHT.load(data)
    rulebook = _rulebook(shape)
    fighters: dict[str, Fighter] = {}
    for index, given in enumerate(shape.fighters):
        if given.id in fighters:
            raise Malformed(f"fighters[{index}].id", f"{given.id!r} is used twice")
        fighters[given.id] = _fighter(f"fighters[{index}]", rulebook, given)
    for index, fighter in enumerate(fighters.values()):
        _check_ward(f"fighters[{index}].guards", fighter, fighters)
    if shape.boss_side:
        need_known("boss_side", "side", shape.boss_side, {one.side for one in shape.fighters})
    fight = Fight(_board(shape.board), tuple(fighters.values()), shape.boss_side or "")
    for fighter, refusal in misplaced(fight):
        raise Malformed(f"fighters[{list(fighters).index(fighter.id)}].cell", str(refusal))
    return Scenario(shape.name, rulebook, fight, shape.rounds, read_line)


def _rulebook(shape: shapes.FightShape) -> Rulebook:
    house, usual = load_at("house_rules", HOUSE_RULES, shape.house_rules), Rulebook()
    tables: dict[str, Any] = {table: getattr(usual, table) | getattr(house, table) for table in TABLES}
    for key, spell in shape.spells.items():
        row = Spell(**_shared_fields(spell, Spell))
        tables["spells"][key] = replace(row, effects=_shorthand(0, spell.heal, spell.status) + spell.effects)
    for key, potion in shape.potions.items():
        tables["potions"][key] = Potion(
            _shorthand(potion.damage, potion.heal, potion.status) + potion.effects
        )
    rulebook = replace(house, **tables)
    for fault in dangling(rulebook):
        own_key = fault.key in getattr(shape, fault.table, ())
        place = f"{'' if own_key else 'house_rules.'}{fault.table}.{fault.key}"
        raise Malformed(place, f"unknown name {fault.missing!r}")
    try:
        check_creatures(rulebook)
    except Refusal as refusal:
        raise Malformed("house_rules.creatures", str(refusal)) from None
    return rulebook


def _shorthand(damage: int, heal: int, status: str) -> Effects:
    return (
        *([Damage(damage)] if damage else []),
        *([Heal(heal)] if heal else []),
        *([GiveStatus(status)] if status else []),
    )


def _shared_fields(shape: object, kind: type[Spell | Sheet]) -> dict[str, Any]:
    return {field.name: getattr(shape, field.name) for field in fields(kind)}


def _board(shape: shapes.BoardShape) -> Board:
    cursed, hidden = {*shape.cursed, *shape.hidden_curses}, set(shape.hidden_curses)
    board = Board(shape.width, shape.height, shape.cover, tuple(sorted(cursed)), tuple(sorted(hidden)))
    for cell in shape.cover:
        need_on_board(f"board.cover.{cell}", board, cell)
    for key in ("cursed", "hidden_curses"):
        for index, cell in enumerate(getattr(shape, key)):
            need_on_board(f"board.{key}[{index}]", board, cell)
    return board


def _fighter(place: str, rulebook: Rulebook, shape: shapes.FighterShape) -> Fighter:
    loadouts = _loadouts(f"{place}.loadouts", shape.loadouts)
    need_known(f"{place}.holding", "loadout", shape.holding, loadouts)
    known_supplies = set(rulebook.supplies)
    for supply in shape.supplies:
        need_known(f"{place}.supplies.{supply}", "supply", supply, known_supplies)
    for index, spell in enumerate(shape.spells or ()):
        need_known(f"{place}.spells[{index}]", "spell", spell, rulebook.spells)
    for index, ability in enumerate(shape.abilities):
        for name in unknown_in(rulebook, ability.effects):
            raise Malformed(f"{place}.abilities[{index}].effects", f"unknown name {name!r}")
    # The shortest text that gives this float is the decimal that was typed.
    shooting = Fraction(repr(shape.shooting))
    sheet = replace(Sheet(**_shared_fields(shape, Sheet)), loadouts=loadouts, shooting=shooting)
    name = shape.name or shape.id
    return replace(
        enlist(sheet, id=shape.id, name=name, side=shape.side, cell=shape.cell, facing=shape.facing),
        holding=shape.holding,
        supplies={supply: amount for supply, amount in shape.supplies.items() if amount},
        statuses={INVISIBLE: None} if shape.invisible else {},
        illusion=shape.illusion,
        hidden=shape.hidden,
        player=shape.player,
        temperament=shape.temperament or ("guard" if shape.guards else "win"),
        guards=shape.guards or "",
    )


def _check_ward(place: str, guard: Fighter, fighters: Mapping[str, Fighter]) -> None:
    if not guard.guards:
        return
    need_known(place, "fighter", guard.guards, fighters)
    if guard.guards == guard.id or fighters[guard.guards].side != guard.side:
        raise Malformed(place, "should be another fighter of the same side")


def _loadouts(place: str, given: Mapping[str, Loadout]) -> dict[str, Loadout]:
    if UNARMED not in given:
        raise Malformed(f"{place}.{UNARMED}", "Field required")
    for key in ("weapon", "edge"):
        if getattr(given[UNARMED], key):
            raise Malformed(f"{place}.{UNARMED}.{key}", "unknown key")
    return {
        key: one if key == UNARMED else replace(one, weapon=one.weapon or "melee", edge=one.edge or "edged")
        for key, one in given.items()
    }
