"""Finding and starting the browser."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.browser.machine import IS_ROOT

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Chromium's own toolbar is a web page too, and drawing it unseen costs as much as the page under test.
THRIFT = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,PaintHolding,HttpsUpgrades,MediaRouter",
]
# A test's page is gone before optimised code would repay its compiling. Benchmarks get the browser as it is.
BRIEF = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering --no-maglev --no-turbofan"
IS_TEST = "PYTEST_VERSION" in os.environ


def executable():
    """SORRYBOX_CHROMIUM, else a Chromium on PATH, else None for Playwright's own."""
    names = ("chromium-headless-shell", *NAMES) if IS_TEST else NAMES  # the same engine, with less around it
    return os.environ.get("SORRYBOX_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch_options():
    return {
        "executable_path": executable(),
        "chromium_sandbox": not IS_ROOT,
        "args": THRIFT + [BRIEF] * IS_TEST,
    }


def launch(browser_type):
    return browser_type.launch(**launch_options())


@contextmanager
def chromium():
    with sync_playwright() as playwright, launch(playwright.chromium) as browser:
        yield browser
