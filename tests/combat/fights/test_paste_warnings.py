"""A pasted order has the same warnings before it is saved as after."""

import re

import pytest

from combat.rules.orders import Defend, Step, Strike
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


CORRECTED = "[u]Strike Bones.[/u] Edit: I meant the guard."


@pytest.mark.parametrize("in_thread", [False, True])
@pytest.mark.parametrize("post", [CORRECTED, "[u]Strike the guard.[/u] Edit: I meant Bones."])
def test_each_offered_reading_has_its_own_warnings(arena, gm, post, in_thread):
    arena.join("Town guard", cell="E5")
    lisa = arena.ids["Lisa"]
    page = previewed(arena, f"Lisa: {post}").page if in_thread else arena.post(gm, "paste", lisa, text=post)
    labels = re.findall(r'name="reading-.*?>(.*?)</label>', page.text, re.DOTALL)
    assert {("Bones" in label, "Will fail" in label) for label in labels} == {(True, True), (False, False)}


def test_reading_again_keeps_the_pick(arena, gm):
    arena.join("Town guard", cell="E5")
    lisa = arena.ids["Lisa"]
    ((_, line),) = arena.post(gm, "paste", lisa, text=CORRECTED).context["reading"].others
    page = arena.post(gm, "paste", lisa, text=CORRECTED, **{f"reading-{lisa}": line})
    assert f'value="{line}" checked' in page.text


@pytest.mark.parametrize("changed", ["step", "[u]Defend.[/u] It was only a dream."])
def test_a_post_that_was_changed_after_its_preview_is_shown_and_not_saved(arena, gm, changed):
    lisa = arena.ids["Lisa"]
    shown = arena.post(gm, "paste", lisa, text="defend").context["reading"].stamp
    page = arena.post(gm, "paste", lisa, text=changed, shown=shown, confirm="")
    assert ("now reads differently" in page.text, arena.order_of("Lisa")) == (True, None)
    arena.post(gm, "paste", lisa, text=changed, shown=page.context["reading"].stamp, confirm="")
    assert arena.order_of("Lisa") == (Step() if changed == "step" else Defend(),)


def test_no_card_is_marked_as_the_order_when_the_order_will_fail(arena, gm):
    def marked(*order):
        arena.order("Lisa", *order)
        page = gm.get(arena.url(), {"f": arena.ids["Lisa"]})
        return [offer.choice.key for offer in page.context["offers"] if offer.is_chosen]

    assert marked(Strike(arena.ids["Bones"])) == []
    assert marked(Step(), Strike(arena.ids["Bones"])) == ["strike"]
