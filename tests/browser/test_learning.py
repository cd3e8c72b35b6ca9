"""Showing the way, and the lessons."""

import time

import pytest
from playwright.sync_api import expect

import sorrybox
from sorrybox.tables.cues import cues_for
from tests.browser.child import Child
from tests.browser.games import RED_RUN, SPRINT, played_until, typed
from tests.browser.test_speech import STAND_IN

PHONE = (360, 640)
SIX_STARS = ".lessons > :nth-child(6) > .won"
CELEBRATION = ".podium"
COUNT_CUES = """window.cuesAsked = 0;
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    cuesAsked += text.includes('"cues"');
    send.call(this, text);
  };"""


def arrive(device, route="/"):
    device.visit()
    device.page.locator(".tile").first.wait_for()
    device.remember("speed", "instant")
    device.visit(route)


def way_is_drawn(device, drawn=True):
    expect(device.page.locator(".way .footprints").first).to_be_attached(attached=drawn)


@pytest.mark.timeout(900)
def test_a_child_who_cannot_read_finishes_every_lesson_and_both_games(new_device):
    device = new_device(size=PHONE)
    arrive(device)
    with Child(device) as child:
        child.tap(".learn-tile svg")
        child.follow_until(SIX_STARS, most_taps=100)
        expect(device.page.locator(".lesson > .won")).to_have_count(6)
        assert all(child.hands)

        # The ring leads on to U-Build. From there she takes the biggest button, and its usual opponent.
        child.follow_until(".setup", most_taps=2)
        child.hands.clear()
        child.tap(".setup .primary.big")
        child.follow_until(CELEBRATION, most_taps=800)
        assert child.hands[0]
        assert not all(child.hands)
        assert (device.table()["game"], device.table()["status"]) == ("ubuild", "over")

        device.visit()
        child.tap(".game-card .felt")
        child.tap(".setup .primary.big")
        child.follow_until(CELEBRATION, most_taps=200)
        assert (device.table()["game"], device.table()["status"]) == ("shakin", "over")


def test_a_lesson_refuses_undoes_fails_and_is_won_without_a_table(warm_device):
    device, page = warm_device, warm_device.page
    arrive(device, "/new/ubuild")
    expect(device.link("New here?")).to_have_attribute("href", "#/learn/leave")
    device.visit("/learn/claw")
    device.sees("the yellow pawn is almost Home")
    device.tap("d2")
    expect(page.locator(".refusal")).to_have_count(0)
    device.press(device.button("Roll"))
    device.sees("Take your own step first")
    device.tap("b3", dy=20)
    expect(page.locator(".wall.refusing")).to_have_attribute("data-slot", "b2-b3")
    expect(page.locator(".words .refusal")).to_be_visible()
    expect(page.locator(".words")).to_contain_text("Take your own step first")
    device.press(device.button("Done"))
    device.sees("Keep playing")
    Child(device).follow_until("body:not(:has(dialog))", most_taps=2)
    device.sees("1 left")
    device.tap("c2")
    device.sees("You rolled CLAW!")
    device.press(device.button("Undo"))
    expect(device.pawn("red large")).to_have_attribute("data-space", "b2")

    device.gesture("claw yellow home")
    device.answer("Use the Claw")
    device.answer("Leave it to chance")
    device.sees("Let's try that again")
    device.tap("d2")
    expect(page.locator(".words")).to_contain_text("Let's try that again")
    device.press(device.button("Again"))
    expect(device.pawn("yellow large")).to_have_attribute("data-space", "c4")
    device.press(device.button("Roll"))
    device.sees("Take your own step first")
    device.gesture("claw yellow sorry")
    device.answer("Leave it to chance")
    device.sees("Well done!")

    device.link("Back").click()
    expect(page.locator(".lesson > .won")).to_have_count(1)
    expect(device.link("The Claw: star won")).to_be_visible()
    device.visit()
    device.sees("Maze workshop")
    expect(page.locator(".saved")).to_have_count(0)
    device.visit("/learn/juggling")
    device.sees("no such page")


@pytest.mark.page_only
def test_a_lesson_is_read_aloud_from_its_first_line_to_its_win(device):
    device.context.add_init_script(
        f"{STAND_IN} stand.brisk = true; stand.install([['London', 'en-GB', true]])"
    )
    arrive(device, "/learn/wall")
    device.sees("A white wall is in your way")
    device.button("Read aloud").click()
    Child(device).follow_until(".lesson-prize", most_taps=20)
    device.page.wait_for_function("heard.at(-1)[1].startsWith('Well done!')")
    spoken = " ".join(said for _, said in device.page.evaluate("heard"))
    lines = ["in your way", "Tap the white wall", "tap the gap", "The way is open", "got through"]
    assert sorted(lines, key=spoken.index) == lines

    # A double tap on Next must not roll the next lesson's dice.
    now, box = time.time(), device.button("Next").bounding_box()
    tap = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    device.click_at(**tap, moment=now + 1)
    device.sees("the yellow pawn is almost Home")
    device.click_at(**tap, moment=now + 1.1)
    expect(device.button("Roll")).to_be_enabled()
    device.sees("the yellow pawn is almost Home")

    Child(device).follow_until(".lesson-prize", most_taps=40)
    spoken = " ".join(said for _, said in device.page.evaluate("heard"))
    assert "Now let go" in spoken
    assert "The Claw is ready" not in spoken


@pytest.mark.page_only
def test_the_way_is_shown_for_three_games_or_when_asked_and_costs_others_nothing(device):
    page = device.page
    device.context.add_init_script(COUNT_CUES)
    arrive(device)
    device.remember("guide", {"on": True, "seen": [], "games": 2})
    device.start(**SPRINT)
    way_is_drawn(device)
    expect(page.locator(".way .door.outer")).to_have_count(2)
    expect(page.locator(".glove")).to_be_visible()
    device.play("roll")
    expect(page.locator(".cost:has(.star)")).to_have_attribute("data-action", RED_RUN[0])
    device.play(*RED_RUN)
    expect(page.locator(".log")).to_contain_text("moves a small pawn Home.")

    asked = page.evaluate("cuesAsked")
    device.start(**SPRINT)
    device.play("roll", RED_RUN[0])
    assert page.evaluate("cuesAsked") == asked > 0
    expect(page.locator(".beacon, .way")).to_have_count(0)
    device.button("Settings").click()
    page.get_by_label("Show the way").check()
    way_is_drawn(device)
    page.get_by_label("Show the way").uncheck()
    way_is_drawn(device, False)

    # What the first release kept of someone who had played.
    page.evaluate("localStorage.clear()")
    device.remember("guide", {"on": True, "seen": ["goal", "first", "tag"]})
    page.reload()
    device.start(**SPRINT)
    device.play("roll", RED_RUN[0])
    assert page.evaluate("cuesAsked") == 0


def test_a_lesson_goes_on_where_it_was_when_the_server_is_back(server, warm_device):
    device = warm_device
    arrive(device, "/learn/wall")
    device.press(device.button("Roll"))
    device.sees("You rolled WALL!")
    server.kill()
    try:
        device.sees("Offline")
    finally:
        server.start()
    device.sees("You rolled WALL!")
    Child(device).follow_until(".lesson-prize", most_taps=10)
    device.sees("Well done!")
    device.forgive("ERR_CONNECTION|WebSocket")


def is_claw_declined(state, _):
    choices = state.choices() if state.player == 0 else {"claws": []}
    is_useful = choices["claws"] and len(choices["claws"]) > len(choices["gifts"])
    return is_useful and not choices["moves"] and cues_for(state)["next"] == "end"


@pytest.mark.page_only
def test_the_ring_goes_to_done_past_her_own_choice_or_a_tip_only_once_she_is_stuck(device):
    page = device.page
    page.clock.install(time=0)
    device.visit()
    for seen, rival, record in [
        (["wall", "done"], "human", typed(["roll 1 wall; move red large b1"])),
        (["frozen"], "easy", played_until(sorrybox.UBuild(2), is_claw_declined)),
    ]:
        page.evaluate("localStorage.clear()")
        device.remember("guide", {"on": True, "seen": seen})
        device.start(record=record, seats=["human", rival])
        way_is_drawn(device)
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
        page.mouse.click(1, 1)
        page.clock.run_for(7000)
        expect(page.locator(".beacon")).to_have_count(0)
        page.clock.run_for(2000)
        assert page.locator(".beacon").bounding_box() == pytest.approx(
            device.button("Done").bounding_box(), abs=1
        )
        page.clock.resume()


@pytest.mark.page_only
def test_those_who_brought_nothing_home_share_one_kind_word(warm_device):
    device = warm_device
    device.start(seats=["human"] * 3, **SPRINT)
    device.play("roll", *RED_RUN)
    expect(device.page.locator(".kind-word")).to_have_text(["Good game, Blue and Yellow!"])
