"""Every field of an action or outcome is either marked as naming fighters, or listed here as checked."""

from dataclasses import dataclass, fields
from typing import get_args

import pytest

from combat.rules.orders import FIGHTER_ID, Action
from combat.rules.outcomes import FighterId, Outcome
from combat.rules.secrets import _nameless

KINDS = [*get_args(get_args(Action)[0]), *get_args(get_args(Outcome)[0])]
# Before adding a field here, make `combat.rules.secrets` hide it wherever it tells a secret.
CHECKED = {
    "Turn": "to",
    "Strike": "maneuver",
    "Shoot": "cell arrow potion dust maneuver",
    "Throw": "maneuver",
    "PickUp": "loadout",
    "Switch": "loadout",
    "Drink": "potion",
    "Cast": "spell cell",
    "ThrowDust": "dust cell portions",
    "Mix": "dust",
    "Improvise": "text ap mana cell effects",
    "Concentrate": "on ap",
    "Acted": "position action ap",
    "Fizzled": "position action reason key left",
    "Retargeted": "reason",
    "TargetSkipped": "reason",
    "Spent": "supply amount",
    "Stepped": "start end",
    "Pushed": "start end cells stopped_by working",
    "Attacked": "kind key arc technique agility hit",
    "ManeuverTried": "maneuver chance roll worked",
    "ManeuverDropped": "maneuver reason",
    "Hurt": "cause key amount deaths hp count band working",
    "Healed": "amount hp band",
    "Fell": "dispelled",
    "StatusGiven": "status turns",
    "StatusEnded": "status",
    "Boosted": "boost",
    "BoostEnded": "stat",
    "ShieldDamaged": "amount",
    "WeaponDropped": "loadout cell",
    "CastPaid": "spell paid turns",
    "CastLost": "spell reason",
    "Summoned": "name cell count",
    "CoverChanged": "cell before after",
    "Cursed": "cell hidden sprung",
    "Noted": "text",
}


@pytest.mark.parametrize("kind", KINDS)
def test_no_field_is_published_unchecked(kind):
    unmarked = {field.name for field in fields(kind) if FIGHTER_ID not in get_args(field.type)}
    assert unmarked == {"type", *CHECKED.get(kind.__name__, "").split()}


def test_an_id_is_hidden_by_its_type_whatever_the_field_is_called():
    @dataclass(frozen=True)
    class Guarded:
        guard: FighterId
        ward: FighterId
        spell: str

    assert _nameless(Guarded("ghost", "lisa", "ghost"), {"ghost"}) == Guarded("", "lisa", "ghost")
