"""Two devices take turns by link."""

import pytest
from playwright.sync_api import expect

from sorrybox import Shakin
from tests.browser.games import finished, names
from tests.tables.devices import CLAW

PHONE = (360, 640)
SHARE_SHEET = "navigator.share = async ({url}) => { window.shared = url; }; null"


def take_turn(device, move):
    """Play a turn, tap Send, and read the link."""
    assert device.play("roll", move, "end")["choices"] is None
    device.press(device.button("Send"))
    return device.page.get_by_label("Link to this game").input_value()


def follow(device, url):
    device.visit(url.partition("#")[2])


def test_two_devices_take_turns_by_link(new_device):
    ada, nana = new_device(size=PHONE), new_device(size=PHONE)
    ada.visit("/new/shakin")
    ada.page.evaluate("delete Navigator.prototype.share")
    ada.page.get_by_label("Player 2 is", exact=True).select_option("link")
    ada.page.locator(".planned .name").nth(1).fill("Nana")
    ada.sees("play with someone you trust")
    ada.button("Play").click()
    ada.page.wait_for_url("**/table/*")
    table = ada.settled()
    assert (names(table), [seat["kind"] for seat in table["seats"]]) == (["Red", "Nana"], ["human", "link"])

    # Loaded dice, so that nobody wins by luck.
    table_id = ada.start("ubuild", ["human", {"kind": "link", "name": "Nana"}], **CLAW)["id"]
    first = take_turn(ada, "move red large b1")
    assert first.startswith(f"{ada.url}/#/game/1-")
    ada.sees("Send this link to Nana")
    ada.sees("works only on this device")
    expect(ada.button("Share")).to_have_count(0)
    assert ada.violations() == []

    follow(nana, first[:-5])
    nana.sees("cut short or damaged")
    nana.page.get_by_label("Paste the link").fill(
        f"Your turn! https://example.org/#{first.partition('#')[2]}."
    )
    nana.button("Open").click()
    nana.sees("You play as Nana.")
    nana.button("Go to the game").click()
    nana.page.wait_for_url("**/table/*")
    nana.page.evaluate(SHARE_SHEET)
    second = take_turn(nana, "move yellow large e6")
    nana.button("Share").click()
    assert nana.page.evaluate("shared") == second

    ada.visit()
    ada.link("Open a game link").wait_for()
    follow(ada, second)
    ada.page.wait_for_url(f"**/table/{table_id}")
    table = ada.settled()
    assert (table["view"], names(table)) == (nana.table()["view"], ["Red", "Nana"])
    expect(ada.page.locator("#announcer")).to_contain_text("Nana rolls")
    expect(ada.button("Roll")).to_be_visible()

    for url, words in ((second, "Nothing new"), (first, "An older link")):
        follow(ada, url)
        ada.sees(words)
    ada.visit()
    expect(ada.page.locator(".saved")).to_have_count(2)


@pytest.mark.page_only
def test_any_game_can_become_one_by_link_and_its_result_is_sent(warm_device):
    device = warm_device
    device.start("shakin")
    device.button("Players").click()
    device.button("Send this game").click()
    device.sees("Whoever opens this link can play on")
    device.page.get_by_role("switch", name="Red").check()
    device.sees("Send this link to Red")
    assert device.table()["choices"] is None

    device.start(seats=["human", "link"], record=finished(Shakin()))
    device.answer("Send the result")
    device.sees("sees how the game ended")
