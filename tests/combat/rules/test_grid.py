from fractions import Fraction
from itertools import product

import pytest

from combat.rules import grid
from combat.rules.grid import body_at


def test_columns_go_on_past_z():
    assert [grid.cell_at(column, 4) for column in (0, 25, 26, 51)] == ["A5", "Z5", "AA5", "AZ5"]
    assert grid.coordinates("AZ52") == (51, 51)


@pytest.mark.parametrize(
    ("cell", "bearing"), [("G4", "NE"), ("H4", "E"), ("F3", "NE"), ("F2", "N"), ("C6", "SW"), ("E5", None)]
)
def test_a_bearing_is_diagonal_from_two_across_and_one_along(cell, bearing):
    assert grid.bearing(body_at("E5"), body_at(cell)) == bearing


def test_arcs_go_round_the_facing():
    arcs = [
        grid.arc(body_at("B2"), "NW", body_at(cell))
        for cell in ("A1", "B1", "C1", "C2", "C3", "B3", "A3", "A2")
    ]
    assert arcs == ["front", "front", "flank", "rear_flank", "rear", "rear_flank", "flank", "front"]


def test_large_bodies_are_measured_between_their_nearest_cells():
    dragon = body_at("B2", (3, 2))
    assert grid.offset(dragon, body_at("C6")) == (0, 3)
    assert grid.offset(body_at("G1"), dragon) == (-3, 1)


def test_a_line_between_overlapping_spans_takes_the_leftmost_shared_column():
    upper, lower = body_at("B1", (3, 1)), body_at("C4", (3, 1))
    assert grid.line(upper, lower) == ("C2", "C3")
    assert grid.line(lower, upper) == ("C3", "C2")
    assert grid.line_end(lower, upper).cell == "C1"


def test_a_line_holds_just_the_cells_whose_inside_it_meets():
    def cuts(across, down, x, y):
        half = Fraction(1, 2)
        sides = [down * (x + dx) - across * (y + dy) for dx, dy in product((-half, half), repeat=2)]
        return min(sides) < 0 < max(sides)

    for across, down in product(range(-8, 9), repeat=2):
        box = product(range(min(0, across), max(0, across) + 1), range(min(0, down), max(0, down) + 1))
        inside = {spot for spot in box if cuts(across, down, *spot)} - {(0, 0), (across, down)}
        line = grid.line(body_at("I9"), body_at(grid.cell_at(8 + across, 8 + down)))
        assert sorted(line) == sorted(grid.cell_at(8 + x, 8 + y) for x, y in inside)
