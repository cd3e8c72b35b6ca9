"""Chromium with nothing listening in: under Playwright, a tab keeps a copy of every response."""

import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
from websockets.sync.client import ClientConnection, connect

from tests.browser.chromium import THRIFT, executable
from tests.browser.machine import IS_ROOT

QUIET = ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
PATIENCE = 300


class Tab:
    def __init__(self, socket: ClientConnection, browser: psutil.Process) -> None:
        self._socket, self._browser, self._session = socket, browser, dict[str, str]()
        target = self._ask("Target.createTarget", url="about:blank")
        self._session = self._ask("Target.attachToTarget", **target, flatten=True)
        self._ask(
            "Emulation.setDeviceMetricsOverride", width=390, height=760, deviceScaleFactor=1, mobile=False
        )
        self._ask(
            "Emulation.setEmulatedMedia", features=[{"name": "prefers-reduced-motion", "value": "reduce"}]
        )

    def open(self, url: str) -> None:
        self._ask("Page.navigate", url=url)
        while not self.evaluate("() => !!document.querySelector('#screen > div')"):
            time.sleep(0.1)

    def evaluate(self, function: str, argument: object = None) -> Any:
        code = f"({function})({json.dumps(argument)})"
        answer = self._ask("Runtime.evaluate", expression=code, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"].get("description"))
        return answer["result"].get("value")

    def collect_garbage(self) -> None:
        self._ask("HeapProfiler.collectGarbage")

    def process(self) -> psutil.Process:
        """The largest renderer, which holds the page and its workers."""
        children = self._browser.children(recursive=True)
        renderers = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]
        return max(renderers, key=lambda each: each.memory_info().rss)

    def _ask(self, method: str, **params: object) -> Any:
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params, **self._session}))
        while "id" not in (answer := json.loads(self._socket.recv(PATIENCE))):
            pass
        return answer["result"]


@contextmanager
def bare_tab(profile: Path) -> Iterator[Tab]:
    flags = ["--headless", "--remote-debugging-port=0", f"--user-data-dir={profile}", *THRIFT, *QUIET]
    command = [executable() or "chromium", *flags, *["--no-sandbox"] * IS_ROOT]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
        try:
            door = profile / "DevToolsActivePort"
            while not (door.exists() and len(door.read_text().split()) == 2):
                if browser.poll() is not None:
                    raise RuntimeError("Chromium did not start")
                time.sleep(0.1)
            with connect("ws://127.0.0.1:{}{}".format(*door.read_text().split()), proxy=None) as socket:
                yield Tab(socket, psutil.Process(browser.pid))
        finally:
            browser.terminate()
