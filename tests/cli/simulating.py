"""Running `sorrybox simulate` in the tests' own process."""

import json
import shlex
import time

from tests.cli.running import sorrybox

OWN = "tests.cli.own_bots"


def simulate(words, *more):
    return sorrybox(f"simulate {words} {shlex.join(map(str, more))}")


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
