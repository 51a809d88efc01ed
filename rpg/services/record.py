"""Appending to a campaign's chain."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from rpg import codec
from rpg.access import Actor
from rpg.core import chain
from rpg.core.entries import Private, Public, Redo, SceneName, Sealed
from rpg.core.play import Happening
from rpg.models import Campaign, Entry, Scene
from rpg.services import indexes, inventory
from rpg.services.dice import Cast
from rpg.systems import AnySystem

SHARED = "rpg"


@contextmanager
def locked(campaign: Campaign) -> Iterator[None]:
    """One transaction, and one writer to this campaign at a time."""
    with transaction.atomic():
        # SQLite has no row locks and needs none: its writers queue at BEGIN IMMEDIATE.
        if connection.features.has_select_for_update:
            Campaign.objects.select_for_update(no_key=True).filter(pk=campaign.pk).values("pk").first()
        yield


def append(
    *,
    campaign: Campaign,
    actor: Actor,
    happening: Happening[Any],
    system: AnySystem | None = None,
    scene: Scene | None = None,
    dice: Sequence[Cast] = (),
    redo: Redo | None = None,
    kept: Private | None = None,
) -> Entry:
    """Move the happening's goods and put it on record. The caller holds the lock.

    With no `system`, the happening's events are those of `rpg.core.events`.
    """
    events = system.events if system else codec.EVENTS

    def dump(event: Any) -> Any:
        return None if event is None else events.dump(event)

    inventory.move_goods(campaign=campaign, transfers=happening.transfers)

    secret = tuple(cast.roll for cast in dice if cast.purpose in happening.secret_dice)
    under_seal = None
    if happening.sealed is not None or secret:
        under_seal = Sealed(secrets.token_hex(32), secret, dump(happening.sealed))
    sealed = codec.write(codec.SEALED, under_seal) if under_seal else None

    number, previous = campaign.entries.values_list("number", "hash").last() or (0, chain.GENESIS)
    said = Public(
        campaign=str(campaign.pk),
        number=number + 1,
        time=timezone.now().isoformat(timespec="seconds"),
        version=1,
        kind=happening.kind,
        system=system.key if system else SHARED,
        scene=SceneName(str(scene.pk), scene.title) if scene else None,
        by=actor.name,
        characters=tuple(dict.fromkeys(happening.characters)),
        event=dump(happening.public),
        dice=tuple(cast.roll for cast in dice if cast.purpose not in happening.secret_dice),
        outside=next((cast.outside for cast in dice if cast.outside), None),
        redo=redo,
        seal=chain.seal_of(sealed),
    )
    kept = replace(
        kept or Private(),
        event=dump(happening.private),
        transfers=happening.transfers,
        characters=happening.secret_characters,
    )
    public = codec.write(codec.PUBLIC, said)
    entry = Entry(
        campaign=campaign,
        number=said.number,
        public=public,
        sealed=sealed,
        private=codec.write(codec.PRIVATE, kept),
        previous=previous,
        hash=chain.link_hash(previous, public),
    )
    entry.said, entry.under_seal, entry.kept = said, under_seal, kept
    indexes.insert([entry])
    return entry
