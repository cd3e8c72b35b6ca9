"""The page words messages as Python does."""

import re

import pytest

from sorrybox.support.catalogue import english
from sorrybox.support.messages import message, verbatim
from tests.browser.games import NAMES

pytestmark = pytest.mark.page_only

PHRASES = """async () => (await fetch("locales/en.json")).json()"""
SAY = """async ([messages, names]) => {
  const {loadCatalogue, say} = await import("./static/lib/catalogue.js");
  await loadCatalogue();
  return messages.map((message) => say(message, names));
}"""
# What each format is tried on. The percentages lie halfway, where roundings differ.
SAMPLES = {"number": [1, 1234567, 2.5], "percent": [0.125, 0.375, 1], "player": [0, 1, 3]}
TEXTS = ["red", "c2 {{x}} $&", "élan"]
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


def test_every_phrase_is_worded_alike_in_the_page_and_in_python(device):
    device.visit()
    phrases = device.page.evaluate(PHRASES)
    messages = [sample(key, phrase, which) for key, phrase in phrases.items() for which in range(3)]
    messages += [message("page.watchers", count=count) for count in range(3)]
    messages.append(message("sentence", clause=message("name.bot", color="blue")))
    messages.append(message("paragraph", sentences=[verbatim("One."), message("page.sorry")]))
    assert len(phrases) > 200
    assert device.page.evaluate(SAY, [messages, NAMES]) == [english(each, NAMES) for each in messages]
