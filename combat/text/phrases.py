"""Short phrases that posts share. No name is inflected."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from combat.rules.effect_kinds import Boost
from combat.wording import STATS, ratio_text
from rpg.core.text import signed
from rpg.markup.document import Block, Bullets, Heading, Inline, Own, Styled, joined, plain, say

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Names = Mapping[str, str]


def own(words: "StrOrPromise | int") -> Own:
    return Own(str(words))


def muted(words: "StrOrPromise") -> Inline:
    return Styled("muted", own(words))


def name_of(fighter_id: str, names: Names) -> Inline:
    return names.get(fighter_id) or Own(_("someone unseen"))


def labelled(label: Inline, value: Inline) -> Inline:
    return label, Own(": "), value


def toward(first: Inline, second: Inline) -> Inline:
    return first, Own(" → "), second


def explained(what: Inline, why: Inline) -> Inline:
    return what, Own(" — "), why


def bracketed(content: Inline) -> Inline:
    """Forums make `8)` a smiley, so after an 8 the bracket is guarded like a user's text."""
    return Own("("), content, ")" if plain(content).endswith("8") else Own(")")


def quoted(kind: Inline, name: Inline) -> Inline:
    # Translators: Fox · Strength “Daggers”: 34 → 36
    return say(_("%(kind)s “%(name)s”"), kind=kind, name=name)


def times(what: Inline, number: int) -> Inline:
    return (what, Own(f" ×{number}")) if number > 1 else what


def lasting(what: Inline, turns: int | None) -> Inline:
    if turns is None:
        return what
    return say(
        # Translators: Bleeding for 3 turns
        ngettext("%(what)s for %(turns)s turn", "%(what)s for %(turns)s turns", turns),
        what=what,
        turns=turns,
    )


def boost_words(boost: Boost) -> Inline:
    add = [signed(boost.add)] if boost.add else []
    multiply = [f"×{ratio_text(boost.times)}"] if boost.times != 1 else []
    return lasting(Own(" ".join([str(STATS[boost.stat]), *add, *multiply])), boost.turns)


def listed(fighter_ids: Iterable[str], names: Names, separator: str = ", ") -> Inline:
    return joined((name_of(fighter_id, names) for fighter_id in fighter_ids), separator)


def section(title: str, items: Iterable[Inline]) -> list[Block]:
    """Nothing at all, if there are no items."""
    bullets = Bullets(tuple(items))
    return [Heading(Own(title)), bullets] if bullets.items else []
