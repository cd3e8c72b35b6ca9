"""The app's memory over ten games, each drawn on the page and then reviewed.

It watches the browser's process that holds the page and its worker, on Linux. `Own` memory leaves out the
pages of Chromium's program and others that it shares with every tab; `resident` memory includes them.
"""

import argparse
import tempfile
import threading
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

import psutil

from app_build.site import build
from benchmarks.bare_browser import bare_tab
from tests.app.phone import ENGINE_READY, Host

TABLES = [
    {"game": "ubuild", "seats": ["expert", "normal"]},
    {"game": "shakin", "seats": ["expert", "normal", "easy", "random"]},
    {"game": "ubuild", "seats": ["expert", "normal", "easy"], "options": {"fast": True}},
]
PLAY = """async (wish) => {
  const {call} = await import("./static/lib/transport.js");
  const {startTable, tokenOf} = await import("./static/lib/tables.js");
  await startTable({...wish, settings: {speed: "instant"}});
  const table = location.hash.split("/").pop();
  const at = {table, token: tokenOf(table)};
  while ((await call("look", at)).winner === null) await new Promise((go) => setTimeout(go, 250));
  await call("review", at);
}"""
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
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        build(scratch / "app")
        host = stack.enter_context(Host(scratch / "host"))
        tab = stack.enter_context(bare_tab(scratch / "profile"))
        tab.open(host.publish(scratch / "app", "app") + "/")
        tab.evaluate(ENGINE_READY)
        process = tab.process()
        for number, table in enumerate(islice(cycle(TABLES), games), 1):
            gauge = Gauge(process)
            tab.evaluate(PLAY, table)
            peaks.append(gauge.stop())
            print("Game {}: at most {:.0f} MB own, {:.0f} MB resident".format(number, *peaks[-1]), flush=True)
        tab.collect_garbage()
        memory = process.memory_info()
        print(f"Once the page's garbage is collected: {(memory.rss - memory.shared) / 1e6:.0f} MB own")
    for kind, row in zip(("own", "resident"), zip(*peaks, strict=True), strict=True):
        earlier, later = max(row[: games // 2]), max(row[games // 2 :])
        print(f"Peak {kind} memory: {earlier:.0f} MB in the first half, {later:.0f} MB in the second")


if __name__ == "__main__":
    main()
