"""The page words messages as Python does."""

import re

import pytest

from sorrybox.support.catalogue import catalogue
from sorrybox.support.messages import message, verbatim
from tests.browser.games import NAMES
from tests.translations import SHIPPED

pytestmark = pytest.mark.page_only

PHRASES = """async (language) => (await fetch(`locales/${language}.json`)).json()"""
SAY = """async ([messages, names]) => {
  const {loadCatalogue, say} = await import("./static/lib/catalogue.js");
  await loadCatalogue();
  return messages.map((message) => say(message, names));
}"""
# A letter that the font lacks comes from the next one named, and so changes its width with that.
NOT_IN_THE_FONT = """async (letters) => {
  await document.fonts.load("40px Fredoka");
  const pen = document.createElement("canvas").getContext("2d");
  const width = (letter, next) =>
    Object.assign(pen, {font: `40px Fredoka, ${next}`}).measureText(letter).width;
  return [...letters].filter((letter) => width(letter, "monospace") !== width(letter, "serif"));
}"""
# What each format is tried on. The percentages lie halfway, where roundings differ.
SAMPLES = {"number": [1234, 1234567, 2.5], "percent": [0.125, 0.375, 1], "player": [0, 1, 3]}
TEXTS = ["red", "e2 {{x}} $&", "élan!"]
COUNTS = [0, 1, 1.5, 2, 21, 1_000_000]
JOINTS = {"and", "or", "commas", "sentences"}


def sample(key, phrase, which):
    """A message for a phrase, with facts that suit its formats. Lists have one, two or three entries."""
    formats = {}
    for placeholder in re.findall(r"\{\{(.+?)\}\}", phrase):
        fact, *more = (word.strip() for word in placeholder.split(","))
        formats.setdefault(fact, set()).update(more)
    facts = {}
    for fact, used in formats.items():
        values = next((SAMPLES[name] for name in SAMPLES if name in used), TEXTS)
        facts[fact] = values[: which + 1] if used & JOINTS else values[which]
    return message(key, **facts)


@pytest.mark.parametrize("language", SHIPPED)
def test_every_phrase_is_worded_alike_in_the_page_and_in_python(new_device, language):
    """The page has its plurals and numerals from the browser's CLDR, so this holds Python to that."""
    device = new_device(locale=language)
    device.visit()
    phrases = device.page.evaluate(PHRASES, language)
    messages = [sample(key, phrase, which) for key, phrase in phrases.items() for which in range(3)]
    messages += [message("page.watchers", count=count) for count in COUNTS]
    messages.append(message("sentence", clause=message("name.bot", color="blue")))
    messages.append(message("paragraph", sentences=[verbatim("One."), message("page.sorry")]))
    assert len(phrases) > 200
    in_python = [catalogue(language).say(each, NAMES) for each in messages]
    assert device.page.evaluate(SAY, [messages, NAMES]) == in_python

    letters = "".join({letter for phrase in phrases.values() for letter in phrase if letter.isalpha()})
    assert device.page.evaluate(NOT_IN_THE_FONT, f"{letters}{letters.upper()}¡¿«»„“…Я") == ["Я"]
