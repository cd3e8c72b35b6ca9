"""In a made-up language with no Latin letters, no screen shows or speaks any English."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from sorrybox import Maze, Shakin, UBuild
from tests.bots.games import played
from tests.browser.builder import Builder
from tests.browser.games import NAMES, SPRINT, just_rolled, unfold
from tests.browser.tour import screens
from tests.made_up_language import LANGUAGE, made_up, write_made_up_language
from tests.web.server_process import ServerProcess
from tests.workshop.mazes import BLUE_BARRICADED, POCKET

pytestmark = pytest.mark.needs_server

SEARCH_MS = 180_000
MAZES = ["Standard", "Pocket", "Butterfly", "Comet", "Fortress", "Labyrinth", "Secret Doors", "Tiny"]
NOT_ENGLISH = [
    *NAMES,
    *MAZES,
    "Sorrybox",
    "[0-9a-f]{64}",
    "[a-h][1-8]?",
    r"roll \d( wall)?",
    "^[A-Z]$",  # a key on the keyboard
    r"M\d\d",  # how a browser writes a month in a language that it doesn't know
    r"http://[\w.:/#-]+",
    "sorrybox serve --share",
    r"mine\.toml(: sorry)?",  # with the key that is at fault
]
# Notes all that is ever on the page, since toasts, stamps and announcements don't wait to be looked at.
_LISTEN = """
window.shown = new Set();
const READ_ALOUD = ["aria-label", "aria-description", "aria-valuetext", "title", "alt", "placeholder"];
function note(node) {
  if (node instanceof Text && !node.parentElement?.closest("noscript, .wordmark")) shown.add(node.data);
  for (const name of READ_ALOUD) shown.add(node.getAttribute?.(name) ?? "");
  node.childNodes.forEach(note);
}
new MutationObserver((changes) => changes.forEach(({type, target, addedNodes}) =>
  (type === "childList" ? addedNodes : [target]).forEach(note)
)).observe(document, {subtree: true, childList: true, characterData: true, attributeFilter: READ_ALOUD});
"""
_SHOWN = """() => {
  const styled = [...document.querySelectorAll("body *")].flatMap((element) =>
    ["::before", "::after"].flatMap((part) => getComputedStyle(element, part).content.match(/".*"/) ?? []));
  const texts = [...shown, ...styled, document.title];
  shown.clear();
  return texts;
}"""


def english_in(texts):
    allowed = re.compile(rf"\b(?:{'|'.join(NOT_ENGLISH)})(?![A-Za-z])")
    return sorted({text for text in texts if re.search("[A-Za-z]", allowed.sub("", text))})


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    locales = tmp_path_factory.mktemp("locales")
    write_made_up_language(locales)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SORRYBOX_LOCALES", str(locales))
        with ServerProcess(tmp_path_factory.mktemp("tables")) as running:
            yield running


@pytest.fixture
def device(new_device):
    device = new_device(locale=LANGUAGE, words=made_up)
    device.context.add_init_script(_LISTEN)
    return device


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
    for pawn, action in [("red large", "roll"), ("yellow large", "move red large sorry")]:
        device.tap_pawn(pawn)
        page.locator(".refusal").wait_for()
        yield "refusal"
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

    for game in (Shakin(), UBuild()):
        device.start(record=played(game, "easy", "normal", seed=2).dumps())
        unfold(device)
        page.locator(".review .moment").first.wait_for()
        page.locator(".rolls").first.wait_for()
        yield "review"
    page.locator(".review .moment").last.evaluate("(link) => link.click()")
    page.locator(".hint").wait_for()
    yield "coached replay"


def building(device):
    """The workshop, its dialogs, and what it says of mazes and files that it can't use."""
    page, builder = device.page, Builder(device, BLUE_BARRICADED | {"name": "Tiny"})
    page.locator(".meter .rate").first.wait_for(timeout=SEARCH_MS)
    yield "meter"
    builder.click("Keep")
    for opener in ("Share", "Open", "Surprise me", "Dice and Claw"):
        page.get_by_role("button", name=made_up(opener)).click()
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
    assert made_up("Home") in " ".join(texts)
    page.evaluate("(texts) => texts.forEach((text) => shown.add(text))", texts)
    yield "sheet"
    builder.click("Close")
    builder.upload(Maze.load("pocket").dumps().replace('"b2"', '"h8"').encode())
    expect(page.locator(".toast")).to_contain_text("mine.toml")
    yield "refused maze"
    builder.click("Close")
    for tool, place in [("Barricade", "a1-b1"), ("Erase", "b1-b2"), ("SORRY!", "a1"), ("Home", "a2")]:
        builder.paint(tool, place)
    expect(builder.verdict).to_contain_text(made_up("Not playable yet"))
    builder.click("Play")
    device.sees("Fix this first")
    yield "problems"
    device.visit("/workshop?v=1")
    device.sees("cut short")
    yield "damaged link"


@pytest.mark.parametrize("walk", [screens, choosing, playing, building])
def test_no_screen_has_any_english(device, walk):
    leaks = []
    for screen in walk(device):
        texts = device.page.evaluate(_SHOWN)
        assert re.search("[\u0430-\u0449]", " ".join(texts)), screen
        leaks += [f"{screen}: {text}" for text in english_in(texts)]
    assert not leaks, "\n".join(leaks)
    expect(device.page.locator("html")).to_have_attribute("lang", LANGUAGE)


def test_english_would_be_found_wherever_it_stood(device):
    device.visit()
    device.sees("Maze workshop")
    device.page.evaluate("""() => {
      const toast = document.body.appendChild(document.createElement("p"));
      Object.assign(toast, {textContent: "Ada to a1", ariaLabel: "Heard"});
      document.title = "Title";
      document.styleSheets[0].insertRule('#screen::after { content: "Styled" }');
      toast.remove();
    }""")
    assert english_in(device.page.evaluate(_SHOWN)) == ['"Styled"', "Ada to a1", "Heard", "Title"]
