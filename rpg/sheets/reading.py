"""The one reader behind the import page and `rollbook sheets`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from uuid import uuid5

from rpg.core import limits
from rpg.core.levels import check_label
from rpg.core.refusals import Refusal
from rpg.models import Campaign, CampaignStat
from rpg.sheets import goods_columns
from rpg.sheets.applications import as_profile
from rpg.sheets.cells import HEADROOM, Cell, Record, Row, check_rows, filled, skipped
from rpg.sheets.columns import OFF_RECORD
from rpg.sheets.decoding import decode
from rpg.sheets.delimited import delimited_rows
from rpg.sheets.faults import in_order
from rpg.sheets.formats import Sheet, SheetFormat, SheetStore, formats
from rpg.sheets.forum_text import forum_rows
from rpg.sheets.gathering import Check, gather
from rpg.sheets.labels import is_number, labelled_in, with_values_below
from rpg.sheets.names import guess_warning
from rpg.sheets.profiles import profile_records
from rpg.sheets.stat_columns import stat_columns, stat_key
from rpg.sheets.stat_sheets import StatFormat, check_stat_name
from rpg.sheets.tables import header_at, table_records, turned
from rpg.sheets.topics import bare
from rpg.sheets.unknown_labels import (
    MOST_ASKED,
    NEW_STAT,
    UnknownLabel,
    unknown_in_profiles,
    unknown_in_table,
)
from rpg.sheets.words import key_of
from rpg.sheets.workbooks import is_workbook, workbook_tabs

# With this many labels that only another game has, they are not just stats that a forum adds.
ANOTHER_GAME = 6


@dataclass(frozen=True)
class Reading:
    """A warning is worded like a refusal, and stops nothing.

    `suggested` is the store that the file's labels point to. `new_stats` are not saved yet.
    """

    game: SheetFormat
    sheets: Sequence[Sheet]
    warnings: Sequence[Refusal]
    suggested: SheetStore | None = None
    new_stats: Sequence[CampaignStat] = ()

    def as_json(self) -> list[dict[str, Any]]:
        return [
            self.game.as_json(sheet)
            | goods_columns.as_json(sheet.values)
            | {column.key: sheet.values[column.key] for column in OFF_RECORD if column.key in sheet.values}
            for sheet in self.sheets
        ]


class Formats:
    """What a file may hold: each game's sheets with the campaign's own stats, or those stats alone."""

    def __init__(self, campaign: Campaign | None) -> None:
        self.stats = stats = list(campaign.stats.all()) if campaign else []
        self.stat_columns = stat_columns(stats)
        self.games = [game.with_columns(self.stat_columns) for game in formats()] if stats else formats()
        self.stats_alone = StatFormat.of(campaign, self.stat_columns) if campaign and stats else None
        self.level_words = {key_of(word) for stat in stats for word in stat.levels.values()}
        self._found: dict[tuple[int, SheetFormat], tuple[Sequence[Row], set[str]]] = {}

    def labels(self, rows: Sequence[Row], game: SheetFormat) -> set[str]:
        """Each tab is searched once for each game. Its rows are kept, so that no others get their id."""
        if (id(rows), game) not in self._found:
            self._found[id(rows), game] = rows, self._labels(rows, game)
        return self._found[id(rows), game][1]

    def _labels(self, rows: Sequence[Row], game: SheetFormat) -> set[str]:
        if any(header_at(rows, other) is not None for other in self.games):
            # A row of headings has no numbers, and a character called Mana is no label.
            headings = (row for row in rows if not any(cell.text[:1].isdigit() for cell in row))
            texts = [cell.text for row in headings for cell in filled(row) if len(filled(row)) > 1]
        else:
            texts = [cell.text for row in rows for cell in filled(row)]
            found = (
                one
                for row in with_values_below(as_profile(rows, game), game)
                for one in labelled_in(row, game)
            )
            texts += [one.cell.label for one in found]
        return {text for text in texts if game.column(text) not in (None, *OFF_RECORD)}

    def of(self, rows: Sequence[Row]) -> SheetFormat | None:
        """The game with the most labels that are its alone. Both know a name, gold and speed."""
        # A rank called Commander does not make a combat sheet.
        labels = {
            game: {key_of(bare(text)) for text in self.labels(rows, game)} - self.level_words
            for game in self.games
        }
        own = {
            game: len(found.difference(*(theirs for other, theirs in labels.items() if other is not game)))
            for game, found in labels.items()
        }
        best, *others = sorted(own, key=own.__getitem__, reverse=True)
        runner_up = max((own[other] for other in others), default=0)
        if runner_up >= ANOTHER_GAME:
            raise _mixed()
        if own[best] > runner_up:
            return best
        if self._are_stats_alone(rows, labels[best]):
            return self.stats_alone
        if sum(best.column(label) not in self.stat_columns for label in labels[best]) > 1:
            raise Refusal("These labels do not tell which game the sheets are for. Add more of its stats.")
        return None

    def _are_stats_alone(self, rows: Sequence[Row], labels: Iterable[str]) -> bool:
        if not (alone := self.stats_alone) or not all(map(alone.column, labels)):
            return False
        return any(alone.column(label) in self.stat_columns for label in self.labels(rows, alone))


def read_sheets(content: bytes, check: Check | None = None, campaign: Campaign | None = None) -> Reading:
    """With a `campaign`, its own stats are read too."""
    return SheetFile(content, campaign).read(check)


class SheetFile:
    """A file whose game is known. What it leaves open can be asked even if reading it then fails."""

    def __init__(self, content: bytes, campaign: Campaign | None = None) -> None:
        if len(content) > limits.UPLOAD_BYTES:
            raise Refusal(
                "The file is larger than the limit of %(size)s MB.", size=limits.UPLOAD_BYTES // 1024**2
            )
        self.campaign, self.known = campaign, Formats(campaign)
        tabs, hidden = _tabs(content, self.known.games)
        game, titles = _game_and_tabs(tabs, self.known)
        self.tabs = {title: tabs[title] for title in titles}
        self.passed_over = hidden + [title for title in tabs if title not in titles]
        self.labels = {label for rows in self.tabs.values() for label in self.known.labels(rows, game)}
        money = {campaign.money: "gold"} if campaign and campaign.money else {}
        given = {column.key for label in self.labels if (column := game.column(label))}
        self.is_export = any(given >= {column.key for column in store.columns} for store in game.shelves)
        lacking = ((key, words) for key, words in game.borrowed_labels.items() if key not in given)
        borrowed = {label: key for key, words in lacking for label in words.own}
        self.game = game.with_meanings(borrowed | ({} if "gold" in given else money))
        # The names that the last reading had to guess, by where they stand.
        self.guesses: dict[str, Cell] = {}

    @cached_property
    def unknown(self) -> list[UnknownLabel]:
        found: dict[str, UnknownLabel] = {}
        for rows in self.tabs.values():
            table = _table_in(rows, self.game)
            for label in (
                unknown_in_table(table, self.game) if table else unknown_in_profiles(rows, self.game)
            ):
                found.setdefault(label.key, label)
        return list(found.values())[:MOST_ASKED]

    def may_be_stat(self, label: str) -> bool:
        """Whether the campaign could have a new stat of this name."""
        try:
            check_label(label)
            check_stat_name(label, self.known.stats, self.campaign.money if self.campaign else "")
        except Refusal:
            return False
        return len(self.known.stats) < limits.CAMPAIGN_STATS

    def read(
        self,
        check: Check | None = None,
        meanings: Mapping[str, str] | None = None,
        names: Mapping[str, str] | None = None,
    ) -> Reading:
        """`meanings` are the GM's answers about unknown labels, and `names` those that replace `guesses`."""
        meanings = meanings or {}
        new_stats = list(self._new_stats(label for label, key in meanings.items() if key == NEW_STAT))
        made = {stat.name: stat_key(stat) for stat in new_stats}
        game = self.game.with_columns(stat_columns(new_stats)).with_meanings({**meanings, **made})
        warnings = [Refusal("The tab “%(tab)s” was skipped.", tab=title) for title in self.passed_over]
        records = [record for rows in self.tabs.values() for record in _records(rows, game, warnings)]
        check_rows(len(records))
        warnings += self._correct_names(records, names or {})
        if not (sheets := gather(records, game, warnings, check, is_export=self.is_export)):
            raise Refusal("There are labels here, but no character with any values.")
        suggested = game.store_suggested_by({*self.tabs, *self.labels, *filter(game.column, meanings)})
        return Reading(game, sheets, in_order(warnings), suggested, new_stats)

    def _new_stats(self, names: Iterable[str]) -> Iterator[CampaignStat]:
        """Each has the same id in the preview and in the import, and one that no stored stat has."""
        if campaign := self.campaign:
            stored = self.known.stats
            last = max((stat.position for stat in stored), default=0)
            for position, name in enumerate(names, start=last + 1):
                pk = uuid5(campaign.pk, " ".join([name, *(str(stat.pk) for stat in stored)]))
                yield CampaignStat(id=pk, campaign=campaign, name=name, position=position)

    def _correct_names(self, records: Iterable[Record], names: Mapping[str, str]) -> list[Refusal]:
        """Put the GM's names in place of the guesses, and warn of those that stay."""
        self.guesses, warnings = {}, []
        for record in records:
            if (cell := record.get("name")) and cell.guessed:
                place = f"{len(self.guesses)}-{cell.row}"
                self.guesses[place] = cell
                if (name := names.get(place) or cell.text) == cell.text:
                    warnings.append(guess_warning(cell))
                record["name"] = replace(cell, text=name)
        return warnings


def _game_and_tabs(tabs: Mapping[str, list[Row]], known: Formats) -> tuple[SheetFormat, list[str]]:
    games = {title: game for title, rows in tabs.items() if (game := known.of(rows))}
    games = {title: game for title, game in games.items() if game is not known.stats_alone} or games
    if not games:
        raise Refusal(
            "No sheet was found. It needs labels such as “Name” with “Charisma” or “HP”, "
            "in English, Hungarian or Russian."
        )
    game, *others = set(games.values())
    if others:
        raise _mixed()
    return game, list(games)


def _tabs(content: bytes, games: Sequence[SheetFormat]) -> tuple[dict[str, list[Row]], list[str]]:
    if is_workbook(content):
        tabs, hidden = workbook_tabs(content)
    else:
        text = decode(content)
        tabs, hidden = {"": delimited_rows(text, games) or forum_rows(text)}, []
    if not any(tabs.values()):
        raise Refusal("The file is empty.")
    return tabs, hidden


def _table_in(rows: list[Row], game: SheetFormat) -> list[Row] | None:
    """The rows from the headings on, unless these are profiles."""
    if (start := header_at(rows, game)) is None:
        return turned(rows, game)
    is_profile = start > 2 and any(labelled_in(row, game) for row in rows[:start] if len(filled(row)) < 3)
    return None if is_profile else rows[start:]


def _records(rows: list[Row], game: SheetFormat, warnings: list[Refusal]) -> list[Record]:
    start = header_at(rows, game)
    if table := _table_in(rows, game):
        # Titles need no warning, but a row of values above the headings may be a character.
        warnings += [skipped(row) for row in rows[: start or 0] if sum(is_number(c.text) for c in row) > 1]
        return list(table_records(table, game, warnings))
    check_rows(len(rows))
    if start is None:
        _check_has_names(rows, game)
    return list(profile_records(rows, game, warnings))


def _check_has_names(rows: list[Row], game: SheetFormat) -> None:
    """Headings above several rows are a list of characters, unless they head a profile's loadouts."""
    for row, *below in (rows[start : start + 3] for start in range(min(len(rows), HEADROOM))):
        columns = [column for cell in row if (column := game.column(cell.text)) and not column.of_part]
        values = [other for other in below if len(filled(other)) > 2 and not game.column(other[0].text)]
        if len(columns) > 2 and len(values) == 2 and not any(is_number(cell.text) for cell in row):
            raise row[0].refusal(Refusal("No column is headed “Name”."))


def _mixed() -> Refusal:
    return Refusal("This holds sheets of two games. Bring them in one game at a time.")
