"""The page's calls when its line to the server breaks."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import SPRINT, typed

pytestmark = pytest.mark.needs_server

# Breaks the line each time that a call has gone out, so many times, before its answer is heard.
LOSE_ANSWERS = """([name, times]) => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    send.call(this, text);
    const {id, call} = JSON.parse(text);
    if (call !== name || times-- <= 0) return;
    const hear = this.onmessage;
    this.onmessage = (event) =>
      JSON.parse(event.data).some((note) => note.id === id) ? this.close() : hear(event);
  };
}"""


def test_a_table_is_made_once_though_its_answer_is_lost(device):
    device.visit("/new/shakin")
    device.page.evaluate(LOSE_ANSWERS, ["create", 1])
    device.button("Play").click()
    device.link("All games").and_(device.page.locator(".bar a")).click()
    expect(device.link("Resume")).to_have_count(1)


def test_a_table_whose_answer_never_came_is_on_the_start_screen(device):
    device.visit("/new/shakin")
    device.page.evaluate(LOSE_ANSWERS, ["create", 99])
    device.button("Play").click()
    device.sees("Can't reach Sorrybox")
    device.link("All games").click()
    device.link("Resume").click()
    expect(device.button("Shake")).to_be_enabled()


def test_asking_again_after_a_lost_answer_leads_to_the_same_table(device):
    device.visit("/new/shakin")
    device.page.evaluate(LOSE_ANSWERS, ["create", 2])
    device.button("Play").click()
    device.sees("Can't reach Sorrybox")
    device.button("Play").click()
    device.link("All games").and_(device.page.locator(".bar a")).click()
    expect(device.link("Resume")).to_have_count(1)

    file = {"name": "game.toml", "mimeType": "text/plain", "buffer": typed(["roll 3 wall"]).encode()}
    device.page.evaluate(LOSE_ANSWERS, ["import_record", 2])
    device.page.locator("input[type=file]").first.set_input_files(file)
    device.button("Close").click()
    device.page.locator("input[type=file]").first.set_input_files(file)
    device.link("All games").and_(device.page.locator(".bar a")).click()
    expect(device.link("Resume")).to_have_count(2)


def test_an_action_is_played_once_though_its_answer_is_lost(device):
    device.start(**SPRINT)
    device.page.evaluate(LOSE_ANSWERS, ["act", 1])
    device.press(device.button("Roll"))
    expect(device.button("Done")).to_be_enabled()
    assert device.table()["steps"] == 1
    expect(device.page.locator(".toast")).to_have_count(0)
