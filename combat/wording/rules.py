"""The rulebook's switches and numbers, in words."""

from decimal import Decimal
from fractions import Fraction

from django.utils.formats import number_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from combat.rules.bounds import read_fraction

MOST_DECIMALS = 4

RULE_NAMES = {
    "die": _("Sides of the die"),
    "spell_die": _("A spell's damage includes the die"),
    "multiply_die": _("Multipliers act on the die too"),
    "damage_per_point": _("Damage for each point through the armour"),
    "defend": _("Defence when defending"),
    "weak_spot": _("Defence at a weak spot"),
    "flank": _("Agility against a flank attack"),
    "rear_flank": _("Agility against a rear flank attack"),
    "rear": _("Agility against a rear attack"),
    "crossing": _("Agility after crossing a zone"),
    "low_cover": _("Agility behind low cover"),
    "concentration_base": _("Concentration: base multiplier"),
    "concentration_per_ap": _("Concentration: added for each AP"),
    "concentration_others": _("Concentration: the other two stats"),
    "concentration_wait": _("Rounds to wait after concentrating"),
    "maneuver_wait": _("Rounds to wait after a maneuver"),
    "bow_ap": _("AP for a bow shot"),
    "crossbow_ap": _("AP for a crossbow shot"),
    "shot_range": _("Range of a shot"),
    "throw_range": _("Range of a thrown weapon"),
    "falloff_from": _("Distance at which a shot starts to weaken"),
    "falloff_per_cell": _("Share of damage lost for each cell"),
    "dust_range": _("Range of thrown dust"),
    "dust_actions": _("Dust actions in a turn"),
    "mix_cost": _("Cost of mixing, for each portion"),
    "curse_damage": _("Damage of a cursed cell"),
}


def ratio_text(ratio: Fraction) -> str:
    """A decimal where a short one is exact, and otherwise a fraction: `1.5`, `2/3`."""
    if ratio.denominator == 1 or (ratio * 10**MOST_DECIMALS).denominator != 1:
        return str(ratio)
    return number_format(Decimal(ratio.numerator) / ratio.denominator)


def rule_value_text(value: object) -> str:
    """A switch or a number, or the text that it is stored as."""
    switches = {"True": gettext("yes"), "False": gettext("no")}
    return switches.get(str(value)) or ratio_text(read_fraction(value))
