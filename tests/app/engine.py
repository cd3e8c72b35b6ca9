"""The built app on a plain file server, and Python run inside its engine in a browser's worker."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

# Runs each {code} that it is sent, and answers with the value of the last line.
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


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder, handler=Files):
    """The address of `folder`, which is a sub-path."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


class PythonError(Exception):
    pass


class Engine:
    """The app's Python, with no page and no service."""

    def __init__(self, page, url):
        self.page = page
        page.goto(f"{url}locales/index.json")
        page.evaluate(START, WORKER.replace("ENGINE", json.dumps(f"{url}static/engine.js")))

    def run(self, code):
        outcome = self.page.evaluate(RUN, code)
        if "error" in outcome:
            raise PythonError(outcome["error"])
        return outcome["answer"]
