"""A household on a server: pairing, playing, strangers, a replaced key, and what a browser had before."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.family import (
    HOUSE_RULES,
    MAZES,
    PAIRING,
    PROGRESS,
    SEATED,
    SYNC,
    add_members,
    code_on,
    confirm,
    expect_podium,
    finish,
    pair,
    seats,
    win,
)
from tests.browser.games import SPRINT
from tests.browser.test_storage import RELEASED, put, released
from tests.workshop.mazes import POCKET

pytestmark = pytest.mark.needs_server

FORGET_MAZE = """async (id) => (await import("./static/setup/design.js")).forgetMaze(id)"""
CHOSEN = """async () => (await import("./static/setup/design.js")).chosenDesign()"""
# The next call of a name reaches the server, but its answer never comes, and the line stays down.
LOSE_ANSWER = """(name) => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    send.call(this, text);
    if (!text.includes(`"${name}"`)) return;
    WebSocket.prototype.send = () => {};
    this.addEventListener("message", (event) => {
      window.lost = true;
      event.stopImmediatePropagation();
    }, true);
  };
}"""


def faces(device, seat):
    return device.page.locator(".planned").nth(seat).locator(".member-faces")


def test_two_devices_pair_play_and_see_one_podium_and_a_third_sees_nothing(new_device):
    phone, tablet, stranger = new_device(), new_device(), new_device()
    asked, heard = [], []
    tablet.page.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    stranger.page.on("websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text)))
    add_members(phone, "Ada", "Bo", "<i>Cleo</i>")
    key = pair(phone, tablet).rpartition("/")[2]
    assert key not in " ".join([tablet.page.url, *asked])

    phone.start(seats=[*seats("Ada"), "open"], **SPRINT)
    invitation = phone.page.locator(".invitation input").input_value()
    stranger.page.goto(invitation)
    stranger.sees("Your name")
    tablet.page.goto(invitation)
    expect(tablet.button("Ada")).to_be_disabled()
    tablet.button("Bo").click()
    assert [device.settled()["me"]["seats"] for device in (phone, tablet)] == [[0], [1]]
    finish(phone, tablet)
    phone.button("Play again").click()
    tablet.button("Let's go").click()
    assert phone.settled()["steps"] == 0
    finish(phone)
    expect(tablet.page.get_by_role("img", name="Ada: 2 wins")).to_be_visible()
    for device in (phone, tablet):
        expect_podium(device, ("Ada", 2), ("Bo", 0), ("<i>Cleo</i>", 0))
        expect(device.page.locator(".duels")).to_contain_text("Ada2 : 0Bo2 wins with special rules")
    assert tablet.violations() == []

    stranger.visit("/family")
    stranger.sees("Who wins most")
    kept = phone.page.evaluate(PAIRING)
    secrets = [key[:32], key[32:], kept["token"], "Cleo", *(member["id"] for member in kept["members"])]
    everything = " ".join([invitation, *heard, stranger.page.evaluate("JSON.stringify(localStorage)")])
    assert "Ada" in everything
    assert [secret for secret in secrets if secret in everything] == []

    # Faces are tapped at set-up, the other device plays the game on, and a member is removed meanwhile.
    tablet.visit()
    expect(tablet.page.locator(".saved")).to_have_count(2)
    phone.visit("/new/shakin")
    faces(phone, 0).get_by_role("button", name="Bo").click()
    expect(faces(phone, 1).get_by_role("button", name="Bo")).to_be_disabled()
    faces(phone, 1).get_by_role("button", name="Ada").click()
    phone.button("Play").click()
    phone.page.locator("[data-table]").wait_for()
    tablet.link("Continue your last game").click()
    assert tablet.settled()["me"]["seats"] == [0, 1]
    phone.start(seats=seats("Bo", "Ada"), **SPRINT)
    phone.page.evaluate(SEATED, phone.table_id)
    tablet.visit("/family")
    tablet.page.locator(".members > .member-faces").get_by_role("button", name="Ada").click()
    confirm(tablet, "Remove")
    tablet.sees("Remove Ada?")
    confirm(tablet, "Remove")
    tablet.sees("Bring someone back")
    finish(phone)
    expect_podium(phone, ("Bo", 1), ("<i>Cleo</i>", 0))
    phone.sees("Bo beat Ada.")

    tablet.visit("/new/shakin")  # Here it asks for nothing more by itself.
    faces(tablet, 0).wait_for()
    tablet.page.evaluate(SYNC)
    phone.page.evaluate(HOUSE_RULES, {"blue_die": [7, 8]})
    phone.page.evaluate(SYNC)
    tablet.visit("/new/ubuild")
    tablet.sees("Blue die: 7 8")

    # A child who takes a bot's seat doesn't inherit its head start.
    tablet.button("Fair game").click()
    tablet.page.locator(".yellow .head-start input:enabled").press("ArrowRight")
    tablet.answer("Done")
    tablet.sees("starts 1 step ahead")
    faces(tablet, 1).get_by_role("button", name="Bo").click()
    expect(tablet.page.locator(".fair-summary")).not_to_contain_text("ahead")


def test_a_new_key_shuts_others_out_though_its_answer_is_lost_and_a_second_tab_follows(new_device):
    phone, tablet = new_device(), new_device()
    add_members(phone, "Ada", "Bo")
    old_link, first_tab = pair(phone, tablet), phone.page
    win(phone, "Bo", "Ada")
    phone.visit("/new/shakin")
    faces(phone, 0).get_by_role("button", name="Ada").click()
    phone.new_tab()
    phone.visit("/family")
    phone.page.get_by_text("For grown-ups").click()
    phone.button("Make a new code").click()
    phone.page.evaluate(LOSE_ANSWER, "replace_key")
    confirm(phone, "Make a new code")
    phone.page.wait_for_function("window.lost")
    phone.page.reload()
    expect_podium(phone, ("Bo", 1), ("Ada", 0))
    add_members(phone, "Cleo")
    expect(first_tab.locator(".member-faces").first.get_by_role("button", name="Cleo")).to_be_visible()

    tablet.page.goto(old_link)
    tablet.sees("no longer works")
    tablet.visit()
    tablet.visit("/family")
    tablet.sees("Take this device out")
    assert tablet.call("my_tables", tokens=[tablet.page.evaluate(PAIRING)["token"]])["tables"] == []
    phone.button("Add a device").click()
    tablet.page.goto(code_on(phone))
    tablet.sees("Bo beat Ada.")
    tablet.visit()
    expect(tablet.page.locator(".saved")).to_have_count(1)


def test_what_two_browsers_stored_before_is_taken_over_whole(new_device):
    phone, tablet = new_device(), new_device()
    put(phone, RELEASED)
    phone.page.evaluate(PROGRESS, [None, "raise", "stars", "one", 2])
    phone.start("shakin")
    theirs = released("mazes")[0] | {"maze": POCKET | {"name": "Den"}}
    put(tablet, {})
    tablet.remember("mazes", [theirs, *released("mazes")])
    tablet.remember("design", theirs)
    tablet.start("ubuild")

    add_members(phone, "Ada", "Bo")
    phone.page.locator(".inheritance").get_by_role("button", name="Bo").click()
    confirm(phone, "Give")
    expect(phone.page.locator(".inheritance")).to_have_count(0)
    phone.page.evaluate(SYNC)
    pair(phone, tablet)
    tablet.page.evaluate(PROGRESS, ["Bo", "raise", "stars", "two", 3])
    for device in (tablet, phone):
        device.page.evaluate(SYNC)
    for device in (phone, tablet):
        for name, stars, guide in (("Bo", [2, 3], released("guide")), ("Ada", [0, 0], "new")):
            assert [
                device.page.evaluate(PROGRESS, [name, "best", "stars", id]) for id in ("one", "two")
            ] == stars
            assert device.page.evaluate(PROGRESS, [name, "choice", "guide", "new"]) == guide
        kept = [json.dumps(draft) for _, draft in device.page.evaluate(MAZES)]
        assert sorted(kept) == sorted(map(json.dumps, [theirs, *released("mazes")]))
        device.visit()
        expect(device.page.locator(".saved")).to_have_count(2)
    assert tablet.page.evaluate(CHOSEN) == theirs

    gone, *left = phone.page.evaluate(MAZES)
    phone.page.evaluate(FORGET_MAZE, gone[0])
    for device in (phone, tablet, phone):
        device.page.evaluate(SYNC)
        assert device.page.evaluate(MAZES) == left
