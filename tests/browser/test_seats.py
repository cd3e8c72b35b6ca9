"""Seats and rematches never lead to a dead end."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.games import RED_RUN, SPRINT, names
from tests.browser.test_together import NO_CONNECTION, agree, sit_down
from tests.browser.test_transport import LOSE_ANSWERS

PHONE = (360, 640)


def won_by_red(ada, *guests):
    """Seats some guests at a new table, where the host wins."""
    ada.start(seats=["human", *["open"] * len(guests)], **SPRINT)
    for guest, name in zip(guests, ("Bo", "Cleo"), strict=False):
        sit_down(guest, ada.page.url, name)
        ada.sees(name)
    ada.play("roll", *RED_RUN)


def play_again(device):
    link = device.page.url
    device.button("Play again").click()
    device.page.wait_for_url(lambda url: url != link)
    return device.settled()


@pytest.mark.needs_server
def test_any_seat_is_left_reopened_or_given_to_a_latecomer(new_device):
    ada, bo = new_device(size=PHONE), new_device(size=PHONE)
    ada.start("shakin", ["human", "open"])
    ada.page.locator(".people .open").get_by_role("button", name="Use a bot").click()
    bo.page.goto(ada.page.url)
    bo.button("Players").click()
    bo.sees("ask a player to open a seat")
    expect(bo.page.get_by_role("img", name="QR code")).to_be_hidden()
    ada.button("Players").click()
    ada.button("Open to a friend").click()
    agree(ada, "Open this seat?", "Open to a friend")

    bo.page.get_by_label("Your name").fill(" red ")
    bo.button("Sit down").last.click()
    agree(bo, "The same name twice?", "Change it")
    bo.page.get_by_label("Your name").fill("Bo")
    bo.button("Sit down").last.click()
    bo.sees("Bo has the yellow seat")
    bo.button("Rename Bo").click()
    bo.page.get_by_label("Name", exact=True).fill("Red")
    bo.button("Save").click()
    agree(bo, "The same name twice?", "Use it anyway")
    expect(bo.button("Rename Red")).to_be_visible()

    bo.button("Leave").click()
    agree(bo, "Leave this seat?", "Leave")
    bo.sees("The yellow seat is no longer yours")
    assert [seat["kind"] for seat in ada.table()["seats"]] == ["human", "open"]


@pytest.mark.needs_server
def test_a_lost_answer_and_a_second_tab_give_one_seat_and_its_freeing_is_asked_and_told(new_device):
    ada, bo = new_device(), new_device(size=PHONE)
    ada.start("shakin", ["human", "open", "open"])
    link, first = ada.page.url, bo.page
    first.goto(link)
    first.get_by_label("Your name").fill("Bo")
    expect(first.get_by_role("img", name="QR code")).to_be_hidden()
    bo.new_tab()
    bo.page.goto(link)
    bo.page.get_by_label("Your name").fill("Bo")
    bo.page.evaluate(LOSE_ANSWERS, ["join", 99])
    bo.button("Sit down").click()
    for tab in (bo.page, first):
        expect(tab.get_by_role("heading", name="You have a seat!")).to_be_visible()
        tab.locator(".join button").click()
        expect(tab.get_by_label("Another player on this device")).to_be_empty()
    assert [seat["kind"] for seat in ada.table()["seats"]] == ["human", "human", "open"]

    first.close()
    bo.visit()
    ada.button("Free the seat").click()
    agree(ada, "Free Bo's seat?", "Free the seat")
    expect(ada.page.get_by_text("Waiting for a friend")).to_have_count(2)
    bo.link("Resume").click()
    expect(bo.page.locator(".lobby")).to_contain_text("Your seat was freed")
    expect(bo.page.locator(".people button")).to_have_count(0)
    bo.button("Sit down").click()
    bo.sees("You have a seat!")


@pytest.mark.needs_server
def test_a_rematch_is_told_on_the_replay_and_the_results_and_after_a_time_offline(new_device):
    ada, bo, cleo = new_device(), new_device(size=PHONE), new_device(size=PHONE)
    won_by_red(ada, bo, cleo)
    bo.link("Replay").click()
    bo.button("Next step").click()
    play_again(ada)
    expect(ada.page.get_by_role("dialog")).to_have_count(0)
    for guest in (bo, cleo):
        guest.sees("Red won the last game")
    assert "/replay/" in bo.page.url
    agree(bo, "A new game has begun", "Go to the rematch")
    agree(cleo, "A new game has begun", "Let's go")
    bo.page.wait_for_url(ada.page.url)
    assert [guest.settled()["me"]["seats"] for guest in (bo, cleo)] == [[1], [2]]

    # Bo misses a whole game, in which a bot stood in. The first try to follow the others fails.
    bo.context.set_offline(True)
    bo.sees("Offline")
    banner, bar = (bo.page.locator(part).bounding_box() for part in (".offline", ".bar"))
    assert banner["y"] > bar["y"] + bar["height"]
    expect(ada.page.get_by_role("group", name="Bo, blue, Away")).to_be_visible()
    ada.ask("use_bot", seat=1)
    ada.play("roll", *RED_RUN)
    assert play_again(ada)["seats"][1]["bot"]
    bo.page.evaluate(LOSE_ANSWERS, ["rematch", 3])
    bo.context.set_offline(False)
    bo.sees("Red won the last game")
    assert (bo.table_id, bo.table()["seats"][1]["bot"]) == (ada.table_id, None)
    bo.button("See its results").click()
    bo.sees("Red wins!")
    bo.forgive(NO_CONNECTION)


@pytest.mark.needs_server
def test_each_game_of_a_series_can_be_forgotten(new_device):
    ada, bo = new_device(), new_device()
    won_by_red(ada, bo)
    bo.link("All games").last.click()
    expect(bo.link("Results")).to_be_visible()
    play_again(ada)
    bo.button("Forget").click()
    bo.sees("U-Build Sorry! with Red and Bo")
    agree(bo, "Forget this game?", "Forget")
    expect(bo.link("Results")).to_have_count(0)
    assert names(ada.table()) == ["Red", "Bo"]
    bo.button("Forget").click()
    agree(bo, "Forget this game?", "Forget")
    expect(bo.page.locator(".saved")).to_have_count(0)
    assert ada.table()["seats"][1]["kind"] == "open"


def test_a_deleted_rematch_brings_back_play_again_and_a_replay_keeps_its_step(device):
    device.start(**SPRINT)
    device.play("roll", *RED_RUN)
    link = device.page.url
    rematch = play_again(device)["id"]
    token = device.page.evaluate(
        "async (id) => (await import('./static/lib/tables.js')).tokenOf(id)", rematch
    )
    device.page.goto(link)
    expect(device.button("Go to the rematch")).to_be_visible()
    device.call("delete", table=rematch, token=token)
    expect(device.button("Play again")).to_be_visible()
    expect(device.page.locator(".leftover")).to_be_visible()

    device.link("Replay").click()
    device.page.get_by_role("slider").fill("3")
    device.page.wait_for_url(re.compile("step=3"))
    device.page.reload()
    expect(device.page.get_by_role("slider")).to_have_value("3")


def test_every_screen_comes_back_with_the_server(server, new_device):
    lister, player, newcomer = devices = [new_device() for _ in range(3)]
    lister.start("shakin")
    player.start("shakin")
    link = player.page.url
    player.visit()
    player.sees("Resume")
    newcomer.visit()
    newcomer.sees("Maze workshop")
    server.kill()
    try:
        lister.visit()
        player.page.goto(link)
        newcomer.visit("/new/shakin")
        lister.sees("Can't reach Sorrybox")
        player.sees("Can't reach Sorrybox")
        newcomer.sees("This page could not be loaded")
    finally:
        server.start()
    expect(lister.link("Resume")).to_be_visible()
    expect(player.button("Shake")).to_be_enabled()
    expect(newcomer.button("Play")).to_be_enabled()
    for device in devices:
        device.forgive(NO_CONNECTION)
