"""What a row does, in a line. Each phrase is whole, and the line is a list of them."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from combat.rules import effect_kinds as does
from combat.rules.catalog.row_types import Row
from combat.rules.catalog.rows import INVISIBLE, Arrow, Dust, Maneuver, Potion, Recipe, Spell, Status
from combat.wording import STATS, ratio_text, row_name
from combat.wording.labels import CHOICES, EFFECT_KINDS, ROW_KINDS, ROW_LABELS
from rpg.core.text import signed


def full_name(table: str, key: str) -> str:
    """A row's name with its kind, since a dust and its recipe share one."""
    return f"{row_name(table, key)} ({ROW_KINDS[table]})"


def row_text(table: str, key: str, row: Row) -> str:
    phrases = [*_phrases(row), *_ticked(table, row)]
    if (table, key) == ("statuses", INVISIBLE):
        phrases.insert(0, _("Other sides can neither see nor target it"))
    return " · ".join(filter(None, phrases)) or _("No special effect")


def effects_text(effects: Iterable[does.Effect]) -> str:
    return " · ".join(str(capfirst(_effect(effect))) for effect in effects)


def ingredients_text(ingredients: Mapping[str, int]) -> str:
    return " + ".join(f"{row_name('dusts', dust)} ×{portions}" for dust, portions in ingredients.items())


def _phrases(row: Row) -> Iterator[str]:
    match row:
        case Spell():
            yield from _spell(row)
        case Potion():
            yield effects_text(row.effects)
        case Arrow():
            yield from _arrow(row)
        case Dust():
            if row.on_fighter:
                yield _("On a fighter: %(effects)s") % {"effects": effects_text(row.on_fighter)}
            if row.on_cell:
                yield _("On a cell: %(effects)s") % {"effects": effects_text(row.on_cell)}
        case Recipe():
            yield ingredients_text(row.ingredients)
        case Maneuver():
            yield _("Chance %(chance)s%%") % {"chance": row.chance}
            yield _damage_times(row.damage)
            yield effects_text(row.effects)
            yield _valued("maneuvers", "edge", CHOICES["edge"][row.edge]) if row.edge else ""
        case Status():
            yield _valued("statuses", "damage", row.damage) if row.damage else ""
            yield f"{STATS['ap']} {signed(row.ap)}" if row.ap else ""
            yield from _multipliers("statuses", row, "agility", "technique", "power", "defence")
            yield _turns(row.turns) if row.turns else ""


def _spell(spell: Spell) -> Iterator[str]:
    yield _valued("spells", "power", spell.power) if spell.power is not None else ""
    yield effects_text(spell.effects)
    yield _valued("spells", "mana", spell.mana) if spell.mana else ""
    yield _valued("spells", "turns", spell.turns) if spell.turns > 1 else ""
    yield _valued("spells", "range", spell.range)
    yield _valued("spells", "targets", spell.targets) if spell.targets > 1 else ""
    if spell.radius:
        yield _valued("spells", "radius", f"{spell.radius} ({CHOICES['affects'][spell.affects]})")
    yield "" if spell.dodgeable else _("Cannot be dodged")


def _arrow(arrow: Arrow) -> Iterator[str]:
    yield _damage_times(arrow.damage)
    yield from _multipliers("arrows", arrow, "defence", "against_none", "against_light", "against_heavy")
    yield effects_text(arrow.effects)
    yield _valued("arrows", "carries", CHOICES["carries"][arrow.carries]) if arrow.carries else ""
    yield from _multipliers("arrows", arrow, "potion_times")
    yield "" if arrow.falloff else _("Does not weaken with distance")
    yield "" if arrow.counted else _("Never runs out")


def _ticked(table: str, row: Row) -> Iterator[str]:
    """The switches that are on, other than those that usually are."""
    for name, value in vars(row).items():
        if value is True and not getattr(type(row), name):
            yield str(ROW_LABELS[table][name])


def _valued(table: str, name: str, value: object) -> str:
    return f"{ROW_LABELS[table][name]}: {value}"


def _multipliers(table: str, row: Row, *names: str) -> Iterator[str]:
    for name in names:
        if (times := getattr(row, name)) != 1:
            yield f"{ROW_LABELS[table][name]}{ratio_text(Fraction(times))}"


def _damage_times(times: Fraction) -> str:
    if times == 1:
        return ""
    return f"{ROW_LABELS['arrows']['damage']}{ratio_text(times)}" if times else _("No damage")


def _turns(turns: int) -> str:
    return ngettext("%(count)s turn", "%(count)s turns", turns) % {"count": turns}


def _with_details(phrase: str, *details: str) -> str:
    return f"{phrase} ({', '.join(filter(None, details))})" if any(details) else phrase


def _effect(effect: does.Effect) -> str:
    match effect:
        case does.Damage():
            return _("Damage %(amount)s") % {"amount": effect.amount}
        case does.Heal():
            return _("Heals %(amount)s") % {"amount": effect.amount}
        case does.Push():
            return _push(effect)
        case does.GiveStatus():
            return _with_details(
                row_name("statuses", effect.status),
                _turns(effect.turns) if effect.turns else "",
                _("if technique leads by %(lead)s") % {"lead": effect.lead} if effect.lead else "",
                _("if the hit did damage") if effect.needs_damage else "",
            )
        case does.Boost():
            add = f" {signed(effect.add)}" if effect.add else ""
            times = f" ×{ratio_text(effect.times)}" if effect.times != 1 else ""
            return _with_details(f"{STATS[effect.stat]}{add}{times}", _turns(effect.turns))
        case does.DamageShield():
            return _with_details(
                str(EFFECT_KINDS[effect.type]), f"{STATS['armour']} {signed(-effect.amount)}"
            )
        case does.ChangeCover():
            return _("Cover %(levels)s") % {"levels": signed(effect.levels)}
        case does.Curse():
            return _with_details(str(EFFECT_KINDS[effect.type]), _("hidden curse") if effect.hidden else "")
        case does.Reveal():
            return _("Reveals the invisible and ends illusions")
        case does.Summon():
            return _("Summons: %(name)s") % {"name": effect.creature}
        case does.Note():
            return f"{EFFECT_KINDS[effect.type]}: {effect.text}"
        case does.Disarm() | does.FindWeakSpot():
            return str(EFFECT_KINDS[effect.type])


def _push(push: does.Push) -> str:
    cells = ngettext("%(count)s cell", "%(count)s cells", push.cells) % {"count": push.cells}
    return _with_details(
        str(EFFECT_KINDS[push.type]),
        cells if push.cells else "",
        _("a cell for every %(pips)s on the three dice") % {"pips": push.per_pips} if push.per_pips else "",
        _("damage %(amount)s on collision") % {"amount": push.collision} if push.collision else "",
    )
