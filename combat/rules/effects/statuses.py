"""Statuses, boosts and casts in progress: how they begin and end."""

from dataclasses import replace
from typing import Literal

from combat.rules.catalog.rows import INVISIBLE
from combat.rules.effect_kinds import Boost
from combat.rules.effects.health import fallen
from combat.rules.outcomes import Boosted, BoostEnded, CastLost, Fell, StatusEnded, StatusGiven
from combat.rules.round_state import RoundState
from combat.rules.state import MOST_BOOSTS, ActiveBoost, Fighter


def give_status(table: RoundState, fighter_id: str, key: str, turns: int | None) -> None:
    status = table.rulebook.statuses.get(key)
    if status is None:  # The GM has taken the row away, and another still names it.
        return
    fighter = table[fighter_id]
    turns = turns or status.turns
    table.put(replace(fighter, statuses={**fighter.statuses, key: turns}))
    table.log(StatusGiven(fighter_id, key, turns))
    if status.breaks_cast:
        lose_cast(table, fighter_id, "status")


def end_status(table: RoundState, fighter_id: str, key: str) -> None:
    fighter = table[fighter_id]
    table.put(replace(fighter, statuses={other: n for other, n in fighter.statuses.items() if other != key}))
    table.log(StatusEnded(fighter_id, key))


def give_boost(table: RoundState, fighter_id: str, boost: Boost, source: str) -> None:
    """Like a status, the same boost given again starts afresh and does not add up."""
    fighter = table[fighter_id]
    others = [one for one in fighter.boosts if (one.source, one.boost.stat) != (source, boost.stat)]
    table.put(replace(fighter, boosts=(*others, ActiveBoost(source, boost))[-MOST_BOOSTS:]))
    table.log(Boosted(fighter_id, boost))


def count_down(table: RoundState, at_start: Fighter) -> None:
    """End a turn for the statuses and boosts that were on when it began."""
    for key in sorted(at_start.statuses):
        fighter = table[at_start.id]
        turns = fighter.statuses.get(key)
        if turns == 1:
            end_status(table, fighter.id, key)
        elif turns:
            table.put(replace(fighter, statuses={**fighter.statuses, key: turns - 1}))
    if at_start.boosts:
        _count_down_boosts(table, at_start)


def _count_down_boosts(state: RoundState, at_start: Fighter) -> None:
    running = {(one.source, one.boost.stat) for one in at_start.boosts}
    fighter = state[at_start.id]
    kept = []
    for one in fighter.boosts:
        if (one.source, one.boost.stat) not in running:
            kept.append(one)
        elif one.boost.turns > 1:
            kept.append(replace(one, boost=replace(one.boost, turns=one.boost.turns - 1)))
        else:
            state.log(BoostEnded(fighter.id, one.boost.stat))
    state.put(replace(fighter, boosts=tuple(kept)))


def lose_cast(
    table: RoundState, fighter_id: str, reason: Literal["dropped", "unpaid", "status", "pushed"]
) -> None:
    fighter = table[fighter_id]
    if fighter.casting:
        table.put(replace(fighter, casting=None))
        table.log(CastLost(fighter_id, fighter.casting.spell, reason))


def reveal(table: RoundState, fighter_id: str) -> None:
    if table[fighter_id].invisible:
        end_status(table, fighter_id, INVISIBLE)
    if table[fighter_id].illusion:
        table.put(fallen(table[fighter_id]))
        table.log(Fell(fighter_id, dispelled=True))
