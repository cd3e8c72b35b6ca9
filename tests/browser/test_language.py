"""Every screen in every translation, on a phone and a laptop: no foreign word, and nothing cut off."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fit import CLIPPED
from tests.browser.long_tour import all_screens
from tests.browser.reading import PHONE, SHOWN, faults_on, foreign, listen
from tests.translations import TRANSLATED, translator


def reader(new_device, language, **options):
    device = new_device(locale=language, words=translator(language), size=PHONE, **options)
    listen(device)
    return device


@pytest.mark.needs_server
@pytest.mark.timeout(900)
@pytest.mark.parametrize("language", TRANSLATED)
def test_every_screen_is_all_in_the_language_and_fits(new_device, language):
    device = reader(new_device, language)
    faults = [fault for screen in all_screens(device) for fault in faults_on(device, screen, language)]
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
    assert foreign(device.page.evaluate(SHOWN), "de") == ['"Styled"', "Ada to a1", "Heard", "Title"]
    assert [re.search('"(.+)"', each)[1] for each in device.page.evaluate(CLIPPED)] == [
        "Mauer",
        "Kralle",
        "Zug Zug Zug",
    ]
