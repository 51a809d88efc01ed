"""A person with a small phone, as the browser tests play them."""

import time

from django.conf import settings
from django.test import Client
from playwright.sync_api import Error

from tests.browser.axe import serious_faults

SCREEN = {"width": 360, "height": 740}

# Marks the page as busy while htmx waits for a reply, and for good once a reply sends it elsewhere.
WATCH_REQUESTS = """
let waiting = 0;
document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  waiting += 1;
  document.documentElement.toggleAttribute("data-test-busy", true);
  xhr.addEventListener("loadend", () => {
    if (xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh")) return;
    waiting -= 1;
    setTimeout(() => document.documentElement.toggleAttribute("data-test-busy", waiting > 0));
  });
});
"""
# The page's width once it is no longer busy, or null if it has to be asked again.
# The bar is fixed, so what sticks out of it does not widen the page.
SETTLED_WIDTH = """
async () => {
  const isBusy = () => document.querySelector("[data-test-busy], .htmx-swapping, .htmx-settling");
  if (document.readyState !== "complete") return null;
  if (isBusy()) {
    let watcher;
    await new Promise((resolve) => {
      watcher = new MutationObserver(() => isBusy() || resolve());
      watcher.observe(document, { subtree: true, attributeFilter: ["class", "data-test-busy"] });
      setTimeout(resolve, 500);
    });
    watcher.disconnect();
  }
  if (isBusy()) return null;
  return Math.max(...[...document.querySelectorAll("html, .next-step")].map((one) => one.scrollWidth));
}
"""
PATIENCE = 30
# Chromium and htmx both log a refusal's status, which is the server's answer and no fault of the page.
STATUS_REPORTS = ("Failed to load resource", "Response Status Error Code", "htmx:")


class Phone:
    def __init__(self, page, address):
        self.address = address
        self.taps = 0
        self.errors = []
        self.page = page
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._hear)

    def _hear(self, message):
        if message.type != "error":
            return
        if "targetError" in message.text or not message.text.startswith(STATUS_REPORTS):
            self.errors.append(message.text)

    def sign_in(self, user):
        client = Client()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        cookie = {"name": name, "value": client.cookies[name].value, "url": self.address}
        self.page.context.add_cookies([cookie])

    def go(self, path):
        response = self.page.goto(path if "://" in path else self.address + path)
        self.settle()
        return response

    def tap(self, locator):
        locator.click()
        self.taps += 1
        self.settle()

    def second_tap(self, locator):
        """The second half of a double tap, after the reply to the first has come."""
        locator.hover()
        self.page.mouse.down(click_count=2)
        self.page.mouse.up(click_count=2)
        self.settle()

    def choose(self, select, label):
        """One tap opens the list and another picks from it."""
        select.select_option(label=label)
        self.taps += 2
        self.settle()

    def settle(self):
        deadline = time.monotonic() + PATIENCE
        while (width := self._settled_width()) is None:
            assert time.monotonic() < deadline, f"{self.page.url} is still busy"
        assert width <= self.page.viewport_size["width"], f"{self.page.url} scrolls sideways: {width} px"

    def _settled_width(self):
        self.page.wait_for_load_state()
        try:
            return self.page.evaluate(SETTLED_WIDTH)
        except Error as error:
            if "Execution context was destroyed" not in error.message:
                raise
            return None

    def copied(self):
        return self.page.evaluate("navigator.clipboard.readText()").replace("\r\n", "\n")

    def assert_accessible(self):
        faults = serious_faults(self.page)
        assert not faults, "\n".join([self.page.url, *faults])
