"""From the cache: the time to a first move in the app, against the boot of bare, stock Pyodide.

Each is timed from the start of its page's loading, in a browser that has just been started. The app opens a
saved game of U-Build, and its clock stops when the roll has been stored and answered.
"""

import argparse
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from app_build import tools
from app_build.site import build
from tests.app.phone import Host, Phone, engine_ready

BARE_PAGE = """<!doctype html><script>
  window.booted = new Promise((resolve) => {
    new Worker("boot.js", {type: "module"}).onmessage = () => resolve(performance.now());
  });
</script>"""
BARE_WORKER = 'import {loadPyodide} from "./pyodide.mjs"; await loadPyodide(); postMessage("up");'
ROLL = """async (table) => {
  const {call} = await import("./static/lib/transport.js");
  const token = (await import("./static/lib/tables.js")).tokenOf(table);
  await call("act", {table, token, version: 0, action: "roll"});
  return performance.now();
}"""


def timed(phone: Phone, url: str, route: str, script: str, argument: object = None) -> tuple[float, float]:
    """Seconds on the wall clock, and of all the browser's processor time."""

    def used() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in phone.processes())

    page = phone.open(url.rpartition("/")[0]).page
    page.wait_for_timeout(500)  # The browser's own start is no part of either.
    before = used()
    page.goto(f"{url}/#{route}", wait_until="domcontentloaded")
    return page.evaluate(script, argument) / 1000, used() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        build(scratch / "app")
        host = stack.enter_context(Host(scratch / "host"))
        phone = Phone(stack.enter_context(sync_playwright()).chromium, scratch / "profile")
        stack.callback(phone.close)
        shutil.copytree(tools.npm_package(tools.PYODIDE), scratch / "bare")
        (scratch / "bare" / "index.html").write_text(BARE_PAGE)
        (scratch / "bare" / "boot.js").write_text(BARE_WORKER)
        app, bare = (host.publish(scratch / each, each) for each in ("app", "bare"))
        device, tables = phone.open(app), []
        engine_ready(device)
        for _ in range(rounds + 1):
            device.start(seats=["human", "expert"])
            tables.append(device.table_id)
        # The first round fills the browser's caches.
        times = [
            (*timed(phone, bare, "", "booted"), *timed(phone, app, f"/table/{table}", ROLL, table))
            for table in tables
        ][1:]
    bare_wall, bare_used, app_wall, app_used = map(median, zip(*times, strict=True))
    print(f"First move: {app_wall:.2f} s; bare Pyodide: {bare_wall:.2f} s; {app_wall / bare_wall:.2f} times")
    print(f"In processor time: {app_used:.2f} s and {bare_used:.2f} s; {app_used / bare_used:.2f} times")


if __name__ == "__main__":
    main()
