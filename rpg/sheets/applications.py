"""Application posts, with their numbered headings, answers on the next line and pages of prose.

They are rewritten as the `label: value` lines of a plain profile.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rpg.core import limits
from rpg.core.refusals import Refusal
from rpg.sheets.cells import Cell, Row, filled, text_of
from rpg.sheets.formats import SheetFormat
from rpg.sheets.labels import Labelled, is_number, label_and_value, labelled_in
from rpg.sheets.names import is_name_like
from rpg.sheets.narrow_tables import with_tables_widened
from rpg.sheets.topics import ABOUT_PLAYER, NUMBERING, asks_for_name, is_section, is_topic

# `Имя-Тарвин` and `Имя. Тарвин`
TIGHT = re.compile(r"(?P<label>[^\W\d][^-–—.:]{0,40})(?P<mark>[-–—]|\. )(?P<value>[^\s-].*)")
AFTER_NUMBER = re.compile(r"(?<=\d)[.;,]\Z")


def as_profile(rows: Sequence[Row], game: SheetFormat) -> list[Row]:
    rows = list(with_tables_widened(rows, game))
    rows = [pair for row in _unnumbered(rows, game) for pair in _pairs(row, game)]
    return list(_with_answers(_with_colons(rows, game), game))


def _heading(row: Row) -> str:
    return filled(row)[0].text.partition(":")[0]


def _is_known(row: Row, game: SheetFormat) -> bool:
    """Whether a line is a heading that applications or the game have, with or without its answer."""
    heading = _heading(row)
    label = (label_and_value(row) or (heading,))[0]
    return bool(game.column(heading) or is_section(heading) or is_topic(label) or labelled_in(row, game))


def _unnumbered(rows: Sequence[Row], game: SheetFormat) -> Iterator[Row]:
    """Numbers that count from 1 under a label such as Items belong to its list, and not to the form."""
    awaited: tuple[str, ...] = ()
    for row in rows:
        number, rest = _number_and_rest(row, game)
        if number in awaited and _is_entry(rest, game):
            stem, dot, last = number.rpartition(".")
            awaited = (f"{stem}{dot}{int(last) + 1}",)
            yield [replace(cell, bulleted=True) for cell in rest]
            continue
        if number is not None and (_is_known(rest, game) or row[0].bold or _opens_field(rest, number)):
            row = [replace(cell, bulleted=False, loose=True) for cell in rest]
        column = game.column(_heading(row))
        has_list = column and (column.is_list or column.key == game.part_column)
        awaited = ("1", f"{number}.1") if has_list else ()
        yield row


def _number_and_rest(row: Row, game: SheetFormat) -> tuple[str | None, Row]:
    first, *others = filled(row)
    if others and first.text.isdigit() and not row[0].bulleted and len(others) == 2:
        # A table's column of numbers.
        is_label = not is_number(others[0].text) and _is_known(others[:1], game)
        return (first.text, others) if is_label and not _is_known(others[1:], game) else (None, row)
    if not (found := NUMBERING.match(first.text)):
        return None, row
    rest = filled([replace(first, text=first.text[found.end() :]), *others])
    if not rest or (is_number(rest[0].text) and not row[0].bulleted):
        return None, row
    return found["number"] or found["single"] or "", rest


def _opens_field(rest: Row, number: str) -> bool:
    """`II. Béla` is a name, and `1.5 m of rope` is a thing."""
    is_counted = bool(number) and (rest[0].text[0].isupper() or "." not in number)
    return is_counted or label_and_value(rest) is not None or text_of(rest).endswith(":")


def _is_entry(rest: Row, game: SheetFormat) -> bool:
    if found := labelled_in(rest, game):
        return all(one.column and one.column.key == "gold" for one in found)
    heading = _heading(rest)
    is_heading = is_topic(heading) or is_section(heading) or asks_for_name(heading)
    return not (is_heading or text_of(rest).endswith(":") or (rest[0].bold and len(rest) == 1))


def _pairs(row: Row, game: SheetFormat) -> list[Row]:
    """`Name | Tarvin | Age | 27` is two lines."""
    cells = filled(row)
    labels = [cell.text for cell in cells[::2]]
    if len(cells) % 2 or not any(map(is_topic, labels)):
        return [row]
    if not all(is_topic(label) or game.column(label) for label in labels):
        return [row]
    return [cells[start : start + 2] for start in range(0, len(cells), 2)]


def _with_colons(rows: Sequence[Row], game: SheetFormat) -> list[Row]:
    """A hyphen parts any label from its value only in a text that writes its numbers so."""
    tight = [TIGHT.fullmatch(row[0].text) if len(row) == 1 else None for row in rows]
    is_habit = sum(bool(one and one["value"].isdigit() and game.column(one["label"])) for one in tight) > 1
    written = []
    for row, one in zip(rows, tight, strict=True):
        if one and not one["label"].endswith(" ") and _is_label(one, game, is_habit=is_habit):
            row = [replace(row[0], text=f"{one['label']}: {one['value']}", loose=True)]
        if AFTER_NUMBER.search(row[-1].text):
            shorter = [*row[:-1], replace(row[-1], text=row[-1].text[:-1])]
            row = shorter if any(map(_is_stat, labelled_in(shorter, game))) else row
        written.append(row)
    return written


def _is_label(line: re.Match[str], game: SheetFormat, *, is_habit: bool) -> bool:
    label, value = line["label"], line["value"]
    if asks_for_name(label):
        return is_habit or value[0].isupper()
    return is_habit and bool(game.column(label) or is_topic(label) or value.isdigit())


def _is_stat(found: Labelled) -> bool:
    try:
        return found.column is not None and isinstance(found.column.value(found.cell.text), int)
    except Refusal:
        return False


def _with_answers(rows: Sequence[Row], game: SheetFormat) -> Iterator[Row]:
    position, is_about_player, in_prose = 0, False, False
    while position < len(rows):
        row, position = rows[position], position + 1
        first, heading = filled(row)[0], _heading(row)
        label, value = label_and_value(row) or (heading, "")
        column = None if _only_looks_like_column(label, value, game) else game.column(label)
        is_bare = len(filled(row)) == 1 and not value and not first.text.partition(":")[2]
        below = rows[position] if position < len(rows) else None
        if is_about_player and asks_for_name(label) and (value or is_bare):
            column = game.by_key["player"]
            row = [replace(first, text=f"{column.words}: {value}".strip())]
            first, label = row[0], str(column.words)
        is_about_player = is_bare and heading in ABOUT_PLAYER
        if is_bare and not column and is_section(heading):
            yield [replace(first, text=heading, bulleted=False)]
            in_prose = False
        elif (column and column.key == "notes") or (not column and is_topic(label)):
            end = _end_of_prose(rows, position, game)
            lines = [*filter(None, [value]), *map(text_of, rows[position:end])]
            yield _answered(first, label, lines, apart=bool(column))
            position, in_prose = end, not column
        elif is_bare and below and _is_answer(below, game):
            if column and (column.is_list or not first.caption):
                yield _as_label(first, below, game)
            elif not first.caption and (first.loose or first.text.endswith(":")) and not below[0].bold:
                yield _answered(first, label, [text_of(below)], apart=False)
                position += 1
            elif not first.caption:
                yield row
            in_prose = in_prose and not column
        elif in_prose and not _ends_prose(row, game) and labelled_in(row, game):
            yield [replace(first, text=text_of(row), prose=True)]
        elif not first.caption:
            in_prose = in_prose and not labelled_in(row, game)
            yield row


def _only_looks_like_column(label: str, value: str, game: SheetFormat) -> bool:
    """`Height: 180` is a person's, though `height` is also the key of a creature's height in cells."""
    column = game.column(label)
    if not column or label in column.words or not is_topic(label):
        return False
    try:
        column.value(value)
    except Refusal:
        return True
    return False


def _answered(first: Cell, label: str, lines: Sequence[str], *, apart: bool) -> Row:
    heading = replace(first, text=f"{label}:", bulleted=False, prose=not apart)
    if apart:
        return [heading, replace(first, text="\n".join(lines))]
    return [replace(heading, text=" ".join([heading.text, *lines]))]


def _as_label(heading: Cell, below: Row, game: SheetFormat) -> Row:
    """With a colon, a heading takes the next line as its value."""
    column = game.column(heading.text)
    takes_text = column and isinstance(column.nothing, str) and len(text_of(below)) <= limits.NAME
    if heading.text.endswith(":") or not takes_text:
        return [replace(heading, loose=True)]
    return [replace(heading, text=f"{heading.text.rstrip('.')}:", loose=True)]


def _is_answer(row: Row, game: SheetFormat) -> bool:
    if len(filled(row)) > 1 or row[0].caption or (row[0].loose and not row[0].bulleted):
        return False
    return not (_is_known(row, game) or _heads_table(row, game) or ":" in text_of(row)[: limits.STAT_NAME])


def _heads_table(row: Row, game: SheetFormat) -> bool:
    words = text_of(row).split()
    return 2 < len(words) <= len(game.columns) and sum(not game.column(word) for word in words) < 2


def _end_of_prose(rows: Sequence[Row], start: int, game: SheetFormat) -> int:
    """A last line like a name may be the next profile's title, unless it is the heading's answer."""
    end = start
    while end < len(rows) and not _ends_prose(rows[end], game):
        end += 1
    is_apart = start < end and rows[start][0].row > rows[start - 1][0].row + 1
    first = start if is_apart or label_and_value(rows[start - 1]) else start + 1
    titles = [place for place in range(start, end) if is_name_like(text_of(rows[place]))]
    bold = [place for place in titles if rows[place][0].bold]
    if end == len(rows) or not titles:
        return end
    return bold[-1] if bold else end - 1 if first <= titles[-1] == end - 1 else end


def _ends_prose(row: Row, game: SheetFormat) -> bool:
    """`Сила — не главное.` is a sentence of a biography, and `Сила — 22` is a stat."""
    cells, text = filled(row), text_of(row)
    if (
        cells[0].loose
        or _heads_table(row, game)
        or (len(cells) > 1 and any(is_number(c.text) for c in cells))
    ):
        return True
    if len(cells) == 1 < len(row):
        # The first row of a table, which holds a name.
        return True
    if found := labelled_in(row, game):
        is_brief = len(found[0].cell.text.split()) < 5 and not text.endswith((".", "!", "?", "…"))
        if asks_for_name(found[0].cell.label):
            is_brief = is_name_like(found[0].cell.text)
        is_plain = len(cells) > 1 or cells[0].bold or bool(game.column(_heading(row)))
        return is_brief or is_plain or any(map(_is_stat, found))
    if _is_known(row, game) or game.remark(text.rpartition(": ")[2]):
        return True
    if pair := label_and_value(row):
        return (":" in text and (cells[0].bold or len(pair[1].split()) < 4)) or is_number(pair[1])
    return text.endswith(":") and len(text.split()) < 4
