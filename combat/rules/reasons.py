"""Why an action fizzles or a maneuver is dropped, as codes."""

from typing import Literal

# The reasons that concern the target, for which a fallback is tried.
AimingReason = Literal[
    "no_target",
    "target_self",
    "target_fallen",
    "target_invisible",
    "out_of_reach",
    "not_facing",
    "line_blocked",
]

FizzleReason = Literal[
    # All that players are told when the true reason would give away someone unseen.
    "impossible",
    "fallen",
    "unknown_row",
    "no_ap",
    "no_mana",
    "no_supplies",
    "no_dust_actions",
    # Stances
    "stance_taken",
    "concentration_wait",
    # Moving
    "cannot_step",
    "casting",
    "off_board",
    "cover_in_the_way",
    "occupied",
    "already_facing",
    "already_upright",
    # Weapons
    "wrong_weapon",
    "already_attacked",
    "not_loaded",
    "just_reloaded",
    "already_loaded",
    "already_in_hand",
    "on_the_ground",
    "not_on_the_ground",
    # Aiming
    AimingReason,
    "needs_fighter",
    "needs_cell",
    "too_many_targets",
    # Arrows, dust and spells
    "empty_arrow",
    "cannot_carry",
    "one_portion_only",
    "no_cover",
    "no_recipe",
    "already_cast",
    "unknown_spell",
    "no_room",
]

DropReason = Literal[
    "unknown_row",
    "maneuver_wait",
    "harmless_arrow",
    "needs_edged",
    "needs_blunt",
    "needs_shield",
    "needs_armed_target",
    "needs_behind",
]


class Fizzle(Exception):
    """An action is not possible. It is raised before anything is paid or changed."""

    def __init__(self, reason: FizzleReason, *, other: str = "", key: str = "", left: int | None = None):
        super().__init__(reason)
        self.reason = reason
        self.other = other
        self.key = key
        self.left = left
