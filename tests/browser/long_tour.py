"""The tour, and then the screens that differ from it only in their words: refusals, reviews, verdicts."""

from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import expect

from sorrybox import Maze, Shakin, UBuild
from tests.bots.games import played
from tests.browser.builder import Builder
from tests.browser.fit import CLIPPED
from tests.browser.games import SPRINT, just_rolled, unfold
from tests.browser.reading import PHONE
from tests.browser.tour import screens
from tests.workshop.mazes import BLUE_BARRICADED, POCKET

SEARCH_MS = 180_000


def choosing(device):
    """The set-up screen's menus and the shelf."""
    device.visit()
    design = {"maze": POCKET, "blue_die": [2, 3], "red_die": ["wall", "claw", "ignore"], "claw_chance": 0.1}
    device.remember("design", design)
    device.visit("/new/ubuild")
    device.button("Change maze").click()
    device.sees("The shelf")
    yield "shelf"
    device.button("Close").click()
    device.visit()
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": b'game = "ubuild"\nturns = ["roll 9"]'}
    device.page.locator("input[type=file]").set_input_files(file)
    device.sees("That file didn't open")
    yield "refused record"
    device.button("Close").click()
    device.visit("/table/nowhere")
    device.link("All games").wait_for()
    yield "no such table"


def playing(device):
    """Refusals, the coach, and a game of each kind to its review."""
    page, coached = device.page, {"hints": True, "win_bar": True}
    device.start(settings=coached, **SPRINT)
    device.button("Hint").wait_for()
    device.resize((640, 360))  # With a hint button beside it, Roll has least room here.
    assert page.evaluate(CLIPPED) == []
    device.resize(PHONE)
    for action in ("roll", "move red large sorry"):
        device.press(device.pawn("yellow large").locator(".pawn > path").first)
        page.locator(".refusal").wait_for()
        yield f"refusal before {action.split()[0]}"
        device.play(action)
    device.button("Hint").click()
    page.locator(".hint").wait_for()
    yield "hint"
    device.play("move red small1 home", "move red small2 home", "move red large home")
    unfold(device)
    page.locator(".review").wait_for()
    yield "victory"

    device.start(record=just_rolled(UBuild(2, two_sets=True), "4 wall"), settings=coached)
    device.button("Hint").click()
    page.locator(".hint").wait_for()
    yield "two sets"
    device.start(blue_die=[4], red_die=["ignore"])
    device.play("roll")
    yield "table-longest-captions"

    for game in (Shakin(), UBuild()):
        device.start(record=played(game, "easy", "normal", seed=2).dumps())
        unfold(device)
        page.locator(".review .moment").first.wait_for()
        page.locator(".rolls").first.wait_for()
        yield f"review {game.name}"
    page.locator(".review .moment").last.evaluate("(link) => link.click()")
    page.locator(".hint").wait_for()
    yield "coached replay"


def linking(device):
    """Games and positions that come by link, an invitation, and a lost connection."""
    page = device.page
    device.visit("/game")
    page.get_by_label(device.words("Paste the link here")).fill("#/game/1-a1")
    page.keyboard.press("Enter")
    page.locator("#screen [role=alert]").wait_for()
    yield "paste"
    device.start("ubuild", ["human", {"kind": "link", "name": "Bo"}], **SPRINT)
    device.play("roll", "move red large sorry", "end")
    device.press(device.button("Send"))
    link = page.get_by_role("dialog").get_by_role("textbox").input_value()
    yield "send"
    device.visit(link.partition("#")[2])
    device.sees("Nothing new")
    yield "arrival"
    device.visit(f"/position/{UBuild(4).start().code}")
    device.sees("Play with no bots")
    yield "table-position"
    device.start("shakin", ["human", "open"])
    page.evaluate("localStorage.clear()")
    page.reload()
    device.button("Sit down").wait_for()
    yield "invited"


def building(device):
    """The workshop, its dialogs, and what it says of mazes and files that it can't use."""
    page, builder = device.page, Builder(device, BLUE_BARRICADED | {"name": "Tiny"})
    page.locator(".meter .rate").first.wait_for(timeout=SEARCH_MS)
    yield "workshop"
    page.locator(".how-sure summary").click()
    yield "meter"
    builder.click("Keep")
    for opener in ("Share", "Open", "Surprise me", "Dice and Claw"):
        page.get_by_role("button", name=device.words(opener)).click()
        page.locator("dialog").wait_for()
        yield opener
        builder.click("Close")
    builder.click("Make it fair")
    page.locator("dialog .balanced").wait_for(timeout=SEARCH_MS)
    yield "Make it fair"
    builder.click("Move the wall" if device.button("Move the wall").count() else "Move the walls", "Print")
    with page.expect_download() as download:
        device.link("Save as a picture").click()
    sheet = ElementTree.fromstring(Path(download.value.path()).read_bytes())
    texts = ["".join(part.itertext()) for part in sheet.iter() if part.tag.endswith(("}text", "}title"))]
    assert device.words("Homes") in " ".join(texts)
    page.evaluate("(texts) => texts.forEach((text) => shown.add(text))", texts)
    yield "sheet"
    builder.click("Close")
    builder.upload(Maze.load("pocket").dumps().replace('"b2"', '"h8"').encode())
    expect(page.locator(".toast")).to_contain_text("mine.toml")
    yield "refused maze"
    builder.click("Close")
    for tool, place in [("Barricade", "a1-b1"), ("Erase", "b1-b2"), ("SORRY!", "a1"), ("Home", "a2")]:
        builder.paint(tool, place)
    expect(builder.verdict).to_contain_text(device.words("Not playable yet"))
    builder.click("Play")
    device.sees("Fix this first")
    yield "problems"
    device.visit("/workshop?v=1")
    device.sees("cut short")
    yield "damaged link"


def all_screens(device):
    """In one visit, as loading the page costs more than looking at it."""
    for walk in (screens, choosing, playing, building, linking):
        yield from walk(device)
        device.page.evaluate("localStorage.clear(); sessionStorage.clear()")
