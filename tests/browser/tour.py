"""A walk through every screen. `python -m tests.browser.tour FOLDER` photographs each at four sizes."""

import sys
import tempfile
from pathlib import Path

import sorrybox
from tests.browser import family, puzzles, real_box
from tests.browser.chromium import chromium
from tests.browser.device import SIZES, Device
from tests.browser.games import finished, just_rolled, played_until, unfold
from tests.web.server_process import ServerProcess


def screens(device):
    """Puts the device on each screen in turn, and yields the screen's name."""
    page = device.page
    device.visit()
    device.sees("Maze workshop")
    yield "start"
    yield from _dialog(device, "Language", "languages", "For this device only")
    device.link("Shakin' Sorry!").click()
    device.sees("Who's playing?")
    yield "setup-shakin"
    device.visit("/new/ubuild")
    device.sees("Change your game")
    yield "setup-ubuild"
    yield from _dialog(device, "Change maze", "mazes", "Build your own")
    page.locator(".planned .opponent").first.click()
    device.sees("Choose an opponent")
    yield "opponents"
    device.button("Close").click()
    device.button("Fair game").click()
    page.locator(".shares span").first.wait_for(timeout=120_000)  # Its games may have to compile.
    yield "fair-game"
    device.button("Close").click()

    device.visit("/learn")
    device.sees("Tap a picture")
    yield "learn"
    device.visit("/learn/shakin")
    device.sees("Tap the cup")
    yield "table-lesson-shakin"
    device.visit("/learn/wall")
    device.press(device.button("Roll"))
    device.sees("You rolled WALL!")
    yield "table-lesson"
    device.drag("d2-d3", "b4-c4")
    device.sees("The way is open")
    device.tap_on(page.locator(".cost .star"))
    device.sees("Well done!")
    yield "table-lesson-won"
    yield from puzzles.screens(device)

    device.start("shakin", ["human", "normal"])
    yield "table-shakin-new"
    taking = played_until(sorrybox.Shakin(4), lambda state, steps: len(steps) > 8 and state.legal_actions())
    device.start(record=taking, seats=["human"] * 4)
    yield "table-shakin-sorry"

    device.start("ubuild", ["human", "normal"])
    yield "table-ubuild-new"
    table = device.start(
        record=just_rolled(sorrybox.UBuild(4, barricades=True), "4 wall"), seats=["human"] * 4
    )
    yield "table-ubuild-move"
    device.tap(table["choices"]["walls"][0])
    yield "table-ubuild-wall"
    yield from _dialog(device, "Rules", "rules", "Hop your own walls")
    yield from _dialog(device, "What happened", "log", "rolls")
    yield from _dialog(device, "Settings", "settings", "Guide")
    yield from _dialog(device, "Players", "players", "Copy")
    table = device.start(record=just_rolled(sorrybox.UBuild(3), "2 claw", 20), seats=["human"] * 3)
    choices = table["choices"]
    device.gesture(min({claw["action"] for claw in choices["claws"]} - {*choices["gifts"]}))
    device.sees("Leave it to chance")
    yield "claw"
    device.answer("Put it down")

    device.start(record=finished(sorrybox.UBuild(2)))
    yield "ending"
    unfold(device)
    device.page.locator(".rolls").first.wait_for()
    yield "ending-unfolded"
    device.visit(f"/replay/{device.table_id}?step=42")
    page.get_by_role("slider").wait_for()
    yield "table-replay"
    yield from _coach(device)
    device.start("ubuild", ["human", "open", "normal"])
    device.sees("Copy")
    yield "waiting-room"
    yield from _company(device)
    device.visit()
    page.get_by_text(device.words("Finished games")).scroll_into_view_if_needed()
    yield "saved-games"
    device.visit("/box")
    device.sees("Build the maze")
    yield "box-setup"
    yield from _dialog(device, "Building plan", "box-plan", "Print")
    real_box.resume(device, "shakin")
    yield "table-box-shakin"
    real_box.resume(device, "ubuild")
    yield "table-box-ubuild"
    device.button("Who won?").click()
    yield "box-who-won"
    page.locator(".who-won button").first.press("Enter")
    device.sees("Play again")
    yield "box-ending"
    yield from family.screens(device)
    device.visit("/nowhere")
    device.sees("no such page")
    yield "dead-end"


def _coach(device):
    """From a finished game's replay."""
    hint, review = device.page.locator(".hint"), device.ask("review")
    device.visit(f"/replay/{device.table_id}?step={review['best_turns'][0]['step']}&coach")
    hint.wait_for()
    yield "table-best-turn"
    device.visit(f"/replay/{device.table_id}?step={review['mistakes'][0]['step']}&coach")
    hint.locator(".swatch").first.wait_for()
    yield "table-mistake"
    device.start(record=just_rolled(sorrybox.UBuild(2), "4 wall"), settings={"hints": True})
    for name in ("nudge", "hint", "reason"):
        device.button("Hint").click()
        hint.wait_for()
        yield f"table-{name}"
    device.remember("tutor", True)
    device.gesture("end")
    device.sees("Keep my turn")
    yield "tutor"
    device.remember("tutor", False)
    device.button("Close").click()


def _company(device):
    """Someone takes the open seat from another device, and stays only for these screens."""
    guest = Device(device.context.browser, device.url)
    guest.page.goto(device.page.url)
    guest.page.get_by_label("Your name").fill("Bo")
    guest.button("Sit down").click()
    device.button("Reactions").wait_for()
    yield "table-company"
    yield from _dialog(device, "Reactions", "reactions", "Mute reactions")
    guest.context.close()


def _dialog(device, opener, name, text):
    device.button(opener).click()
    device.page.locator("dialog").get_by_text(device.words(text)).first.wait_for()
    yield name
    device.button("Close").click()


def photograph(folder):
    with tempfile.TemporaryDirectory() as data, ServerProcess(Path(data)) as server, chromium() as browser:
        device = Device(browser, server.url)
        for name in screens(device):
            for scheme in ("dark", "light"):
                device.page.emulate_media(color_scheme=scheme)
                for width, height in SIZES:
                    device.resize((width, height))
                    path = folder / f"{name}-{scheme}-{width}x{height}.png"
                    device.page.screenshot(path=path, animations="disabled")


if __name__ == "__main__":
    photograph(Path(sys.argv[1]))
