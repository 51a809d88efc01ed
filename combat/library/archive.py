"""Combat's models in an export, parents first, each with the lookup that leads to its campaign."""

ARCHIVED = {
    "combat.CombatSheet": "character__campaign",
    "combat.Loadout": "character__campaign",
    "combat.Creature": "campaign",
    "combat.CreatureLoadout": "creature__campaign",
    "combat.Stack": "campaign",
    "combat.Weapon": "campaign",
    "combat.SavedMap": "campaign",
    "combat.HouseRules": "campaign",
    "combat.TableRow": "campaign",
}
