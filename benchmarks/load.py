"""How fast does an action reach the other player when many tables are live?

Every table plays U-Build, whose messages are the larger, with two sockets that greet and ping as the
page does. A delay runs from when the action was due, so time that a slow server steals from the next
action counts against it. The players run on the same machine as the server.
"""

import argparse
import asyncio
import gc
import json
import random
import re
import resource
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil
import uvloop
from table_client import Connection, pick
from websockets.asyncio.client import ClientConnection, connect

from sorrybox.tables.warmup import compile_all
from tests.web.server_process import ServerProcess

ACTION_SECONDS = 2
PING_SECONDS = 15
PATIENCE_SECONDS = 10
TARGET_P99_MS, TARGET_MB = 100, 1000
VERSION = re.compile(rb'\{"version":(\d+)')


@dataclass
class Results:
    delays: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class Listener:
    """One player's socket. It notes when an awaited version arrives."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self._awaited: dict[int, asyncio.Future[float]] = {}
        self._reading = asyncio.create_task(self._read())

    def arrival_of(self, version: int) -> asyncio.Future[float]:
        return self._awaited.setdefault(version, asyncio.get_running_loop().create_future())

    async def _read(self) -> None:
        while True:
            found = VERSION.match(await self.socket.recv(decode=False))
            if found and (awaited := self._awaited.pop(int(found[1]), None)) and not awaited.done():
                awaited.set_result(time.perf_counter())

    async def close(self) -> None:
        self._reading.cancel()
        await asyncio.gather(self._reading, self.socket.close(), return_exceptions=True)


@dataclass
class Table:
    http: Connection
    path: str
    tokens: list[str]
    now: dict[str, Any]
    listeners: list[Listener] = field(default_factory=list)

    @classmethod
    async def create(cls, http: Connection) -> "Table":
        made = await http.ok("POST", "/api/tables", {"game": "ubuild", "seats": ["human", "open"]})
        path = f"/api/tables/{made['id']}"
        joined = await http.ok("POST", f"{path}/join", {"name": "Guest"})
        return cls(http, path, [made["token"], joined["token"]], await http.ok("GET", path))

    async def listen(self, port: int) -> None:
        for token in self.tokens:
            socket = await connect(f"ws://127.0.0.1:{port}{self.path}/live", proxy=None, ping_interval=None)
            await socket.send(json.dumps({"type": "hello", "token": token}))
            self.listeners.append(Listener(socket))

    async def act(self, action: str) -> None:
        move = {"version": self.now["version"], "action": action}
        self.now = await self.http.ok("POST", f"{self.path}/actions", move, self.tokens[self.now["player"]])

    async def dawdle(self, rng: random.Random) -> float:
        """The seconds that one action takes, in a game where no small pawn moves and so nobody wins."""
        action = pick([action for action in self.now["legal"] if "small" not in action], rng)
        start = time.perf_counter()
        await self.act(action)
        return time.perf_counter() - start


async def play(table: Table, first: float, end: float, rng: random.Random, results: Results) -> None:
    due, ping_due = first, first + rng.uniform(0, PING_SECONDS)
    try:
        while due < end and table.now["winner"] is None:
            action = pick(table.now["legal"], rng)
            await asyncio.sleep(due - time.perf_counter())
            async with asyncio.timeout(due + PATIENCE_SECONDS - time.perf_counter()):
                arrival = table.listeners[1 - table.now["player"]].arrival_of(table.now["version"] + 1)
                await table.act(action)
                results.delays.append(await arrival - due)
            due += ACTION_SECONDS
            if due > ping_due:
                ping_due += PING_SECONDS
                for listener in table.listeners:
                    await listener.socket.send('{"type":"ping"}')
    except Exception as error:
        results.errors.append(repr(error))


async def crowd(server: ServerProcess, count: int, seconds: float) -> bool:
    rng, results, tables = random.Random(count), Results(), []
    for _ in range(count):
        tables.append(table := await Table.create(await Connection.open(server.port)))
        await table.listen(server.port)
    process = psutil.Process(server.process.pid)
    start, used = time.perf_counter() + 1, sum(process.cpu_times()[:2])
    playing = asyncio.gather(
        *(
            play(each, start + rng.uniform(0, ACTION_SECONDS), start + seconds, rng, results)
            for each in tables
        )
    )
    megabytes = 0.0
    while not playing.done():
        megabytes = max(megabytes, process.memory_info().rss / 1e6)
        await asyncio.wait([playing], timeout=0.5)
    busy = (sum(process.cpu_times()[:2]) - used) / (time.perf_counter() - start)
    await asyncio.gather(*(listener.close() for table in tables for listener in table.listeners))
    for table in tables:
        table.http.close()
    ms = [1000 * cut for cut in statistics.quantiles(results.delays, n=100, method="inclusive")]
    print(
        f"{count:>6,} {len(results.delays):>8,} {ms[49]:>7.1f} {ms[98]:>7.1f}"
        f" {1000 * max(results.delays):>7.1f} {len(results.errors):>7} {megabytes:>5.0f} {busy:>5.0%}",
        *sorted(set(results.errors))[:3],
    )
    return not results.errors and ms[98] < TARGET_P99_MS and megabytes < TARGET_MB


async def long_game(server: ServerProcess, actions: int) -> None:
    rng, http = random.Random(0), await Connection.open(server.port)
    old = await Table.create(http)
    for _ in range(actions):
        await old.dawdle(rng)
    old_times, new_times = [], []
    for _ in range(10):
        new = await Table.create(http)
        for _ in range(100):  # Turn about, so that both meet the same noise.
            old_times.append(await old.dawdle(rng))
            new_times.append(await new.dawdle(rng))
    http.close()
    long, short = 1000 * statistics.median(old_times), 1000 * statistics.median(new_times)
    print(f"\nMedian answer after {actions:,} actions: {long:.2f} ms; in a new game: {short:.2f} ms", end="")
    print(f" (ratio {long / short:.2f})")
    server.kill()
    server.start()
    http, start = await Connection.open(server.port), time.perf_counter()
    await http.ok("GET", old.path)
    print(f"Loading that game from the disk after a restart: {1000 * (time.perf_counter() - start):.0f} ms")
    http.close()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--seconds", type=float, default=60, help="of play at each number of tables")
    parser.add_argument("--long-game", type=int, default=5000, metavar="ACTIONS")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_240), most_files))
    compile_all()  # Into the cache, so that no server compiles while it is timed.
    gc.disable()  # A pause of the players would be blamed on the server.
    print("tables  actions  p50 ms  p99 ms  max ms  errors    MB   CPU")
    met = []
    for count in options.tables:
        with tempfile.TemporaryDirectory() as data, ServerProcess(Path(data)) as server:
            met.append(uvloop.run(crowd(server, count, options.seconds)))
    with tempfile.TemporaryDirectory() as data, ServerProcess(Path(data)) as server:
        uvloop.run(long_game(server, options.long_game))
    print(f"\nTarget (p99 under {TARGET_P99_MS} ms, no error, under 1 GB):", "met" if all(met) else "MISSED")
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
