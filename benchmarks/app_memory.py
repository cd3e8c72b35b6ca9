"""The app's memory over ten games, each drawn on the page and then reviewed.

The figure is the resident size of the browser's process that holds the page and its worker, at its highest.
"""

import argparse
import tempfile
import threading
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from app_build.site import build
from tests.app.phone import Host, Phone, engine_ready

TABLES = [
    {"game": "ubuild", "seats": ["expert", "normal"]},
    {"game": "shakin", "seats": ["expert", "normal", "easy", "random"]},
    {"game": "ubuild", "seats": ["expert", "normal", "easy"], "maze": "pocket"},
]
LOOK_SECONDS = 0.05


class Gauge(threading.Thread):
    def __init__(self, process: psutil.Process) -> None:
        super().__init__(daemon=True)
        self.process, self.highest, self.done = process, 0, threading.Event()
        self.start()

    def run(self) -> None:
        while not self.done.wait(LOOK_SECONDS):
            self.highest = max(self.highest, self.process.memory_info().rss)

    def stop(self) -> float:
        self.done.set()
        self.join()
        return self.highest / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    games, peaks = parser.parse_args().games, []
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        build(scratch / "app")
        host = stack.enter_context(Host(scratch / "host"))
        phone = Phone(stack.enter_context(sync_playwright()).chromium, scratch / "profile")
        stack.callback(phone.close)
        device = phone.open(host.publish(scratch / "app", "app"))
        engine_ready(device)
        renderers = [each for each in phone.processes() if "--type=renderer" in " ".join(each.cmdline())]
        process = max(renderers, key=lambda each: each.memory_info().rss)
        for number, table in enumerate(islice(cycle(TABLES), games), 1):
            gauge = Gauge(process)
            device.start(**table)
            while device.table()["winner"] is None:
                device.page.wait_for_timeout(250)
            device.ask("review")
            peaks.append(gauge.stop())
            memory = process.memory_info()
            own = (memory.rss - getattr(memory, "shared", 0)) / 1e6
            print(
                f"Game {number}: at most {peaks[-1]:.0f} MB; afterwards {own:.0f} MB are its own", flush=True
            )
    earlier, later = max(peaks[: games // 2]), max(peaks[games // 2 :])
    print(f"Peak: {max(peaks):.0f} MB; {earlier:.0f} MB in the first half and {later:.0f} MB in the second")


if __name__ == "__main__":
    main()
