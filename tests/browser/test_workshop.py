"""The maze editor, worked by mouse, finger and keyboard."""

import json
import re
from itertools import dropwhile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sorrybox import Maze, UBuild
from sorrybox.support.messages import verbatim
from tests.browser.builder import Builder
from tests.browser.device import PATIENCE_MS, SIZES
from tests.browser.games import finished
from tests.workshop.mazes import BLUE_BARRICADED, GREEN_NEXT_DOOR, POCKET, STANDARD

DATA = Path(__file__).parents[1] / "data"
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("dialog, .card, .tools, .button")]
  .filter((element) => element.scrollWidth > element.clientWidth + 1).map((element) => element.className)"""


class Wiretap:
    """Stands between a page and its server. It notes calls, and gives any `canned` results itself."""

    def __init__(self, device):
        self.page, self.calls, self.answers, self.canned = device.page, [], {}, {}
        self.page.route_web_socket("**/api/page", self._connect)

    def _connect(self, socket):
        server = socket.connect_to_server()

        def asked(text):
            self.calls.append(call := json.loads(text))
            if call.get("call") not in self.canned:
                return server.send(text)
            state = {"done": True, "progress": 1, "result": self.canned[call["call"]]}
            if call["call"] == "new_maze":
                state["name"] = verbatim(state["result"]["name"])
            return socket.send(json.dumps([{"id": call["id"], "answer": state}]))

        def answered(text):
            self.answers |= {note["id"]: note["answer"] for note in json.loads(text) if "answer" in note}
            socket.send(text)

        socket.on_message(asked)
        server.on_message(answered)

    def measurements(self, size):
        """The calls to measure mazes from the first of a size on, once one of them has been answered."""
        for _ in range(PATIENCE_MS // 50):
            calls = [call for call in self.calls if call.get("call") == "measure"]
            calls = list(dropwhile(lambda call: size_in(call) != size, calls))
            if any(call["id"] in self.answers for call in calls):
                return calls
            self.page.wait_for_timeout(50)
        raise TimeoutError("no such maze was measured")


def size_in(call):
    return call["request"]["options"]["maze"]["size"]


def test_build_a_maze_reload_share_it_and_play_it_to_a_win(new_device):
    ada = Builder(new_device(size=SIZES[3], reduced_motion="reduce"))
    ada.choose("4×4")
    ada.paint("White wall", "b1-c1")
    ada.page.get_by_label("Name").fill("Ada's <b>den</b> & more")
    ada.page.get_by_role("button", name="Dice and Claw").click()
    for die in ("blue", "red"):
        ada.click(*[f"One {die} face fewer"] * 5)
    ada.page.get_by_label("Face 1 of the blue die").select_option("12")
    ada.click("Done")
    built = ada.draft
    assert built["maze"]["white"] == ["a2-a3", "b1-c1", "b4-c4", "d2-d3"]
    assert (built["blue_die"], built["red_die"]) == ([12], ["wall"])

    ada.page.reload()
    expect(ada.place("a2-a3")).to_have_accessible_name("a2-a3: white wall")
    expect(ada.page.get_by_label("Name")).to_have_value(built["maze"]["name"])
    ada.click("Share")
    link = ada.page.get_by_role("textbox", name="Link").input_value()

    bo = new_device(reduced_motion="reduce")
    bo.page.goto(link)
    assert Builder(bo).draft == built
    bo.remember("speed", "instant")
    bo.button("Play").click()
    bo.page.wait_for_url(re.compile("#/table/"))
    assert bo.settled()["options"]["maze"] == built["maze"]
    moves = ["large sorry", "small1 home", "small2 home", "large home"]
    assert bo.play("roll", *(f"move red {move}" for move in moves))["winner"] == 0
    bo.sees("wins!")


def test_each_tool_and_the_switch_and_undo(device):
    builder = Builder(device)
    builder.repeat(False)
    builder.paint("White wall", "a1-a2 c1-c2", "a2-a3")
    assert set(builder.maze["white"]) ^ set(STANDARD["white"]) == {"a1-a2", "b1-b2", "a2-a3"}
    builder.click("Undo", "Undo")
    assert builder.maze == STANDARD | {"name": ""}
    builder.page.keyboard.press("Control+Shift+Z")
    assert "b1-b2" in builder.maze["white"]
    builder.paint("Barricade", "a1-b1", "a1-a2")
    assert [builder.maze["white"].count(slot) for slot in ("a1-b1", "a1-a2")] == [1, 2]
    expect(device.button("Redo")).to_be_disabled()
    builder.paint("Erase", "a1-a2 b1-b2")
    builder.paint("Barricade", "a1-b1")
    assert builder.maze == STANDARD | {"name": ""}

    builder.repeat(True)
    builder.paint("Blue wall", "b5-c5")
    assert "e4-e5" in builder.maze["yellow"]["walls"]
    assert "b2-b3" in builder.maze["red"]["walls"]
    builder.paint("Home", "a1 b1")
    assert [builder.maze[color]["home"] for color in ("red", "blue", "yellow")] == ["b1", "a5", "e6"]
    builder.paint("SORRY!", "c2")
    assert builder.maze["sorry"] == ["b4", "c2", "c3", "c4", "d3", "d4", "d5", "e3"]
    assert "c2-c3" not in builder.maze["yellow"]["walls"]


def test_every_size_starts_playable(device):
    builder = Builder(device)
    for size in range(4, 9):
        builder.choose(f"{size}×{size}")
        assert UBuild(4, maze=builder.maze).maze.size == size


def test_problems_show_on_the_board_and_nothing_broken_leaves_the_bench(device):
    builder = Builder(device)
    builder.repeat(False)
    builder.paint("Erase", "d4-d5")
    expect(builder.verdict).to_contain_text("Not playable yet: 1 thing to fix.")
    expect(builder.page.locator("[data-problem]")).to_have_attribute("data-problem", "d4-d5")
    for action in ("Keep", "Play", "Download", "Share"):
        builder.click(action)
        device.sees("Fix this first: The SORRY! space needs a coloured wall")
        builder.page.locator(".toast").evaluate("(toast) => toast.remove()")
    assert not [key for key in builder.page.evaluate("Object.keys(localStorage)") if "mazes" in key]
    builder.paint("Green wall", "d4-d5")
    expect(builder.page.locator("[data-problem]")).to_have_count(0)


def test_the_keyboard_reaches_every_slot_and_builds(device):
    builder, keys = Builder(device, POCKET), device.page.keyboard
    builder.repeat(False)
    device.button("Redo").focus()
    keys.press("Tab")
    reached, waiting = set(), [device.page.evaluate("document.activeElement.dataset.place")]
    while waiting:
        reached.add(place := waiting.pop())
        waiting += set(builder.place(place).evaluate(NEIGHBOURS)) - reached - set(waiting)
    assert len(reached) == 24

    builder.place("a1-b1").focus()
    for key in ("3", "Enter"):
        keys.press(key)
    expect(device.page.locator("#announcer")).to_contain_text("a1-b1: blue wall.")
    keys.press("Delete")
    assert builder.maze == POCKET
    keys.press("7")
    for square in ("d1", "a1"):
        builder.place(square).press("Enter")
    assert builder.maze["blue"]["home"] == "a1"


NEIGHBOURS = """(place) => ["Left", "Right", "Up", "Down"].map((way) => {
  place.dispatchEvent(new KeyboardEvent("keydown", {key: `Arrow${way}`}));
  return document.activeElement.dataset.place;
})"""


@pytest.mark.page_only
def test_a_finger_that_is_a_little_off_builds_on_the_largest_board(new_device):
    builder = Builder(new_device(size=SIZES[0], has_touch=True, is_mobile=True))
    builder.choose("8×8")
    builder.repeat(False)
    for slot, (dx, dy) in {"b7-c7": (8, 3), "g2-g3": (-3, -8)}.items():
        x, y = builder.point(slot)
        builder.page.touchscreen.tap(x + dx, y + dy)
    assert builder.maze["white"] == ["b7-c7", "g2-g3"]


@pytest.mark.needs_server
def test_the_meter_follows_the_newest_edit(device):
    tap = Wiretap(device)
    builder = Builder(device, GREEN_NEXT_DOOR | {"white": []})
    expect(builder.verdict).to_contain_text(re.compile(r"Not fair: green wins \d+% of four-player games"))
    expect(builder.verdict.locator("strong")).to_have_text("Not fair:")
    expect(device.page.get_by_role("button", name="Green 1 step")).to_be_visible()
    builder.choose("Traffic")
    expect(device.page.locator(".traffic").first).to_be_visible()

    builder.choose("8×8")
    builder.choose("7×7")
    assert {size_in(call) for call in tap.measurements(7)} == {7}
    cancelled = {call["cancel"] for call in tap.calls if "cancel" in call}
    older = {call["id"] for call in tap.calls if call.get("call") == "measure" and size_in(call) != 7}
    assert older <= cancelled | set(tap.answers)
    expect(device.page.get_by_role("button", name="Green 1 step")).to_have_count(0)


@pytest.mark.needs_server
def test_kept_mazes_and_the_shelf_are_offered_at_set_up_and_played_with_friends(device, tmp_path):
    builder = Builder(device, POCKET | {"name": "Mine/Ours"})
    builder.click("Keep")
    device.sees("is kept")
    with device.page.expect_download() as download:
        builder.click("Download")
    assert download.value.suggested_filename == "mine-ours.toml"
    assert Maze.load(download.value.path()) == Maze.load("pocket")
    builder.paint("White wall", "a1-b1")
    builder.click("Keep", "Cancel", "Invite friends")
    expect(device.page.get_by_label("Invitation link", exact=True)).to_be_visible()
    # Of the wall's three copies, one is there already and one would replace green's.
    assert set(device.table()["options"]["maze"]["white"]) - set(POCKET["white"]) == {"a1-b1", "d1-d2"}

    device.visit("/new/ubuild")
    builder.click("Change maze")
    expect(device.button("Labyrinth")).to_contain_text("8 by 8")
    builder.click("Mine/Ours")
    assert (
        json.loads(device.page.evaluate("localStorage['sorrybox.design']"))["value"]["maze"]["white"]
        == POCKET["white"]
    )

    device.visit("/workshop")
    builder.click("Open", "Delete Mine/Ours", "Delete")
    expect(device.button("Mine/Ours")).to_have_count(0)


def test_uploads_are_forgiven_or_explained(device):
    builder = Builder(device, STANDARD)
    builder.upload(Maze.load("pocket").dumps().replace("white", "whyte").encode())
    device.sees("mine.toml: unknown key 'whyte'; did you mean 'white'?")
    builder.click("Close")
    builder.upload(Maze.load("pocket").dumps().replace('"b2"', "“B2”").encode("utf-16"))
    expect(device.page.get_by_label("Name")).to_have_value("Pocket")
    assert builder.maze == POCKET


def test_version_1_of_links_and_storage_still_opens_and_damage_loses_nothing(device):
    sample = json.loads((DATA / "workshop-version-1.json").read_text())
    device.visit()
    for name, value in sample["storage"].items():
        device.remember(name, value)
    builder = Builder(device)
    for link in (sample["link"][:-40], sample["link"].replace("v=1", "v=2")):
        device.visit(link)
        device.sees(re.compile("cut short" if "v=1" in link else "newer Sorrybox"))
        expect(device.page.get_by_label("Name")).to_have_value("Half done")
    device.visit(sample["link"])
    expect(device.page.get_by_label("Name")).to_have_value("Tiny & true")
    assert builder.draft == sample["storage"]["mazes"][0]
    builder.click("Undo", "Open")
    assert builder.maze["name"] == "Half done"
    expect(device.button("Tiny & true")).to_be_visible()

    device.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    device.remember("workshop", {"drafts": [{"maze": {"size": 6}}], "at": 0})
    device.page.reload()
    expect(builder.place("a2-a3")).to_have_accessible_name("a2-a3: white wall")


def test_the_leftover_maze_gets_a_verdict_for_its_own_players(device):
    device.start(record=finished(UBuild(colors=["red", "green"], maze=GREEN_NEXT_DOOR)))
    expect(device.page.locator(".leftover .verdict")).to_contain_text(
        "of two-player games; a fair share is 50%"
    )


@pytest.mark.needs_server
def test_the_searches_are_accepted_and_undone_and_every_view_fits_and_passes_axe(new_device):
    device = new_device(reduced_motion="reduce")
    tap = Wiretap(device)
    builder, found = Builder(device, BLUE_BARRICADED), {}

    def inspect(name):
        for size in SIZES:
            device.resize(size)
            found[name, size] = device.page.evaluate(TOO_WIDE)
        for scheme, size in [("dark", SIZES[3]), ("light", SIZES[0])]:
            device.resize(size)
            device.page.emulate_media(color_scheme=scheme)
            found[name, scheme] = device.violations()

    # The searches take seconds, and have tests of their own.
    report = tap.canned["measure"] = tap.answers[tap.measurements(4)[0]["id"]]["result"]
    expect(device.page.locator(".meter")).to_have_attribute("data-state", "done")
    inspect("bench")
    moves = [{"from": "a3-a4", "to": "a2-a3"}, {"from": "a4-b4", "to": "b4-c4"}]
    balanced = BLUE_BARRICADED | {"white": ["a2-a3", "b4-c4", "d2-d3"]}
    summary = verbatim("Two moves.")
    tap.canned["balance"] = {
        "summary": summary,
        "moves": moves,
        "maze": balanced,
        "before": report,
        "after": report,
    }
    for dialog, content in [("Dice and Claw", ".odds"), ("Print", "img"), ("Make it fair", ".balanced")]:
        device.page.keyboard.press("Escape")
        device.page.get_by_role("button", name=dialog).click()
        expect(device.page.locator(f"dialog {content}")).to_be_visible()
        inspect(dialog)
    builder.click("Move the walls")
    assert builder.maze == balanced
    tap.canned["new_maze"] = STANDARD
    builder.click("Surprise me")
    expect(builder.place("e5-f5")).to_be_attached()
    assert builder.maze == STANDARD | {"name": "Blocked"}
    builder.click("Undo", "Undo")
    assert builder.maze == BLUE_BARRICADED
    builder.paint("Erase", "b1-b2")
    expect(builder.verdict).to_contain_text("Not playable yet")
    inspect("problems")
    assert {view: faults for view, faults in found.items() if faults} == {}
