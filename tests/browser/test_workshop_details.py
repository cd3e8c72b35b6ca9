"""The workshop on a phone, its files, and what its meter and searches say."""

import pytest
from playwright.sync_api import expect

from sorrybox import Maze
from sorrybox.support.catalogue import english
from tests.browser.builder import DICE, Builder
from tests.browser.device import SIZES
from tests.tables.devices import TINY_MAZE
from tests.workshop.mazes import GREEN_NEXT_DOOR, POCKET, STANDARD

# The verdict's words and red's bar, for a report in which red wins each of some shares.
VERDICTS_AND_BARS = """async ([report, shares]) => {
  const {RateBar, showVerdict} = await import("./static/workshop/verdict.js");
  return shares.map((rate) => {
    report.colors.red = {wins: 1, rate, low: rate - 0.001, high: rate};
    report.finding = {key: "meter.wins", facts: {colors: ["red"], count: 1, players: 4, share: 0.25, rate}};
    const bar = new RateBar("red");
    bar.show(report, 1);
    const figure = bar.parts.at(-1);
    const verdict = showVerdict(document.createElement("p"), report);
    return [verdict, figure.firstChild, figure].map((each) => each.textContent);
  });
}"""
FREE_SLOTS = """async ({size, sorry, red, blue, yellow, green}) =>
  (await import("./static/maze/geometry.js")).allSlots(size, sorry)
    .filter((slot) => ![red, blue, yellow, green].some(({walls}) => walls.includes(slot)))"""


def stroke(builder, start, way, rest=0):
    """Drags a finger from a place, after resting on it. The events carry their own times."""
    session, (x, y) = builder.page.context.new_cdp_session(builder.page), builder.point(start)
    began = builder.page.evaluate("Date.now() / 1000") - 1

    def touch(kind, seconds, *shares):
        points = [{"x": x + way[0] * share, "y": y + way[1] * share} for share in shares]
        event = {"type": kind, "touchPoints": points, "timestamp": began + seconds}
        session.send("Input.dispatchTouchEvent", event)

    touch("touchStart", 0, 0)
    for step in range(1, 7):
        touch("touchMove", rest + step / 50, step / 6)
    touch("touchEnd", rest + 0.4)


@pytest.mark.page_only
def test_on_a_phone_play_and_keep_are_in_view_and_a_swipe_scrolls_without_building(new_device):
    device = new_device(size=SIZES[0], has_touch=True, is_mobile=True)
    builder = Builder(device, STANDARD | {"white": []})
    for name in ("Play", "Keep"):
        expect(device.button(name)).to_be_in_viewport(ratio=1)
    builder.repeat(False)
    square = builder.point("b2-c2")[0] - builder.point("a2-b2")[0]
    stroke(builder, "b1-b2", (square, 0))
    stroke(builder, "e2-f2", (0, -square), rest=0.4)
    built = ["b1-b2", "c1-c2", "e2-f2", "e3-f3"]
    assert builder.maze["white"] == built
    stroke(builder, "d1-e1", (4, -200))
    device.page.wait_for_function("() => scrollY > 100")
    assert builder.maze["white"] == built


def test_surprise_me_keeps_a_typed_name_and_changes_from_below_show_the_board(new_device):
    device = new_device(size=SIZES[0])
    builder, board = Builder(device), device.page.locator(".bench-board")
    device.page.get_by_label("Name").fill("Ada's den")
    builder.choose("4×4")
    expect(board).to_be_in_viewport(ratio=1)
    bare = builder.maze
    builder.click("Surprise me")
    expect(device.page.locator("dialog")).to_have_count(0, timeout=120_000)
    expect(board).to_be_in_viewport(ratio=1)
    assert builder.maze != bare
    assert builder.maze["name"] == "Ada's den"


def test_a_downloaded_maze_gives_back_its_dice_and_a_guessed_encoding_is_said(device):
    builder = Builder(device, POCKET)
    unusual = {"blue_die": [2, 12], "red_die": ["ignore"], "claw_chance": 0.5}
    files = []
    for dice in (DICE, unusual):
        builder.upload(Maze.from_data(POCKET | dice).dumps().encode())
        expect(device.page.locator("dialog")).to_have_count(0)
        with device.page.expect_download() as download:
            builder.click("Download")
        files.append((download.value.path().read_bytes(), dice))
    for content, dice in files:
        builder.upload(content)
        expect(device.page.locator("dialog")).to_have_count(0)
        assert builder.draft == {"maze": POCKET, **dice}
    builder.upload(files[0][0].decode().replace("Pocket", "Café").encode("cp1252"))
    device.sees("1252")
    assert builder.maze["name"] == "Café"


def test_the_meter_remembers_its_players_agrees_with_itself_and_says_what_to_change(device):
    builder, page = Builder(device, GREEN_NEXT_DOOR | {"white": []}), device.page
    builder.click("Make it fair")
    summary = page.locator("dialog [role=alert]").inner_text(timeout=120_000)
    while not (search := device.call("balance", options=builder.draft | {"players": 4}))["done"]:
        pass
    assert summary == english(search["result"]["summary"])
    assert "still not fair" in summary
    builder.click("OK")

    report = device.call("measure", options={"maze": POCKET, "players": 4})["result"]
    shown = page.evaluate(VERDICTS_AND_BARS, [report, [0.365, 0.375, 0.285, 0.366, 1]])
    for verdict, bar, _ in shown:
        assert f"red wins {bar} of" in verdict
    assert shown[-1][2].endswith("about 100%")

    builder.choose("2")
    builder.choose("Traffic")
    page.reload()
    for name in ("2", "Traffic"):
        expect(page.get_by_role("radio", name=name, exact=True)).to_be_checked()
    expect(page.locator(".meter .rate")).to_have_count(2)


def test_games_of_one_length_get_no_range_and_a_maze_where_nobody_can_move_is_refused(device):
    builder = Builder(device)
    builder.upload(Maze.from_data(TINY_MAZE | {"blue_die": [12], "red_die": ["ignore"]}).dumps().encode())
    expect(device.page.locator(".facts")).to_contain_text("nearly always")

    slots = device.page.evaluate(FREE_SLOTS, POCKET)
    builder.upload(Maze.from_data(POCKET | {"white": slots, "red_die": ["wall"]}).dumps().encode())
    expect(builder.verdict).to_contain_text("Not playable yet")
    builder.click("Play")
    device.sees(f"Fix this first: {device.page.locator('.problems li').inner_text()}")
