"""Every screen at four sizes: it fits, a finger can work it, and axe-core passes it."""

import pytest
from playwright.sync_api import expect

from tests.browser.device import SIZES
from tests.browser.fit import CLIPPED, MISFITS
from tests.browser.tour import screens

# Only colours differ in the dark.
AXE_RUNS = {SIZES[0]: ["light"], SIZES[3]: ["dark", "color-contrast"]}
# Half a fingertip, in CSS pixels.
SLIP = 10


@pytest.mark.needs_server
def test_every_screen_fits_and_passes_axe_in_light_and_dark(device):
    problems = {}
    for name in screens(device):
        for size in SIZES:
            device.resize(size)
            problems[name, size] = device.page.evaluate(MISFITS, name.startswith("table"))
            problems[name, size] += device.page.evaluate(CLIPPED)
            if size in AXE_RUNS:
                scheme, *rules = AXE_RUNS[size]
                device.page.emulate_media(color_scheme=scheme)
                problems[name, size] += device.violations(*rules)
    report = "\n".join(f"{screen}: {each}" for screen, found in problems.items() for each in found)
    assert not report, report


@pytest.mark.page_only
def test_every_wall_can_be_hit_by_a_finger_that_is_a_little_off(new_device):
    device = new_device(has_touch=True, is_mobile=True)
    device.start(red_die=["wall"], blue_die=[6])
    walls = device.play("roll")["choices"]["walls"]
    assert len(walls) == 12
    for size in SIZES:
        device.resize(size)
        for index, slot in enumerate(walls):
            x, y = device.point(slot)
            slip = SLIP if index % 2 else -SLIP
            device.page.touchscreen.tap(*((x, y + slip) if slot[0] == slot[3] else (x + slip, y)))
            expect(device.page.locator(".wall.held")).to_have_attribute("data-slot", slot)
            device.page.keyboard.press("Escape")
