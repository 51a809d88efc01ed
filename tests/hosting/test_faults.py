"""Real servers on loopback: crowded, killed, out of disk and out of database."""

import http.client
import os
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from django.db import OperationalError, connection, transaction
from django.db.models import Sum

from rpg.core.goods import GOLD
from rpg.core.verify import load, verify
from rpg.hosting.database import with_side_files
from rpg.models import Campaign, Entry, Face, Holding, Movement, Scene
from rpg.text import history
from tests.hosting import thefts
from tests.hosting.servers import PATIENCE, Visitor
from tests.thievery.factories import person

pytestmark = pytest.mark.django_db(transaction=True)

CLIENTS = 16
KILLS = 20
PURSE = 1_000_000
# Nimble enough to get at a purse, and slow enough to leave most of it.
NIMBLE = {"charisma": 6, "disguise": 6, "dexterity": 6, "thievery": 2, "speed": 1}


@pytest.fixture
def visit(gm):
    return lambda server: Visitor(server.port, sessionid=gm.cookies["sessionid"].value)


def crowd(campaign, size):
    return [person(campaign, f"Thief {number}", {GOLD: PURSE}, **NIMBLE).pk for number in range(size)]


def assert_sound(campaign, visitor, *, gold):
    """No gap or fork, no step in part, and no gold made or lost."""
    verdict = verify(load(visitor.get(f"/{campaign.reader_door}/log/download/").text.encode()))
    assert verdict.intact
    assert verdict.entries == campaign.entries.count()
    for scene in campaign.scenes.all():
        assert scene.revision == scene.entries.exclude(kind="unused_dice").count()
    listed = (history.dice_of(entry, secrets=True) for entry in campaign.entries.all())
    assert Face.objects.count() == len({roll for dice in listed for roll in dice})
    held = dict(Holding.objects.values_list("character", "amount"))
    assert held == dict(Movement.objects.values_list("character").annotate(Sum("change")))
    assert sum(held.values()) == gold


def test_sixteen_clients_write_to_one_campaign(campaign, serve, visit):
    *thieves, merchant = crowd(campaign, CLIENTS + 1)
    servers = [serve() for _ in range(2 if connection.vendor == "postgresql" else 1)]
    door = campaign.gm_door

    def play(number):
        """Everyone robs the merchant, then a neighbour who is being paid and is robbing too."""
        visitor = visit(servers[number % len(servers)])
        for victim in (merchant, thieves[number - 1]):
            thefts.play_out(visitor, thefts.start(visitor, door, thieves[number], victim))
            thefts.give_gold(visitor, door, thieves[number], 7)

    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(play, range(CLIENTS)))

    assert campaign.scenes.filter(status="finished").count() == 2 * CLIENTS
    assert Movement.objects.filter(change__lt=0).count() > CLIENTS
    assert_sound(campaign, visit(servers[0]), gold=(CLIENTS + 1) * PURSE + 2 * CLIENTS * 7)
    assert not any("Traceback" in server.output for server in servers)


def test_one_roll_sent_by_sixteen_clients_is_rolled_once(campaign, serve, visit):
    visitors = [visit(server) for server in (serve(), serve())]
    page = thefts.start(visitors[0], campaign.gm_door, *crowd(campaign, 2))
    with ThreadPoolExecutor(CLIENTS) as pool:
        replies = list(pool.map(lambda n: thefts.send_step(visitors[n % 2], page), range(CLIENTS)))

    assert sorted(reply.status for reply in replies) == [200] + [409] * (CLIENTS - 1)
    assert all(thefts.TheftPage(page.path, reply.text).dice == rolled(page, 2) for reply in replies)
    assert Face.objects.count() == 2


class Robber:
    """Plays theft after theft until the server goes, and remembers what it was shown."""

    def __init__(self, door, pair):
        self.door, self.pair = door, pair
        self.page = None
        self.acknowledged = []

    def carry_on(self, visitor):
        try:
            # The server may or may not have played the step that was on its way when it died.
            accepting = (200, 409)
            for _ in range(200):
                if self.page is None or self.page.is_over:
                    self.page = thefts.start(visitor, self.door, *self.pair)
                    self.pair = self.pair[::-1]
                before, self.page = self.page, thefts.step(visitor, self.page, accepting=accepting)
                self.acknowledged.append((before, self.page.dice))
                accepting = (200,)
        except (OSError, http.client.HTTPException):
            return
        pytest.fail("The server outlived its kill.")


def rolled(page, entries):
    """The dice in the first entries of a page's theft."""
    first = Entry.objects.filter(scene=page.path.split("/")[-2]).order_by("number")[:entries]
    return sorted(die.face for entry in first for die in entry.public_data.dice)


def assert_shows_latest(shown, page, entries):
    """A page shows the last roll of those entries, and may fold the earlier ones away."""
    first = list(Entry.objects.filter(scene=page.path.split("/")[-2])[:entries])
    last = [entry.public_data.dice for entry in first if entry.public_data.dice][-1]
    assert Counter(die.face for die in last) <= Counter(shown) <= Counter(rolled(page, entries))


def is_being_written(campaign):
    try:
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as rival:
                rival.execute("BEGIN IMMEDIATE")
        else:
            with transaction.atomic():
                Campaign.objects.select_for_update(no_key=True, nowait=True).get(pk=campaign.pk)
    except (OperationalError, sqlite3.OperationalError):
        return True
    return False


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


def test_twenty_kills_in_mid_write_lose_no_acknowledged_roll(campaign, serve, visit):
    pair = crowd(campaign, 2)
    robbers = [Robber(campaign.gm_door, pair) for _ in range(3)]

    def acknowledged():
        return [each for robber in robbers for each in robber.acknowledged]

    for kill in range(KILLS):
        # With no other connection open, SQLite has to recover from its write-ahead log.
        connection.close()
        server, enough = serve(), len(acknowledged()) + 2 + kill % 3
        with ThreadPoolExecutor(len(robbers)) as pool:
            playing = [pool.submit(robber.carry_on, visit(server)) for robber in robbers]
            try:
                wait_until(lambda: len(acknowledged()) >= enough or any(each.done() for each in playing))  # noqa: B023
                wait_until(lambda: is_being_written(campaign) or any(each.done() for each in playing))  # noqa: B023
            finally:
                server.kill()
        for each in playing:
            each.result()

    visitor = visit(serve())
    entries = campaign.entries.count()
    assert len(acknowledged()) >= 2 * KILLS
    for before, dice in acknowledged():
        assert_shows_latest(dice, before, before.revision + 1)
        assert_shows_latest(thefts.step(visitor, before, accepting=(409,)).dice, before, None)
    assert campaign.entries.count() == entries
    assert_sound(campaign, visitor, gold=2 * PURSE)


@contextmanager
def full_disk():
    """The variables of a server whose database will soon be unable to grow."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            yield {"SQLITE_PAGES": cursor.execute("PRAGMA page_count").fetchone()[0] + 2}
            return
        # PostgreSQL has no quota, so a trigger raises its error, in a lift that has already moved the gold.
        cursor.execute(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER no_room BEFORE INSERT ON rpg_movement EXECUTE FUNCTION no_room()"
        )
        try:
            yield {}
        finally:
            cursor.execute("DROP FUNCTION no_room CASCADE")


def test_a_full_disk_is_a_clear_error_and_no_half_step(campaign, serve, visit):
    pair, roomy = crowd(campaign, 2), visit(serve())
    pages = [thefts.start(roomy, campaign.gm_door, *pair) for _ in range(6)]

    def play_until_refused(visitor):
        for page in pages:
            while not page.is_over:
                if (reply := thefts.send_step(visitor, page)).status != 200:
                    return page, reply
                page = thefts.TheftPage(page.path, reply.text)
        pytest.fail("The disk never filled.")

    with full_disk() as variables:
        cramped = visit(serve(**variables))
        page, reply = play_until_refused(cramped)
        assert reply.status == 503
        assert "disk is full, so nothing was saved" in reply.text
        assert thefts.TheftPage(page.path, cramped.get(page.path).text).revision == page.revision
        assert_sound(campaign, cramped, gold=2 * PURSE)

    thefts.play_out(roomy, page)
    assert_sound(campaign, roomy, gold=2 * PURSE)


@contextmanager
def lost_database():
    name = connection.settings_dict["NAME"]
    connection.close()
    if connection.vendor == "sqlite":
        # An earlier test's thread may still have it open, and then its side files must stay with it.
        files = with_side_files(Path(name))
        moved = {file: file.rename(f"{file}.aside") for file in files if file.exists()}
        try:
            yield
        finally:
            for file in reversed(files):
                if file in moved:
                    moved[file].replace(file)
                else:
                    file.unlink(missing_ok=True)
        return
    with connection._nodb_cursor() as cursor:
        cursor.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS false')
        try:
            cursor.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name]
            )
            yield
        finally:
            cursor.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS true')


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody take away a file that is open.")
def test_a_lost_database_is_a_clear_error_and_play_goes_on_when_it_is_back(campaign, serve, visit):
    visitor = visit(serve())
    page = thefts.step(visitor, thefts.start(visitor, campaign.gm_door, *crowd(campaign, 2)))

    with lost_database():
        replies = [thefts.send_step(visitor, page), visitor.get(page.path), visitor.get("/health/")]

    assert [reply.status for reply in replies] == [503] * 3
    assert all("cannot reach its database" in reply.text for reply in replies)
    assert Scene.objects.get().revision == page.revision
    thefts.play_out(visitor, page)
    assert_sound(campaign, visitor, gold=2 * PURSE)
