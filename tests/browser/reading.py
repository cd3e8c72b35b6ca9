"""Reading a screen in a language. With SORRYBOX_PICTURES naming a folder, it is photographed there too."""

import os
import re
from pathlib import Path

from tests.browser.fit import CLIPPED, MISFITS
from tests.browser.games import NAMES
from tests.translations import WORD, vocabulary

PICTURES = os.environ.get("SORRYBOX_PICTURES")
PHONE, LAPTOP = (360, 640), (1440, 900)
SAME_IN_EVERY_LANGUAGE = [
    *NAMES,
    r"(?<=<)b>Nana</b",
    "Maximiliana|Nana",
    "Tiny",  # a builder's own name for a maze
    "English|Español|Français|Deutsch",
    "[0-9a-f]{64}",
    "[a-h][1-8]?",
    r"roll \d( wall)?",
    "^[A-Z]$",  # a key on the keyboard
    r"http://[\w.:/#-]+",
    r"mine\.toml(\s?: sorry)?",  # with the key that is at fault
]
# The rest of axe-core's rules look at colours and structure, which test_screens.py sees in English.
RULES_ABOUT_WORDS = [
    *("html-has-lang", "html-lang-valid", "valid-lang", "document-title", "label", "image-alt"),
    *(f"{kind}-name" for kind in ("button", "link", "select", "summary", "aria-dialog", "aria-progressbar")),
    *("aria-input-field-name", "aria-toggle-field-name", "role-img-alt", "svg-img-alt"),
    *("scrollable-region-focusable", "label-content-name-mismatch"),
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
# Measuring needs no pixels, and without a GPU they cost more than all the rest.
_UNPAINTED = """const unpainted = new CSSStyleSheet();
unpainted.replaceSync("html, dialog, ::backdrop { opacity: 0 }");
document.adoptedStyleSheets = [unpainted];"""
SHOWN = """() => {
  const styled = [...document.querySelectorAll("body *")].flatMap((element) =>
    ["::before", "::after"].flatMap((part) => getComputedStyle(element, part).content.match(/".*"/) ?? []));
  // The browser has its own words for this month.
  const months = ["long", "short"].map((month) =>
    new Date().toLocaleString(document.documentElement.lang, {month}).replace(".", ""));
  const month = new RegExp(`(?<!\\\\p{L})(${months.join("|")})(?!\\\\p{L})`, "giu");
  const texts = [...shown, ...styled, document.title].map((text) => text.replace(month, ""));
  shown.clear();
  return texts;
}"""


def listen(device):
    """Call before the first visit."""
    device.context.add_init_script(_LISTEN)
    if not PICTURES:
        device.context.add_init_script(_UNPAINTED)


def without_names(text):
    return re.sub(rf"\b(?:{'|'.join(SAME_IN_EVERY_LANGUAGE)})(?!\w)", "", text)


def foreign(texts, language):
    """The texts with a word that no phrase of the language has."""
    words = {text: set(WORD.findall(without_names(text).lower())) for text in texts}
    return sorted(text for text in words if words[text] - vocabulary(language))


def faults_on(device, screen, language):
    found = [f"not {language}: {text}" for text in foreign(device.page.evaluate(SHOWN), language)]
    # The size that it has already comes first, which spares a resize.
    for size in sorted((PHONE, LAPTOP), key=lambda size: size[0] != device.page.viewport_size["width"]):
        device.resize(size)
        misfits = device.page.evaluate(MISFITS, screen.startswith("table")) + device.page.evaluate(CLIPPED)
        found += [f"{size[0]} wide: {each}" for each in misfits]
        if PICTURES:
            device.page.screenshot(
                path=Path(PICTURES, f"{language}-{size[0]}-{screen}.png"), animations="disabled"
            )
    return [f"{screen}: {each}" for each in found + device.violations(*RULES_ABOUT_WORDS)]
