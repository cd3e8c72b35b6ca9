"""The real server on a thread of the test's own process, and a client's view of one table."""

import json
import random
import socket as sockets
import threading
import time
from contextlib import contextmanager

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from sorrybox.storage.database import Database
from sorrybox.web.app import create_app
from sorrybox.web.callers import Hosting
from sorrybox.web.listening import listen
from sorrybox.web.server import configured
from tests.tables.devices import Refused

PATIENCE = 120  # Seconds. The first request may wait for the compiler.


@contextmanager
def serving(folder, **hosting):
    """An HTTP client of a server that keeps its tables in `folder`."""
    hosting = Hosting(**hosting)
    app = create_app(Database(folder / "tables.sqlite3"), hosting)
    server = configured(app, hosting.limits)
    listener = listen("127.0.0.1", [0])
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False, verify=False) as client:
            yield client
    finally:
        server.should_exit = True
        thread.join()


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def refusal(answer):
    return answer.status_code, answer.json().get("error")


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


def heard(socket, condition=lambda table: True):
    """The first message that meets a condition."""
    while not condition(message := json.loads(socket.recv(PATIENCE))):
        pass
    return message


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        heard(socket, lambda _: False)
    return closed.value.rcvd.code


class Page:
    """The page's socket, one call at a time."""

    def __init__(self, socket):
        self.socket = socket

    def call(self, call, /, **request):
        self.socket.send(json.dumps({"id": 1, "call": call, "request": request}))
        note = heard(self.socket, lambda notes: "id" in notes[-1])[-1]
        if "refusal" in note:
            raise Refused(note["refusal"])
        return note["answer"]


@contextmanager
def page_of(client, headers=None, host=None):
    """`host` is only the name that is asked for: the line is always to loopback."""
    url = f"ws://{host or client.base_url.netloc.decode()}/api/page"
    with (
        sockets.create_connection(("127.0.0.1", client.base_url.port)) as line,
        connect(url, sock=line, proxy=None, close_timeout=0.2, additional_headers=headers) as socket,
    ):
        yield Page(socket)


class Visitor:
    """One device at one table, with a token or without."""

    def __init__(self, client, table_id, token=None):
        self.client, self.id, self.token = client, table_id, token
        self.path = f"/api/tables/{table_id}"

    @classmethod
    def create(cls, client, game="ubuild", seats=("human", "human"), settings=None, **options):
        body = {"game": game, "seats": list(seats), "options": options, "settings": settings or {}}
        return cls(client, *client.post("/api/tables", json=body).raise_for_status().json().values())

    def send(self, method, route="", **body):
        return self.client.request(method, self.path + route, json=body or None, headers=bearer(self.token))

    def get(self, route="", **query):
        answer = self.client.get(self.path + route, params=query, headers=bearer(self.token))
        return answer.raise_for_status().json()

    def record(self):
        return self.send("GET", "/record").raise_for_status().text

    def stranger(self, token=None):
        return Visitor(self.client, self.id, token)

    def guest(self, name="Bo"):
        return self.stranger(self.send("POST", "/join", name=name).raise_for_status().json()["token"])

    def attempt(self, action):
        return self.send("POST", "/actions", version=self.get()["version"], action=action)

    def play(self, *actions):
        for action in actions:
            table = self.attempt(action).raise_for_status().json()
        return table

    def call(self, call, /, **request):
        """What only the page can ask."""
        with page_of(self.client) as page:
            return page.call(call, table=self.id, token=self.token, **request)

    def finish(self):
        """Play every person's seat at random to the end of a game of Shakin'."""
        rng, table = random.Random(0), self.get()
        while table["winner"] is None:
            is_bot = table["seats"][table["player"]]["bot"]
            table = self.get() if is_bot else self.play(rng.choice(table["legal"]))
        return table

    def socket(self, **options):
        url = str(self.client.base_url.copy_with(scheme="ws", path=f"{self.path}/live"))
        return connect(url, proxy=None, close_timeout=0.2, **{"max_queue": None} | options)

    @contextmanager
    def present(self):
        """A socket that has said hello, as the page does."""
        with self.socket() as socket:
            socket.send(json.dumps({"type": "hello", "token": self.token}))
            socket.send(json.dumps({"type": "ping"}))
            heard(socket, lambda message: message.get("type") == "pong")
            yield socket
