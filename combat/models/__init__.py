from combat.models.creatures import Creature, CreatureLoadout, Stack
from combat.models.encounters import Encounter
from combat.models.house_rules import HouseRules, TableRow
from combat.models.maps import SavedMap
from combat.models.sheets import CombatSheet, Loadout
from combat.models.weapons import Weapon

__all__ = [
    "CombatSheet",
    "Creature",
    "CreatureLoadout",
    "Encounter",
    "HouseRules",
    "Loadout",
    "SavedMap",
    "Stack",
    "TableRow",
    "Weapon",
]
