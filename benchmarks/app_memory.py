"""The app's memory over ten games, each drawn on the page and then reviewed.

It watches the browser's process that holds the page and its worker, on Linux. `Own` memory leaves out the
pages of Chromium's program and others that it shares with every tab; `resident` memory includes them.
"""

import argparse
import secrets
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
    {"game": "ubuild", "seats": ["expert", "normal", "easy"], "options": {"fast": True}},
]
KEEP = """async ([id, token]) => (await import("./static/lib/tables.js")).keepToken(id, token)"""
LOOK_SECONDS = 0.05


class Gauge(threading.Thread):
    def __init__(self, process: psutil.Process) -> None:
        super().__init__(daemon=True)
        self.process, self.done = process, threading.Event()
        self.own: list[float] = []
        self.resident: list[float] = []
        self.start()

    def run(self) -> None:
        while not self.done.wait(LOOK_SECONDS):
            memory = self.process.memory_info()
            self.own.append((memory.rss - memory.shared) / 1e6)
            self.resident.append(memory.rss / 1e6)

    def stop(self) -> tuple[float, float]:
        self.done.set()
        self.join()
        return max(self.own), max(self.resident)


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
            token = secrets.token_urlsafe()
            made = device.call("create", token=token, settings={"speed": "instant"}, **table)
            device.page.evaluate(KEEP, [made["id"], token])
            device.visit(f"/table/{made['id']}")
            while device.table()["winner"] is None:
                device.page.wait_for_timeout(250)
            device.ask("review")
            peaks.append(gauge.stop())
            print("Game {}: at most {:.0f} MB own, {:.0f} MB resident".format(number, *peaks[-1]), flush=True)
    for kind, row in zip(("own", "resident"), zip(*peaks, strict=True), strict=True):
        earlier, later = max(row[: games // 2]), max(row[games // 2 :])
        print(f"Peak {kind} memory: {earlier:.0f} MB in the first half, {later:.0f} MB in the second")


if __name__ == "__main__":
    main()
