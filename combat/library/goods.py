"""The goods that mean something in a fight."""

from typing import cast

from combat.library.rulebook import rulebook_without_creatures
from combat.models import TableRow
from combat.rules.catalog.tables import ARROWS
from combat.wording import row_name, supply_name
from rpg.core.goods import Colour, Good
from rpg.models import Campaign

ARROW_PRICE = 5


def known_goods(campaign: Campaign) -> list[Good]:
    """What can be carried: no mixtures, and no arrows that never run out."""
    rulebook = rulebook_without_creatures(campaign)
    potions = TableRow.objects.filter(campaign=campaign, table="potions")
    return [
        *(Good("arrow", key) for key, arrow in rulebook.arrows.items() if arrow.counted),
        *(Good("dust", key) for key in rulebook.dusts if key not in rulebook.recipes),
        *(Good("potion", row.key, cast(Colour, row.colour)) for row in potions),
    ]


def starting_prices(campaign: Campaign) -> dict[Good, int]:
    """The rulebook's special arrows, as far as the campaign still has them."""
    arrows = rulebook_without_creatures(campaign).arrows
    return {Good("arrow", key): ARROW_PRICE for key in ARROWS if key in arrows and arrows[key].counted}


def good_name(good: Good) -> str | None:
    match good.kind:
        case "arrow":
            return row_name("arrows", good.name)
        case "dust":
            return supply_name(f"dust.{good.name}")
    return None
