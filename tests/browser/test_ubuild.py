"""U-Build Sorry! through the page, by pointer."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import RED_RUN, SPRINT, last_played, typed
from tests.tables.devices import TINY_MAZE

# Records every animation of a pawn as the point where it ends.
WATCH_HOPS = """() => {
  const animate = Element.prototype.animate;
  window.hops = [];
  Element.prototype.animate = function (frames, timing) {
    if (this.dataset.pawn) hops.push(frames.transform.at(-1).match(/[\\d.]+/g).slice(0, 2).map(Number));
    return animate.call(this, frames, timing);
  };
}"""


def lit(device):
    """The moves that are lit on the board, with the costs written on them."""
    pairs = device.page.locator(".cost").evaluate_all(
        "all => all.map((e) => [e.dataset.action, e.textContent])"
    )
    return {action.split()[-1]: int(cost) for action, cost in pairs}


def white_walls(device):
    return sorted(
        device.page.locator(".stage .wall:has(.white)").evaluate_all("all => all.map((e) => e.dataset.slot)")
    )


def test_a_game_is_won_and_the_rematch_is_in_the_leftover_maze(new_device):
    device = new_device(reduced_motion="no-preference")
    device.start(**SPRINT)
    table = device.play("roll", "wall c3-c4 c1-c2", *RED_RUN)
    assert table["winner"] == 0
    device.sees("Red wins!")

    device.button("Play in the leftover maze").click()
    expect(device.button("Roll")).to_be_enabled()
    assert device.table()["options"]["maze"]["white"] == white_walls(device) == ["c1-c2", "d2-d3"]


def test_reachable_spaces_light_up_and_a_move_is_undone_within_the_turn(warm_device):
    device = warm_device
    device.start(blue_die=[3], red_die=["wall"], settings={"speed": "slow"})  # The longest moment to undo.
    expect(device.button("Undo")).to_be_disabled()
    rolled = device.play("roll")
    assert lit(device) == {move["to"]: move["cost"] for move in rolled["choices"]["moves"]} != {}
    expect(device.button("Undo")).to_be_disabled()

    # Style sheets stay loaded, so the workshop's must not paint the route that follows the pointer.
    device.page.add_style_tag(url="static/workshop/overlays.css")
    device.page.mouse.move(*device.point("b2"))
    expect(device.page.locator(".trace .path")).to_have_css("fill", "none")

    device.drag("a1", "b2")
    device.settled(after=1)
    device.sees("0 left")  # The third step is of no use to any pawn.
    device.drag("a2-a3", "e5-f5")
    device.sees("Undo now")
    device.press(device.button("Undo"))
    expect(device.page.locator('.wall[data-slot="a2-a3"]')).to_have_count(1)
    expect(device.page.locator(".trace.red")).to_have_count(1)
    device.press(device.button("Undo"))
    device.sees("3 left")
    assert device.table()["view"] == rolled["view"]
    expect(device.pawn("red large")).to_have_attribute("data-space", "home")


def test_a_refused_gesture_says_why(warm_device):
    device = warm_device
    device.start(blue_die=[2], red_die=["wall"])
    refusal = device.page.locator(".refusal")
    device.tap("c5")
    expect(refusal).to_have_text("Roll the dice first!")
    version = device.play("roll")["version"]
    for gesture, words in [
        (lambda: device.tap_pawn("red small1"), "tags them"),
        (lambda: device.tap_pawn("yellow large"), "someone else"),
        (lambda: device.tap("a2"), "over the wall of your colour"),
        (lambda: device.drag("a5-a6", "a4-a5"), "Only white walls"),
        (lambda: device.drag("a2-a3", "b2-c2"), "a wall there already"),
        (lambda: device.press(device.button("Done")), "out of Home"),
    ]:
        gesture()
        expect(refusal).to_contain_text(words)
    assert device.table()["version"] == version


def test_the_turn_passes_by_itself_and_the_bot_answers(warm_device):
    device = warm_device
    device.start(seats=["human", "normal"], blue_die=[1], red_die=["ignore"])
    device.play("roll", "move red large b1")
    expect(device.button("Roll")).to_be_enabled()
    assert device.table()["turn"] == 3
    expect(device.page.locator(".trace.yellow")).to_have_count(1)
    expect(device.page.locator("#announcer")).to_contain_text("Yellow bot moves")


def test_a_double_tap_acts_once(warm_device):
    device = warm_device
    device.start(**SPRINT)
    table = device.play("roll", RED_RUN[0])
    assert device.double_tap(*device.point("a1"))["steps"] == table["steps"] + 1
    device.play("move red small2 home", "move red large b1")
    done = device.button("Done").bounding_box()
    assert last_played(device.double_tap(done["x"] + 20, done["y"] + 20))["action"] == "end"


def test_tapping_on_after_roll_does_not_throw_the_turn_away(warm_device):
    device = warm_device
    device.start(
        record=typed(["roll 1 wall; move red large b1; end", "roll 1 wall; move yellow large e6; end"])
    )
    version = device.play("roll")["version"]
    device.press(device.button("Done"))
    device.answer("Keep playing")
    assert device.table()["version"] == version
    device.press(device.button("Done"))
    device.answer("Skip")
    assert device.settled(after=version)["player"] == 1


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_pawn_walks_its_real_route_unless_motion_is_reduced(new_device, motion):
    device = new_device(reduced_motion=motion)
    device.start(record=typed(["roll 3 wall"]), settings={"speed": "fast"})
    device.page.evaluate(WATCH_HOPS)
    route = last_played(device.play("move red large b3"))["route"]
    walked = [f"{'abcdef'[int(x // 100)]}{6 - int(y // 100)}" for x, y in device.page.evaluate("hops")]
    assert walked == (route[1:] if motion == "no-preference" else [])


def test_barricades_are_built_and_plain_to_see(warm_device):
    device = warm_device
    device.start(**SPRINT, barricades=True)
    device.play("roll", "wall c3-c4 c4-d4")
    expect(device.page.locator('.wall.top[data-slot="c4-d4"] .stripes')).to_be_visible()
    expect(device.page.get_by_role("gridcell", name="d4; yellow Home")).to_have_attribute(
        "aria-label", "d4; yellow Home; yellow large pawn; barricade left"
    )
    assert device.play(*RED_RUN)["winner"] == 0


def test_in_a_fast_game_both_small_pawns_use_the_same_pips(warm_device):
    device = warm_device
    device.start(**SPRINT | {"blue_die": [6]}, fast=True)
    assert device.play("roll", *RED_RUN)["winner"] == 0


def test_with_two_sets_the_first_pawn_fixes_the_colour(warm_device):
    device = warm_device
    device.start(**SPRINT, two_sets=True)
    device.play("roll", "move yellow large c4")
    device.tap_pawn("red large")
    device.sees("Only one of your colours")


def test_small_pawns_sleep_until_tagged_and_freeze_while_the_large_one_is_home(warm_device):
    device = warm_device
    device.start(**SPRINT)
    expect(device.pawn("red small1").locator(".snore")).to_be_visible()
    device.play("roll")
    expect(device.page.locator(".cost:has(.prize)")).to_have_attribute("data-action", RED_RUN[0])
    device.play(RED_RUN[0])
    expect(device.pawn("red large").locator(".medal")).to_be_visible()
    device.play("move red large home")
    expect(device.pawn("red small1").locator(".ice")).to_be_visible()


def test_a_reload_or_a_closed_tab_resumes_mid_turn(device):
    device.start(maze=TINY_MAZE, red_die=["wall"], blue_die=[3, 4, 5, 6])
    table = device.play("roll", RED_RUN[0])
    before = lit(device)
    device.page.reload()
    assert (device.settled()["view"], lit(device)) == (table["view"], before)
    device.page.close()
    device.new_tab()
    device.visit()
    device.link("Continue your last game").click()
    device.sees(f"{table['view']['pips']} left")
    expect(device.button("Undo")).to_be_enabled()


def test_the_guide_teaches_each_rule_once_and_can_be_switched_off(warm_device):
    device = warm_device
    device.visit()
    device.remember("guide", {"on": True, "seen": [], "way": False})
    device.start(**SPRINT)
    tip = device.page.locator(".tip")
    expect(tip).to_contain_text("bring all three Home")
    device.play("roll")
    expect(tip).to_contain_text("hop out over your own wall")
    device.button("Got it").click()
    expect(tip).to_contain_text("WALL!")
    device.play(RED_RUN[0])
    expect(tip).to_contain_text("Tag!")
    device.button("Settings").click()
    device.page.get_by_label("Guide").uncheck()
    device.page.get_by_label("Slow").check()
    expect(tip).to_have_count(0)
    device.page.reload()
    device.sees("Tap a glowing space")
    assert device.table()["settings"]["speed"] == "slow"


@pytest.mark.page_only
def test_two_guests_at_one_device_are_each_told_a_rule_once(warm_device):
    device, words = warm_device, warm_device.page.locator(".words")
    device.start(**SPRINT)
    for color in ("red", "yellow"):
        device.play("roll")
        expect(words).to_contain_text("hop out over your own wall")
        device.play(f"move {color} large sorry", "end")
    expect(words).to_have_text("Roll the dice!")
    device.start(**SPRINT)
    expect(words).to_have_text("Roll the dice!")


@pytest.mark.page_only
def test_moves_make_sounds_until_muted(device):
    device.context.add_init_script("""window.notes = 0;
      const start = OscillatorNode.prototype.start;
      OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };""")
    device.start(**SPRINT)
    device.play("roll", *RED_RUN[:2])
    device.button("Mute").click()
    heard = device.page.evaluate("notes")
    device.play(RED_RUN[2])
    assert device.page.evaluate("notes") == heard > 0
