"""What a game tells `rpg` about its sheets. `System.sheet_format` names its `SheetFormat`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Self

from django.utils.module_loading import import_string

from rpg.core.goods import Good
from rpg.core.refusals import Refusal
from rpg.core.text import fold
from rpg.models import Campaign, Character, Recorded
from rpg.sheets.cells import Cell, Record
from rpg.sheets.columns import OFF_RECORD, Column
from rpg.sheets.exposure import Exposure
from rpg.sheets.topics import asks_for_name, bare
from rpg.sheets.words import LONGEST, Words, key_of
from rpg.systems import games_of, systems

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# How alike a misspelt label and a known one must be, from 0 to 1.
ALIKE = 0.8


@dataclass
class Sheet:
    """What a file says of one character: only the cells that were filled.

    `parts` are its loadouts, by name. `implied` is what the layout tells though no column does.
    `cells` are where the values stood. `written` is the name with the markup that was dropped from it.
    """

    name: str
    values: dict[str, Any] = field(default_factory=dict)
    parts: dict[str, dict[str, Any]] = field(default_factory=dict)
    implied: dict[str, Any] = field(default_factory=dict)
    cells: Record = field(default_factory=dict)
    written: str = ""


@dataclass(frozen=True)
class Pair:
    """Two values under one label, as in a creature's table."""

    first: Any
    second: Any
    cell: Cell

    def refusal(self) -> Refusal:
        return self.cell.contradicting(self.cell.beside or self.cell)


@dataclass
class StoredSheet:
    """All that is stored under one name. `owner` is the character or creature; `rows` belong to it.

    `asked` are the fields that an import leaves to the GM's answers, and `notes` its warnings.
    """

    name: str
    owner: Recorded
    rows: dict[str, Recorded] = field(default_factory=dict)
    archived: bool = False
    asked: set[str] = field(default_factory=set)
    notes: list[Refusal] = field(default_factory=list)

    @property
    def character(self) -> Character | None:
        return self.owner if isinstance(self.owner, Character) else None


@dataclass(frozen=True)
class Question:
    """Something that a file leaves open. Questions about one `subject` stand together."""

    key: str
    subject: str
    label: "StrOrPromise"
    choices: Mapping[str, "StrOrPromise"]
    initial: str = ""
    required: bool = True
    help_text: "StrOrPromise" = ""


class SheetStore(ABC):
    """One place where sheets are stored: a game's characters, or its creatures.

    Arguments and fields that are called `shelf` hold one of these, and a `dossier` is a `StoredSheet`.
    """

    key: ClassVar[str]
    title: ClassVar["StrOrPromise"]
    # The import page's buttons that move all sheets, or one, here from the game's other store.
    offer: ClassVar["StrOrPromise"] = ""
    offer_for_one: ClassVar["StrOrPromise"] = ""
    # Why some sheets can only be stored here, so that those buttons do not move them.
    why_only_here: ClassVar["StrOrPromise"] = ""
    # The columns of an export, and those that the roster edits.
    columns: ClassVar[tuple[Column, ...]]
    stats: ClassVar[tuple[Column, ...]]
    # Values that mean nothing in this store, and which a new sheet's preview leaves out.
    idle: ClassVar[Mapping[str, str]] = {}

    @abstractmethod
    def dossiers(self, campaign: Campaign) -> list[StoredSheet]:
        """Everyone who has or could have such a sheet, in a fixed number of queries."""

    @abstractmethod
    def blank(self, campaign: Campaign, name: str) -> StoredSheet: ...

    @abstractmethod
    def fill(self, dossier: StoredSheet, sheet: Sheet, answers: Mapping[str, str]) -> None:
        """Set what the sheet gives, on rows that are not saved yet. What it lacks stays as it is."""

    @abstractmethod
    def sheet_of(self, dossier: StoredSheet) -> Sheet:
        """The opposite of `fill`."""

    @abstractmethod
    def lines(self, dossier: StoredSheet) -> Sequence[tuple[str, Sequence[Recorded]]]:
        """The roster's lines, each with a caption and the rows that it edits. None, if there is no sheet."""

    def field_for(self, row: Recorded, column: Column) -> str:
        """The field of this row that the roster's column edits, if it has one."""
        return column.key if column.key in row.recorded else ""

    def exposure(self, values: Mapping[str, Any]) -> Exposure:
        """What the public log tells of a sheet with these values."""
        return "sheet"

    def name_key(self, name: str) -> str:
        """Names with the same key are one. Accents tell Hungarian names apart."""
        return name.casefold()


class SheetFormat(ABC):
    columns: tuple[Column, ...]
    shelves: tuple[SheetStore, ...]
    # The column that names a part, and the part that a row with no such name describes.
    part_column: ClassVar[str] = ""
    plain_part: ClassVar[str] = ""
    # The label that shares a cell with the name when a browser copies the rulebook's table.
    opening: ClassVar[str] = ""
    # The line above the two values of a `Pair`, which says nothing about the character.
    pair_heads: ClassVar[Words | tuple[()]] = ()
    # By column: what else the GM should know when it is 0, or missing and so counts as 0.
    if_zero: ClassVar[Mapping[str, Refusal]] = {}
    # By column: further labels. A campaign's stat may have such a name, and a table may have two of them.
    other_labels: ClassVar[Mapping[str, Words]] = {}
    # By column: another game's labels, which count only in a file that has none of this game's for it.
    borrowed_labels: ClassVar[Mapping[str, Words]] = {}
    # The keys of the columns that one file's own labels stand for.
    meanings: Mapping[str, str] = {}

    def with_columns(self, more: Iterable[Column]) -> Self:
        """A format that also reads a campaign's own columns. Built-in ones keep their labels."""
        wider = self.with_meanings({})
        wider.columns = (*self.columns, *(one for one in more if not self.reserved(str(one.words))))
        return wider

    def with_meanings(self, meanings: Mapping[str, str]) -> Self:
        """A format that also reads these labels, each as the column with that key."""
        wider = type(self)()
        wider.columns, wider.shelves = self.columns, self.shelves
        wider.meanings = {**self.meanings, **{key_of(label): key for label, key in meanings.items()}}
        return wider

    @cached_property
    def by_key(self) -> Mapping[str, Column]:
        return {column.key: column for column in self.columns}

    @cached_property
    def _by_label(self) -> Mapping[str, Column]:
        columns = [column for column in self.columns if column not in OFF_RECORD]
        echoed = {label: column for column in columns for label in column.words.echoed}
        own = {label: column for column in columns for label in column.words.own}
        meant = {label: self.by_key[key] for label, key in self.meanings.items() if key in self.by_key}
        return meant | echoed | own | {key_of(column.key): column for column in columns}

    @cached_property
    def _by_other_label(self) -> Mapping[str, Column]:
        others = {**self.other_labels, **{column.key: column.words for column in OFF_RECORD}}
        known = ((self.by_key[key], words) for key, words in others.items() if key in self.by_key)
        return {label: column for column, words in known for label in words.own}

    def reserved(self, label: str) -> Column | None:
        """The column that this label names for certain, whatever number or bracketed remark it has."""
        if len(label) > LONGEST:
            return None
        return self._by_label.get(key_of(label)) or self._by_label.get(key_of(bare(label)))

    def column(self, label: str) -> Column | None:
        return self._cached_column(label) if len(label) <= LONGEST else None

    @cached_property
    def _cached_column(self) -> Callable[[str], Column | None]:
        return lru_cache(maxsize=4096)(self._column)

    def _column(self, label: str) -> Column | None:
        found = self.reserved(label) or self._by_other_label.get(key_of(bare(label)))
        return found or (self.by_key.get("name") if asks_for_name(label) else None)

    @cached_property
    def _spellings(self) -> Mapping[str, str]:
        groups = (group for column in self.columns for group in column.words.spellings.values())
        return {fold(word): word[0].upper() + word[1:] for group in groups for word in group}

    def nearest(self, text: str) -> str:
        """The label that an unknown heading or line may be a misspelling of, if any."""
        label = fold(re.split(r"[:=(\d]| [-–—] ", text[:LONGEST])[0])
        close = [] if self.column(label) else get_close_matches(label, self._spellings, 1, ALIKE)
        return self._spellings[close[0]] if close else ""

    def part_names(self, name: str) -> tuple[Sequence[str], Refusal | None]:
        """The parts that one cell names, and a warning if that is open to doubt."""
        return [name], None

    def usual_good(self, typed: Good) -> Good | None:
        """The game's built-in good that these words name, on any game's sheet."""
        return None

    def goods_like(self, typed: Good, known: Iterable[Good]) -> Sequence[Good]:
        """Those of a campaign's goods that these words name in another case or number."""
        return ()

    @abstractmethod
    def as_json(self, sheet: Sheet) -> dict[str, Any]:
        """What `rollbook sheets` prints, without the goods."""

    def remark(self, text: str) -> Mapping[str, str]:
        """What a line with no label says, such as `light armour, shield`, as cells by their columns' keys."""
        return {}

    def settle(self, sheet: Sheet, pairs: Mapping[str, Pair]) -> None:
        """Finish a sheet that has been read, or refuse it."""
        for pair in pairs.values():
            if pair.first != pair.second:
                raise pair.refusal()

    def shelf_for(self, sheet: Sheet) -> SheetStore | None:
        """The only store that can hold this sheet. With `None`, the GM chooses."""
        return self.shelves[0]

    def store_suggested_by(self, labels: Collection[str]) -> SheetStore | None:
        """The store that a file's labels and tab names point to, for the sheets that could go in either."""
        return None

    def left_open(self, sheet: Sheet) -> Sequence[Refusal]:
        """What the import page would ask about a new sheet, for a reader that cannot ask."""
        return ()

    def questions(self, campaign: Campaign, dossiers: Sequence[StoredSheet]) -> Sequence[Question]:
        """What these stored sheets still lack, after they were filled with no answers."""
        return ()


@cache
def formats_by_game() -> Mapping[str, SheetFormat]:
    return {key: import_string(game.sheet_format)() for key, game in systems().items() if game.sheet_format}


def formats() -> list[SheetFormat]:
    return list(formats_by_game().values())


def usual_good(typed: Good) -> Good | None:
    return next(filter(None, (game.usual_good(typed) for game in formats())), None)


def sheet_stores() -> dict[str, SheetStore]:
    return {store.key: store for game in formats() for store in game.shelves}


def stores_of(campaign: Campaign) -> list[SheetStore]:
    """Those of the games that a campaign's pages offer."""
    games = games_of(campaign)
    return [store for key, game in formats_by_game().items() if key in games for store in game.shelves]


def assign(row: Recorded, values: Mapping[str, Any], keys: Sequence[str]) -> None:
    for key in keys:
        if key in values:
            setattr(row, key, values[key])
