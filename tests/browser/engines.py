"""WebKit and Firefox behind one small interface, since Playwright drives only its own builds of them.

`with ENGINES[name]() as window: window.open(address)`. Both take WebDriver's commands: WebKit over HTTP, and
Firefox over Marionette.
"""

import json
import os
import signal
import socket
import subprocess
import time
from base64 import b64decode
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.browser.machine import program

PATIENCE_SECONDS = 90
# By Marionette's name for a command.
_HTTP = {
    "Navigate": ("POST", "url"),
    "ExecuteScript": ("POST", "execute/sync"),
    "PerformActions": ("POST", "actions"),
    "SetWindowRect": ("POST", "window/rect"),
    "TakeScreenshot": ("GET", "screenshot"),
}
_FIREFOX_PREFERENCES = {
    "marionette.port": 0,  # It writes the port that it got into the profile.
    "network.dns.disabled": True,  # Firefox must not call home.
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
_NOTE_ERRORS = """() => {
  if (window.errorsSeen) return;
  window.errorsSeen = [];
  addEventListener("error", ({message}) => errorsSeen.push(message));
  addEventListener("unhandledrejection", ({reason}) => errorsSeen.push(`${reason} ${reason?.stack}`));
}"""
_CENTER = """(selector, text) => {
  const shown = (element) => element.getClientRects().length && element.textContent.includes(text);
  const element = [...document.querySelectorAll(selector)].find(shown);
  if (!element) return null;
  element.scrollIntoView({block: "nearest"});
  const {x, y, width, height} = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}"""


def eventually(attempt, what):
    """The first true result of a function. `what()` names it, should none come."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError, FileNotFoundError, httpx.ConnectError):
            if result := attempt():
                return result
        time.sleep(0.1)
    raise TimeoutError(f"Waited in vain for {what()}")


class Window:
    """A browser's one window, on a new profile."""

    def __init__(self, command):
        self._command = command
        command("SetWindowRect", width=820, height=720)

    def open(self, address):
        self._command("Navigate", url=address)
        self.run(_NOTE_ERRORS)

    def run(self, function, *arguments):
        """What a JavaScript function returns in the page; a promise is awaited."""
        return self._command("ExecuteScript", script=f"return ({function})(...arguments)", args=arguments)

    def until(self, function, *arguments):
        """Run a function until its result is true."""
        return eventually(
            lambda: self.run(function, *arguments),
            lambda: f"{arguments or function} in {self.run('() => document.body.innerText')!r} {self.errors}",
        )

    def sees(self, selector, text=""):
        """Wait for an element that holds a text, and return its centre."""
        return self.until(_CENTER, selector, text)

    def tap(self, selector, text=""):
        x, y = self.sees(selector, text)
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        steps = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}, *presses]
        self._command("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def screenshot(self, path):
        Path(path).write_bytes(b64decode(self._command("TakeScreenshot", full=False)))

    @property
    def errors(self):
        """What the page has thrown since it was opened."""
        return self.run("() => window.errorsSeen")


@contextmanager
def _running(command, home, **environment):
    """A program that keeps its files in `home`, and ends with all its children."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    environment = inherited | {"HOME": home, "TMPDIR": home} | environment
    # `timeout` leads a process group, and ends it even if the tests are killed.
    with subprocess.Popen(["timeout", "900", *command], env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _value(answer):
    value = answer.get("value", answer)
    assert not (isinstance(value, dict) and {"error", "stacktrace"} <= value.keys()), value
    return value


@contextmanager
def webkit():
    """WebKitGTK, which is Safari's engine, on a virtual screen."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    driver = [program("xvfb-run"), "--auto-servernum", program("WebKitWebDriver"), f"--port={port}"]
    without_gpu = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as home,
        _running(driver, home, NO_AT_BRIDGE="1", **without_gpu),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE_SECONDS, trust_env=False) as http,
    ):
        eventually(lambda: http.get("/status"), lambda: "WebKitWebDriver")
        session = _value(http.post("/session", json={"capabilities": {}}).json())["sessionId"]

        def command(name, **body):
            method, path = _HTTP[name]
            sent = body if method == "POST" else None
            return _value(http.request(method, f"/session/{session}/{path}", json=sent).json())

        yield Window(command)


def _marionette(line):
    """A function that sends commands down a line. A message there is its length, a colon and JSON."""

    def receive():
        length = b"".join(iter(lambda: line.read(1) or b":", b":"))
        return json.loads(line.read(int(length)))

    def command(name, **body):
        message = json.dumps([0, 0, f"WebDriver:{name}", body]).encode()
        line.write(b"%d:%s" % (len(message), message))
        line.flush()
        _, _, error, answer = receive()
        return _value(error or answer)

    receive()  # Firefox speaks first.
    return command


@contextmanager
def firefox():
    """Headless Firefox."""
    browser = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote"]
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        lines = (
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _FIREFOX_PREFERENCES.items()
        )
        Path(home, "user.js").write_text("".join(lines))
        with _running([*browser, "--profile", home], home):
            port = eventually(Path(home, "MarionetteActivePort").read_text, lambda: "Firefox")
            with (
                socket.create_connection(("127.0.0.1", int(port)), PATIENCE_SECONDS) as connection,
                connection.makefile("rwb") as line,
            ):
                command = _marionette(line)
                command("NewSession")
                yield Window(command)


ENGINES = {"webkit": webkit, "firefox": firefox}
