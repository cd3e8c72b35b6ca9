"""The service with no door in front of it, and devices that talk to it as the page does."""

import asyncio
import base64
import json
import random
from functools import cache
from itertools import count

from pydantic import TypeAdapter

from sorrybox.app.store import HOME_KEY, browser_service
from sorrybox.games.registry import make_game
from sorrybox.records.record import Record
from sorrybox.storage.database import Database
from sorrybox.storage.store import SQLiteStore
from sorrybox.support.catalogue import english
from sorrybox.tables import tokens
from sorrybox.tables.connection import Connection
from sorrybox.tables.service import Caller, Service
from sorrybox.tables.workers import Workers
from sorrybox.web import schema
from sorrybox.web.threads import Threads
from tests.app.rows import Rows

WALL = {"blue_die": [3], "red_die": ["wall"]}
CLAW = {"blue_die": [3], "red_die": ["claw"]}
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
QUICK_WIN = {"maze": TINY_MAZE, "blue_die": [12], "red_die": ["wall"]}
WINNING_MOVES = [
    "move red large sorry",
    "move red small1 home",
    "move red small2 home",
    "move red large home",
]


class Refused(Exception):
    def __init__(self, refusal):
        self.code, self.rule, self.text = refusal["error"], refusal.get("rule"), english(refusal["message"])
        super().__init__(self.text)


async def refused(asking):
    """The refusal that a call must end in."""
    try:
        answer = await asking
    except Refused as refusal:
        return refusal
    raise AssertionError(f"it was answered: {answer}")


async def until(condition):
    while not condition():
        await asyncio.sleep(0.002)


def upload(content, name="mine.toml"):
    return {
        "name": name,
        "content": base64.b64encode(content if isinstance(content, bytes) else content.encode()).decode(),
    }


def offered(choices):
    walls = [f"wall {wall} {slot}" for wall in choices["walls"] for slot in choices["slots"] if slot != wall]
    return (
        walls
        + [each["action"] for kind in ("moves", "claws", "takes") for each in choices[kind]]
        + choices["others"]
    )


def names(table):
    return [english(seat["name"]) for seat in table["seats"]]


def actions(table):
    return [event["details"]["action"] for event in table["events"]]


@cache
def _answers(call):
    return TypeAdapter(schema.type_of(call, "return"))


class Home:
    """A service on SQLite with a server's threads or, without a file, the offline app's with no thread.

    `rows` are that app's database, for a test that shares or troubles it.
    """

    def __init__(self, file=None, workers=None, rows=None):
        self.file, self._rows, self._devices = file, rows or Rows(), []
        self._workers = workers or (Threads if file else Workers)

    async def __aenter__(self):
        workers = self._workers()
        if self.file:
            self.service = Service(SQLiteStore(Database(self.file), workers), workers, HOME_KEY)
        else:
            self.service = browser_service(self._rows, workers)
        return self

    async def __aexit__(self, *_):
        for device in self._devices:
            device.hang_up()
        await self.service.aclose()

    async def restart(self):
        await self.__aexit__()
        await self.__aenter__()

    def device(self, table=None, token=None, caller=None):
        self._devices.append(Device(self, table, token, caller or Caller()))
        return self._devices[-1]

    async def create(self, game="ubuild", seats=("human", "human"), settings=None, caller=None, **options):
        host = self.device(token=tokens.new_token(), caller=caller)
        wish = {"game": game, "seats": list(seats), "options": options, "settings": settings or {}}
        host.id = (await host.call("create", token=host.token, **wish))["id"]
        return host

    async def imported(self, record, **wish):
        host = self.device(token=tokens.new_token())
        host.id = (await host.call("import_record", token=host.token, file=upload(record), **wish))["id"]
        return host

    async def listed(self, *held, **home_key):
        answer = await self.device().call("my_tables", tokens=list(held), **home_key)
        return {table["id"]: table for table in answer["tables"]}


class Device:
    """Everything crosses as JSON, and every answer must be just what its type says."""

    def __init__(self, home, table, token, caller):
        self.home, self.id, self.token, self._caller = home, table, token, caller
        self.seen, self.updates, self.gone = None, [], None  # the watched table, as its updates leave it
        self.reactions = []
        self._connection, self._numbers, self._waiting = None, count(), {}

    def hang_up(self):
        if self._connection:
            self._connection.close()
            self._reading.cancel()
        self._connection = None

    async def call(self, call, /, **request):
        if self._connection is None:
            self._connection = Connection(self.home.service, self._caller, schema.check)
            self._reading = asyncio.create_task(self._read(self._connection))
        connection, number, answered = self._connection, next(self._numbers), asyncio.Future()
        self._waiting[number] = call, answered
        connection.call(number, call, json.loads(json.dumps(request)))
        try:
            note = await answered
        finally:
            connection.cancel(number)
        if "refusal" in note:
            raise Refused(note["refusal"])
        _answers(call).validate_python(note["answer"], strict=True, extra="forbid")
        return note["answer"]

    async def _read(self, connection):
        while True:
            for note in json.loads(json.dumps(await connection.notes())):
                if "id" in note:
                    call, answered = self._waiting.pop(note["id"])
                    self.seen = note.get("answer") if call == "watch" else self.seen
                    if not answered.cancelled():
                        answered.set_result(note)
                elif "reaction" in note:
                    self.reactions.append(note["reaction"])
                elif "gone" in note:
                    self.gone = note["gone"]["error"]
                elif note["table"] == self.seen["id"]:
                    self._update(note)

    def _update(self, note):
        self.updates.append(note)
        new, self.seen = note["events"], self.seen | note["changes"]
        kept = [
            each
            for each in self.seen["events"]
            if each["index"] < (new[0]["index"] if new else self.seen["steps"])
        ]
        self.seen |= {"events": kept + new} | ({"view": new[-1]["view"]} if new else {})

    async def ask(self, call, /, **request):
        """A call about this device's table."""
        return await self.call(call, table=self.id, token=self.token, **request)

    async def look(self):
        return await self.ask("look")

    async def record(self):
        return Record.parse((await self.ask("record"))["text"])

    def stranger(self, token=None):
        return self.home.device(self.id, token)

    async def guest(self, name="Bo"):
        guest = self.stranger(tokens.new_token())
        await guest.ask("join", name=name, seated=0)
        return guest

    async def attempt(self, action):
        await self.ask("act", version=(await self.look())["version"], action=action)

    async def play(self, *actions):
        for action in actions:
            await self.attempt(action)
        return await self.look()

    async def undo(self):
        await self.ask("undo", version=(await self.look())["version"])
        return await self.look()

    async def when(self, condition):
        while not condition(table := await self.look()):
            await asyncio.sleep(0.002)
        return table

    async def finish(self, *others):
        """Play every person's seat at random to the end of a game of Shakin'."""
        rng = random.Random(0)
        while True:
            for device in (self, *others):
                table = await device.look()
                if table["winner"] is not None:
                    return table
                if table["choices"]:
                    await device.ask(
                        "act", version=table["version"], action=rng.choice(offered(table["choices"]))
                    )


def long_game(steps):
    """A game of U-Build that nobody wins: each large pawn steps out, and then every turn is passed."""
    game = make_game("ubuild", {"blue_die": [3], "red_die": ["claw"]})
    opening = ["roll 3 claw", "move red large b1", "end", "roll 3 claw", "move yellow large e6", "end"]
    return Record(game, [*opening, *["roll 3 claw", "end"] * (steps // 2)][:steps])
