"""The app in Safari's and Firefox's engines."""

import pytest

from tests.browser.engines import ENGINES
from tests.browser.outing import win_ubuild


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
        win_ubuild(window, f"{url}index.html#/")
