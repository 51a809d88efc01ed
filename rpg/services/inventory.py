"""Holdings. Scenes read them live and change them only by transfers that go on record."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from rpg.core import limits
from rpg.core.goods import Good, Transfer
from rpg.core.refusals import Refusal
from rpg.goods import good_name
from rpg.models import Campaign, Holding, Movement


def goods_of(owners: Iterable[str]) -> dict[str, dict[Good, int]]:
    carried: dict[str, dict[Good, int]] = {owner: {} for owner in owners}
    for holding in Holding.objects.filter(character__in=list(carried), amount__gt=0):
        carried[str(holding.character_id)][holding.good] = holding.amount
    return carried


def move_goods(*, campaign: Campaign, transfers: Sequence[Transfer]) -> None:
    """Apply transfers, or refuse them all. `rpg.services.record.append` is the one caller."""
    net: Counter[tuple[str, Good]] = Counter()
    for transfer in transfers:
        for owner, change in transfer.changes():
            net[owner, transfer.good] += change
    if not net:
        return
    stored = Holding.objects.filter(character__campaign=campaign, character__in={owner for owner, _ in net})
    holdings = {(str(holding.character_id), holding.good): holding for holding in stored}
    for (owner, good), change in net.items():
        holding = holdings.get((owner, good)) or Holding(character_id=owner, **asdict(good))
        if holding.amount + change < 0:
            raise _shortfall(holding, -change)
        holding.amount += change
        if holding.amount > limits.AMOUNT:
            raise Refusal("Nobody can hold more than %(most)s of anything.", most=limits.AMOUNT)
        holding.save()


def _shortfall(holding: Holding, needed: int) -> Refusal:
    blanks = {
        "name": holding.character,
        "good": good_name(holding.good),
        "held": holding.amount,
        "needed": needed,
    }
    spendings = Movement.objects.filter(
        character=holding.character, change__lt=0, entry__void__isnull=True, **asdict(holding.good)
    ).exclude(entry__kind__in=("correction", "reroll"))
    if number := spendings.order_by("entry__number").values_list("entry__number", flat=True).last():
        return Refusal(
            "%(name)s, %(good)s: %(needed)s needed, but only %(held)s left after entry #%(number)s.",
            number=number,
            **blanks,
        )
    return Refusal("%(name)s, %(good)s: %(needed)s needed, but only %(held)s held.", **blanks)
