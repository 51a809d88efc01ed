"""The switches that a campaign may set. A theft copies them when it starts."""

from dataclasses import dataclass
from typing import Literal

Rounding = Literal["down", "nearest", "up"]


@dataclass(frozen=True)
class HouseRules:
    coin_rounding: Rounding = "down"
    fresh_mark_counts: bool = False
    escape_erases_mark: bool = False
    citizen_adds_to_crowd: bool = False
