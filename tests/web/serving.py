"""The real server on a thread of the test's own process, and a client's view of one table."""

import json
import random
import threading
import time
from contextlib import contextmanager

import httpx
from sorrybox.tables.database import Database
from sorrybox.web.context import Hosting
from websockets.sync.client import connect

from sorrybox.web.app import create_app
from sorrybox.web.listening import listen
from sorrybox.web.server import configured

PATIENCE = 120  # Seconds. The first request may wait for the compiler.

# Red can win on its first turn: out, tag, back and Home, with both small pawns behind it.
TINY_MAZE = {
    "size": 4,
    "sorry": ["b2"],
    "white": ["c3-c4", "d2-d3"],
    "red": {"home": "a1", "walls": ["a1-b1", "b1-b2"]},
    "blue": {"home": "a4", "walls": ["a3-a4", "a2-b2"]},
    "yellow": {"home": "d4", "walls": ["c4-d4", "b2-b3"]},
    "green": {"home": "d1", "walls": ["d1-d2", "b2-c2"]},
}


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

    def undo(self):
        return self.send("POST", "/undo", version=self.get()["version"])

    def finish(self, *others):
        """Play every person's seat at random to the end of a game of Shakin'."""
        rng, devices = random.Random(0), {each.get("/me")["holder"]: each for each in (self, *others)}
        table = self.get()
        while table["winner"] is None:
            seat = table["seats"][table["player"]]
            if seat["bot"]:
                table = self.get()
                continue
            move = {"version": table["version"], "action": rng.choice(table["legal"])}
            table = devices[seat["holder"]].send("POST", "/actions", **move).raise_for_status().json()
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
