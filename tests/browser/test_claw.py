"""The Claw as a game of skill, on a clock that the test holds."""

import json
import random

import pytest
from playwright.sync_api import expect

from tests.browser.games import last_played

CLAW = {"blue_die": [1], "red_die": ["claw"]}
GRAB = "claw yellow sorry"
OFFSET = """() => {
  const zone = document.querySelector(".claw-scene .zone.lit").getBBox();
  return new DOMMatrix(document.querySelector(".gripper").style.transform).e - zone.x - zone.width / 2;
}"""
UNITS_PER_MS = 0.36


def begin(device):
    """Opens an attempt with the page's clock stopped."""
    device.page.clock.install(time=0)
    device.start(**CLAW)
    device.play("roll")
    device.page.keyboard.press("c")
    device.page.clock.pause_at(3600)
    device.page.get_by_role("gridcell", name="c3; carry the pawn here").press("Enter")
    device.sees("Grab!")


def aim(device, late_ms):
    """Lets time pass until the Claw is so late, or early, for the lit zone."""
    device.page.clock.run_for(round(abs(device.page.evaluate(OFFSET)) / UNITS_PER_MS) + late_ms)


def outcome(device):
    device.page.clock.resume()
    expect(device.page.get_by_role("dialog")).to_have_count(0)
    expect(device.button("Done")).to_be_enabled()
    return last_played(device.table())["action"]


@pytest.mark.parametrize("how", ["touch", "mouse", "keyboard"])
def test_two_well_timed_presses_carry_the_pawn(new_device, how):
    device = new_device(has_touch=how == "touch")
    begin(device)
    box = device.page.locator(".claw-scene").bounding_box()
    press = {
        "touch": lambda: device.page.touchscreen.tap(box["x"] + 99, box["y"] + 99),
        "mouse": lambda: device.page.mouse.click(box["x"] + 99, box["y"] + 99),
        "keyboard": lambda: device.page.keyboard.press("Space"),
    }[how]
    aim(device, 40)
    press()
    device.page.clock.run_for(680)
    aim(device, -40)
    press()
    assert outcome(device) == "held"
    expect(device.pawn("yellow large")).to_have_attribute("data-space", "sorry")


def test_a_late_press_drops_it_and_cannot_be_undone(device):
    begin(device)
    aim(device, 110)
    device.page.keyboard.press("Enter")
    assert outcome(device) == "dropped"
    expect(device.button("Undo")).to_be_disabled()


def test_a_reload_after_a_miss_gives_no_second_try(device):
    begin(device)
    aim(device, 110)
    device.page.keyboard.press("Enter")
    expect(device.button("Leave it to chance")).to_be_disabled()
    table = device.table()
    assert table["view"]["phase"] == "grip"
    kept = json.loads(device.page.evaluate("localStorage['sorrybox.claw']"))
    assert kept == {
        "version": 1,
        "value": {"attempt": f"{table['id']} {table['version']}", "result": "dropped"},
    }
    device.page.reload()
    assert outcome(device) == "dropped"


def test_it_may_be_left_to_chance_or_the_table_plays_by_chance(warm_device):
    device = warm_device
    device.start(**CLAW)
    assert last_played(device.play("roll", GRAB, "roll"))["action"] in ("held", "dropped")
    device.start(**CLAW, settings={"claw": "chance"})
    assert last_played(device.play("roll", GRAB))["action"] in ("held", "dropped")
    expect(device.page.get_by_role("dialog")).to_have_count(0)


def test_timing_errors_of_50_ms_hold_three_in_four(warm_device):
    device = warm_device
    device.visit()
    tolerance = device.page.evaluate(
        "import('./static/ubuild/claw-timing.js').then((m) => m.toleranceMs(0.75))"
    )
    rng = random.Random(1)
    held = sum(all(abs(rng.gauss(0, 50)) <= tolerance for _ in range(2)) for _ in range(20_000))
    assert held / 20_000 == pytest.approx(0.75, abs=0.02)
