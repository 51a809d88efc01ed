"""Profiles as forums have them: a name, lines of labels and values, and small tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rpg.core.checkpoints import find_checkpoints
from rpg.core.refusals import Refusal
from rpg.sheets.applications import as_profile
from rpg.sheets.bullets import with_lists_joined
from rpg.sheets.cells import Cell, Record, Row, filled, is_dash, skipped, text_of
from rpg.sheets.columns import OFF_RECORD, Column
from rpg.sheets.formats import SheetFormat
from rpg.sheets.labels import Labelled, is_number, labelled_in, with_values_below
from rpg.sheets.names import is_name_like, name_in_title, name_under_label, title_among
from rpg.sheets.tables import Header
from rpg.sheets.topics import SECTIONS, is_section
from rpg.sheets.words import LONGEST


@dataclass
class Profile:
    """`titles` are the unlabelled lines above it, one of which is its name if no label gives one."""

    titles: list[Row]
    cells: Record = field(default_factory=dict)
    parts: list[Record] = field(default_factory=list)


def profile_records(rows: Sequence[Row], game: SheetFormat, warnings: list[Refusal]) -> Iterator[Record]:
    reader = ProfileReader(game, warnings)
    for row in with_values_below(list(with_lists_joined(as_profile(rows, game), game)), game):
        reader.read(row)
    reader.skip_titles()
    reader.place_off_record()
    for profile in reader.profiles:
        yield {**profile.cells, "name": _name_of(profile, game, warnings)}
        yield from profile.parts


def _skipped(row: Row, game: SheetFormat) -> Refusal:
    return skipped(row, game.nearest(filled(row)[0].text))


def _is_section(row: Row) -> bool:
    return is_section(text_of(row))


def _name_of(profile: Profile, game: SheetFormat, warnings: list[Refusal]) -> Cell:
    title = None if "name" in profile.cells else title_among(profile.titles)
    warnings += [_skipped(row, game) for row in profile.titles if row is not title and not _is_section(row)]
    if title:
        return name_in_title(title)
    if "name" not in profile.cells:
        first = next(cell for record in (profile.cells, *profile.parts) for cell in record.values())
        raise first.refusal(Refusal("A sheet starts here, but has no name. Put a line “Name: …” above it."))
    return name_under_label(profile.cells["name"])


class ProfileReader:
    """A profile ends where its name, its first label, or any label under a new title comes again."""

    def __init__(self, game: SheetFormat, warnings: list[Refusal]) -> None:
        self.game, self.warnings = game, warnings
        self.profiles: list[Profile] = []
        self.titles: list[Row] = []
        self.header: Header | None = None
        # Lines of a player or notes start no profile. They wait until it is known whose they are.
        self.off_record: list[tuple[str, Cell]] = []

    def read(self, row: Row) -> None:
        if self._read_header(row) or self._read_table_row(row):
            return
        self.header = None
        text = text_of(row)
        if self._read_remark(replace(row[0], text=text)) or text in SECTIONS or find_checkpoints(text):
            return
        if self._read_pair_heads(text):
            return
        found = labelled_in(row, self.game) or self._named_opening(row)
        for column, cell in found:
            if column:
                self._put(column, cell)
            else:
                self.warnings.append(_skipped([cell], self.game))
        if not found:
            self._doubt_name_above(row)
            self.titles.append(row)

    def _read_pair_heads(self, text: str) -> bool:
        """They are on one line, unless a browser copied each cell as a line."""
        if self.titles and f"{text_of(self.titles[-1])} {text}" in self.game.pair_heads:
            self.titles.pop()
            return True
        return text in self.game.pair_heads

    def _doubt_name_above(self, row: Row) -> None:
        """If the name was left out, the line under its heading is the next heading, and this its answer."""
        cells = self.profiles[-1].cells if self.profiles else {}
        name, text = cells.get("name"), text_of(row)
        is_answer = not (":" in text or is_section(text) or row[0].loose or row[0].bold)
        if name and name.below and row[0].row == name.row + 1 and is_answer:
            cells["name"] = replace(name, guessed=True)

    def skip_titles(self) -> None:
        self.warnings += [_skipped(row, self.game) for row in self.titles if not _is_section(row)]
        self.titles = []

    def _profile(self, opening: Cell | None = None) -> Profile:
        """The profile being read, or the new one that an `opening` cell starts."""
        if opening and self.profiles:
            self.place_off_record(before=self._start_of_next(opening))
        if opening or not self.profiles:
            self.profiles.append(Profile(self.titles))
            self.titles = []
        self.skip_titles()
        self.place_off_record()
        return self.profiles[-1]

    def _start_of_next(self, opening: Cell) -> int:
        """The line of its title, or of a player who is the second one or stands closer to it."""
        title = (
            None if self.game.column(opening.label) is self.game.by_key["name"] else title_among(self.titles)
        )
        start = title[0].row if title and is_name_like(text_of(title)) else opening.row
        last = self.profiles[-1]
        players = [cell.row for key, cell in self.off_record if key == "player" and cell.row < start]
        if not players:
            return start
        rows = [cell.row for record in (last.cells, *last.parts) for cell in record.values()]
        rows += [row[0].row for row in self.titles if row[0].row < players[-1]]
        is_closer = start - players[-1] < players[-1] - max(rows, default=0)
        return players[-1] if is_closer or players[1:] or "player" in last.cells else start

    def place_off_record(self, before: int | None = None) -> None:
        while self.profiles and self.off_record and (before is None or self.off_record[0][1].row < before):
            key, cell = self.off_record.pop(0)
            cells = self.profiles[-1].cells
            if key not in cells:
                cells[key] = cell
            elif key == "notes":
                cells[key] = replace(cells[key], text=f"{cells[key].text}\n{cell.text}")
            else:
                self.warnings.append(skipped([cell]))

    def _put(self, column: Column, cell: Cell) -> None:
        if column.of_part:
            self._put_in_part(column.key, cell)
            return
        if column.key == "name" and cell.beside:
            cell = replace(cell, text=f"{cell.text} {cell.beside.text}", beside=None)
        cells = self.profiles[-1].cells if self.profiles else {}
        if column in OFF_RECORD:
            self.off_record.append((column.key, cell))
            return
        opening = next((key for key in cells if self.game.by_key[key] not in OFF_RECORD), "")
        starts = column.key in cells and (self.titles or column.key in ("name", opening))
        # A profile under a title is complete, so a labelled name after its last table is the next one's.
        follows = (
            column.key == "name" and self.profiles and self.profiles[-1].titles and self.profiles[-1].parts
        )
        _put_once(self._profile(cell if starts or follows else None).cells, column.key, cell)

    def _put_in_part(self, key: str, cell: Cell) -> None:
        parts, naming = self._profile().parts, self.game.part_column
        if not parts or (key == naming and key in parts[-1]):
            parts.append({})
        elif key in parts[-1] and next(reversed(parts[-1])) == naming:
            # The weapon on the line above heads these stats, and did not end the ones before.
            parts.append({naming: parts[-1].pop(naming)})
        _put_once(parts[-1], key, cell)

    def _named_opening(self, row: Row) -> list[Labelled]:
        """`Лиса Жизнь (НР) | 180`: a browser runs the name into the table's first cell."""
        first, *values = filled(row)
        awaited = self.profiles and self.game.opening not in self.profiles[-1].cells
        if not values or awaited or (self.titles and not first.text.endswith(")")):
            return []
        for gap in re.finditer(" ", first.text[: 2 * LONGEST]):
            label = first.text[gap.end() :]
            if (column := self.game.column(label)) and column.key == self.game.opening and label[0].isalpha():
                self._profile(first).cells["name"] = replace(first, text=first.text[: gap.start()])
                return labelled_in([replace(first, text=label), *values], self.game)
        return []

    def _read_header(self, row: Row) -> bool:
        cells = filled(row)
        if len(cells) == 1:
            row = cells = [replace(cells[0], text=word) for word in cells[0].text.split(maxsplit=LONGEST)]
        columns = [self.game.column(cell.text) for cell in cells if not is_dash(cell.text)]
        known = list(filter(None, columns))
        if len(known) < max(3, len(columns) - 1) or any(
            is_number(c.text) and not is_dash(c.text) for c in cells
        ):
            return False
        if any(column.of_part for column in known) and not any(is_dash(cell.text) for cell in cells):
            # The weapons' column may have no heading, before the stats or after them.
            dash = replace(cells[0], text="-")
            if self.game.part_column not in (column.key for column in known):
                row = [*row[: row.index(cells[-1]) + 1], dash] if row[0].text else [dash, *row[1:]]
        self.header = Header.of(row, self.game, self.warnings)
        return True

    def _read_table_row(self, row: Row) -> bool:
        if self.header is None:
            return False
        cells, width = filled(row), len(filled(self.header.cells))
        if len(cells) == 1 and is_number(cells[0].text.split()[0]):
            row = cells = [replace(row[0], text=word) for word in cells[0].text.split(maxsplit=width - 1)]
        if len(cells) < 3 or (
            len(cells) < width and (labelled_in(row, self.game) or cells[0].text.endswith(")"))
        ):
            return False
        record = self.header.record(row, self.warnings)
        part = {key: cell for key, cell in record.items() if self.game.by_key[key].of_part}
        for key, cell in record.items():
            if key not in part:
                self._put(self.game.by_key[key], cell)
        if part:
            self._profile().parts.append(part)
        return True

    def _read_remark(self, line: Cell) -> bool:
        """`light armour, shield` is about the character, and `Daggers: paired` about one of its loadouts."""
        subject, _colon, text = line.text.rpartition(": ")
        said = self.game.remark(text) if self.profiles else {}
        if not said or {self.game.by_key[key].of_part for key in said} != {bool(subject)}:
            return False
        profile, naming = self.profiles[-1], self.game.part_column
        named = (part for part in profile.parts if naming in part and part[naming].text == subject)
        if (record := next(named, None) if subject else profile.cells) is None:
            return False
        for key, value in said.items():
            _put_once(record, key, replace(line, text=value, label=str(self.game.by_key[key].words)))
        return True


def _put_once(record: Record, key: str, cell: Cell) -> None:
    first = record.setdefault(key, cell)
    if first.text != cell.text:
        raise cell.contradicting(first)
