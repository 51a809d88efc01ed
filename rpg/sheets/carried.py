"""The columns of goods, which are lists such as `Rope ×2; Poison (green)`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple, cast

from rpg.core import limits
from rpg.core.goods import Colour, Good, GoodKind
from rpg.core.refusals import Refusal
from rpg.goods import good_name
from rpg.sheets.cells import excerpt
from rpg.sheets.columns import NO, Column, read_line, read_within
from rpg.sheets.words import Words, code_of

COLOURS = {
    "green": Words("green | zöld | зелёное, зелёный, зелёная, зелёных, зелёные"),
    "blue": Words("blue | kék | синее, синий, синяя, синих, синие"),
    "red": Words("red | piros, vörös | красное, красный, красная, красных, красные"),
    "yellow": Words("yellow | sárga | жёлтое, жёлтый, жёлтая, жёлтых, жёлтые"),
    "brown": Words("brown | barna | коричневое, коричневый, коричневая, коричневых, коричневые"),
    "white": Words("white | fehér | белое, белый, белая, белых, белые"),
    "black": Words("black | fekete | чёрное, чёрный, чёрная, чёрных, чёрные"),
}
POTION = Words("Potions, potion | Bájitalok, bájital, varázsital, varázsitalok | Зелья, зелье, зелий")
GOLD_WORDS = Words(
    "Gold, money, coins, gp | Arany, pénz, aranyak, vagyon"
    " | Золото, деньги, золотых, монеты, монет, гвины, гвинов"
)
MOST_LISTED = 20_000
# A name in quotes is taken letter for letter, with a quote inside it doubled.
ENTRY = re.compile(r'(?:"(?:[^"]|"")*"|\([^()]*\)|\d,\d|[^;,\n])+')
NUMBER = r"(?P<amount>[-−]?\d(?:[\d.,]| (?=\d{3}\b))*)"
PIECES = r"(?: ?(?:db|pcs|шт)\b\.?)"
AMOUNTS = (
    re.compile(rf"(?P<name>.+?)(?: ?[×*:] ?| [xх] ?| [-–—] ){NUMBER}{PIECES}?", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?) ?\([×xх]?{NUMBER}{PIECES}?\)", re.IGNORECASE),
    re.compile(rf"{NUMBER}(?: ?× ?| ?[xх] |{PIECES}? )(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?) {NUMBER}{PIECES}?", re.IGNORECASE),
)
QUOTED = re.compile(r'"(?P<name>(?:[^"]|"")+)"(?: ?\((?P<colour>\w+)\))?')
PLAIN = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")


class Listed(NamedTuple):
    """A good as a cell names it. Unless it is `exact`, it may be the campaign's under another spelling."""

    good: Good
    amount: int
    exact: bool = False


def read_gold(text: str) -> int:
    number, _space, unit = text.rpartition(" ")
    return read_within(number if unit in GOLD_WORDS else text, 0, limits.AMOUNT)


def read_list(kind: GoodKind, text: str) -> tuple[Listed, ...]:
    if text in NO:
        return ()
    entries = [entry.strip() for entry in ENTRY.findall(text[:MOST_LISTED]) if entry.strip()]
    if len(text) > MOST_LISTED or any(len(entry) > 3 * limits.NAME for entry in entries):
        raise Refusal("“%(text)s” is longer than %(most)s characters.", text=excerpt(text), most=limits.NAME)
    return tuple(_listed(kind, entry) for entry in entries)


def _listed(kind: GoodKind, entry: str) -> Listed:
    counted = (
        None if QUOTED.fullmatch(entry) else next(filter(None, (a.fullmatch(entry) for a in AMOUNTS)), None)
    )
    name, amount = (
        (counted["name"], read_within(counted["amount"], 0, limits.AMOUNT)) if counted else (entry, 1)
    )
    if quoted := QUOTED.fullmatch(name):
        colour = code_of(quoted["colour"] or "", COLOURS) or ""
        name = read_line(quoted["name"].replace('""', '"'))
        if name and (colour or kind != "potion"):
            return Listed(Good("potion" if colour else kind, name, cast(Colour, colour)), amount, exact=True)
    if not any(map(str.isalpha, name)):
        raise Refusal("“%(text)s” names no goods. Write them like “Rope ×2”.", text=excerpt(entry))
    return Listed(_good(kind, read_line(name)), amount)


def _good(kind: GoodKind, name: str) -> Good:
    """Among items, `Cloak (red)` is an item and `red potion` is not."""
    words = name.split()
    if kind == "potion" or (kind == "item" and any(word in POTION for word in words)):
        for position in (-1, 0):
            if colour := code_of(words[position], COLOURS):
                del words[position]
                rest = " ".join(words)
                return Good("potion", "" if rest in POTION else rest, cast(Colour, colour))
    return Good(kind, name)


def write_list(listed: Iterable[Listed]) -> str:
    return "; ".join(f"{_written(one.good, exact=one.exact)} ×{one.amount}" for one in listed)


def _written(good: Good, *, exact: bool) -> str:
    if good.kind in ("arrow", "dust"):
        name = good_name(good)
        return name if PLAIN.fullmatch(name) else _quoted(good.name)
    colour = f" ({COLOURS[good.colour]})" if good.colour else ""
    if not good.name:
        return str(COLOURS[good.colour]) if good.colour else good_name(good)
    is_plain = not exact and PLAIN.fullmatch(good.name) and _good(good.kind, good.name + colour) == good
    return (good.name if is_plain else _quoted(good.name)) + colour


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _list_column(key: str, kind: GoodKind, words: Words) -> Column:
    return Column(key, words, partial(read_list, kind), write_list, nothing=())


GOLD_COLUMN = Column("gold", GOLD_WORDS, read_gold)
KINDS: dict[str, GoodKind] = {"potions": "potion", "items": "item", "arrows": "arrow", "dust": "dust"}
LISTS = (
    _list_column("potions", "potion", POTION),
    _list_column(
        "items",
        "item",
        Words(
            "Items, goods, inventory, equipment | Tárgyak, felszerelés, holmi, javak"
            " | Предметы, вещи, инвентарь, снаряжение, имущество"
        ),
    ),
    _list_column("arrows", "arrow", Words("Arrows, bolts | Nyílvesszők, nyilak | Стрелы, болты")),
    _list_column("dust", "dust", Words("Dust, elemental dust | Por, elemi por | Прах, элементальный прах")),
)


def as_json(values: Mapping[str, Any]) -> dict[str, Any]:
    goods = [asdict(one.good) | {"amount": one.amount} for key in KINDS for one in values.get(key, ())]
    gold = {"gold": values["gold"]} if "gold" in values else {}
    return gold | ({"goods": goods} if KINDS.keys() & values.keys() else {})
