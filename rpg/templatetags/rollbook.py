from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from rpg import systems
from rpg.access import Seat
from rpg.forms.scenes import ProseForm
from rpg.markup.document import Block, Inline
from rpg.markup.html import inline_html, render_html
from rpg.models import Campaign, Scene
from rpg.templatetags.pages import current_tab
from rpg.templatetags.pictures import icon
from rpg.text import goods
from rpg.text.posts import Post
from rpg.views.styles import joined_url
from rpg.wording import SOURCES, money_name

register = template.Library()

register.filter("good_name", goods.good_name)
register.simple_tag(money_name, name="money")
register.simple_tag(systems.scene_url, name="scene_url")


@register.filter
def blocks(content: Iterable[Block]) -> SafeString:
    return mark_safe(render_html(content))


@register.filter
def unfolded(content: Iterable[Block]) -> SafeString:
    return mark_safe(render_html(content, open_spoilers=True))


@register.filter
def inline(content: Inline) -> SafeString:
    return mark_safe(inline_html(content))


@register.filter
def percent(chance: Fraction) -> str:
    """A chance to a tenth of a percent, which is never rounded to certain or impossible."""
    tenths = round(chance * 1000)
    if tenths == 0 and chance > 0:
        return f"<{number_format(0.1)}%"
    if tenths == 1000 and chance < 1:
        return f">{number_format(99.9)}%"
    return f"{number_format(tenths / 10 if tenths % 10 else tenths // 10)}%"


@register.simple_tag
def source(mark: str) -> SafeString:
    """Says whether a rule is the rulebook's, a reading or a house rule."""
    return format_html('<span class="tag {}">{}</span>', mark, SOURCES[mark])


@register.inclusion_tag("rpg/parts/signature.html", takes_context=True)
def signature(context: RequestContext, scene: Scene) -> dict[str, Any]:
    """What every form that is posted to a scene carries."""
    return {"csrf_token": context.get("csrf_token"), "revision": scene.revision}


@register.inclusion_tag("rpg/parts/posts.html", takes_context=True)
def post_list(
    context: RequestContext, posts: Sequence[Post], scene: Scene | None = None, here: str = "", later: int = 0
) -> dict[str, Any]:
    """Posts with their previews and copy buttons, once a page. `here` is that page, if not the scene's.

    `later` counts the posts after these that the page fetches when they are opened.
    """
    seat = context["seat"]
    return {
        "csrf_token": context.get("csrf_token"),
        "seat": seat,
        "posts": posts,
        "scene": scene,
        "here": here or (scene and systems.scene_url(seat, scene)),
        "outputs": ",".join(f"#post-{number}" for number in range(1, len(posts) + later + 1)),
        "whole_page": context.get("whole_page"),
        "copy_now": context.get("copies_first_post"),
    }


@register.simple_tag(takes_context=True)
def when_opened(context: RequestContext, name: str, number: int) -> str:
    """Has a `<details>` fetch its `<div id="NAME-NUMBER">` from `whole_page`, in a reply that names one."""
    attributes = (
        ' hx-get="{0}" hx-trigger="toggle once" hx-select="#{1}-{2}" hx-target="#{1}-{2}"'
        ' hx-swap="outerHTML" hx-sync="this:drop" hx-disinherit="*"'
    )
    return format_html(attributes, url, name, number) if (url := context.get("whole_page")) else ""


@register.inclusion_tag("rpg/parts/prose_state.html")
def prose_state(key: str, saved: str) -> dict[str, Any]:
    return {"form": ProseForm(initial={"key": key, "text": saved})}


@register.simple_tag(takes_context=True)
def tab(context: RequestContext, route: str, door: Seat | str, label: str, icon_name: str = "") -> SafeString:
    url = reverse(route, args=[door])
    current = SafeString(' aria-current="page"' * (route == current_tab(context)))
    return format_html(
        '<a href="{}"{}>{}<span>{}</span></a>', url, current, icon_name and icon(icon_name), label
    )


@register.simple_tag(takes_context=True)
def turn_mark(context: RequestContext) -> str:
    """How the title starts while a list of scenes, or a game's page of one, waits for the reader."""
    scene, seat = context.get("scene"), context.get("seat")
    is_waiting = bool(context.get("is_my_turn"))
    if (
        seat
        and scene
        and scene.is_live
        and scene.system == getattr(context.request.resolver_match, "namespace", "")
    ):
        is_waiting = any(
            wait.character == seat.character_id for wait in systems.system_of(scene).waits(scene)
        )
    return f"● {_('Your turn')} · " if is_waiting else ""


@register.simple_tag
def stylesheets() -> SafeString:
    """Every page has them all, since htmx can bring any page's content into another's frame."""
    return format_html('<link rel="stylesheet" href="{}">', joined_url())


@register.simple_tag
def shortcuts(campaign: Campaign | None = None) -> list[systems.Shortcut]:
    offered = systems.systems_of(campaign) if campaign else systems.systems()
    return [shortcut for system in offered.values() for shortcut in system.shortcuts]
