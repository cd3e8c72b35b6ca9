"""The page checks the dice by itself."""

import hashlib
import hmac
import random
import secrets

import pytest

from tests.browser.engines import eventually
from tests.browser.games import RED_RUN, SPRINT, unfold

DIGESTS = """async (cases) => {
  const {sha256, hmac} = await import("./static/lib/sha256.js");
  return cases.map((bytes) => [sha256(bytes), hmac(bytes, bytes)]);
}"""
FALSE_ROLL = """async ([seed, steps, options]) =>
  (await import("./static/table/dice-check.js")).firstFalseRoll(seed, steps, options)?.index"""


def played_by_bots(device, game):
    """A finished table that no page has watched."""
    table = device.call("create", game=game, seats=["normal"] * 3, token=secrets.token_urlsafe())["id"]
    eventually(lambda: device.call("look", table=table)["status"] == "over", lambda: "the bots to finish")
    return table


@pytest.mark.page_only
def test_the_pages_hashes_are_pythons_at_every_length_of_padding(warm_device):
    warm_device.visit()
    cases = [random.Random(length).randbytes(length) for length in range(200)]
    due = [[list(hashlib.sha256(each).digest()), list(hmac.digest(each, each, "sha256"))] for each in cases]
    assert warm_device.page.evaluate(DIGESTS, [list(each) for each in cases]) == due


def test_the_dice_are_held_to_the_hash_that_was_seen_at_the_start(device):
    fetched = []
    device.page.on("request", lambda request: fetched.append(request.url))
    device.start(**SPRINT | {"blue_die": [8, 9, 10, 11]})
    device.play("roll", *RED_RUN[:-1])
    assert not any("sha256" in url for url in fetched)
    device.play(RED_RUN[-1])
    unfold(device, "dice-report")
    device.sees("nobody changed a roll, from the first to the last")

    # As if the server had shown one hash, and then played by another seed. That is not kept behind a tap.
    device.remember(f"dice/{device.table_id}", {"hash": "0" * 64, "early": True})
    device.page.reload()
    device.sees("the seed doesn't match the fingerprint")


@pytest.mark.page_only
def test_whole_games_pass_and_a_changed_roll_is_found(warm_device):
    device = warm_device
    device.visit()
    device.sees("Maze workshop")
    for game, false_roll in (("shakin", "roll RRRRRRRRRRRR sorry"), ("ubuild", "roll 99 wall")):
        device.visit(f"/table/{played_by_bots(device, game)}")
        device.page.locator(f".table.{game}").wait_for()
        unfold(device, "dice-report")
        device.sees("Every roll follows from the seed, but this device didn't see the fingerprint")
        table, steps = device.table(), device.ask("history", start=0, count=500)["events"]
        last = [step for step in steps if step["details"]["kind"] == "roll"][-1]
        last["details"]["action"] = false_roll
        assert (
            device.page.evaluate(FALSE_ROLL, [table["dice"]["seed"], steps, table["options"]])
            == last["index"]
        )
