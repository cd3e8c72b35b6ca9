"""Every screen in every translation, on a phone and a laptop: no word of another language, and nothing cut off.

With SORRYBOX_PICTURES naming a folder, each screen is photographed there.
"""

import os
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
from tests.browser.fit import CLIPPED, MISFITS
from tests.translations import TRANSLATED, WORD, translator, vocabulary
from tests.workshop.mazes import BLUE_BARRICADED, POCKET

PHONE, LAPTOP = (360, 640), (1440, 900)
SEARCH_MS = 180_000
SAME_IN_EVERY_LANGUAGE = [
    *NAMES,
    "Tiny",  # a builder's own name for a maze
    "English|Español|Français|Deutsch",
    "[0-9a-f]{64}",
    "[a-h][1-8]?",
    r"roll \d( wall)?",
    "^[A-Z]$",  # a key on the keyboard
    r"(?<=\d )\w+\.?(?= \d{4})",  # a month, in the browser's words
    r"http://[\w.:/#-]+",
    "sorrybox serve --share",
    r"mine\.toml(\s?: sorry)?",  # with the key that is at fault
]
# The rest of axe-core's rules look at colours and structure, which test_screens.py sees in English.
RULES_ABOUT_WORDS = """html-has-lang html-lang-valid valid-lang document-title button-name link-name label select-name
    aria-dialog-name aria-input-field-name aria-toggle-field-name aria-progressbar-name image-alt role-img-alt
    svg-img-alt summary-name scrollable-region-focusable target-size""".split()  # noqa: SIM905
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


def foreign(texts, language):
    """The texts with a word that no phrase of the language has."""
    allowed = re.compile(rf"\b(?:{'|'.join(SAME_IN_EVERY_LANGUAGE)})(?!\w)")
    words = {text: set(WORD.findall(allowed.sub("", text).lower())) for text in texts}
    return sorted(text for text in words if words[text] - vocabulary(language))


def faults_on(device, screen, language):
    found = [f"not {language}: {text}" for text in foreign(device.page.evaluate(_SHOWN), language)]
    for size in (LAPTOP, PHONE):
        device.resize(size)
        misfits = device.page.evaluate(MISFITS, screen.startswith("table")) + device.page.evaluate(CLIPPED)
        found += [f"{size[0]} wide: {each}" for each in misfits]
        if folder := os.environ.get("SORRYBOX_PICTURES"):
            device.page.screenshot(path=Path(folder, f"{language}-{size[0]}-{screen}.png"), animations="disabled")
    return [f"{screen}: {each}" for each in found + device.violations(*RULES_ABOUT_WORDS)]


def reader(new_device, language, **options):
    device = new_device(locale=language, words=translator(language), size=PHONE, **options)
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
        yield f"refusal {pawn}"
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
        yield f"review {game.name}"
    page.locator(".review .moment").last.evaluate("(link) => link.click()")
    page.locator(".hint").wait_for()
    yield "coached replay"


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


@pytest.mark.needs_server
@pytest.mark.parametrize("walk", [screens, choosing, playing, building])
@pytest.mark.parametrize("language", TRANSLATED)
def test_every_screen_is_all_in_the_language_and_fits(new_device, language, walk):
    device = reader(new_device, language)
    faults = [fault for screen in walk(device) for fault in faults_on(device, screen, language)]
    assert not faults, "\n".join(faults)
    expect(device.page.locator("html")).to_have_attribute("lang", language)


@pytest.mark.page_only
def test_english_and_clipping_would_be_found_wherever_they_stood(new_device):
    device = reader(new_device, "de")
    device.visit()
    device.sees("Maze workshop")
    device.page.evaluate("""() => {
      const add = (tag, textContent, style) => {
        const element = Object.assign(document.body.appendChild(document.createElement(tag)), {textContent});
        return Object.assign(element.style, style) && element;
      };
      Object.assign(add("p", "Ada to a1"), {ariaLabel: "Heard"}).remove();
      document.title = "Title";
      document.styleSheets[0].insertRule('#screen::after { content: "Styled" }');
      add("p", "Mauer", {width: "20px", overflow: "hidden"});
      add("p", "Kralle", {width: "20px", overflowWrap: "anywhere"});
      add("p", "Zug Zug Zug", {width: "30px", height: "20px", overflow: "hidden"});
    }""")
    assert foreign(device.page.evaluate(_SHOWN), "de") == ['"Styled"', "Ada to a1", "Heard", "Title"]
    assert [re.search('"(.+)"', each)[1] for each in device.page.evaluate(CLIPPED)] == [
        "Mauer",
        "Kralle",
        "Zug Zug Zug",
    ]
