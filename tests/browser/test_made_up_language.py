"""A real language shares words with English, such as Start. This one shares no letter."""

import re

import pytest

from tests.browser.long_tour import all_screens
from tests.browser.reading import PHONE, SHOWN, listen, without_names
from tests.made_up_language import LANGUAGE, made_up, write_made_up_language
from tests.web.server_process import ServerProcess


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    locales = tmp_path_factory.mktemp("locales")
    write_made_up_language(locales)
    running = ServerProcess(tmp_path_factory.mktemp("tables"))
    running.environment["SORRYBOX_LOCALES"] = str(locales)
    with running:
        yield running


def is_english(text):
    """With no name of its own, the language is listed by its code."""
    return re.search("[A-Za-z]", re.sub(f"Sorrybox|{LANGUAGE}", "", without_names(text)))


@pytest.mark.needs_server
@pytest.mark.timeout(900)
def test_no_screen_has_any_english(new_device):
    device, english = new_device(locale=LANGUAGE, words=made_up, size=PHONE), []
    listen(device)
    for screen in all_screens(device):
        texts = device.page.evaluate(SHOWN)
        assert re.search("[\u0430-\u0449]", " ".join(texts)), screen
        english += [f"{screen}: {text}" for text in texts if is_english(text)]
    assert not english, "\n".join(english)
