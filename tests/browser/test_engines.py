"""The page in Safari's and Firefox's engines."""

import pytest

from tests.browser.engines import ENGINES
from tests.browser.outing import open_workshop, win_shakin, win_ubuild


@pytest.mark.parametrize("engine", ENGINES)
def test_both_games_are_won_and_the_workshop_opens(engine, server):
    with ENGINES[engine]() as window:
        for visit in (win_ubuild, win_shakin, open_workshop):
            visit(window, f"{server.url}/")
