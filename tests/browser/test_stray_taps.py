"""No single tap costs a child her turn."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.games import last_played, sample, typed

PHONE = {"size": (360, 640), "has_touch": True, "is_mobile": True}
OPENING = ["roll 3 wall; move red large b3; end", "roll 1 wall; move yellow large e6; end"]
WALLING = ["roll 1 wall; move yellow large e6; wall d1-e1 b1-c1; end"]
SET_HIDDEN = "(value) => Object.defineProperty(document, 'hidden', {value, configurable: true})"
# Moves the dialog that opens next so that its button for agreeing lies under a point.
LURK = """([x, y]) => new MutationObserver((_, observer) => {
  const dialog = document.querySelector("dialog");
  observer.disconnect();
  const {left, top} = dialog.querySelector(".row .button").getBoundingClientRect();
  dialog.style.translate = `${x - left - 20}px ${y - top - 20}px`;
}).observe(document.body, {childList: true})"""


def claw_targets(device):
    return device.page.locator('.cost[data-action^="claw"]')


def touch(device, x, y, moment):
    session = device.context.new_cdp_session(device.page)
    for kind, points in [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])]:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": moment})


def test_the_claw_never_arms_itself_and_your_own_pawn_is_never_its_target(warm_device):
    device = warm_device
    device.start(record=sample("last-step-with-claw"))
    version = device.play("move red large sorry")["version"]
    expect(claw_targets(device)).to_have_count(0)
    device.tap_pawn("red small1")
    device.sees("You have used all your steps.")
    red_die = device.page.get_by_role("button", name="Red die")
    for put_down in [
        lambda: device.tap_pawn("red small1"),
        lambda: device.tap_pawn("red large"),
        lambda: device.page.get_by_role("gridcell", name="d4").press("Enter"),
        lambda: device.tap("a1"),
        lambda: device.press(red_die),
        lambda: device.page.keyboard.press("Escape"),
    ]:
        device.tap_pawn("yellow large")
        expect(claw_targets(device)).to_have_count(2)
        put_down()
        expect(claw_targets(device)).to_have_count(0)
        device.page.wait_for_timeout(360)  # Or the next tap on the pawn could be the half of a double one.
    expect(device.page.get_by_role("dialog")).to_have_count(0)
    assert device.table()["version"] == version


def test_a_claw_that_only_helps_the_rival_is_called_so_and_the_guide_does_not_lead_there(warm_device):
    device = warm_device
    device.start(record=typed(["roll 1 claw"]))
    device.button("Got it").click()
    device.sees("This Claw would only help another player, so skip it.")
    version = device.play("move red large b1")["version"]
    device.sees("Tap Done to skip it.")
    expect(device.page.locator(".tip, [data-playable]")).to_have_count(0)
    expect(device.button("Done")).to_contain_class("primary")
    device.gesture("claw yellow sorry")
    device.sees("This only helps Bo")
    device.answer("Put it down")
    expect(claw_targets(device)).to_have_count(0)
    assert device.table()["version"] == version
    assert device.play("end")["player"] == 1


def test_the_red_die_after_a_move_asks_before_steps_vanish(warm_device):
    device = warm_device
    for name, moves, red in [
        ("steps-left-with-claw", ["move red large sorry"], "claw yellow home"),
        ("steps-left-with-wall", [], "wall a2-a3 e5-f5"),
    ]:
        device.start(record=sample(name))
        version = device.play(*moves)["version"]
        device.gesture(red)
        device.sees("you lose the 4 steps")
        device.answer("Steps first")
        expect(device.page.locator('.cost[data-action^="move"]').first).to_be_visible()
        assert device.table()["version"] == version
        device.page.wait_for_timeout(360)
        assert device.play(red)["view"]["pips"] == 0


@pytest.mark.page_only
def test_a_dialog_takes_no_part_of_the_tap_that_opened_or_closed_it(new_device):
    device = new_device(**PHONE)
    version = device.start(record=sample("steps-left-with-wall"))["version"]
    dialog, now = device.page.get_by_role("dialog"), time.time()
    touch(device, *device.point("a2-a3"), now)
    gap = device.point("e5-f5")
    device.page.evaluate(LURK, gap)
    for moment in (now + 1, now + 1.2, now + 1.7):
        touch(device, *gap, moment)
        expect(dialog).to_be_visible()

    # Now the button that closes the dialog lies over a lit space.
    lit, button = device.point("d5"), device.button("Steps first")
    dialog.evaluate("(dialog) => dialog.style.translate = ''")
    box = button.bounding_box()
    shift = f"{lit[0] - box['x'] - 20}px {lit[1] - box['y'] - 20}px"
    dialog.evaluate("(dialog, shift) => dialog.style.translate = shift", shift)
    for moment in (now + 3, now + 3.2):
        touch(device, *lit, moment)
        expect(dialog).to_have_count(0)
    assert device.table()["version"] == version
    touch(device, *lit, now + 4)
    assert last_played(device.settled(after=version))["to"] == "d5"


@pytest.mark.page_only
def test_the_countdown_waits_behind_a_dialog_and_in_a_hidden_tab(device):
    page = device.page
    page.clock.install(time=0)
    device.start(record=typed(["roll 1 ignore"]), settings={"speed": "slow"})
    page.evaluate(SET_HIDDEN, True)
    version = device.play("move red large b1")["version"]
    page.clock.pause_at(3600)
    page.clock.run_for(12_000)
    page.evaluate(SET_HIDDEN, False)
    for opener in ("Rules", "What happened", "Settings", "Players"):
        page.clock.run_for(4000)
        device.answer(opener)
        page.get_by_role("dialog").wait_for()
        page.clock.run_for(12_000)
        device.answer("Close")
    assert device.table()["version"] == version
    page.clock.run_for(5000)
    page.clock.resume()
    assert device.settled(after=version)["player"] == 1


def test_a_player_who_is_walled_in_loses_nothing_unasked(device):
    device.page.clock.install(time=0)
    device.start(record=typed(["roll 2 wall; move red large c1; end", *WALLING, "roll 4 wall"]))
    version = device.play("wall a2-a3 c1-d1")["version"]
    device.sees("Undo takes the wall back")
    device.page.clock.run_for(6000)
    assert device.table()["version"] == version

    turns = ["roll 2 wall; move red large c1; wall a2-a3 c1-d1; end", *WALLING, "roll 4 claw"]
    device.start(record=typed(turns))
    device.page.keyboard.press("e")
    device.sees("Skip the Claw?")


def test_a_tap_across_a_wall_names_the_wall(warm_device):
    device = warm_device
    for tap in (lambda: device.tap("c3", 0, 30), lambda: device.tap_pawn("yellow small1")):
        device.start(record=typed([*OPENING, "roll 2 wall"]))
        tap()
        expect(device.page.locator(".refusal")).to_contain_text("A yellow wall is in the way.")
