import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Seeded, and with no clock: the first example of a run may have to compile a kernel.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A run started in the background ignores Ctrl-C, and so would every command that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Commands speak the language of whoever runs them.
os.environ["LANGUAGE"] = "en"

pytest.register_assert_rewrite("tests.games.scenes")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test may touch the games of whoever runs it."""
    monkeypatch.setenv("SORRYBOX_DATA", str(tmp_path / "data"))


@pytest.fixture(scope="session")
def built_app(tmp_path_factory):
    """The offline app's folder; copy it to change it. Processes share the slow steps through a cache."""
    folder = tmp_path_factory.mktemp("host") / "sorrybox"
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    script = Path(__file__).parents[1] / "scripts" / "build-app"
    subprocess.run([script, folder], env=os.environ | {"PATH": path}, check=True)
    return folder


def pytest_collection_modifyitems(items):
    for item in items:
        if "built_app" in item.fixturenames:  # Any of them may be the first, and wait for a cold build.
            item.add_marker(pytest.mark.timeout(900))
