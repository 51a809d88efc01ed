"""A pasted order has the same warnings before it is saved as after."""

import re

import pytest

from combat.rules.orders import Step
from tests.access.tabs import Tab


def failures(page):
    return set(re.findall(r"Will fail: [^<]*", page.text))


def previewed(arena, text):
    return Tab(arena.campaign.owner).go(arena.url("thread")).preview(text=text)


@pytest.mark.parametrize(("post", "count"), [("strike Bones", 1), ("E5; strike Bones", 0)])
def test_a_thread_warns_of_a_strike_that_is_out_of_reach(arena, post, count):
    tab = previewed(arena, f"Lisa: {post}\nBowman: defend")
    before = failures(tab.page)
    assert (len(before), tab.page.text.count("Will fail"), arena.order_of("Lisa")) == (count, count, None)
    assert failures(tab.twice(save="").page) == before


def test_a_post_that_is_not_yet_ticked_to_replace_an_order_has_its_warning(arena):
    arena.order("Lisa", Step())
    page = previewed(arena, "Lisa: strike Bones").page
    assert (list(page.context["form"].kept.values()), len(failures(page))) == (["Lisa"], 1)


@pytest.mark.parametrize("as_player", [False, True])
def test_a_single_post_warns_too(arena, gm, as_player):
    sent = {"door": arena.door_of("Lisa") if as_player else None, "text": "strike Bones"}
    before = failures(arena.post(gm, "paste", arena.ids["Lisa"], **sent))
    assert (len(before), arena.order_of("Lisa")) == (1, None)
    assert failures(arena.post(gm, "paste", arena.ids["Lisa"], confirm="", **sent)) == before
