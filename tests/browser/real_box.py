"""Steps that the real box's tests share."""

import json
import secrets
from pathlib import Path

KEPT = json.loads((Path(__file__).parents[1] / "data" / "box-1.json").read_text(encoding="utf-8"))
_DEVICE_KEY = """async () => (await import("./static/lib/platform.js")).isApp &&
  (await import("./static/lib/household.js")).DEVICE_KEY"""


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
    key = device.page.evaluate(_DEVICE_KEY) or secrets.token_hex(32)
    device.call("found_household", key=key, minutes_east=0)
    ids = {secrets.token_hex(16): name for name in names}
    for member, name in ids.items():
        device.call("put_member", key=key, member=member, name=name, face="bear")
    home = device.call("household", key=key, minutes_east=0)
    device.remember("household", {"key": key, "token": home["token"], "members": home["members"]})

    def wins():
        standings = device.call("scores", key=key)["all_time"]["standings"]
        return {ids[each["member"]]: each["won"] for each in standings}

    return wins


def name_winner(device, name):
    device.button("Who won?").click()
    device.page.get_by_role("dialog").get_by_role("button", name=name).press("Enter")
