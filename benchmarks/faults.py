"""Kills the server at random moments under play, and checks that it lost and doubled nothing.

Players keep a ledger of what was acknowledged. After each restart they send their unanswered request
again, as the page would, and the stored game must then match the ledger exactly.
"""

import argparse
import asyncio
import contextlib
import random
import sqlite3
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from table_client import Connection, pick

from sorrybox.tables.warmup import compile_all
from tests.web.server_process import ServerProcess

TABLES = [
    {"game": game, "seats": seats}
    for game in ("ubuild", "shakin")
    for seats in (["human", "human"], ["human", "human", "human"], ["human", "normal"], ["easy", "human"])
]
MOST_ACTIONS_BETWEEN_KILLS = 300
UNDO = "undo"
PAGE = 500
LONGEST_GAME = 2 * PAGE


class LedgerError(Exception):
    """The server's account of a game differs from what it acknowledged."""


class Game:
    """One table, and all that its player was told of it."""

    def __init__(self, made: dict[str, str]) -> None:
        self.path, self.token = f"/api/tables/{made['id']}", made["token"]
        self.sent: dict[int, str] = {}  # Our accepted actions, by the version that each made.
        self.seen: dict[int, str] = {}  # Every step that an answer showed, rolls and bots' too, by index.
        self.unanswered: tuple[int, str] | None = None

    async def request(self, http: Connection, version: int, action: str) -> tuple[int, Any]:
        self.unanswered = version, action
        route, body = ("undo", {}) if action == UNDO else ("actions", {"action": action})
        status, table = await http.send(
            "POST", f"{self.path}/{route}", body | {"version": version}, self.token
        )
        self.unanswered = None
        if status not in (200, 409):
            raise LedgerError(f"{action!r} was answered with {status}: {table}")
        # Only we act in our turn, so a stale version means that this very request is stored already.
        if action == UNDO:
            self.sent.popitem()
            self.seen.pop(max(self.seen))
        else:
            self.sent[version + 1] = action
        return status, table

    def note(self, table: dict[str, Any]) -> None:
        self.seen |= {event["index"]: event["action"] for event in table["events"]}

    async def check(self, http: Connection) -> None:
        table = await http.ok("GET", self.path)
        events: list[dict[str, Any]] = []
        for start in range(0, table["steps"], PAGE):
            events += (await http.ok("GET", f"{self.path}/events?start={start}&count={PAGE}"))["events"]
        if any(index >= len(events) or events[index]["action"] != told for index, told in self.seen.items()):
            raise LedgerError("a step that was shown is missing or has changed")
        ours = [
            (event["version"], "roll" if event["kind"] == "roll" else event["action"])
            for event in events
            if table["seats"][event["seat"]]["kind"] == "human" and event["kind"] not in ("held", "dropped")
        ]
        if ours != list(self.sent.items()):
            raise LedgerError(f"{len(self.sent)} actions were accepted, but the {len(ours)} stored differ")


class Player:
    """Plays one game after another as fast as the server answers."""

    def __init__(self, wish: dict[str, Any], rng: random.Random, tally: Counter[str]) -> None:
        self.games: list[Game] = []
        self._wish, self._rng, self._tally = wish, rng, tally
        self._unchecked = 0

    async def play_until_cut_off(self, port: int) -> None:
        cut_off = contextlib.suppress(OSError, asyncio.IncompleteReadError)
        with cut_off, contextlib.closing(await Connection.open(port)) as http:
            while True:
                if self.games:
                    await self._play(http, self.games[-1])
                self.games.append(Game(await http.ok("POST", "/api/tables", self._wish)))

    async def _play(self, http: Connection, game: Game) -> None:
        table = await http.ok("GET", game.path)
        while table["winner"] is None and table["steps"] < LONGEST_GAME:
            game.note(table)
            if table["seats"][table["player"]]["bot"]:
                await asyncio.sleep(0.01)
                table = await http.ok("GET", game.path)
                continue
            is_undo = table["can_undo"] and self._rng.random() < 0.2
            action = UNDO if is_undo else pick(table["legal"], self._rng)
            status, table = await game.request(http, table["version"], action)
            if status != 200:
                raise LedgerError(f"a first request was refused: {table}")
            self._tally["acknowledged"] += 1
        game.note(table)

    async def check(self, port: int, *, everything: bool) -> None:
        with contextlib.closing(await Connection.open(port)) as http:
            for game in self.games[0 if everything else self._unchecked :]:
                if game.unanswered:
                    status, _ = await game.request(http, *game.unanswered)
                    self._tally["stored" if status == 409 else "not stored"] += 1
                await game.check(http)
                await asyncio.sleep(0.03 if everything else 0)  # Within the limit on pages of the log.
        self._unchecked = max(0, len(self.games) - 1)


async def run(server: ServerProcess, kills: int, rng: random.Random) -> Counter[str]:
    tally: Counter[str] = Counter()
    players = [Player(wish, rng, tally) for wish in TABLES]
    for kill in range(1, kills + 1):
        playing = asyncio.gather(*(player.play_until_cut_off(server.port) for player in players))
        # Counted in actions, so that play is in full swing on a slow machine too.
        enough = tally["acknowledged"] + rng.randint(1, MOST_ACTIONS_BETWEEN_KILLS)
        while tally["acknowledged"] < enough and not playing.done():
            await asyncio.sleep(rng.uniform(0, 0.02))
        server.kill()
        await playing
        server.start()
        for player in players:
            await player.check(server.port, everything=kill == kills)
    tally["games"] = sum(len(player.games) for player in players)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    compile_all()  # Into the cache, or every server would be killed while it compiles.
    with tempfile.TemporaryDirectory() as data:
        with ServerProcess(Path(data)) as server:
            tally = asyncio.run(run(server, options.kills, random.Random(options.seed)))
        with contextlib.closing(sqlite3.connect(Path(data, "tables.sqlite3"))) as database:
            (integrity,) = database.execute("PRAGMA integrity_check").fetchone()
    print(
        f"{options.kills} kills; {tally['acknowledged']:,} acknowledged actions in {tally['games']:,} games"
    )
    print("Every one is stored, none twice.")
    print(f"Cut off before an answer: {tally['stored']} stored, whose resend was refused as stale;", end=" ")
    print(f"{tally['not stored']} not stored, whose resend was played.")
    print(f"SQLite's integrity check: {integrity}")
    return integrity != "ok"


if __name__ == "__main__":
    sys.exit(main())
