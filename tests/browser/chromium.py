"""Finding and starting the browser."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Chromium's own toolbar is a web page too, and drawing it unseen costs as much as the page under test.
THRIFT = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,PaintHolding,HttpsUpgrades,MediaRouter",
]


def launch(browser_type):
    """SORRYBOX_CHROMIUM, else a Chromium on PATH, else Playwright's own. With none of them, this fails."""
    path = os.environ.get("SORRYBOX_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return browser_type.launch(executable_path=path, chromium_sandbox=not as_root, args=THRIFT)


@contextmanager
def chromium():
    with sync_playwright() as playwright, launch(playwright.chromium) as browser:
        yield browser
