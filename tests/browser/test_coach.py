"""The coach in the browser: hints, the bar, the review, and the replay that it opens."""

import re

import pytest
from playwright.sync_api import expect

from sorrybox import Shakin, UBuild
from sorrybox.support.catalogue import english
from tests.bots.games import NAMES, played
from tests.browser.device import SIZES
from tests.browser.games import RED_RUN, SPRINT, just_rolled, typed, unfold
from tests.browser.test_screens import MISFITS

COACHED = {"hints": True, "win_bar": True}


@pytest.mark.needs_server
def test_one_player_switches_the_coach_on_for_everyone(new_device):
    host, watcher = new_device(), new_device()
    table = host.start("shakin", ["human"] * 3)
    watcher.visit(f"/table/{table['id']}")
    watcher.settled()
    expect(watcher.page.locator(".chance-bar")).to_have_count(0)
    host.button("Settings").click()
    for switch in ("Hints", "Win chances"):
        host.page.get_by_role("switch", name=re.compile(f"^{switch}")).click()
    expect(watcher.page.locator(".chance-bar")).to_have_text("32%33%35%")
    expect(watcher.button("Hint")).to_be_disabled()
    watcher.button("Settings").click()
    expect(watcher.page.get_by_role("switch", name=re.compile("^Hints"))).to_be_checked()


def test_a_hint_nudges_then_is_drawn_and_keeps_up_with_a_player_who_follows_it(device):
    device.start(settings=COACHED, **SPRINT)
    device.play("roll")
    device.page.keyboard.press("h")
    device.sees("You can win this turn!")
    expect(device.page.locator(".trace.advice")).to_have_count(0)
    device.button("Show me").click()
    device.sees("That wins the game!")
    expect(device.page.locator(".trace.advice")).to_have_count(4)
    device.play("move red large sorry")
    expect(device.page.locator(".trace.advice")).to_have_count(3)


def test_a_hint_speaks_before_a_roll_and_its_words_last_as_long_as_its_drawing(warm_device):
    device = warm_device
    device.start(settings=COACHED, **SPRINT)
    hint = device.page.locator(".hint")
    device.button("Hint").click()
    expect(hint).to_contain_text("Roll the dice first.")
    device.play("roll")
    expect(hint).to_have_count(0)
    device.button("Hint").click()
    expect(hint).to_contain_text("You can win this turn!")
    device.button("Hint").click()
    expect(hint).to_contain_text("That wins the game!")
    device.tap_pawn("red large")
    expect(hint).to_contain_text("That wins the game!")
    device.ask("settings", settings={"hints": False})
    expect(device.page.locator(".hint, .trace.advice")).to_have_count(0)
    device.sees("Tap a glowing space")


def test_the_bar_reaches_100_only_at_the_end(warm_device):
    device = warm_device
    device.start(settings=COACHED, **SPRINT)
    device.play("roll", *RED_RUN[:3])
    assert device.ask("chances")["chances"] == [1, 0]
    expect(device.page.locator(".chance-bar")).to_have_text("99%1%")
    device.play(RED_RUN[3])
    expect(device.page.locator(".chance-bar")).to_have_text("100%0%")


def test_a_shakin_hint_marks_the_victim(device):
    record = typed(["roll RRR. blank", "roll B... blank", "roll .... sorry"], "shakin", 3)
    device.start(seats=["human"] * 3, record=record, settings=COACHED)
    device.button("Hint").click()
    device.button("Show me").click()
    device.sees("Take a die from Ada.")
    expect(device.page.locator(".mat.red")).to_have_attribute("data-suggested", "")


def test_the_coach_fits_every_screen(new_device):
    device = new_device(reduced_motion="reduce")
    device.start(seats=["human"] * 4, record=just_rolled(UBuild(4), "6 wall"), settings=COACHED)
    device.button("Hint").click()
    device.button("Show me").click()
    routes = device.page.locator(".coach-marks .footprints path")
    for _ in range(3):
        if not routes.count():
            device.button("Hint").click()
    expect(routes.first).to_be_attached()
    for size in SIZES:
        device.resize(size)
        assert device.page.evaluate(MISFITS, True) == [], size
        assert device.button("Done").evaluate("(done) => done.scrollWidth <= done.clientWidth"), size
    assert device.violations() == []


def test_the_tutor_offers_to_think_again_even_when_the_turn_would_pass_by_itself(warm_device):
    device, tutor = warm_device, warm_device.page.locator("dialog.tutor")
    device.start(**SPRINT)
    device.button("Settings").click()
    expect(device.page.get_by_role("switch", name="Tutor")).not_to_be_checked()
    device.page.get_by_role("switch", name="Tutor").click()
    expect(device.page.get_by_role("switch", name=re.compile("^Hints"))).to_be_checked()
    device.page.keyboard.press("Escape")
    device.play("roll", "move red large b1", "wall c3-c4 c2-c3")
    expect(tutor).to_contain_text("You can win this turn!")
    device.answer("Think again")
    expect(device.page.locator(".hint")).to_contain_text("Can you see how?")
    assert device.table()["steps"] == 1
    device.play("move red large b1")
    device.gesture("end")
    device.answer("Keep my turn")
    device.sees("Yellow's turn")
    assert device.table()["player"] == 1
    device.ask("settings", settings={"hints": False})
    assert device.play("roll", "move yellow large c4", "end")["player"] == 0


def test_the_tutor_speaks_before_a_claw_is_set_off(warm_device):
    device = warm_device
    device.start(record=typed(["roll 3 claw; move red large d1"]), settings={"hints": True})
    device.remember("tutor", True)
    device.page.locator(".hint-button").wait_for()
    device.gesture("claw yellow sorry")
    device.sees("There is a better turn.")
    device.answer("Think again")
    device.page.locator(".hint").wait_for()
    assert device.table()["steps"] == 1


def test_a_turning_point_is_tried_again_and_the_stored_game_stays_as_it_was(new_device):
    device = new_device(size=SIZES[0], reduced_motion="reduce")
    record = played(UBuild(), "easy", "normal", seed=2)
    original = device.start(record=record.dumps())
    stored = device.ask("record")
    unfold(device, "look-back")
    points = device.page.locator(".review > .moments a")
    expect(points).to_have_count(3)
    expect(device.page.locator(".chance-chart .band")).to_have_count(2)
    expect(device.page.locator(".praise")).to_contain_text("Bo's best turn")
    assert device.page.evaluate(MISFITS, False) == []
    assert device.violations() == []
    mistake = next(point for point in device.ask("review")["turning_points"] if point["kind"] == "mistake")
    points.filter(has_text=f"Turn {mistake['turn']},").filter(has_text="Missed chance").click()
    device.sees(english(mistake["advice"]["instead"]["why"], NAMES))
    expect(device.page.locator(".trace.advice.worse").first).to_be_attached()
    expect(device.page.locator(".trace.advice:not(.worse)").first).to_be_attached()
    assert device.page.evaluate(MISFITS, True) == []
    assert device.violations() == []
    device.button("Previous step").click()
    expect(device.page.locator(".trace.advice, .hint")).to_have_count(0)
    expect(device.button("Play on from here")).to_be_enabled()
    device.button("Next step").click()

    device.button("Try this turn again").click()
    device.page.wait_for_url(re.compile("#/table/"))
    device.page.reload()  # The tutor must still know which turn to watch.
    copy = device.settled()
    assert copy["id"] != original["id"]
    assert copy["view"] == record.states()[mistake["step"]].view()
    device.page.locator(".hint-button").wait_for()
    better = [step["action"] for step in mistake["advice"]["actions"]]
    assert device.play(*better)["steps"] >= mistake["step"] + len(better)
    device.sees("Well played!")
    expect(device.page.locator(".stage .footprints")).to_have_count(0)  # The guide stays out of a copy.
    assert device.call("record", table=original["id"]) == stored
    assert device.call("look", table=original["id"])["version"] == original["version"]


def test_names_in_a_review_stay_text(device):
    record = played(Shakin(), "random").dumps().replace('"Ada"', '"<img src=x>"')
    device.start(record=record)
    unfold(device, "look-back")
    expect(device.page.locator(".totals")).to_contain_text("<img src=x>")
    expect(device.page.locator(".review img")).to_have_count(0)
