"""One table on several devices."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import launch
from tests.browser.games import RED_RUN, SPRINT, names, told

pytestmark = pytest.mark.needs_server

NO_CONNECTION = "ERR_CONNECTION|ERR_INTERNET_DISCONNECTED|WebSocket"
# Keeps a page's request to join from leaving until `sendJoin` is called.
HOLD_JOIN = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  if (JSON.parse(text).call === "join") window.sendJoin = () => send.call(this, text);
  else send.call(this, text);
};"""


def sit_down(device, link, name):
    device.page.goto(link)
    device.page.get_by_label("Your name").fill(name)
    device.button("Sit down").click()


def agree(device, question, answer):
    device.page.get_by_role("dialog", name=question).get_by_role("button", name=answer).press("Enter")


def test_three_browsers_finish_through_a_disconnect_a_restart_and_a_takeover(server, browser, new_device):
    with launch(browser.browser_type) as second, launch(browser.browser_type) as third:
        ada, bo, cleo = devices = [new_device(each, size=(360, 640)) for each in (browser, second, third)]
        ada.start(seats=["human", "open", "open"], **SPRINT | {"blue_die": [4]})
        link = ada.page.get_by_label("Invitation link").input_value()
        sit_down(bo, link, "Bo")
        ada.sees("Bo")
        sit_down(cleo, link, "Cleo")
        expect(ada.page).to_have_title("Your turn · Sorrybox")

        # Bo's phone drops off, misses a turn, and catches up.
        bo.settled()
        bo.context.set_offline(True)
        bo.sees("Offline")
        ada.play("roll", *RED_RUN[:2], "end")
        ada.sees("Bo is away")
        bo.context.set_offline(False)
        expect(bo.page).to_have_title("Your turn · Sorrybox")
        expect(bo.pawn("red small1")).to_have_attribute("data-space", "home")
        expect(ada.page).not_to_have_title("Your turn · Sorrybox")

        # The server is killed in the middle of Bo's turn.
        rolled = bo.play("roll")
        server.kill()
        try:
            for device in devices:
                device.sees("Offline")
        finally:
            server.start()
        for device in devices:
            expect(device.page.locator(".offline")).to_be_empty()
        assert bo.settled()["view"] == rolled["view"]
        bo.play("move blue large a3", "end")

        # The host leaves, Cleo hands that seat to a bot, and the bot finishes the run.
        cleo.play("roll", "move yellow large c4")
        ada.page.close()
        version = cleo.play("end")["version"]
        cleo.sees("is away")
        cleo.press(cleo.button("Use a bot"))
        cleo.settled(after=version)
        ada.new_tab()
        ada.page.goto(link)
        for device in devices:
            device.sees("Red wins!")

        # A rematch brings everyone along.
        bo.button("Play again").click()
        for device in devices:
            device.page.wait_for_url(lambda url: url != link)
            device.forgive(NO_CONNECTION)
        assert len({device.table_id for device in devices}) == 1
        assert names(cleo.table()) == ["Red", "Bo", "Cleo"]


def test_a_seat_is_taken_back_from_its_bot(new_device):
    ada, bo = new_device(), new_device()
    ada.start(seats=["human", "open"], blue_die=[1], red_die=["wall"])
    sit_down(bo, ada.page.url, "Bo")
    bo.settled()
    bo.visit()
    ada.play("roll", "move red large b1", "end")
    ada.sees("is away")
    ada.press(ada.button("Use a bot"))
    expect(ada.button("Roll")).to_be_enabled()
    bo.link("Resume").click()
    expect(bo.button("I'm back")).to_be_enabled()
    bo.press(bo.button("I'm back"))
    expect(ada.page.get_by_role("group", name="Bo, yellow, Here")).to_be_visible()
    version = ada.play("roll")["version"]
    ada.play("end")
    bo.settled(after=version)
    assert bo.play("roll")["player"] == 1


def test_of_two_who_want_the_last_seat_one_sits_and_the_other_is_told_and_watches(new_device):
    ada, bo, cleo = new_device(), new_device(), new_device()
    ada.start("shakin", ["human", "open"])
    cleo.context.add_init_script(HOLD_JOIN)
    sit_down(cleo, ada.page.url, "Cleo")
    sit_down(bo, ada.page.url, "Bo")
    cleo.sees("Watching")
    cleo.page.evaluate("sendJoin()")
    cleo.sees("Someone else just took the last seat")

    table = ada.play("roll")
    expect(cleo.page.locator(".words")).to_have_text(told(table, table["events"][-1]))
    cleo.button("The cup").click(force=True)
    cleo.sees("You are watching")
    ada.button("Players").click()
    ada.sees("1 person is watching")


def test_the_waiting_room_offers_what_can_be_done_with_each_seat(new_device):
    ada, bo = new_device(), new_device()
    ada.start("shakin", ["human", "open", "open", "easy"])
    sit_down(bo, ada.page.url, "Bo")
    bo.sees("On this device")
    own = ["", "Use a bot", "Leave"]  # The first is the pencil.
    buttons = ada.page.locator(".people").get_by_role("button")
    expect(buttons).to_have_text([*own, "Use a bot", "Open to a friend"])
    bo.page.close()
    expect(buttons).to_have_text([*own, "Use a bot", "Free the seat", "Use a bot", "Open to a friend"])
    ada.button("Free the seat").click()
    agree(ada, "Free Bo's seat?", "Free the seat")
    expect(ada.page.get_by_text("Waiting for a friend")).to_have_count(2)


def test_a_guest_who_forgets_a_game_gives_up_the_seat(new_device):
    ada, bo = new_device(), new_device()
    ada.start("shakin", ["human", "open", "open"])
    sit_down(bo, ada.page.url, "Bo")
    ada.sees("Bo")
    bo.link("All games").click()
    bo.button("Forget").click()
    bo.page.get_by_role("dialog").get_by_role("button", name="Forget").click()
    expect(ada.page.get_by_text("Waiting for a friend")).to_have_count(2)
    expect(bo.link("Resume")).to_have_count(0)


def test_watchers_learn_that_a_game_was_deleted_even_if_they_were_offline(new_device):
    ada, bo, cleo = new_device(), new_device(), new_device()
    ada.start("shakin")
    for watcher in (bo, cleo):
        watcher.page.goto(ada.page.url)
        watcher.sees("Watching")
    cleo.context.set_offline(True)
    cleo.sees("Offline")
    ada.ask("delete")
    bo.sees("This game was deleted")
    cleo.context.set_offline(False)
    cleo.sees("This game was deleted")
    cleo.forgive(NO_CONNECTION)


def test_the_waiting_room_copies_its_link_without_the_clipboard_api_and_seats_a_second_person(device):
    device.context.add_init_script("delete Navigator.prototype.clipboard")
    device.start("shakin", ["human", "open"])
    expect(device.page.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
    device.button("Copy").click()
    device.sees("Link copied")
    name = device.page.get_by_label("Another player on this device")
    name.press("ControlOrMeta+v")
    expect(name).to_have_value(device.page.url)

    device.button("Rename Red").click()
    device.page.get_by_role("dialog").get_by_label("Name").fill("Ada")
    device.button("Save").click()
    # Until the server answers, the dialog stays open and the page behind it takes no typing.
    expect(device.page.get_by_role("dialog")).to_be_hidden()
    name.fill("Bo")
    name.press("Enter")
    device.sees("Ada's turn")
    assert [seat["holder"] for seat in device.table()["seats"]] == [0, 0]
