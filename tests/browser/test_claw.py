"""The Claw as a game of skill, on a clock that the test holds."""

import json
import random

import pytest
from playwright.sync_api import expect

from tests.browser.games import last_played, typed

GRAB = "claw yellow home"
OPENING = ["roll 1 wall; move red large b1; end", "roll 1 wall; move yellow large e6; end"]
YELLOW_IS_OUT = typed([*OPENING, "roll 1 claw"])
OFFSET = """() => {
  const zone = document.querySelector(".claw-scene .zone.lit").getBBox();
  return new DOMMatrix(document.querySelector(".gripper").style.transform).e - zone.x - zone.width / 2;
}"""
WATCH_WORDS = """() => {
  window.said = [];
  const note = (changes) => said.push(...changes.map(({addedNodes}) => addedNodes[0]?.textContent));
  new MutationObserver(note).observe(document.querySelector(".words"), {childList: true});
}"""
SUSPENSE = "Will the Claw hold?"
UNITS_PER_MS = 0.36


def begin(device):
    """Opens an attempt with the page's clock stopped."""
    device.page.clock.install(time=0)
    device.start(record=YELLOW_IS_OUT)
    device.page.keyboard.press("c")
    device.page.clock.pause_at(3600)
    device.page.get_by_role("gridcell", name="f6; carry the pawn here").press("Enter")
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
@pytest.mark.page_only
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
    device.page.evaluate(WATCH_WORDS)
    assert outcome(device) == "held"
    expect(device.pawn("yellow large")).to_have_attribute("data-space", "home")
    assert SUSPENSE not in device.page.evaluate("said")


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
    expect(device.button("Put it down")).to_be_disabled()
    expect(device.page.locator(".controls .main")).to_have_text("Grab")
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
    for claw in ("skill", "chance"):
        device.start(record=YELLOW_IS_OUT, settings={"claw": claw})
        device.page.evaluate(WATCH_WORDS)
        assert last_played(device.play(GRAB))["action"] in ("held", "dropped")
        assert SUSPENSE in device.page.evaluate("said")
        expect(device.page.get_by_role("dialog")).to_have_count(0)


def test_it_can_be_put_down_until_the_first_press(warm_device):
    device = warm_device
    for claw, way_out in [("skill", "Put it down"), ("skill", "Close"), ("chance", "Cancel")]:
        before = device.start(record=YELLOW_IS_OUT, settings={"claw": claw})
        device.gesture(GRAB)
        device.answer(way_out)
        expect(device.page.locator('.cost[data-action^="move"]').first).to_be_visible()
        assert device.table()["version"] == before["version"]


def test_an_attempt_that_a_record_left_open_is_made_and_r_does_not_give_it_to_chance(warm_device):
    device = warm_device
    device.start(record=typed([*OPENING, f"roll 1 claw; {GRAB}"]))
    device.answer("Close")
    expect(device.page.get_by_role("dialog")).to_have_count(0)
    device.page.keyboard.press("r")
    device.answer("Leave it to chance")
    expect(device.button("Done")).to_be_enabled()


def test_timing_errors_of_50_ms_hold_three_in_four(warm_device):
    device = warm_device
    device.visit()
    tolerance = device.page.evaluate(
        "import('./static/ubuild/claw-timing.js').then((m) => m.toleranceMs(0.75))"
    )
    rng = random.Random(1)
    held = sum(all(abs(rng.gauss(0, 50)) <= tolerance for _ in range(2)) for _ in range(20_000))
    assert held / 20_000 == pytest.approx(0.75, abs=0.02)
