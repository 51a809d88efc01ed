"""Writing a campaign out, as it stood at one moment, in constant memory and without holding up a writer."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import Any

from django.db import connection
from pydantic_core import to_json

from rpg.archive.tables import CAMPAIGN, tables
from rpg.core.exports import FORMAT
from rpg.models import Campaign

BATCH = 200
PIECE = 64 * 1024
PUBLIC_KEYS = ("number", "previous", "hash", "public", "sealed")


def players_file(campaign: Campaign) -> Iterator[str]:
    """The chain as anyone may read it."""
    yield _opening({"id": campaign.pk, "name": campaign.name})
    yield from _ending(entries_of(campaign, head_of(campaign)))


def whole_file(campaign: Campaign) -> Iterator[str]:
    """Everything that another installation needs to carry on."""
    # Rows change, so they are set aside with the head in one quick read. Entries never do, and can
    # follow at the pace of the download.
    with SpooledTemporaryFile(PIECE, "w+", encoding="utf-8", newline="") as aside:
        with _snapshot():
            head = head_of(campaign)
            for text in _rows(campaign):
                aside.write(text)
        aside.seek(0)
        yield from iter(lambda: aside.read(PIECE), "")
    yield from _ending(entries_of(campaign, head, secrets=True))


def head_of(campaign: Campaign) -> int:
    return campaign.entries.values_list("number", flat=True).last() or 0


def entries_of(campaign: Campaign, head: int, *, secrets: bool = False) -> Iterator[dict[str, Any]]:
    """The entries up to `head`. Without `secrets`, a sealed text is null unless it was open by then."""
    stored = campaign.entries.values(*PUBLIC_KEYS, "private" if secrets else "unsealing__by")
    for start in range(0, head, BATCH):
        for row in stored.filter(number__range=(start + 1, min(start + BATCH, head))):
            entry: dict[str, Any] = dict(row)
            if not secrets and (entry.pop("unsealing__by") or head + 1) > head:
                entry["sealed"] = None
            yield entry


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that only reads. `atomic()` would take SQLite's write lock."""
    if connection.in_atomic_block:
        yield
        return
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _rows(campaign: Campaign) -> Iterator[str]:
    yield _opening(CAMPAIGN.rows_of(campaign).get())
    yield '"rows": {'
    for place, table in enumerate(tables()):
        yield ("," if place else "") + f'\n"{table.label}": '
        yield from _lines(table.rows_of(campaign).iterator(BATCH))
    yield "},\n"


def _opening(campaign: dict[str, Any]) -> str:
    return f'{{"format": {FORMAT},\n"campaign": {to_json(campaign).decode()},\n'


def _ending(entries: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield '"entries": '
    yield from _lines(entries)
    yield "}\n"


def _lines(members: Iterable[dict[str, Any]]) -> Iterator[str]:
    """A JSON list with one member to a line."""
    yield "["
    for place, member in enumerate(members):
        yield f"{',' if place else ''}\n{to_json(member).decode()}"
    yield "\n]"
