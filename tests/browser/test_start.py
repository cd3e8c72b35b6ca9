"""The start and set-up screens, and the games kept there."""

import json
import tomllib

import pytest
from playwright.sync_api import expect

import sorrybox
from sorrybox.support.files import MAX_BYTES
from tests.browser.games import SPRINT, finished, told, typed
from tests.tables.devices import TINY_MAZE

MARKUP = "<img src=x onerror=alert(1)>"
FETCHED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .map(({name, transferSize}) => ({name, transferSize}))"""


@pytest.mark.needs_server
def test_two_taps_start_a_game_within_300_kb_from_this_server_alone(device):
    answer = device.page.goto(device.url)
    device.link("U-Build Sorry!").click()
    device.button("Play").click()
    expect(device.button("Roll")).to_be_enabled()

    assert [seat["kind"] for seat in device.table()["seats"]] == ["human", "bot"]
    assert "unsafe" not in answer.headers["content-security-policy"]
    fetched = device.page.evaluate(FETCHED)
    assert all(each["name"].startswith(device.url) for each in fetched)
    size = sum(each["transferSize"] for each in fetched)
    print(f"From the start screen to a U-Build table: {size / 1000:.0f} KB")
    assert 50_000 < size < 300_000
    device.page.go_back()
    expect(device.link("Continue your last game")).to_be_visible()


def test_set_up_chooses_seats_colours_youngest_and_variants_and_is_remembered(device):
    page = device.page
    device.visit("/new/ubuild")
    page.get_by_label("Two sets").check()
    page.get_by_label("3 players").check()
    expect(page.get_by_label("Two sets")).to_be_disabled()
    page.get_by_label("Player 1's name").fill("Ada")
    page.get_by_label("Player 1's colour").select_option("blue")
    page.get_by_label("Player 2's name").fill(MARKUP)
    expect(page.get_by_label("Player 2 is", exact=True)).to_have_value("human")
    page.get_by_label("Player 3 is", exact=True).select_option("bot")
    page.get_by_label("Player 3's name").fill("Robo")
    page.get_by_label("Player 2 is youngest").check()
    page.get_by_label("Barricades").check()
    page.get_by_label("Fast game").check()
    page.get_by_label("Claw by skill").uncheck()
    device.button("Play").click()
    device.sees(f"{MARKUP}'s turn")

    table = device.table()
    seats = [(seat["color"], seat["kind"]) for seat in table["seats"]]
    assert seats == [("red", "human"), ("blue", "human"), ("yellow", "bot")]
    assert [table["options"][key] for key in ("barricades", "fast", "two_sets")] == [True, True, False]
    assert table["settings"]["claw"] == "chance"
    device.visit()
    device.sees(f"{MARKUP} to play")
    expect(page.locator("img")).to_have_count(0)
    device.visit("/new/shakin")
    expect(page.get_by_label("Player 1's name")).to_have_value("Ada")


def test_what_version_1_stored_in_the_browser_is_still_read(device):
    device.visit()
    seats = [
        {"kind": "human", "name": "Ada", "color": "red"},
        {"kind": "normal", "name": "", "color": "blue"},
    ]
    variants = {"barricades": False, "fast": False, "two_sets": True}
    device.remember("plan", {"seats": seats, "youngest": 0, "variants": variants, "skill": True})
    device.remember("design", {"maze": TINY_MAZE | {"name": "Tiny"}, "blue_die": [3], "claw_chance": 0.5})
    device.remember("speed", "fast")
    device.remember("muted", True)
    device.remember("guide", {"on": True, "seen": ["goal"]})
    device.remember("name", "Bo")
    device.remember("tokens", {"a-deleted-table": "its-token"})
    device.visit("/new/ubuild")
    device.sees("The Claw holds 50%")
    device.button("Play").click()
    device.sees("Roll the dice!")

    table = device.table()
    assert table["options"]["maze"]["name"] == "Tiny"
    assert (table["options"]["blue_die"], table["options"]["two_sets"]) == ([3], True)
    assert table["settings"]["speed"] == "fast"
    expect(device.button("Mute")).to_have_attribute("aria-pressed", "true")


def test_a_kept_game_can_be_resumed_downloaded_and_deleted(device):
    device.start(**SPRINT)
    device.play("roll")
    table_id = device.table_id
    device.link("All games").click()
    device.link("Resume").click()
    device.sees("8 left")
    device.link("All games").click()
    with device.page.expect_download() as download:
        device.button("Download").click()
    assert tomllib.loads(download.value.path().read_text())["turns"] == ["roll 8 wall"]

    device.button("Delete").click()
    device.sees("U-Build Sorry! with Red and Yellow")
    device.page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(device.link("Resume")).to_have_count(0)
    device.visit(f"/table/{table_id}")
    device.sees("Sorry!")
    expect(device.button("Try again")).to_be_visible()


def test_a_record_opens_from_a_file_and_replays_step_by_step(device):
    def open_file(text):
        file = {"name": "game.toml", "mimeType": "text/plain", "buffer": text.encode()}
        device.page.locator("input[type=file]").set_input_files(file)

    device.visit()
    open_file(typed(["roll 3 wall; move red small1 c2"]))
    expect(device.page.get_by_role("alert")).to_contain_text("small pawns")
    device.sees("game.toml can't be played")
    device.button("Close").click()

    open_file(finished(sorrybox.UBuild()))
    device.button("Next step").click()
    table, events = device.table(), device.ask("history", start=0, count=500)["events"]
    words = device.page.locator(".words")
    expect(words).to_have_text(told(table, events[0]))
    device.page.keyboard.press("End")
    device.sees("wins!")
    device.button("Previous step").click()
    expect(words).to_have_text(told(table, events[-2]))
    for pawn, space in events[-2]["view"]["pawns"]["yellow"].items():
        expect(device.pawn(f"yellow {pawn}")).to_have_attribute("data-space", space)
    device.page.get_by_role("slider").fill(str(len(events) - 3))
    device.button("Play").click()
    expect(words).to_have_text(told(table, events[-1]))


def test_the_longest_sentences_leave_the_shakin_replays_slider_in_sight(new_device):
    device = new_device(size=(360, 640))
    device.start(record=finished(sorrybox.Shakin(players=4)), seats=["human"] * 4)
    table, events = device.table(), device.ask("history", start=0, count=500)["events"]
    longest = max(events, key=lambda event: len(told(table, event)))
    device.visit(f"/replay/{device.table_id}?step={longest['index'] + 1}")
    expect(device.page.locator(".replay .words")).to_have_text(told(table, longest))
    expect(device.page.get_by_role("slider")).to_be_in_viewport(ratio=1)
    assert device.page.locator(".talk").evaluate("talk => talk.scrollHeight <= talk.clientHeight")


def test_a_file_that_is_too_large_is_refused_for_that_reason(device):
    device.visit()
    file = {"name": "film.toml", "mimeType": "text/plain", "buffer": b"#" * 3 * MAX_BYTES}
    device.page.locator("input[type=file]").set_input_files(file)
    expect(device.page.get_by_role("alert")).to_contain_text("large")


@pytest.mark.needs_server
def test_the_home_key_is_sent_once_and_leaves_the_address_bar(device):
    sent = []
    device.page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    device.page.goto(f"{device.url}/#home=a-key")
    device.sees("Maze workshop")
    assert device.page.url == f"{device.url}/#/"
    device.start("shakin")
    device.link("All games").click()
    device.sees("Resume")
    asked = [note["request"] for note in map(json.loads, sent) if note.get("call") == "my_tables"]
    assert [request.get("home_key") for request in asked] == ["a-key", None]
