from datetime import timedelta

import pytest
from django.utils import timezone

from rpg.services.channels import set_channel
from rpg.services.sending import send_due
from tests.combat.fights.conftest import arena  # noqa: F401
from tests.hosting.conftest import launch, migrated, serve  # noqa: F401
from tests.notifications.stand_in import standing_in
from tests.thievery.conftest import desk, ilka, pair, theft, thief, victim, vince  # noqa: F401


@pytest.fixture
def stand_in(settings, monkeypatch):
    with standing_in(settings, monkeypatch) as server:
        yield server


@pytest.fixture
def turn_on(campaign, stand_in):
    def turn(service="ntfy", **options):
        set_channel(campaign=campaign, address=stand_in.addresses[service], **options)

    return turn


@pytest.fixture
def news(turn_on, stand_in):
    """Turns notifications on. Calling it sends what is due, and gives the texts that arrived."""
    turn_on()

    def send():
        before = len(stand_in.calls)
        send_due()
        return [call.text for call in stand_in.calls[before:]]

    return send


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on: `later(hours=3)`."""

    def move(**by):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(**by))

    return move
