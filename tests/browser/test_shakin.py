"""Shakin' Sorry! through the page."""

from playwright.sync_api import expect

from sorrybox import Shakin
from sorrybox.records.record import Record
from tests.browser.device import SIZES
from tests.browser.games import last_played, names, played_until, typed
from tests.browser.test_screens import MISFITS

SORRY_ROLLED = typed(["roll R... blank", "roll BB.. blank", "roll Y... blank", "roll ... sorry"], "shakin", 3)
# Records where each die is animated to, and each word that is stamped on the table.
WATCH_MOVEMENT = """() => {
  const animate = Element.prototype.animate;
  window.moved = [];
  Element.prototype.animate = function (frames, timing) {
    const mat = this.closest(".mat")?.classList[1];
    if (this.matches(".stamp") && frames.scale) moved.push(this.textContent);
    else if (this.matches(".thrown .die")) moved.push("felt");
    else if (mat) moved.push(frames.opacity ? "cup" : `${mat} ${this.closest(".home") ? "home" : "start"}`);
    return animate.call(this, frames, timing);
  };
}"""
# Records how many dice lie on the felt whenever the guide speaks in the middle of a roll.
WATCH_LESSONS = """() => {
  window.diceLying = [];
  new MutationObserver(() => {
    if (document.querySelector("[aria-busy=true] .tip"))
      diceLying.push(document.querySelector(".thrown").childElementCount);
  }).observe(document.querySelector(".words"), {childList: true});
}"""
# Pairs of names, dice and labels that lie on each other, and dice that stick out of their place.
OVERLAPS = """() => {
  const parts = [...document.querySelectorAll(".mat :is(bdi, svg.die), .victim:not([hidden]) span")];
  const cover = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.textContent || "die";
  const under = (a, index) => parts.slice(0, index).filter((b) => cover(box(a), box(b)));
  return [
    ...parts.flatMap((a, index) => under(a, index).map((b) => `${name(a)} on ${name(b)}`)),
    ...parts.filter((part) => box(part).right > box(part.closest(".mat")).right).map(name),
  ];
}"""


def first_choice(table):
    takes = table["choices"]["takes"]
    return takes[0]["action"] if takes else "roll"


def dice_shown(device, area):
    trays = device.page.locator(".mat .dice.home" if area == "home" else ".mat .dice:not(.home)")
    return trays.evaluate_all("trays => trays.map((tray) => tray.childElementCount)")


def test_a_game_is_played_to_a_win_and_its_dice_can_be_checked(warm_device):
    device = warm_device
    table = device.start("shakin", ["human", "normal"])
    device.button("Settings").click()
    device.page.get_by_text("Are the dice fair?").click()
    device.sees(table["dice"]["commitment"])
    device.button("Close").click()
    while table["winner"] is None:
        table = device.play(first_choice(table))
        for area in ("start", "home"):
            assert dice_shown(device, area) == list(table["view"][area].values())

    ending = device.page.get_by_role("dialog", name=f"{names(table)[table['winner']]} wins!")
    expect(ending.locator(".kind-word")).to_contain_text(names(table)[1 - table["winner"]])
    expect(ending.locator(".hash, .rolls, .review")).to_have_count(0)
    ending.get_by_text("How the dice fell").click()
    expect(ending).to_contain_text(table["dice"]["seed"])
    face = device.ask("rolls")["seats"][0][0]["faces"][0]
    expect(ending.locator(".rolls [role=img]").first).to_contain_text(str(face["count"]))
    ending.get_by_text("Look back at the game").click()
    with device.page.expect_download() as download:
        device.button("Download").click()
    assert Record.parse(download.value.path().read_bytes(), "download").dice_seed == table["dice"]["seed"]
    device.button("Play again").click()
    expect(device.button("Shake")).to_be_enabled()
    assert device.table()["steps"] == 0


def test_a_whole_game_by_keyboard_alone(warm_device):
    device = warm_device
    table = device.start(record=SORRY_ROLLED, seats=["human", "normal", "normal"])
    keyboard = device.page.keyboard
    device.tab_to(device.button("Take one from Bo"))
    while table["winner"] is None:
        keyboard.press("Enter")  # The focus goes to whatever is to be pressed next.
        table = device.settled(after=table["version"])
    device.sees("wins!")


def test_the_victim_is_tapped_and_so_is_the_cup(warm_device):
    device = warm_device
    table = device.start(record=SORRY_ROLLED, seats=["human"] * 3)
    expect(device.page.locator(".victim:visible")).to_have_count(2)
    device.page.locator(".mat.red").click()
    device.sees("Take a die from another player")
    device.button("Take one from Cleo").click()
    table = device.settled(after=table["version"])
    assert dice_shown(device, "home") == [1, 2, 0]

    device.tap_on(device.button("The cup"))
    # A SORRY! with an only victim is followed by its take, unasked.
    events = device.settled(after=table["version"])["events"]
    assert [event["details"]["kind"] for event in events if event["index"] == table["steps"]] == ["roll"]


def test_nothing_covers_a_name_or_a_die_and_a_long_name_leaves_the_headline_whole(device):
    name = "Wilhelmina Maximiliane von Hohenzollern"
    for players, crowd in [(2, 5), (3, 5), (4, 5), (4, 9)]:

        def crowded(state, _, crowd=crowd):
            # Two players never choose a victim.
            is_asked = len(state.legal_actions()) > 1 if state.game.players > 2 else state.is_chance
            return state.player == 0 and is_asked and max(state.view()["start"].values()) >= crowd

        record = played_until(Shakin(players), crowded).replace("Ada", name).replace("Bo", "Bartholomew")
        device.start(record=record, seats=["human"] * players)
        expect(device.page.locator(".headline")).to_have_text(f"{name}'s turn")
        for size in SIZES:
            device.resize(size)
            assert device.page.evaluate(OVERLAPS) + device.page.evaluate(MISFITS, True) == [], (players, size)
            assert device.page.locator(".headline").evaluate("(h) => h.scrollWidth <= h.clientWidth")


def test_dice_tumble_and_travel_and_slide_and_sorry_get_their_moment(new_device):
    device = new_device(reduced_motion="no-preference")
    device.start(record=typed(["roll RR.. slide", "roll ..... sorry; take red"], "shakin"))
    device.visit(f"/replay/{device.table_id}")
    device.page.evaluate(WATCH_MOVEMENT)
    device.button("Play").click()
    expect(device.page.get_by_role("slider")).to_have_value("3")
    first = ["cup"] * 4 + ["felt"] * 5 + ["red home"] * 2 + ["red start"] * 2 + ["SLIDE", "yellow start"]
    second = ["cup"] * 5 + ["felt"] * 6 + ["yellow start"] * 5 + ["SORRY!", "yellow start"]
    assert device.page.evaluate("moved") == first + second
    assert dice_shown(device, "start") == [2, 6]


def test_the_guide_explains_a_roll_while_its_dice_lie_on_the_table(warm_device):
    device = warm_device
    table = device.start("shakin", settings={"speed": "fast"})
    device.page.evaluate(WATCH_LESSONS)
    while not any(
        die["face"] != "blank" for step in table["events"] for die in step["details"].get("dice", [])
    ):
        table = device.play(first_choice(table))
    assert device.page.evaluate("diceLying") == [len(last_played(table)["dice"]) + 1]
