from contextlib import ExitStack

import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.servers.basehttp import WSGIRequestHandler

from tests.browser.phone import Phone
from tests.browser.profiles import Profiles


@pytest.fixture(scope="session")
def profiles(browser, live_server):
    return Profiles(browser, live_server.url)


@pytest.fixture
def new_phone(profiles, live_server, transactional_db, monkeypatch):
    """Makes phones that share nothing. A script or policy error on any of them fails the test."""
    # Static files come from the product's own middleware, which lets the browser keep them.
    monkeypatch.setattr(StaticFilesHandler, "_should_handle", lambda *_: False)
    monkeypatch.setattr(WSGIRequestHandler, "disable_nagle_algorithm", True)
    # A page counts as busy until its trials are done.
    monkeypatch.setattr("combat.views.balance.page.trials_for", lambda _: 2)
    phones, pages = [], ExitStack()

    def make(*, javascript=True, dark=False, locale="en", clock=False, address=None):
        """With `clock`, the test can move the page's clock on."""
        page = pages.enter_context(profiles.new_page(javascript=javascript, locale=locale, clock=clock))
        if dark:
            page.emulate_media(color_scheme="dark")
        phones.append(Phone(page, address or live_server.url))
        return phones[-1]

    yield make
    pages.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
