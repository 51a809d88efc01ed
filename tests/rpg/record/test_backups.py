"""The commands as a host runs them: each in a process of its own, on an SQLite installation."""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest
from django.core.management import CommandError, call_command
from django.db import connections

from rpg.core.verify import find_checkpoints, verify
from tests.hosting.forks import run_forked
from tests.hosting.servers import ROLLBOOK, ROOT

pytestmark = pytest.mark.process

WRITER = """
from rpg.access import Actor
from rpg.core.goods import GOLD
from rpg.hosting.database import serving
from rpg.models import *
from rpg.services.edits import change_goods, save_rows
with serving():
    miser = Character(campaign=Campaign.objects.get(), name="Miser")
    save_rows(actor=Actor("GM"), rows=[miser])
    PlayerLink.objects.create(character=miser)
    for coins in range(100_000):
        change_goods(actor=Actor("GM"), character=miser, changes={GOLD: 1}, reason="")
        if not coins:
            print("writing", flush=True)
"""


class Installation:
    def __init__(self, folder):
        self.folder, self.file = folder, folder / "rollbook.sqlite3"
        settings = {
            "ROLLBOOK_DATA": str(folder),
            "DATABASE_URL": "",
            "DJANGO_SETTINGS_MODULE": "rpg.settings",
        }
        self.env = os.environ | settings

    def run(self, *args, status=0):
        done = run_forked(args, env=self.env, cwd=ROOT)
        assert done.returncode == status, done.stderr
        assert status == 0 or len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr if status else done.stdout

    @contextmanager
    def being_written_to(self):
        """A stand-in for a busy server, which in the end is killed in mid-write."""
        command = [*ROLLBOOK, "shell", "--no-imports", "-c", WRITER]
        with subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, text=True) as writer:
            try:
                assert writer.stdout.readline() == "writing\n"
                yield
            finally:
                writer.kill()

    def kept(self, occasion):
        return list(self.folder.glob(f"backups/before-{occasion}-*.sqlite3"))

    def record(self):
        return json.loads(self.run("export", ask(self.file, "SELECT id FROM rpg_campaign"), "--players"))


def ask(file, query):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return (database.execute(query).fetchone() or [None])[0]


def head(file):
    return ask(file, "SELECT number || '-' || substr(hash, 1, 32) FROM rpg_entry ORDER BY number DESC")


@pytest.fixture(scope="module")
def original(tmp_path_factory, migrated_copy):
    installation = Installation(tmp_path_factory.mktemp("original"))
    if migrated_copy and migrated_copy.exists():
        shutil.copy(migrated_copy, installation.file)
    installation.run("demo")
    return installation


@pytest.fixture
def host(original, tmp_path):
    return Installation(shutil.copytree(original.folder, tmp_path / "data"))


def test_a_backup_taken_during_writes_restores_and_verifies(host, tmp_path):
    backup = tmp_path / "backup.sqlite3"
    with host.being_written_to():
        host.run("backup", backup)
        assert "Stop the server first" in host.run("restore", backup, status=2)
    saved, token = head(backup), "SELECT token FROM rpg_playerlink"

    host.run("restore", backup)

    [replaced] = host.kept("restore")
    record, lost = host.record(), head(replaced)
    assert verify(record, find_checkpoints(saved)).intact
    assert json.loads(record["entries"][-1]["public"])["event"] == {"type": "restored", "replaced": lost}
    assert verify(record, find_checkpoints(lost)).restore == len(record["entries"])
    assert ask(host.file, token) not in (None, ask(backup, token))
    if os.name == "posix":
        assert {file.stat().st_mode & 0o777 for file in (backup, replaced, host.file)} == {0o600}


def test_a_restore_turns_notifications_off(host, tmp_path):
    turn_on = (
        "from rpg.models import Campaign; from rpg.services.channels import *; c = Campaign.objects.get(); "
        "set_channel(campaign=c, address='ntfy://crypt'); send_test(campaign=c)"
    )
    host.run("shell", "--no-imports", "-c", turn_on)
    host.run("backup", backup := tmp_path / "backup.sqlite3")

    host.run("restore", backup)

    for rows in ("rpg_channel", "rpg_notification", "rpg_campaign WHERE notifies"):
        assert [ask(file, f"SELECT count(*) FROM {rows}") for file in (backup, host.file)] == [1, 0]


def test_a_corrupt_database_is_kept_and_replaced(host, original):
    host.file.write_bytes(b"rubbish" * 1000)
    host.run("restore", original.file)
    assert [file.read_bytes() for file in host.kept("restore")] == [b"rubbish" * 1000]
    assert json.loads(host.record()["entries"][-1]["public"])["event"]["replaced"] is None


def test_a_server_that_holds_no_lock_is_noticed_by_its_connection(host, original):
    with closing(sqlite3.connect(host.file)) as server:
        server.execute("SELECT * FROM rpg_campaign").fetchall()
        assert "Stop the server first" in host.run("restore", original.file, status=2)
    assert not host.kept("restore")


def test_a_bad_backup_changes_nothing(host, tmp_path):
    before, file = host.file.read_bytes(), tmp_path / "backup.sqlite3"
    for content, cause in ((b"{}" * 99, "not a Rollbook backup"), (before[: len(before) // 2], "damaged")):
        file.write_bytes(content)
        assert cause in host.run("restore", file, status=2)
    file.write_bytes(before)
    ask(
        file, "INSERT INTO django_migrations (app, name, applied) VALUES ('rpg', '9999_future', '2099-01-01')"
    )
    assert "newer Rollbook" in host.run("restore", file, status=2)
    assert host.file.read_bytes() == before
    assert not [*host.kept("restore"), *host.folder.glob("unfinished-*")]


def test_a_backup_overwrites_only_when_told_to_and_never_the_database(host, tmp_path):
    (file := tmp_path / "precious").write_text("precious")
    assert "already exists" in host.run("backup", file, status=2)
    assert file.read_text() == "precious"
    assert "in use" in host.run("backup", host.file, "--overwrite", status=2)
    host.run("backup", file, "--overwrite")
    assert head(file) == head(host.file)


def test_a_database_is_backed_up_before_it_is_migrated_and_only_then(host):
    sessions = "SELECT count(*) FROM sqlite_master WHERE name = 'django_session'"
    host.run("migrate")
    assert not host.kept("upgrade")
    host.run("migrate", "sessions", "zero")
    assert verify(host.record()).intact  # Any command migrates first.
    assert [ask(file, sessions) for file in (*sorted(host.kept("upgrade")), host.file)] == [1, 0, 1]


def test_on_postgresql_they_point_to_its_own_tools(monkeypatch):
    monkeypatch.setattr(connections["default"], "vendor", "postgresql")
    for command in ("backup", "restore"):
        with pytest.raises(CommandError, match="pg_dump"):
            call_command(command, "file")
