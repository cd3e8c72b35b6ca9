"""Steps that the real box's tests share."""

import json
from pathlib import Path

from tests.browser.family import PAIRING, add_members

KEPT = json.loads((Path(__file__).parents[1] / "data" / "box-1.json").read_text(encoding="utf-8"))


def resume(device, game, **changes):
    """Open the real box's screen on one of the kept samples."""
    device.visit()
    device.page.locator(".box-tile").wait_for()
    device.remember("box", KEPT[game] | changes)
    device.page.locator(".box-tile").click()
    at_rest(device)


def at_rest(device):
    device.page.locator(".box[aria-busy=false]").wait_for()


def found_household(device, *names):
    """Returns a function that gives each member's wins of all time."""
    add_members(device, *names)
    home = device.page.evaluate(PAIRING)
    key, ids = home["key"], {member["id"]: member["name"] for member in home["members"]}
    device.visit()

    def wins():
        standings = device.call("scores", key=key)["all_time"]["standings"]
        return {ids[each["member"]]: each["won"] for each in standings}

    return wins


def name_winner(device, name):
    device.button("Who won?").click()
    device.page.get_by_role("dialog").get_by_role("button", name=name).press("Enter")
