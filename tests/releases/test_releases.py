"""Data as each release stored it. The files are never regenerated, and every later release must pass."""

import json
import shutil
from pathlib import Path

import pytest

from tests.factories import UserFactory
from tests.hosting.forks import run_forked
from tests.hosting.servers import ROOT, environment
from tests.releases.playing import read_and_play_on
from tests.rpg.record.files import imported

# Each folder's head, as a post of that day would give it.
CHECKPOINTS = {
    "format-1": "41-c2dbc6e7e21ab5c5174a0457cea25770",
    "format-2": "54-3cf10ff10404ed5a5b0f58c2b1149c22",
}

each_release = pytest.mark.parametrize("release", CHECKPOINTS)


def export_of(release):
    return Path(__file__).parent / release / "campaign.json"


def succeeds(*arguments, **variables):
    done = run_forked(arguments, env=environment(**variables), cwd=ROOT)
    assert done.returncode == 0, done.stderr
    return done.stdout


@each_release
def test_its_export_verifies(release):
    assert "self-consistent" not in succeeds(
        "verify", export_of(release), "--checkpoint", CHECKPOINTS[release]
    )


@each_release
def test_its_export_imports_renders_and_plays_on(db, release):
    read_and_play_on(imported(export_of(release).read_bytes(), UserFactory()), CHECKPOINTS[release])


@each_release
def test_its_database_opens_whole_renders_and_plays_on(tmp_path, release):
    shutil.copy(export_of(release).with_name("rollbook.sqlite3"), tmp_path)
    then = json.loads(export_of(release).read_bytes())
    now = json.loads(succeeds("export", then["campaign"]["id"], ROLLBOOK_DATA=tmp_path))
    assert now["entries"] == then["entries"]
    for table, rows in then["rows"].items():
        kept = now["rows"][table]
        assert all(old.items() <= new.items() for old, new in zip(rows, kept, strict=True)), table

    script = (
        "from rpg.models import Campaign; from tests.releases.playing import read_and_play_on;"
        f"read_and_play_on(Campaign.objects.get(), {CHECKPOINTS[release]!r})"
    )
    succeeds("shell", "-c", script, ROLLBOOK_DATA=tmp_path)
