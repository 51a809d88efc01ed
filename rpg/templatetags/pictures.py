"""Icons, avatars and health bars."""

from functools import cache
from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from lucide.templatetags.lucide import lucide

from rpg.models import Avatar, Character
from rpg.models.avatars import Look, looks_of, portrait_url
from rpg.systems import character_icons

register = template.Library()

LOW_PERCENT = 25


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """A Lucide icon. Screen readers skip it, so words go beside it."""
    return mark_safe(lucide(name, size=None, aria_hidden="true", **{"class": "icon"}))


@register.simple_tag
def avatar(look: Look, *, npc: bool = False) -> SafeString:
    """Draws anything that has an `icon` and a `portrait`. A name goes beside it, for screen readers."""
    inside = format_html('<img src="{}" alt="">', portrait_url(look.portrait)) if look.portrait else None
    return format_html('<span class="avatar{}">{}</span>', " npc" * npc, inside or icon(look.icon))


@register.simple_tag(takes_context=True)
def character_look(context: Context, character: Character) -> Look:
    """A page reads the looks of its campaign, or of all its `campaigns`, once for every character on it."""
    whole_page: dict[Any, Any] = context.render_context.dicts[0]
    known = whole_page.setdefault("looks", {})
    if character.campaign_id not in known:
        ids = [character.campaign_id, *(campaign.pk for campaign in context.get("campaigns") or ())]
        known |= dict.fromkeys(ids, (character_icons(ids), looks_of(Avatar.objects.filter(campaign__in=ids))))
    suited, chosen = known[character.campaign_id]
    seat, look = context.get("seat"), chosen.get(character.pk, Look())
    is_secret = character.hidden and not (seat and (seat.is_gm or seat.character == character))
    return Look(look.icon or suited.get(character.pk, "user"), "" if is_secret else look.portrait)


@register.simple_tag
def bar(left: int, most: int, lost: int = 0, kind: str = "") -> SafeString:
    """How much is `left` of `most`, with what was just `lost` after it. Its numbers go beside it as text."""
    shares = [min(100, max(0, -(-100 * part // most))) if most else 0 for part in (left + lost, left)]
    return format_html(
        '<svg class="bar {}" aria-hidden="true"><rect class="lost" width="{}%" height="100%"/>'
        '<rect class="left" width="{}%" height="100%"/></svg>',
        kind or ("low" if shares[1] <= LOW_PERCENT else ""),
        *shares,
    )
