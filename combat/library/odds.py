"""How much the size of the die leaves to chance."""

from fractions import Fraction

from combat.rules.attack import hits

# By how much the attacker's technique exceeds the target's agility before the dice.
LEADS = (-10, -5, -2, 0, 2, 5, 10)


def chance_to_hit(sides: int, lead: int) -> Fraction:
    """Two dice differ by `gap` in `sides - |gap|` ways."""
    ways = sum(sides - abs(gap) for gap in range(1 - sides, sides) if hits(lead + gap))
    return Fraction(ways, sides**2)


def odds_table(sides: int) -> list[tuple[str, Fraction]]:
    return [(f"{lead:+}".replace("-", "−") if lead else "0", chance_to_hit(sides, lead)) for lead in LEADS]
