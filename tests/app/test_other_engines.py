"""The app in Safari's and Firefox's engines."""

import pytest

from tests.browser.engines import ENGINES
from tests.browser.games import SPRINT
from tests.browser.outing import win_sprint

REMEMBER = "(name, value) => localStorage.setItem(`sorrybox.${name}`, JSON.stringify({version: 1, value}))"


@pytest.mark.parametrize("engine", ENGINES)
def test_other_engines_keep_the_app_and_play_without_the_host(built_app, host, engine):
    url = f"{host.publish(built_app, 'app')}/"
    with ENGINES[engine]() as window:
        window.open(url)
        window.sees(".app-line", "Ready to play offline.")
        host.__exit__()
        window.open(f"{url}index.html")
        window.until("() => document.querySelector('.app-progress')?.hidden")  # The engine is up.
        assert window.run("() => document.querySelector('.app-trouble').textContent") == ""
        # By taps alone: a module that Firefox's driver imports is a copy, with no engine behind it.
        window.run(REMEMBER, "design", SPRINT)
        window.run(REMEMBER, "speed", "instant")
        window.tap(".game-card", "U-Build")
        window.tap(".setup footer button", "Play")
        win_sprint(window)
