"""Edits to sheets, goods and house rules, each of which is an entry with before and after."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db import IntegrityError

from rpg.access import Actor
from rpg.core.entries import Kind
from rpg.core.events import Balance, Change, Edit, Edited, Fact, GoodsChanged
from rpg.core.goods import NOBODY, Good, Transfer
from rpg.core.play import Happening
from rpg.core.refusals import Refusal, Stale
from rpg.models import Avatar, Character, Entry, Recorded
from rpg.services.inventory import goods_of
from rpg.services.record import append, locked


def save_rows(
    *, actor: Actor, rows: Sequence[Recorded], removed: Sequence[Recorded] = (), kind: Kind = "edit"
) -> Entry | None:
    """Save rows of one campaign, parents first, as one entry; with nothing to tell there is no entry.

    Each row's `revision` is the one that the person saw. If any has moved on since, nothing is saved.
    """
    everything = [*rows, *removed]
    if not everything:
        return None
    campaign = everything[0].home()
    with locked(campaign):
        happening = write_rows(rows=rows, removed=removed, kind=kind)
        return append(campaign=campaign, actor=actor, happening=happening) if happening else None


def write_rows(
    *, rows: Sequence[Recorded], removed: Sequence[Recorded] = (), kind: Kind = "edit"
) -> Happening[Edited] | None:
    """Save rows, and return what there is to tell. The caller holds the lock, and puts that on record."""
    everything = [*rows, *removed]
    stored = [current(row) for row in everything]
    # Asked before any save and again after, so that hiding and unhiding are both sealed.
    was_secret = [old is not None and old.is_secret() for old in stored]
    edits = [_removal(row) for row in removed]
    edits = [_save(row, old) for row, old in zip(rows, stored, strict=False)] + edits
    for row in rows:
        row.vet()
    told = [
        (edit, row, secret or row.is_secret() or not _tells(_open_part(edit, row)))
        for edit, row, secret in zip(edits, everything, was_secret, strict=True)
        if _tells(edit)
    ]
    return _happening(kind, told) if told else None


def current(row: Recorded) -> Recorded | None:
    """The stored version of a row, provided that it is still the one that the person saw."""
    # `first()` would join and sort by the model's ordering.
    stored = next(iter(type(row)._default_manager.filter(pk=row.pk).order_by()), None)
    if not row._state.adding and (stored is None or stored.revision != row.revision):
        raise Stale("“%(name)s” was changed after you opened this page. Nothing was saved.", name=row)
    return stored


def _save(row: Recorded, old: Recorded | None) -> Edit:
    columns = [field.attname for field in row._meta.fields]
    if old is None or any(getattr(row, column) != getattr(old, column) for column in columns):
        row.revision += 1
        # Read first: after a failed write the transaction takes no more queries.
        name = str(row)
        try:
            row.save(force_insert=old is None)
        except IntegrityError:
            # Forms check names before the lock is taken, so two requests can both pass.
            raise Refusal(
                "“%(name)s” clashes with something already saved. Nothing was saved.", name=name
            ) from None
    before, after = old.facts() if old else row.facts_if_absent(), row.facts()
    changes = tuple(
        Change(name, before.get(name), after.get(name))
        for name in {**after, **before}
        if before.get(name) != after.get(name) and (before or _worth_telling(after[name]))
    )
    return Edit(row._meta.label_lower, "changed" if old or before else "added", str(row), changes)


def _worth_telling(fact: Fact) -> bool:
    """A new row's blanks and unticked boxes go without saying. Its zeros do not."""
    return fact != "" and fact is not False


def _removal(row: Recorded) -> Edit:
    changes = tuple(Change(name, value, None) for name, value in row.facts().items())
    type(row)._default_manager.filter(pk=row.pk).delete()
    Avatar.objects.filter(subject=row.pk).delete()
    return Edit(row._meta.label_lower, "removed", str(row), changes)


def _happening(kind: Kind, told: Sequence[tuple[Edit, Recorded, bool]]) -> Happening[Edited]:
    whole = Edited(tuple(edit for edit, _, _ in told))
    shown = tuple(_open_part(edit, row) for edit, row, secret in told if not secret)
    any_secret = shown != whole.edits
    return Happening(
        kind,
        public=Edited((*shown, Edit("", "secret")) if any_secret else shown),
        sealed=whole if any_secret else None,
        characters=tuple(pk for _, row, secret in told if not secret for pk in row.concerns()),
        secret_characters=tuple(pk for _, row, secret in told if secret for pk in row.concerns()),
    )


def _tells(edit: Edit) -> bool:
    return bool(edit.changes) or edit.verb != "changed"


def _open_part(edit: Edit, row: Recorded) -> Edit:
    def is_open(change: Change) -> bool:
        return not any(row.is_secret_fact(change.field, value) for value in (change.before, change.after))

    return replace(edit, changes=tuple(filter(is_open, edit.changes)))


def change_goods(*, actor: Actor, character: Character, changes: Mapping[Good, int], reason: str) -> Entry:
    """Add or take amounts. The character's revision makes a resent form harmless."""
    owner = str(character.pk)
    with locked(character.campaign):
        current(character)
        character.revision += 1
        character.save(update_fields=["revision"])
        held = goods_of([owner])[owner]
        public = GoodsChanged("" if character.hidden else character.name, "" if character.hidden else reason)
        balances = tuple(
            Balance(good, held.get(good, 0), held.get(good, 0) + change) for good, change in changes.items()
        )
        happening = Happening(
            "goods",
            public=public,
            private=replace(public, character=character.name, reason=reason, balances=balances),
            transfers=tuple(
                Transfer(good, change, NOBODY, owner)
                if change > 0
                else Transfer(good, -change, owner, NOBODY)
                for good, change in changes.items()
            ),
            characters=() if character.hidden else (owner,),
            secret_characters=(owner,) if character.hidden else (),
        )
        return append(campaign=character.campaign, actor=actor, happening=happening)
