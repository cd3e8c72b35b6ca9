"""Python run inside the built app's engine, in a browser's worker."""

import inspect
import json
from contextlib import contextmanager

from tests.app.phone import Host
from tests.browser.chromium import chromium

# Runs the code that it is sent, and answers with the value of the last line.
WORKER = """
const loading = import(ENGINE).then(({ loadEngine }) => loadEngine(() => {}, console.error));
onmessage = ({ data: code, ports: [port] }) =>
  loading
    .then((python) => python.runPythonAsync(code))
    .then((answer) => port.postMessage({ answer }), (error) => port.postMessage({ error: String(error) }));
"""
START = """(source) => {
  const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  window.engine = new Worker(script, { type: "module" });
}"""
RUN = """(code) => new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => resolve(data);
  engine.postMessage(code, [port2]);
})"""
INSTALL = """
import importlib, pathlib
file = pathlib.Path({path!r})
file.parent.mkdir(parents=True, exist_ok=True)
file.write_text({source!r})
importlib.invalidate_caches()
"""


@contextmanager
def running(built):
    """An engine from a build, served under a sub-path."""
    with Host(built.parent) as host, chromium() as browser:
        yield Engine(browser.new_page(), f"http://127.0.0.1:{host.server_port}/{built.name}")


class PythonError(Exception):
    pass


class Engine:
    """The app's Python, with no page and no service."""

    def __init__(self, page, url):
        self.page = page
        page.goto(f"{url}/locales/index.json")
        page.evaluate(START, WORKER.replace("ENGINE", json.dumps(f"{url}/static/engine.js")))

    def run(self, code):
        outcome = self.page.evaluate(RUN, code)
        if "error" in outcome:
            raise PythonError(outcome["error"])
        return outcome["answer"]

    def install(self, *modules):
        """Make modules of this checkout importable there."""
        for module in modules:
            path = module.__name__.replace(".", "/") + ".py"
            self.run(INSTALL.format(path=path, source=inspect.getsource(module)))

    def call(self, function, *arguments):
        """Call a function of an installed module there, with plain data in and out."""
        module = function.__module__
        call = f"{module}.{function.__name__}(*{arguments!r})"
        return json.loads(self.run(f"import json, {module}; json.dumps({call})"))
