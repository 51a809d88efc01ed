"""Opening the first page for someone who sits at this computer."""

import os
import sys
import threading
import webbrowser
from contextlib import suppress

TEXT_BROWSERS = ("www-browser", "links", "elinks", "lynx", "w3m")


def open_if_graphical(url: str) -> None:
    if _has_screen():
        # Some browsers' commands return only when their window is closed.
        threading.Thread(target=_open, args=[url], daemon=True).start()


def _has_screen() -> bool:
    if os.environ.get("SSH_CONNECTION") or os.environ.get("CI"):
        return False
    desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return sys.platform in ("win32", "darwin") or bool(desktop)


def _open(url: str) -> None:
    with suppress(webbrowser.Error):
        browser = webbrowser.get()
        # A text browser would take over the terminal in which the server speaks.
        if getattr(browser, "name", "") not in TEXT_BROWSERS:
            browser.open(url)
