"""The figures for a campaign that has run for years: its log, the dashboard, `verify` and an export."""

import hashlib
import json
import os
import tracemalloc
from collections.abc import Iterator, Sequence
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.urls import reverse

from benchmarks import seasons
from benchmarks.browser import Browser
from benchmarks.databases import Snapshot
from benchmarks.figures import Figure, Sizes, compare, milliseconds, worst
from benchmarks.seasons import Chronicle
from rpg.models import Campaign


def measure(sizes: Sizes) -> Iterator[tuple[str, Figure]]:
    chronicle = Chronicle()
    gm, reader = Browser(chronicle.campaign.owner), Browser()
    with_scenes = [(1 + scenes // seasons.SCENES) * seasons.ENTRIES for scenes in sizes.finished_scenes]
    at: dict[int, Snapshot] = {}
    for entries in sorted({*sizes.log_entries, *sizes.export_entries, *with_scenes}):
        chronicle.grow(entries)
        at[entries] = Snapshot()

    def page(browser: Browser, path: str, expects: str, entries: Sequence[int], case: str = "") -> Figure:
        small, large = (partial(_get, at[size], browser, path, expects) for size in entries)
        return compare(large, small, sizes.samples, case)

    pages = _log_pages(chronicle)
    yield "log_growth", worst(page(reader, path, text, sizes.log_entries, case) for case, path, text in pages)
    yield "dashboard_growth", page(gm, reverse("dashboard"), chronicle.newcomer.name, with_scenes)
    with at[sizes.log_entries[1]].in_use():
        yield "verify", _verify(chronicle, sizes.verify_samples)
    small, large = (_export_peak(at[size], chronicle.campaign) for size in sizes.export_entries)
    yield "export_memory", Figure(large, small, "MB")


def _get(snapshot: Snapshot, browser: Browser, path: str, expects: str) -> float:
    with snapshot.in_use():
        return browser.get(path, expects=expects)


def _log_pages(chronicle: Chronicle) -> Iterator[tuple[str, str, str]]:
    """Each case's name, its address, and a text that it must show. The rare ones are the hard ones."""
    regular, rare, fight = chronicle.thieves[0].pk, chronicle.newcomer.pk, chronicle.scenes[-1].pk
    with_entries: dict[str, dict[str, Any]] = {
        "newest": {},
        "oldest": {"after": 0},
        "an old scene": {"scene": fight},
        "a regular character": {"character": regular},
        "a rare character": {"character": rare},
        "a common kind": {"kind": "roll"},
        "a rare kind": {"kind": "campaign"},
        "character and kind": {"character": regular, "kind": "roll"},
    }
    without: dict[str, dict[str, Any]] = {
        "scene and character": {"scene": fight, "character": regular},
        "outside dice": {"kind": "outside"},
    }
    for cases, expects in ((with_entries, 'id="entry-'), (without, 'class="empty"')):
        for case, query in cases.items():
            yield case, reverse("log", args=[chronicle.campaign.reader_door], query=query), expects


def _verify(chronicle: Chronicle, samples: int) -> Figure:
    """The command, on the file that a player downloads. It exits unless the record is intact."""
    file = settings.ROLLBOOK_DATA / "record.json"
    with file.open("w", encoding="utf-8") as out:
        call_command("export", str(chronicle.campaign.pk), players=True, stdout=out)
    verify = partial(call_command, "verify", file, checkpoint=[chronicle.head.checkpoint], stdout=StringIO())
    return compare(
        partial(milliseconds, verify), lambda: milliseconds(lambda: _parse_and_hash(file)), samples
    )


def _parse_and_hash(file: Path) -> None:
    for entry in json.loads(file.read_bytes())["entries"]:
        for text in filter(None, (entry["public"], entry["sealed"])):
            json.loads(text)
            hashlib.sha256(text.encode()).hexdigest()


def _export_peak(snapshot: Snapshot, campaign: Campaign) -> float:
    """Megabytes that Python allocates for the command. The idle process's own would flatter the ratio."""
    with snapshot.in_use(), Path(os.devnull).open("w", encoding="utf-8") as nowhere:
        tracemalloc.start()
        call_command("export", str(campaign.pk), stdout=nowhere)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return peak / 1e6
