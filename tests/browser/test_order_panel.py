"""Every control of the order panel, pressed twice."""

import pytest
from playwright.sync_api import expect

from combat.rules.effect_kinds import Push
from combat.rules.orders import Cast, Defend, Improvise, Intercept, Step, Strike, Turn
from tests.browser.fighting import Thumbs
from tests.combat.factories import hero
from tests.combat.fights.arena import Arena

pytestmark = pytest.mark.browser

# Where the page and the map are scrolled to, as each request leaves and once its reply has settled.
WATCH_SCROLL = """
const where = () => String([scrollY, document.querySelector("[data-map]").scrollLeft]);
let before;
document.addEventListener("htmx:beforeSend", () => (before = where()));
document.addEventListener("htmx:afterSettle", () => where() === before || console.error(before, where()));
"""


def test_each_control_works_twice_and_nothing_jumps(phone, campaign, loaded_dice):
    hero(campaign, "Anna", weapon="Sword", stats={"technique": 70, "strength": 40}, mp=100)
    foes = {"Dragon": ("D3", "S"), "Town guard": ("F4", "S")}
    arena = Arena(campaign, {"Anna": ("E6", "N"), **foes})
    arena.play(Anna=[Defend()])
    anna, dragon, guard = (arena.ids[name] for name in ("Anna", *foes))
    gm, page = Thumbs(phone), phone.page
    phone.sign_in(campaign.owner)
    page.add_init_script(WATCH_SCROLL)
    phone.go(f"{arena.url()}?f={anna}")
    page.evaluate("document.querySelector('[data-map]').scrollLeft = 20")

    def order():
        return arena.order_of("Anna")

    def other(name):
        gm.link("Other action")
        gm.button(name)

    for turn, is_on in enumerate((True, False)):
        gm.choose("Repeat")
        assert order() == (Defend(),)
        gm.add("Step")
        gm.link("To E5")
        gm.button("Do it earlier")
        assert order() == (Step(), Defend())
        gm.link("To E5")
        gm.button("Remove")
        assert order() == (Defend(),)
        gm.add("Strike", target="Dragon")
        gm.link("Strike")
        gm.fill_action("Save", maneuver="Bleed")
        assert order() == (Defend(), Strike(dragon, "bleed"))

        other("Keep as standing order")
        other("Do nothing")
        assert order() == ()
        gm.button("Clear")
        assert order() is None
        gm.choose("Standing order")
        assert order() == (Defend(), Step(), Strike(dragon, "bleed"))
        other("Forget the standing order")
        assert arena.desk.standing_order(anna) is None

        gm.choose("Thunderclap")
        gm.link("Done")
        gm.link("Aim on the map")
        gm.cells("F4")
        assert Cast("Thunderclap", dragon, also=(guard,)) in order()
        gm.cells("F4")
        assert Cast("Thunderclap", dragon) in order()
        phone.tap(page.get_by_role("switch"))
        assert arena.desk.auto_intercepts(anna) is is_on

        gm.link("Add an action")
        gm.link("Paste a post")
        page.get_by_label("Post or order").fill(f"turn {'east' if turn else 'west'}")
        gm.button("Read it")
        gm.button("Use this order")
        assert order() == (Turn("E" if turn else "W"),)
        gm.link("Other action")
        gm.unfold("Not possible right now")
        expect(page.get_by_role("button", name="Reload")).to_be_visible()
        gm.link("Paste a post")
        gm.unfold("The pasted post")
        expect(page.locator("#order .paper")).to_be_visible()
        page.get_by_label("Post or order").fill("defend; whistle a tune")
        gm.button("Read it")
        gm.button("Use what could be read")
        assert order() == (Defend(),)
        gm.button("Clear")

    gm.cells("F4")
    gm.link("Other action")
    page.reload()
    expect(page.get_by_role("button", name="Do nothing")).to_be_visible()
    gm.link("Back to the choices")
    gm.link("Select : Town guard")
    expect(page.locator("#lineup [aria-current]")).to_have_text("Town guard")
    page.go_back()
    expect(page.locator("#lineup [aria-current]")).to_have_text("Anna")
    expect(page.locator(".choice[aria-pressed=true]")).to_contain_text("Strike")


def test_intercept_removing_one_step_effects_and_select_work_twice(phone, campaign):
    hero(campaign, "Anna", weapon="Sword")
    arena = Arena(campaign, {"Anna": ("E6", "N"), "Town guard": ("E4", "S")})
    anna, guard = arena.ids["Anna"], arena.ids["Town guard"]
    arena.order("Town guard", Step())
    gm, page = Thumbs(phone), phone.page
    phone.sign_in(campaign.owner)
    phone.go(f"{arena.url()}?f={anna}")
    for _ in range(2):
        gm.button("Anna: Intercept")
        assert arena.order_of("Anna") == (Intercept(guard),)
        expect(page.get_by_role("button", name="Anna: Intercept")).to_have_count(0)
        gm.button("Clear")

    arena.order("Anna", Turn("S"), Step(), Step(), Improvise("Roar"))
    phone.go(f"{arena.url()}?f={anna}")
    for position, walk in ((0, (Step(), Step())), (1, (Step(),))):
        phone.tap(page.locator("#chip-1"))
        phone.tap(page.get_by_role("button", name="Remove: ").nth(position))
        assert arena.order_of("Anna") == (*walk, Improvise("Roar"))

    for cells in (1, 2):
        phone.tap(page.locator("#chip-2"))
        gm.link("Give it effects")
        effect = page.locator(".effect:visible").first
        phone.choose(effect.get_by_label("Effect"), "Push")
        effect.get_by_label("Cells").fill(str(cells))
        gm.button("Save")
        assert arena.order_of("Anna") == (Step(), Improvise("Roar", effects=(Push(cells),)))

    for name, cell in (("Town guard", "E4"), ("Anna", "E6")):
        gm.link("Other action")
        gm.link("Back to the choices")
        gm.cells(cell)
        gm.link(f"Select : {name}")
        expect(page.locator("#lineup [aria-current]")).to_have_text(name)
