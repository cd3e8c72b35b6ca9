"""How long a player waits for one bot at normal speed, in the served page.

In Shakin', from one roll until the cup is ready again: as the page plans it, on a clock that is held, and by
the wall clock, which a busy machine stretches. In U-Build, from Done until Roll, by the wall clock.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from statistics import mean, median

from tests.browser.chromium import chromium
from tests.browser.device import Device
from tests.browser.pace import hold_clock, shakin_waits
from tests.web.server_process import ServerProcess

LONGEST_SHAKIN_WAIT = 4


def ubuild_waits(device: Device) -> Iterator[float]:
    """The player only leaves Home, and then passes."""
    device.start("ubuild", ["human", "easy"], settings={"speed": "normal"})
    while True:
        table = device.play("roll")
        if "end" not in table["choices"]["others"]:
            table = device.play(table["choices"]["moves"][0]["action"])
        version = table["version"]
        start = time.monotonic()
        device.ask("act", version=version, action="end")
        if device.settled(after=version)["winner"] is not None:
            return
        yield time.monotonic() - start


def report(name: str, game: Callable[[], Iterator[float]], rounds: int) -> float:
    waits = list(islice(chain.from_iterable(game() for _ in count()), rounds))
    figures = ", ".join(f"{each.__name__} {each(waits):.2f} s" for each in (mean, median, max))
    print(f"{name}, {rounds} rounds: {figures}")
    return max(waits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--source", type=Path, help="the src folder of another checkout to measure")
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as data,
        ServerProcess(Path(data), source=arguments.source) as server,
        chromium() as browser,
    ):
        held, free = (
            Device(browser, server.url, (360, 640), reduced_motion="no-preference") for _ in range(2)
        )
        held.visit()
        free.visit()
        hold_clock(held)
        worst = report("Shakin', planned", partial(shakin_waits, held, is_held=True), arguments.rounds)
        held.context.close()
        report("Shakin', wall clock", partial(shakin_waits, free, is_held=False), arguments.rounds)
        report("U-Build, wall clock", partial(ubuild_waits, free), arguments.rounds)
    if worst > LONGEST_SHAKIN_WAIT:
        raise SystemExit(f"A planned wait is over {LONGEST_SHAKIN_WAIT} s")


if __name__ == "__main__":
    main()
