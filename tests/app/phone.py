"""A file host that can fail, and a browser that keeps its profile through restarts and kills."""

import json
import shutil
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from app_build.installable import WORKER, seal
from tests.browser.chromium import launch_options
from tests.browser.device import Device

STARTING_MS = 120_000
ENGINE_READY = """async () => {
  const {state, watch} = await import("./static/app/state.js");
  await new Promise((resolve) => watch(() => /ready|failed/.test(state.engine) && resolve()));
  if (state.failure) throw new Error(state.failure);
}"""


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def copyfile(self, source, output):
        path, content = urlsplit(self.path).path, source.read()
        is_cut = self.server.cuts(path)
        with suppress(ConnectionError):
            output.write(content[: len(content) // 2] if is_cut else content)
        if not is_cut:
            self.server.sent.append((self.path, len(content)))


class Host(ThreadingHTTPServer):
    """Serves a folder on loopback. It breaks off each file that it `cuts`, and notes those `sent` whole."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=folder))
        self.folder, self.sent, self.cuts = folder, [], lambda path: False
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def publish(self, built, name):
        """Put a copy of a build under a sub-path, and return its address."""
        shutil.copytree(built, self.folder / name)
        return self.url(name)

    def url(self, name):
        return f"http://127.0.0.1:{self.server_port}/{name}"

    def revise(self, name, changes):
        """Make the next version of a published app, by replacing texts in its files."""
        folder = self.folder / name
        for path, (old, new) in changes.items():
            text = (folder / path).read_text()
            assert old in text
            (folder / path).write_text(text.replace(old, new))
        build = (folder / WORKER).read_text().partition("\n")[0].removeprefix("self.BUILD = ").rstrip(";")
        return seal(folder, json.loads(build)["version"])

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Phone:
    """One profile, in a browser of its own."""

    def __init__(self, browser_type, profile: Path):
        self._browser_type, self._profile, self.device = browser_type, profile, None

    def new_context(self, **options):
        return self._browser_type.launch_persistent_context(self._profile, **launch_options(), **options)

    def open(self, url, route="/", **options):
        """Start the browser, after closing it if it is running."""
        self.close()
        self.device = Device(self, url, **{"size": (390, 760)} | options)
        if route:
            self.device.visit(route)
        return self.device

    def processes(self):
        flag = f"--user-data-dir={self._profile}"
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if flag in process.cmdline():
                    return [process, *process.children(recursive=True)]
        raise LookupError("the browser is not running")

    def kill(self, processes=None):
        """SIGKILL: the browser gets no chance to write anything more."""
        for process in processes or self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def close(self):
        if self.device:
            self.device.context.close()
            self.device = None


def engine_ready(device, page=None):
    (page or device.page).evaluate(ENGINE_READY)
