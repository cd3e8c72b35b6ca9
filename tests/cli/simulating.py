"""Running `sorrybox simulate` in the tests' own process."""

import json
import time

from typer.testing import CliRunner

from sorrybox.cli.app import app

OWN = "tests.cli.own_bots"


def simulate(words, *more):
    return CliRunner().invoke(app, ["simulate", *words.split(), *map(str, more)], catch_exceptions=False)


def totals(words, *more, status=0):
    """The JSON, but for the time taken."""
    run = simulate(words, *more, "--json")
    assert run.exit_code == status, run.stderr
    return {key: value for key, value in json.loads(run.stdout).items() if key != "seconds"}


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
