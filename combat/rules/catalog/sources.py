"""Whether a value is the rulebook's, a reading of it or a house rule."""

from collections.abc import Mapping

from combat.rules.catalog.tables import ARROWS, DUSTS, MANEUVERS, RECIPES, STATUSES, Source

# Every switch and number of `Rulebook`, in the order in which to show them.
NUMBERS: dict[str, Source] = {
    "die": "house",
    "spell_die": "reading",
    "multiply_die": "reading",
    "damage_per_point": "rulebook",
    "defend": "house",
    "weak_spot": "house",
    "flank": "rulebook",
    "rear_flank": "rulebook",
    "rear": "rulebook",
    "crossing": "rulebook",
    "low_cover": "house",
    "concentration_base": "rulebook",
    "concentration_per_ap": "rulebook",
    "concentration_others": "rulebook",
    "concentration_wait": "rulebook",
    "maneuver_wait": "rulebook",
    "bow_ap": "rulebook",
    "crossbow_ap": "rulebook",
    "shot_range": "house",
    "throw_range": "house",
    "falloff_from": "house",
    "falloff_per_cell": "house",
    "dust_range": "rulebook",
    "dust_actions": "rulebook",
    "mix_cost": "reading",
    "curse_damage": "rulebook",
}

BUILT_IN: dict[str, Mapping[str, tuple[Source, object]]] = {
    "maneuvers": MANEUVERS,
    "statuses": STATUSES,
    "arrows": ARROWS,
    "dusts": DUSTS,
    "recipes": RECIPES,
}


def source_of_row(table: str, key: str) -> Source | None:
    """None for a row that a GM added."""
    built_in = BUILT_IN.get(table, {}).get(key)
    return built_in[0] if built_in else None
