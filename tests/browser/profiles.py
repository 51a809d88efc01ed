"""Browser profiles that are used again, with the styles, fonts and scripts that they have loaded."""

from collections import defaultdict
from contextlib import contextmanager

from tests.browser.axe import DEFINE_AXE
from tests.browser.phone import SCREEN, WATCH_REQUESTS


class Profiles:
    def __init__(self, browser, address):
        self.browser, self.address = browser, address
        self.idle = defaultdict(list)

    @contextmanager
    def new_page(self, **kind):
        """A page with no cookies and no history, in a profile that nobody else is using."""
        idle = self.idle[frozenset(kind.items())]
        context = idle.pop() if idle else self._new_context(**kind)
        yield context.new_page()
        for page in context.pages[1:]:
            page.close()
        context.clear_cookies()
        idle.append(context)

    def _new_context(self, *, javascript, locale, clock):
        context = self.browser.new_context(
            viewport=SCREEN,
            has_touch=True,
            java_script_enabled=javascript,
            locale=locale,
            reduced_motion="reduce",
            permissions=["clipboard-read", "clipboard-write"],
        )
        # While this page is open, the site's process stays, and with it all that it has compiled.
        context.new_page().goto(f"{self.address}/static/rpg/die.svg")
        if clock:
            context.clock.install()
        if javascript:
            context.add_init_script(f"(() => {{{DEFINE_AXE}{WATCH_REQUESTS}}})()")
        return context
