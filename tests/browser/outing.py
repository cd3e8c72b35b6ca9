"""A first visit to Sorrybox in any engine's window, at any address: both games, and the workshop."""

import secrets
import time

from tests.browser.device import DOUBLE_TAP_SECONDS
from tests.browser.games import RED_RUN, SPRINT

MAIN = ".controls .main[aria-disabled=false]"
_START = """async (wish) => {
  const module = (name) => import(new URL(`static/lib/${name}.js`, location.href).href);
  const {id} = await (await module("transport")).call("create", wish);
  (await module("tables")).keepToken(id, wish.token);
  location.hash = `/table/${id}`;
}"""
_AT_REST = """(before) => {
  const version = document.querySelector("[data-table][aria-busy=false]")?.dataset.version;
  return version !== before && version;
}"""
_SHAKIN_OFFERS = """(selectors) => selectors.find((each) =>
  [...document.querySelectorAll(each)].some((element) => element.getClientRects().length))"""


def _start(window, address, game, **options):
    window.open(address)
    window.sees(".game-card")
    wish = {"game": game, "options": options, "seats": ["human", "human"], "settings": {"speed": "instant"}}
    window.run(_START, wish | {"token": secrets.token_urlsafe()})
    return window.until(_AT_REST, None)


def win_shakin(window, address):
    version = _start(window, address, "shakin")
    while (offer := window.until(_SHAKIN_OFFERS, ["dialog.ending", ".victim", MAIN])) != "dialog.ending":
        window.tap(offer)
        time.sleep(DOUBLE_TAP_SECONDS)
        version = window.until(_AT_REST, version)
    window.sees("dialog.ending", "wins!")
    time.sleep(2 * DOUBLE_TAP_SECONDS)
    window.tap(".dice-report summary")
    window.sees("dialog.ending", "This device checked the dice")
    assert window.errors == []


def win_ubuild(window, address):
    _start(window, address, "ubuild", **SPRINT)
    win_sprint(window)


def win_sprint(window):
    """Win a new game with the options of SPRINT."""
    version = window.until(_AT_REST, None)
    window.tap(MAIN, "Roll")
    for action in RED_RUN:
        version = window.until(_AT_REST, version)
        window.tap(f'[data-pawn="red {action.split()[2]}"] .pawn > path')
        window.tap(f'[data-action="{action}"]')
    window.sees("dialog.ending", "Red wins!")
    assert window.errors == []


def open_workshop(window, address):
    window.open(address)
    window.tap(".workshop-tile")
    window.sees(".maze")
    window.sees(".meter .verdict")
    assert window.errors == []
