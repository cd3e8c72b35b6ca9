"""Choosing an opponent, climbing the ladder, and fair games."""

import re

import pytest
from playwright.sync_api import Error, expect

from tests.browser.family import add_members
from tests.browser.games import RED_RUN, SPRINT
from tests.browser.test_claw import OFFSET, UNITS_PER_MS, YELLOW_IS_OUT


def play(device):
    device.button("Play").click()
    device.page.wait_for_url("**/table/*")
    return device.table()


def choose(device, player, name):
    device.page.get_by_role("button", name=f"Player {player}: ").click()
    device.page.get_by_role("dialog").get_by_role("button", name=name).click()


def test_opponents_are_chosen_by_face_and_a_win_suggests_the_next(device):
    page = device.page
    device.visit("/new/shakin")
    page.get_by_role("button", name="Player 2: Peep").click()
    device.sees("nearly all luck")
    assert device.violations() == []
    device.button("Close").click()
    page.get_by_label("4 players").check()
    choose(device, 4, "Ember")
    expect(page.get_by_role("button", name="Player 4: Ember")).to_be_focused()
    expect(page.get_by_role("status")).to_be_empty()
    assert [seat["bot"] for seat in play(device)["seats"]] == [None, "level1", "level1", "level8"]
    expect(page.locator(".chip bdi")).to_have_text(["Red", "Blue Peep", "Yellow Peep", "Ember"])
    expect(page.locator(".chip .likeness")).to_have_count(3)

    device.start(seats=["human", "level3"], **SPRINT)
    device.play("roll", *RED_RUN)
    device.link("Ready for Clover?").click()
    expect(page.get_by_label("Player 2's name")).to_have_attribute("placeholder", "Blue Clover")
    page.reload()
    page.get_by_role("button", name="Player 2: Clover").click()
    expect(page.locator(".opponents .button:has([aria-label*='You have won'])")).to_contain_text(["Hopper"])
    expect(page.locator(".opponents .button:enabled")).to_have_count(8)

    # The guest's trophy stays the guest's, whoever's face was last tapped on the puzzle map.
    device.button("Close").click()
    add_members(device, "Ada")
    device.visit("/puzzles")
    page.locator(".puzzles .member-faces").get_by_role("button", name="Ada").click()
    device.visit("/new/ubuild?opponent=level4")
    page.get_by_role("button", name="Player 2: Clover").click()
    expect(page.locator(".opponents .button:has([aria-label*='You have won'])")).to_contain_text(["Hopper"])


@pytest.mark.page_only
def test_a_plan_that_the_first_release_stored_keeps_its_bots(device):
    device.visit()
    seats = [
        {"kind": kind, "name": "", "color": color} for kind, color in [("human", "red"), ("normal", "green")]
    ]
    device.remember("plan", {"seats": seats, "youngest": 0, "variants": {}, "skill": True})
    device.visit("/new/ubuild")
    expect(device.page.get_by_role("button", name="Player 2: Normal bot")).to_be_visible()
    table = play(device)
    assert ([seat["bot"] for seat in table["seats"]], table["start"]) == ([None, "normal"], None)


def test_a_game_is_evened_out_and_its_dice_become_the_house_rules(device):
    page = device.page
    device.visit("/new/ubuild?opponent=level6")
    device.button("Fair game").click()
    red = page.get_by_role("group", name="Red", exact=True)
    red.get_by_label("Plays like").select_option("level3")
    page.get_by_text("Rusty has the best chance.").wait_for(timeout=120_000)  # It may have to compile.
    red.get_by_label("Slower Claw").check()
    red.get_by_label("Hints").check()
    page.locator(".dice-summary").click()
    page.locator(".odds input").fill("50")
    page.keyboard.press("Escape")
    device.button("Save as the house rules").click()
    device.button("Even it out").click()
    page.get_by_text("This game is about even.").wait_for(timeout=120_000)
    steps = int(red.get_by_role("slider").input_value())
    assert steps > 10
    assert device.violations() == []
    device.button("Done").click()
    device.sees(f"Red starts {steps} steps ahead.")
    table = play(device)
    assert (table["view"]["tagged"], table["options"]["claw_chance"]) == (["red"], 0.5)
    assert table["settings"]["hints_for"] == table["settings"]["slow_claw_for"] == ["red"]

    device.visit("/new/ubuild")
    device.sees("The Claw holds 50%")
    device.visit("/new/shakin")
    device.sees("Red gets hints.")
    assert play(device)["start"] is None


@pytest.mark.page_only
@pytest.mark.parametrize(("helped", "pace"), [("red", 5 / 9), ("yellow", 1)])
def test_the_claw_is_slower_only_for_the_seat_that_is_helped(device, helped, pace):
    page = device.page
    page.clock.install(time=0)
    device.start(record=YELLOW_IS_OUT, settings={"slow_claw_for": [helped]})
    page.keyboard.press("c")
    page.clock.pause_at(3600)
    page.get_by_role("gridcell", name="f6; carry the pawn here").press("Enter")
    device.sees("Grab!")
    before = page.evaluate(OFFSET)
    page.clock.run_for(800)
    assert before - page.evaluate(OFFSET) == pytest.approx(800 * UNITS_PER_MS * pace, rel=0.05)


SCORE = """async (games) => {
  const {key} = (await import("./static/lib/household.js")).household();
  const {call} = await import("./static/lib/transport.js");
  const won = {game: "ubuild", names: ["Ada", "Bo"], winner: 0};
  for (let game = 0; game < games; game++)
    await call("score_box_game", {...won, key, id: `${game}`.padStart(32, "a")});
}"""


@pytest.mark.page_only
def test_the_familys_results_decide_the_head_start_and_only_the_helped_seat_gets_hints(device):
    page = device.page
    add_members(device, "Ada", "Bo")
    page.evaluate(SCORE, 6)
    device.visit("/new/ubuild")
    for number, name in enumerate(["Bo", "Ada"], 1):
        page.get_by_label(f"Player {number}'s name").fill(name)
    device.button("Fair game").click()
    page.get_by_text("Ada has the best chance.").wait_for(timeout=120_000)
    page.get_by_role("dialog").get_by_role("group", name="Bo", exact=True).get_by_label("Hints").check()
    device.button("Even it out").click()
    page.get_by_text("This game is about even.").wait_for(timeout=120_000)
    device.button("Done").click()
    expect(page.locator(".fair-summary")).to_contain_text(re.compile(r"Bo starts \d\d steps ahead"))
    play(device)
    device.play("roll")
    expect(device.button("Hint")).to_be_enabled()
    device.play("end", "roll")
    with pytest.raises(Error, match=r"[Hh]ints"):
        device.ask("hint")
