"""Matching the goods that a sheet names with those of a campaign."""

from collections import Counter
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.utils import translation

from rpg.core.goods import GOLD, Good, Goods
from rpg.core.refusals import Refusal
from rpg.goods import good_name, known_goods
from rpg.models import Campaign, Holding
from rpg.sheets.carried import KINDS, Listed
from rpg.sheets.words import LANGUAGES, key_of


class Stock:
    """The goods that a campaign knows, by their names in every language, and who holds them."""

    def __init__(self, campaign: Campaign) -> None:
        self.held: dict[UUID, dict[Good, int]] = {}
        for holding in Holding.objects.filter(character__campaign=campaign, amount__gt=0).order_by("name"):
            self.held.setdefault(holding.character_id, {})[holding.good] = holding.amount
        goods = [*known_goods(campaign), *(good for own in self.held.values() for good in own)]
        spellings = {good: {key_of(good.name)} for good in goods if good != GOLD}
        for language in LANGUAGES:
            with translation.override(language):
                for good, names in spellings.items():
                    if good.kind in ("arrow", "dust"):
                        name = good_name(good)
                        # `Serrated arrow` is also just `serrated`, and one of the `Serrated arrows`.
                        names |= {key_of(name), key_of(f"{name}s"), *map(key_of, name.split())}
        self.index: dict[str, list[Good]] = {}
        for good, names in spellings.items():
            for name in names:
                self.index.setdefault(name, []).append(good)

    def cells_of(self, owner: UUID) -> dict[str, Any]:
        """A character's goods for an export. An item that is called like a potion or an arrow is `exact`."""
        goods = self.held.get(owner, {})
        lists: dict[str, list[Listed]] = {key: [] for key in KINDS}
        for key, kind in KINDS.items():
            for good in sorted(good for good in goods if good.kind == kind):
                exact = kind in ("item", "potion") and self._known(Listed(good, 1), {}) != good
                lists[key].append(Listed(good, goods[good], exact))
        return {"gold": goods.get(GOLD, 0), **lists}

    def wanted(self, values: Mapping[str, Any], held: Goods) -> dict[Good, int]:
        """The amounts that a sheet asks for. A filled column lists all the goods of its kind."""
        amounts: Counter[Good] = Counter()
        for key in KINDS:
            for listed in values.get(key, ()):
                amounts[self._known(listed, held)] += listed.amount
        kinds = {kind for key, kind in KINDS.items() if key in values}
        gone = {good: 0 for good in held if good.kind in kinds}
        return gone | dict(amounts) | ({GOLD: values["gold"]} if "gold" in values else {})

    def _known(self, listed: Listed, held: Goods) -> Good:
        good = listed.good
        if listed.exact or good in held:
            return good
        alike = [other for other in self.index.get(key_of(good.name), ()) if _could_be(good, other)]
        if good.kind == "item" or good.colour:
            return next((other for other in alike if other in held), alike[0] if alike else good)
        if len(alike) == 1:
            return alike[0]
        if good.kind == "potion":
            raise Refusal("Give the potion “%(name)s” a colour, like “%(name)s (red)”.", name=good.name)
        raise Refusal("“%(name)s” is not one of this campaign's arrows or dusts.", name=good.name)


def _could_be(typed: Good, known: Good) -> bool:
    if known.kind in ("item", "potion"):
        same_name = typed.name.casefold() == known.name.casefold()
        return same_name and typed.kind in ("item", known.kind) and typed.colour in ("", known.colour)
    # Among items, one word such as `Chain` or `Water` is not enough to make an arrow or a dust.
    return typed.kind == known.kind or (typed.kind == "item" and " " in typed.name)
