"""The rules that a campaign plays by today. A fight copies them when it starts."""

from dataclasses import replace
from typing import cast

from combat.models import Creature, HouseRules, TableRow
from combat.models.creatures import needs_of_abilities
from combat.models.stats import first_weapon
from combat.rules.catalog import rows
from combat.rules.catalog.row_types import SHAPES, references_of
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.sheet import Temperament
from rpg.models import Campaign


def house_rules_of(campaign: Campaign) -> HouseRules:
    """The stored row, or an unsaved one that changes nothing."""
    rules = HouseRules.objects.filter(campaign=campaign).first() or HouseRules()
    rules.campaign = campaign
    return rules


def rulebook_of(campaign: Campaign) -> Rulebook:
    """Only the creatures that some row or saved ability summons come with it."""
    rulebook = rulebook_without_creatures(campaign)
    all_rows = (row for table in SHAPES for row in getattr(rulebook, table).values())
    summoned = [key for row in all_rows for table, key in references_of(row) if table == "creatures"]
    summoned += [key for _user, table, key in needs_of_abilities(campaign.pk) if table == "creatures"]
    return replace(rulebook, creatures=summonable(campaign, summoned))


def rulebook_without_creatures(campaign: Campaign) -> Rulebook:
    """The numbers and tables alone, which take fewer queries. No fight can be played by it."""
    rulebook = house_rules_of(campaign).rulebook
    tables = {table: dict(getattr(rulebook, table)) for table in SHAPES}
    for row in TableRow.objects.filter(campaign=campaign):
        if row.removed:
            tables[row.table].pop(row.key, None)
        else:
            tables[row.table][row.key] = row.value
    return replace(rulebook, **tables)  # type: ignore[arg-type]


def summonable(campaign: Campaign, names: list[str]) -> dict[str, rows.Creature]:
    """The named creatures as a summons brings them: a full stack, its first weapon in hand."""
    creatures = Creature.objects.filter(campaign=campaign, name__in=names).prefetch_related("loadouts")
    return {
        one.name: rows.Creature(
            sheet := one.sheet,
            first_weapon(sheet),
            one.hidden,
            one.illusion,
            f"creature:{one.pk}",
            cast(Temperament, one.temperament),
        )
        for one in creatures
    }


def spells_of(campaign: Campaign) -> dict[str, rows.Spell]:
    """By name. No spell is built in."""
    found = TableRow.objects.filter(campaign=campaign, table="spells", removed=False)
    return {row.key: row.value for row in found if isinstance(row.value, rows.Spell)}
