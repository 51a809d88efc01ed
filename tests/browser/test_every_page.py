"""One page of each route, light and dark: no serious fault for axe, and no sideways scrolling."""

from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import resolve

from tests.access.conftest import new_world
from tests.access.world import crawl, routes

pytestmark = pytest.mark.browser


# Puts another page in this window. axe takes less than half as long in a window that it has run in.
SWAP = """
([address, html]) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  history.replaceState(null, "", address);
  [document.title, document.documentElement.lang] = [page.title, page.documentElement.lang];
  document.body.replaceWith(page.body);
  htmx.process(document.body);
}
"""


class Reader(Client):
    """Asks for each address once, in one language."""

    def __init__(self, locale):
        super().__init__(headers={"Accept-Language": locale})
        self.replies = {}

    def get(self, address, *, follow=False, **more):
        if more:
            return super().get(address, follow=follow, **more)
        if address not in self.replies:
            self.replies[address] = super().get(address)
        reply = self.replies[address]
        return super().get(address, follow=True) if follow and "Location" in reply else reply


def is_in_plain_frame(html):
    """A page with scripts of its own, or with another frame, has to be loaded."""
    return html.count("<script") == 3 and "rpg/conflicts.js" in html


def pages_of(get, addresses):
    replies = {address: get(address) for address in addresses}
    return {
        address: reply.text
        for address, reply in replies.items()
        if reply.status_code != 204
        and reply["Content-Type"].startswith("text/html")
        and "Content-Disposition" not in reply
    }


@pytest.mark.parametrize(("dark", "locale"), [(False, "hu"), (True, "ru")])
def test_every_page_fits_a_phone_and_passes_axe(new_phone, transactional_db, loaded_dice, dark, locale):
    """The two languages with the longest words take one colour scheme each."""
    world = new_world()
    campaign, owner = world.campaign, world.campaign.owner
    owner.is_staff = owner.is_superuser = True
    owner.save()
    gm, guest = Reader(locale), Reader(locale)
    gm.force_login(owner)
    by_route = {
        route.name: world.path(route, campaign.gm_door)
        for route in routes()
        if not route.name.startswith("admin:")
    }
    linked = {resolve(urlsplit(one).path).view_name: one for one in crawl(gm, "/", each=1)}
    addresses = [one for one in (linked | by_route).values() if gm.get(one).status_code == 200]
    fight = by_route["combat:scene"]
    addresses += [
        fight.replace(str(world.fight.pk), str(world.unbegun.pk)),
        f"{fight}?f={world.ids['Мирра']}&add=cast",
    ]
    others = [
        *crawl(guest, f"/{world.door_of(world.hero)}/", each=1),
        *crawl(guest, f"/{world.door_of(world.theft.thief)}/", each=1, within="/p/"),
        *("/sign-in/", world.invitation_path, "/no-such-page/"),
    ]
    assert len(addresses) > 50

    for get, user, visits in ((gm.get, owner, addresses), (guest.get, None, others)):
        phone = new_phone(dark=dark, locale=locale)
        if user:
            phone.sign_in(user)
        pages = pages_of(get, visits)
        for place, address in enumerate(sorted(pages, key=lambda one: not is_in_plain_frame(pages[one]))):
            if place and is_in_plain_frame(pages[address]):
                phone.page.evaluate(SWAP, [address, pages[address]])
            else:
                phone.go(address)
            assert phone.page.evaluate("document.documentElement.lang") == locale, address
            phone.page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
            phone.settle()
            phone.assert_accessible()
