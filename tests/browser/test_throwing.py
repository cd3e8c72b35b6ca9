"""Shakin' by hand, and at a child's pace. The motion sensor and the vibrator are stand-ins."""

from itertools import chain, count, islice

import pytest
from playwright.sync_api import expect

from tests.browser.games import SPRINT, last_played, typed
from tests.browser.pace import hold_clock, shakin_waits

PHONE = {"size": (360, 640), "has_touch": True, "is_mobile": True}
# The next two players throw only the blue die, so neither can win or take a die.
EMPTY_HANDED = typed(["roll YYYY blank", "roll YYYY blank", f"roll {'.' * 12} blank"], "shakin", 3)
PEOPLE = {"record": EMPTY_HANDED, "seats": ["human"] * 3}
FIRST_TURN = ["roll", "move red large b1", "end"]
VIBRATOR = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern)"
IPHONE = """window.asked = 0;
DeviceMotionEvent.requestPermission = async () => {
  asked += 1;
  return window.answer;
};
delete Navigator.prototype.vibrate;"""
PLAIN_HTTP = "delete window.DeviceMotionEvent"
# Pushes along one axis in m/s², with or without gravity in the reading.
MOVE = """([pushes, key]) => pushes.forEach((x) => {
  const reading = {x, y: 0, z: key === "acceleration" ? 0 : 9.8};
  const none = {acceleration: null, accelerationIncludingGravity: null};
  dispatchEvent(Object.assign(new Event("devicemotion"), none, {[key]: reading}));
})"""
SHAKE = [0, 18, 19, -20, -17, 21, -18, 0]
# Plays a roll that the test has chosen, as the table's next step. The page animates it as any other.
GRAB_SCENE = """async (steps) => {
  const {Stage} = await import("./static/table/stage.js");
  const {setPace} = await import("./static/lib/motion.js");
  setPace(0.1);
  const host = {act: (action) => acted.push(action), instruct() {}, plays: (seat) => seat === 1};
  window.acted = [];
  window.stage = await Stage.load(table, host);
  document.querySelector("#screen").replaceChildren(stage.element);
  stage.draw(steps[0].view, steps.slice(0, 1));
  for (const count of [2, 3]) await stage.play(steps.slice(0, count));
}"""


def move(device, pushes, key="acceleration"):
    device.page.evaluate(MOVE, [pushes, key])
    device.page.clock.run_for(400)


def rolled(device, table):
    table = device.settled(after=table["version"])
    assert last_played(table)["kind"] == "roll"
    return table


@pytest.mark.page_only
def test_a_shake_or_a_rub_throws_and_a_knock_does_not(new_device):
    device = new_device(**PHONE)
    page = device.page
    page.add_init_script(VIBRATOR)
    page.clock.install(time=0)
    table = device.start(**PEOPLE)
    device.button("Rules").click()
    move(device, SHAKE)
    device.answer("Close")
    for harmless in ([0, 25, -14, 0], [5, -5] * 10, [15] * 10):
        move(device, harmless)
    assert device.table()["version"] == table["version"]

    page.evaluate("buzzes.length = 0")
    move(device, SHAKE, "accelerationIncludingGravity")
    table = rolled(device, table)
    assert len(page.evaluate("buzzes")) >= 3

    device.button("Mute").click()
    page.evaluate("buzzes.length = 0")
    box = device.button("The cup").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch = device.context.new_cdp_session(page)
    for kind, dx in [("touchStart", 0), ("touchMove", 50), ("touchMove", -50), ("touchMove", 90)]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x + dx, "y": y}]})
    assert device.table()["version"] == table["version"]
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert rolled(device, table)["events"][-1]["turn"] == 5
    assert page.evaluate("buzzes") == []


@pytest.mark.page_only
def test_an_iphone_is_asked_for_its_motion_only_on_a_tap_and_plain_http_has_none(new_device):
    device = new_device(**PHONE)
    page, asker = device.page, device.button("Throw by shaking")
    page.add_init_script(IPHONE)
    table = device.start(**PEOPLE)
    device.tap_on(device.button("The cup"))
    table = rolled(device, table)
    for answer, told in [("denied", "Tap or rub instead"), ("granted", "Hold on tight")]:
        assert page.evaluate(f"window.answer = '{answer}'; asked") == 0
        asker.tap()
        device.sees(told)
        expect(asker).to_be_hidden()
        assert page.evaluate("asked") == 1
        page.reload()
    expect(asker).to_be_visible()
    page.evaluate(MOVE, [SHAKE, "acceleration"])
    expect(asker).to_be_hidden()
    rolled(device, table)

    plain = new_device(**PHONE)
    plain.page.add_init_script(PLAIN_HTTP)
    table = plain.start(**PEOPLE)
    expect(plain.button("Throw by shaking")).to_be_hidden()
    plain.button("The cup").tap()
    rolled(plain, table)


@pytest.mark.page_only
def test_your_dice_wait_to_be_grabbed_and_else_go_in_by_themselves(device):
    page = device.page
    page.clock.install(time=0)
    table = device.start(record=typed(["roll .... blank", "roll .... blank", "roll BYYY blank"], "shakin"))
    device.visit()
    device.sees("Keep playing")
    page.evaluate("(shown) => window.table = shown", table)
    page.evaluate(GRAB_SCENE, table["events"])
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    loose, start = page.locator(".loose > svg"), page.locator(".mat.yellow .dice:not(.home)")

    # The blue face is only passed on, and a screen reader is told the true count at once.
    assert (loose.count(), start.locator("> svg").count()) == (3, 5)
    expect(start).to_have_accessible_name("8 dice in START")
    assert min(loose.first.bounding_box()[side] for side in ("width", "height")) >= 44
    device.tap_on(loose.first)
    assert (loose.count(), start.locator("> svg").count(), page.evaluate("acted")) == (2, 6, [])
    page.clock.run_for(4000)
    assert (loose.count(), start.locator("> svg").count()) == (0, 8)


@pytest.mark.page_only
def test_an_only_victim_is_taken_unasked_and_the_record_says_so(warm_device):
    turns = ["roll .... blank", "roll B... blank", "roll .... blank", "roll .... sorry"]
    table = warm_device.start(record=typed(turns, "shakin", 3), seats=["human"] * 3)
    assert (table["player"], table["view"]["home"]["blue"]) == (1, 0)
    assert "roll .... sorry; take blue" in warm_device.ask("record")["text"]


def test_any_tap_hurries_a_bot_in_both_games(device):
    page = device.page
    page.clock.install(time=0)
    device.visit()
    device.remember("guide", {"on": False, "seen": []})
    for wish, actions, next_turn in [
        ({"record": EMPTY_HANDED, "seats": ["human", "easy", "human"]}, ["roll"], "Shake"),
        ({"seats": ["human", "easy"], **SPRINT, "blue_die": [3]}, FIRST_TURN, "Roll"),
    ]:
        device.start(settings={"speed": "slow"}, **wish)
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
        for action in actions:
            device.ask("act", version=device.table()["version"], action=action)
        while device.table()["player"] == 1:
            page.wait_for_timeout(100)
        while not device.button("Faster").count():
            page.clock.run_for(100)

        # Unhurried, a bot's roll alone would take 1.2 s or more.
        page.mouse.click(5, 300)
        page.clock.run_for(900)
        expect(device.button(next_turn)).to_be_enabled()
        expect(page.locator(".refusal")).to_have_count(0)
        page.clock.resume()


@pytest.mark.page_only
def test_the_cup_is_back_within_four_seconds(new_device):
    device = new_device(size=(360, 640), reduced_motion="no-preference")
    device.visit()
    hold_clock(device)
    waits = list(islice(chain.from_iterable(shakin_waits(device, is_held=True) for _ in count()), 3))
    assert 2.5 < min(waits) <= max(waits) <= 4
