import gc
import os
import shutil
from collections import deque
from pathlib import Path

import pytest
from django.conf.global_settings import SESSION_COOKIE_NAME
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client
from hypothesis import HealthCheck, settings

from rpg.core.frames import with_room_for_frames
from rpg.services import dice
from scripts.messages import collect
from tests.copies import BuiltOnce
from tests.factories import CampaignFactory, UserFactory
from tests.migrated import django_db_keepdb, django_db_setup, migrated_copy  # noqa: F401

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Playwright's synchronous API keeps an event loop running in the test's thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

DATABASE_FIXTURES = {"db", "transactional_db", "django_db_setup", "live_server"}
# The files in tests/releases stay as they were released, so their tests are marked from here.
RELEASE_COMMAND_TESTS = {"test_its_export_verifies", "test_its_database_opens_whole_renders_and_plays_on"}
CHROMIUM_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
CHROMIUM_FLAGS = [
    "--disable-quic",
    "--disable-gpu",
    # Fewer processes and fewer new frames, so each page is less work.
    "--in-process-gpu",
    "--process-per-site",
    "--enable-features=NetworkServiceInProcess2",
    # This replaces Playwright's own list, of which clicks depend on the last two.
    "--disable-features=RenderDocument,PaintHolding,AvoidUnnecessaryBeforeUnloadCheckSync",
]
NO_CHROMIUM = "No Chromium found. Install it, or run: .venv/bin/python -m playwright install chromium"

night_market = BuiltOnce(lambda: CampaignFactory(name="Night Market"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests that CI runs again on PostgreSQL, and those that start a process."""
    for item in items:
        if item.get_closest_marker("django_db") or DATABASE_FIXTURES.intersection(item.fixturenames):
            item.add_marker("database")
        if "launch" in item.fixturenames or item.originalname in RELEASE_COMMAND_TESTS:
            item.add_marker("process")


def pytest_collection_finish():
    """What has been imported stays to the end, so the garbage collector need not look through it."""
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
@with_room_for_frames
def pytest_runtest_protocol(item, nextitem):
    return item.config.pluginmanager.get_plugin("runner").pytest_runtest_protocol(item, nextitem)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI, a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, browser_type):
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), browser_type.executable_path)
    if not Path(path).exists():
        pytest.skip(NO_CHROMIUM)
    return {**browser_type_launch_args, "executable_path": path, "args": CHROMIUM_FLAGS}


@pytest.fixture(scope="session")
def source_messages():
    """Every message in the source, with the files that it stands in."""
    return collect()


@pytest.fixture
def campaign(db):
    return night_market()


def signed_in(user):
    """A browser with the session that signing in leaves. `force_login` takes ten queries to make it."""
    client, session = Client(), SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    client.cookies[SESSION_COOKIE_NAME] = session.session_key
    return client


@pytest.fixture
def gm(campaign):
    """A browser of the campaign's owner."""
    return signed_in(campaign.owner)


@pytest.fixture
def outsider(db):
    """A browser of someone who has an account and no part in the campaign."""
    return signed_in(UserFactory())


@pytest.fixture
def loaded_dice(monkeypatch):
    """Queue faces for the server's next dice: `loaded_dice.extend([6, 1])`. After those it rolls 1s."""
    faces = deque()
    monkeypatch.setattr(dice, "throw", lambda sides: faces.popleft() if faces else 1)
    return faces
