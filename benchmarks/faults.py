"""Kills the server at random moments under play, and checks that it lost and doubled nothing.

Players create tables, import records, join, play, undo and start rematches, and keep a ledger of what was
acknowledged. A request that a kill leaves unanswered is sent again after the restart, as the page does. After
each restart the stored games must match the ledger, and at the end the database must hold no other game.
"""

import argparse
import asyncio
import base64
import contextlib
import random
import sqlite3
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from websockets.exceptions import WebSocketException

from benchmarks.table_client import Page, RefusedError, pick_among
from sorrybox.tables import tokens
from sorrybox.tables.warmup import compile_all
from tests.web.server_process import ServerProcess

# Shakin' ends soon, and so has rematches. U-Build has undo.
WISHES = [
    ("shakin", ["human", "open"]),
    ("shakin", ["open", "open", "human"]),
    ("shakin", ["human", "easy", "open"]),
    ("shakin", ["easy", "human"]),
    ("ubuild", ["human", "open"]),
    ("ubuild", ["open", "easy", "open", "human"]),
]
MOST_REQUESTS_BETWEEN_KILLS = 600
LONGEST_GAME = 200
PAGE = 500
CHANGES = ("act", "undo", "create", "import_record", "join", "rematch")


class LedgerError(Exception):
    """The server's account of a game differs from what it acknowledged."""


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise LedgerError(complaint)


@dataclass
class Game:
    """One table, and all that its players were told of it."""

    id: str
    host: str
    seats: list[str | None]  # each person's token
    imported: int = 0  # steps
    sent: dict[int, str] = field(default_factory=dict)  # our accepted actions, by the version that each made
    seen: dict[int, str] = field(default_factory=dict)  # every step that was shown, bots' too, by index


class Kills:
    """Kills the server soon after a request of a chosen kind is sent, so that rare kinds are hit too."""

    def __init__(self, server: ServerProcess, rng: random.Random) -> None:
        self.server, self.rng, self.done = server, rng, 0
        self.answered, self.resent = Counter[str](), Counter[str]()
        self.stored_unanswered = 0
        self.is_up = asyncio.Event()
        self._due, self._kind, self._patience = asyncio.Event(), "", 0

    def sending(self, call: str) -> None:
        if call in CHANGES:
            self._patience -= 1
            if self._patience <= 0 and call == self._kind:
                self._due.set()

    async def kill_and_restart(self) -> None:
        self._kind = CHANGES[self.done % len(CHANGES)]
        self._patience = self.rng.randint(1, MOST_REQUESTS_BETWEEN_KILLS)
        self._due.clear()
        self.is_up.set()
        await self._due.wait()
        await asyncio.sleep(self.rng.choice([0, self.rng.uniform(0, 0.01)]))
        self.is_up.clear()
        self.server.kill()
        self.done += 1
        await asyncio.to_thread(self.server.start)


class Player:
    """A host and friends, who play one game after another as fast as the server answers."""

    def __init__(self, kills: Kills, game: str, seats: list[str]) -> None:
        self.games: list[Game] = []
        self._kills, self._rng, self._game, self._seats = kills, kills.rng, game, seats
        self._page: Page | None = None
        self._checked_after = self._checked_games = 0
        self.is_stopping = False

    async def ask(self, call: str, /, **request: Any) -> Any:
        """Send a request until it is answered. Returns None for an action that turns out to be stored."""
        for attempt in count():
            await self._kills.is_up.wait()
            try:
                # As a new household each time, so that no limit slows the play.
                self._page = self._page or await Page.open(self._kills.server.port, self._rng.getrandbits(16))
                self._kills.sending(call)
                answer = await self._page.call(call, **request)
            except (OSError, WebSocketException):
                await self.hang_up()
                self._kills.resent[call] += attempt == 0
                continue
            except RefusedError as refusal:
                if refusal.code == "too_many":
                    await self.hang_up()
                    continue
                # Only we act in our turn, so a stale version means that this very request is stored already.
                require(refusal.code == "stale" and attempt > 0, f"{call} was refused: {refusal}")
                self._kills.stored_unanswered += 1
                answer = None
            self._kills.answered[call] += 1
            return answer
        raise AssertionError

    async def hang_up(self) -> None:
        if page := self._page:
            self._page = None
            await page.close()

    async def play_on(self) -> None:
        while not self.is_stopping:
            game = await self._new_game()
            while await self._play(game) and self._rng.random() < 0.6:
                asker = self._rng.choice([token for token in game.seats if token])
                made = await self.ask("rematch", table=game.id, token=asker)
                self.games.append(game := Game(made["id"], game.host, game.seats))

    async def _new_game(self) -> Game:
        host = tokens.new_token()
        seats = [host if kind == "human" else None for kind in self._seats]
        if self.games and self.games[-1].imported == 0 and self._rng.random() < 0.7:
            earlier = self.games[-1]
            text = (await self.ask("record", table=earlier.id))["text"]
            file = {"name": "game.toml", "content": base64.b64encode(text.encode()).decode()}
            made = await self.ask("import_record", token=host, seats=self._seats, file=file)
            game = Game(made["id"], host, seats, max(earlier.seen, default=-1) + 1, seen=dict(earlier.seen))
        else:
            made = await self.ask("create", token=host, game=self._game, seats=self._seats)
            game = Game(made["id"], host, seats)
        self.games.append(game)
        for seat in (number for number, kind in enumerate(self._seats) if kind == "open"):
            seats[seat] = tokens.new_token()
            joined = await self.ask("join", table=game.id, token=seats[seat], name=f"Guest {seat}", seated=0)
            require(joined["seat"] == seat, "a guest was given the wrong seat")
        return game

    async def _play(self, game: Game) -> bool:
        """Whether the game was played to its end. It is left only in a person's turn, when no bot moves."""
        token = game.host
        while True:
            if self._checked_after != self._kills.done:
                await self.check(since=self._checked_games)
            table = await self.ask("look", table=game.id, token=token)
            for event in table["events"]:
                action = event["details"]["action"]
                require(game.seen.setdefault(event["index"], action) == action, "a step has changed")
            if table["winner"] is not None:
                return True
            if game.seats[table["player"]] is None:
                await asyncio.sleep(0.005)
            elif self.is_stopping or table["steps"] >= game.imported + LONGEST_GAME:
                return False
            elif token != game.seats[table["player"]]:
                token = game.seats[table["player"]]
            elif table["can_undo"] and table["steps"] > game.imported and self._rng.random() < 0.2:
                await self.ask("undo", table=game.id, token=token, version=table["version"])
                game.sent.popitem()
                game.seen.pop(max(game.seen))
            else:
                action = pick_among(table["choices"], self._rng)
                await self.ask("act", table=game.id, token=token, version=table["version"], action=action)
                game.sent[table["version"] + 1] = action

    async def check(self, since: int = 0) -> None:
        self._checked_after, self._checked_games = self._kills.done, len(self.games) - 1
        for game in self.games[since:]:
            table, events = await self.ask("look", table=game.id), []
            for start in range(0, table["steps"], PAGE):
                events += (await self.ask("history", table=game.id, start=start, count=PAGE))["events"]
            steps = [event["details"] for event in events]
            require(
                all(
                    index < len(steps) and steps[index]["action"] == told for index, told in game.seen.items()
                ),
                "a step that was shown is missing or has changed",
            )
            ours = [
                (event["version"], "roll" if step["kind"] == "roll" else step["action"])
                for event, step in list(zip(events, steps, strict=True))[game.imported :]
                if game.seats[step["seat"]] and step["kind"] not in ("held", "dropped")
            ]
            require(
                ours == [*game.sent.items()], f"{len(game.sent)} actions were accepted, but others stored"
            )
            for token in set(game.seats) - {None}:
                held = (await self.ask("look", table=game.id, token=token))["me"]["seats"]
                given = [seat for seat, each in enumerate(game.seats) if each == token]
                require(held == given, f"a token that was given the seats {given} has {held}")


async def run(kills: Kills, wanted: int) -> list[Game]:
    players = [Player(kills, *wish) for wish in WISHES]
    async with asyncio.TaskGroup() as playing:
        for player in players:
            playing.create_task(player.play_on())
        while kills.done < wanted:
            await kills.kill_and_restart()
        for player in players:
            player.is_stopping = True
        kills.is_up.set()
    for player in players:
        await player.check()
        await player.hang_up()
    return [game for player in players for game in player.games]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    compile_all()  # Into the cache, or every server would be killed while it compiles.
    with tempfile.TemporaryDirectory() as data:
        with ServerProcess(Path(data)) as server:
            games = asyncio.run(run(kills := Kills(server, random.Random(options.seed)), options.kills))
        with contextlib.closing(sqlite3.connect(Path(data, "tables.sqlite3"))) as database:
            (integrity,) = database.execute("PRAGMA integrity_check").fetchone()
            stored = dict(database.execute("SELECT table_id, count(*) FROM keys GROUP BY table_id"))
        require(not list(Path(data).glob("damaged-*")), "the server had to mend its database")
    devices = {game.id: len({game.host, *game.seats} - {None}) for game in games}
    require(len(devices) == len(games) and stored == devices, "other games or tokens are stored than ours")
    print(f"{kills.done} kills; {len(games):,} games\n\n{'':14} acknowledged  sent again after a kill")
    for call in CHANGES:
        print(f"{call:14} {kills.answered[call]:12,}  {kills.resent[call]:23,}")
    print(f"\n{kills.stored_unanswered} unanswered actions had been stored, and their repeats were refused.")
    print(f"Every one is stored, none twice. SQLite's integrity check: {integrity}")
    return integrity != "ok"


if __name__ == "__main__":
    sys.exit(main())
