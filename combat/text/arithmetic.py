"""A round's sums, term by term. Each label stands before its number."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from combat.rules import orders, outcomes
from combat.rules.arithmetic import Defence, Factor, Final, PushDistance, SpellDamage, WeaponDamage
from combat.rules.catalog.sources import BUILT_IN
from combat.rules.outcomes import Outcome
from combat.rules.report import Report
from combat.text import actions
from combat.text.blows import deaths_words
from combat.text.phrases import Names, bracketed, labelled, muted, name_of, own, section, toward
from combat.wording import ARMOUR_CLASSES, BANDS, COVER, STATS, ratio_text, row_words, supply_words
from rpg.core.text import signed
from rpg.markup.document import Block, Inline, Lines, Own, bold, joined, plain, say

SECRET = "?"
BOOST = pgettext_lazy("term of a sum", "effect")
LABELS = {
    "stack": pgettext_lazy("term of a sum", "stack"),
    "concentration": pgettext_lazy("term of a sum", "concentration"),
    "crossing": pgettext_lazy("term of a sum", "enemy's zone"),
    "low_cover": COVER["low"],
    "boost": BOOST,
    "defend": pgettext_lazy("term of a sum", "defending"),
    "weak_spot": pgettext_lazy("term of a sum", "weak spot"),
    "shooting": gettext_lazy("shooting skill"),
    "falloff": pgettext_lazy("term of a sum", "distance"),
}
SIDES_STRUCK = {
    "front": pgettext_lazy("term of a sum", "from the front"),
    # Translators: Agility: base 20 × from the flank 0.8 + die 3 = 19
    "flank": pgettext_lazy("term of a sum", "from the flank"),
    "rear_flank": pgettext_lazy("term of a sum", "from the rear flank"),
    "rear": pgettext_lazy("term of a sum", "from behind"),
}
ROW_TABLES = {"status": "statuses", "arrow": "arrows", "maneuver": "maneuvers"}


@dataclass
class _Paragraph:
    """The sums between the same two fighters. `life` are the places of the lines that tell what is left."""

    pair: tuple[str, str]
    lines: list[Inline] = field(default_factory=list)
    life: list[int] = field(default_factory=list)

    @property
    def sums(self) -> set[Inline]:
        return {line for place, line in enumerate(self.lines) if place not in self.life}


def arithmetic(report: Report, names: Names) -> list[Block]:
    sums = [Lines(tuple(lines)) for lines in _without_repeats(_paragraphs(report), names)]
    notes = [_("Products are rounded down, and nothing goes below 0.")]
    if any(f" {SECRET}" in plain(block.lines) for block in sums):
        notes.append(_("A “?” is hidden, but may be worked out."))
    note = [Lines((muted(" ".join(notes)),))] if sums else []
    return [*sums, *note, *section(_("Spent"), _spending(report, names))]


def _paragraphs(report: Report) -> list[_Paragraph]:
    found: list[_Paragraph] = []
    for turn in report.turns:
        portions = 1
        for outcome in turn.outcomes:
            if isinstance(outcome, outcomes.Acted):
                portions = outcome.action.portions if isinstance(outcome.action, orders.ThrowDust) else 1
            last = found[-1].pair if found else None
            if not (pair := last if isinstance(outcome, outcomes.ManeuverTried) else _pair(outcome)):
                continue
            if pair != last or isinstance(outcome, outcomes.Attacked):
                found.append(_Paragraph(pair))
            paragraph = found[-1]
            paragraph.lines += _sums(outcome, portions)
            if isinstance(outcome, outcomes.Hurt | outcomes.Healed) and outcome.amount != 0:
                paragraph.life.append(len(paragraph.lines))
                paragraph.lines.append(_life(outcome))
    return [paragraph for paragraph in found if paragraph.lines]


def _without_repeats(paragraphs: Iterable[_Paragraph], names: Names) -> list[list[Inline]]:
    """A blow with the same sums as the one before it only tells what it left."""
    told: list[list[Inline]] = []
    last = None
    for paragraph in paragraphs:
        if last and paragraph.pair == last.pair and paragraph.sums <= last.sums:
            again = muted(_("The next blow has the same sums."))
            told[-1] += [again, *(paragraph.lines[place] for place in paragraph.life)]
        else:
            by, target = paragraph.pair
            title = name_of(target, names)
            title = title if by in ("", target) else toward(name_of(by, names), title)
            told.append([bold(title), *paragraph.lines])
        last = paragraph
    return told


def _pair(outcome: Outcome) -> tuple[str, str] | None:
    match outcome:
        case outcomes.Attacked():
            return outcome.fighter, outcome.target
        case outcomes.Hurt() | outcomes.Healed() | outcomes.Pushed(working=PushDistance()):
            return outcome.by, outcome.fighter
    return None


def _sums(outcome: Outcome, portions: int) -> Iterator[Inline]:
    match outcome:
        case outcomes.Attacked(technique=technique, agility=agility):
            yield from (_final(final) for final in (technique, agility) if final)
            contest = (
                _term(_total(technique), own(STATS["technique"])),
                Own(" > " if outcome.hit else " ≤ "),
                _term(_total(agility), own(STATS["agility"])),
            )
            yield toward(contest, actions.verdict(outcome))
        case outcomes.ManeuverTried():
            roll = own(SECRET if outcome.roll is None else outcome.roll)
            # Translators: d100: rolled 23, needed a hit and 40 or less → maneuver “Bleed” worked
            wording = _("d100: rolled %(roll)s, needed a hit and %(chance)s or less")
            yield toward(say(wording, roll=roll, chance=outcome.chance), actions.maneuver_fact(outcome))
        case outcomes.Hurt(cause="dust"):
            dust = supply_words(f"dust.{outcome.key}")
            yield _by_portions(_("Damage"), dust, outcome.amount, portions)
        case outcomes.Pushed(working=PushDistance() as distance):
            yield _push(distance)
        case outcomes.Hurt(working=None):
            amount, cause = bold(own(outcome.amount)), actions.cause_words(outcome)
            yield labelled(Own(_("Damage")), (cause, Own(" "), amount) if cause else amount)
        case outcomes.Hurt():
            yield from _damage(outcome.working)


def _portions(portions: int) -> list[Inline]:
    # Translators: Damage: Fire dust 30 × portions 3 = 90
    return [_term(portions, Own(pgettext("term of a sum", "portions")), " × ")] if portions > 1 else []


def _by_portions(name: str, dust: Inline, total: int, portions: int) -> Inline:
    if portions == 1:
        return labelled(Own(name), (dust, Own(" "), bold(own(total))))
    return _equation(name, [_term(total // portions, dust), *_portions(portions)], total)


def _push(push: PushDistance) -> Inline:
    # Translators: Push, in cells: Air dust 1 × portions 2 = 2
    name = _("Push, in cells")
    source = supply_words(f"dust.{push.dust}") if push.dust else Own(pgettext("term of a sum", "base"))
    if not push.per_pips:
        return _by_portions(name, source, push.total, push.portions)
    # Translators: Push, in cells: sum of the dice 11 ÷ 3 = 3
    pips = _term(push.pips, Own(pgettext("term of a sum", "sum of the dice")), " + " if push.cells else "")
    terms = [*([_term(push.cells, source)] if push.cells else ()), (pips, Own(f" ÷ {push.per_pips}"))]
    portions = _portions(push.portions)
    return _equation(name, [*_bracketed(terms), *portions] if portions else terms, push.total)


def _life(outcome: outcomes.Hurt | outcomes.Healed) -> Inline:
    """A hidden sheet shows neither its life nor the change in it."""
    if outcome.hp is None or outcome.amount is None:
        line = labelled(own(STATS["hp"]), own(BANDS[outcome.band]))
    else:
        change = signed(outcome.amount if isinstance(outcome, outcomes.Healed) else -outcome.amount)
        # Translators: Life: −45, now 105
        line = say(_("Life: %(change)s, now %(left)s"), change=Own(change), left=outcome.hp)
    if isinstance(outcome, outcomes.Hurt) and outcome.deaths and outcome.count:
        return joined([line, deaths_words(outcome.deaths)], "; ")
    return line


def _damage(working: WeaponDamage | SpellDamage | None) -> Iterator[Inline]:
    match working:
        case WeaponDamage(strength=strength, defence=defence):
            yield from [_final(strength)] if strength else ()
            yield from [_defence(defence)] if defence else ()
            terms = [
                _term(_total(strength), own(STATS["strength"])),
                _term(_total(defence), own(STATS["defence"]), " − "),
            ]
            # Translators: Damage: (Strength 38 − Defence 23) × multiplier 3 = 45
            per_point = _term(working.per_point, Own(pgettext("term of a sum", "multiplier")), " × ")
            product = (*_bracketed(terms), per_point, *map(_factor, working.factors))
            yield _equation(_("Damage"), product, working.total)
        case SpellDamage(intellect=intellect):
            yield from [_final(intellect)] if intellect else ()
            terms = [
                _term(_total(intellect), own(STATS["intellect"])),
                _term(working.power, Own(_("spell's power")), " + "),
                _term(working.resist, own(STATS["resist"]), " − "),
            ]
            yield _equation(_("Damage"), terms, working.total)


def _final(final: Final) -> Inline:
    # Translators: Technique: base 52 + die 5 = 57
    terms = [_term(final.base, Own(pgettext("term of a sum", "base"))), *_bonus(final.bonus)]
    die = [] if final.die is None else [_term(final.die, Own(_("die")), " + ")]
    early = [factor for factor in final.factors if not final.die_multiplied or factor.label == "stack"]
    late = [factor for factor in final.factors if factor not in early]
    terms = _multiplied(terms, early)
    terms = _multiplied([*terms, *die], late) if die else [*terms, *map(_factor, late)]
    return _equation(str(STATS[final.stat]), terms, final.total)


def _defence(defence: Defence) -> Inline:
    terms = [_term(defence.armour, own(STATS["armour"])), *_bonus(defence.bonus)]
    if defence.shield_damage:
        terms.append(_term(defence.shield_damage, Own(_("shield damage")), " − "))
    if len(terms := _multiplied(terms, defence.factors)) == 1:
        return labelled(own(STATS["defence"]), (own(STATS["armour"]), Own(" "), bold(own(defence.total))))
    return _equation(str(STATS["defence"]), terms, defence.total)


def _equation(name: str, terms: Iterable[Inline], total: int) -> Inline:
    return labelled(Own(name), (*terms, Own(" = "), bold(own(total))))


def _total(working: Final | Defence | None) -> int | None:
    return working.total if working else None


def _term(number: int | None, label: Inline, sign: str = "") -> Inline:
    return Own(sign), label, Own(f" {SECRET if number is None else number}")


def _bonus(bonus: int) -> list[Inline]:
    return [_term(abs(bonus), own(BOOST), " + " if bonus > 0 else " − ")] if bonus else []


def _bracketed(terms: list[Inline]) -> list[Inline]:
    return [bracketed(tuple(terms))] if len(terms) > 1 else terms


def _multiplied(terms: list[Inline], factors: Iterable[Factor]) -> list[Inline]:
    written = [*map(_factor, factors)]
    return [*_bracketed(terms), *written] if written else terms


def _factor(factor: Factor) -> Inline:
    return Own(" × "), _label(factor), Own(f" {ratio_text(factor.value)}")


def _label(factor: Factor) -> Inline:
    match factor.label:
        case "arc":
            return own(SIDES_STRUCK[factor.key])
        case "armour_class":
            return own(ARMOUR_CLASSES[factor.key])
        case "boost" if factor.key:
            # Translators: Strength: base 34 × effect “Potion of might” 1.5 + die 4 = 55
            return say(_("effect “%(name)s”"), name=_source(factor.key))
        case "status" | "arrow" | "maneuver":
            return row_words(ROW_TABLES[factor.label], factor.key)
    return own(LABELS[factor.label])


def _source(key: str) -> Inline:
    """A boost remembers the key of the row that gave it, but not its table."""
    return next((row_words(table, key) for table, rows in BUILT_IN.items() if key in rows), key)


def _spending(report: Report, names: Names) -> Iterator[Inline]:
    ap: Counter[str] = Counter()
    spent: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for outcome in report.outcomes():
        if isinstance(outcome, outcomes.Acted):
            ap[outcome.fighter] += outcome.ap
        elif isinstance(outcome, outcomes.Spent):
            spent[outcome.fighter][outcome.supply] += outcome.amount or 0
    for fighter_id in {**ap, **spent}:
        supplies = ((supply_words(key), Own(f" ×{n or SECRET}")) for key, n in spent[fighter_id].items())
        yield labelled(name_of(fighter_id, names), joined([actions.ap_words(ap[fighter_id]), *supplies]))
