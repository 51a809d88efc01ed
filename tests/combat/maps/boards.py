from dataclasses import replace

from combat.rules.grid import DIRECTIONS, cell_at
from combat.rules.sheet import Sheet
from combat.rules.state import Board, Dropped, Fight, enlist


def fighter(name, cell, facing="N", side="Heroes", size=(1, 1), count=1, **state):
    sheet = Sheet(hp=100, ap=6, size=size, count=count)
    return replace(enlist(sheet, id=name, name=name, side=side, cell=cell, facing=facing), **state)


def lair():
    """One of everything that a map can show."""
    board = Board(
        12,
        9,
        cover={"E2": "high", "E3": "high", "F7": "low", "G7": "low", "K8": "high"},
        cursed=("G5", "C8"),
        hidden_curses=("C8",),
        dropped=(Dropped("Лиса", "Кинжалы", "G3"), Dropped("Győző", "Bárd", "B3")),
    )
    fighters = (
        fighter("Лиса", "F4", "NE"),
        fighter("Győző", "D6", "E"),
        fighter("Брат Мирон", "B5", "SE"),
        fighter("Дракон", "I4", "W", side="Lair", size=(2, 2)),
        fighter("Скелеты", "G3", "SW", side="Lair", count=10),
        fighter("Тень", "K2", "S", side="Lair", statuses={"invisible": None}),
        fighter("Fűzfa őrzői", "H8", "N", side="Forest", count=5),
        fighter("Wolf 2", "A1", "NW", side="Wolves"),
    )
    return Fight(board, fighters)


def crowd(side=52, fighters=100):
    everyone = (
        fighter(
            f"Скелет {n}",
            cell_at(n % 10 * side // 10, n // 10 * side // 10),
            DIRECTIONS[n % 8],
            side=f"{n % 3}",
        )
        for n in range(fighters)
    )
    return Fight(Board(side, side), tuple(everyone))
