"""Bounded types, so that a stored or imported fight is checked as it loads."""

import re
from fractions import Fraction
from typing import Annotated

from annotated_types import Interval, Len
from pydantic import PlainSerializer, PlainValidator

from rpg.core import limits

LARGEST_RATIO = 1_000
MOST_DECIMALS = 40
MOST_TURNS = 1_000
MOST_EFFECTS = 20
MOST_ROWS = 500
MOST_LOADOUTS = 3

FRACTION = re.compile(r"\d{1,200}(/[1-9]\d{0,199}|\.\d{1,40})?", re.ASCII)


def read_fraction(value: object) -> Fraction:
    """A JSON number is read as it was written, so 0.7 is seven tenths."""
    # Fraction() alone would spend minutes on "1e999999999".
    if not FRACTION.fullmatch(str(value)):
        raise ValueError('should be a multiplier, such as 1.5 or "3/2"')
    return Fraction(str(value))


def _read_ratio(value: object) -> Fraction:
    ratio = read_fraction(value)
    if ratio > LARGEST_RATIO or ratio.denominator > 10**MOST_DECIMALS:
        raise ValueError(f"should be at most {LARGEST_RATIO}, with at most {MOST_DECIMALS} decimals")
    return ratio


Ratio = Annotated[Fraction, PlainValidator(_read_ratio), PlainSerializer(str)]
ONE = Fraction(1)

# A name that may be left out, as "".
Key = Annotated[str, Len(0, limits.NAME)]
Positive = Annotated[int, Interval(ge=1, le=limits.STAT)]
Turns = Annotated[int, Interval(ge=1, le=MOST_TURNS)]
Side = Annotated[int, Interval(ge=1, le=limits.BOARD_SIDE)]
Reach = Annotated[int, Interval(ge=0, le=limits.BOARD_SIDE)]
