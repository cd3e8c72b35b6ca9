"""What an action costs the server, and how fast it reaches the other player, beside the first release.

Every table plays U-Build, whose messages are the larger, with two players and an action every two seconds.
The first release's page used the public routes. A delay runs from when the action was due, so time that a
slow server steals from the next action counts against it. The players run on the same machine as the server.
"""

import argparse
import asyncio
import gc
import random
import re
import resource
import secrets
import statistics
import tempfile
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import orjson
import psutil
import uvloop

from benchmarks.released import WORKING_TREE, released
from benchmarks.table_client import Http, Page, open_socket, pick, pick_among
from tests.web.server_process import ServerProcess

ACTION_SECONDS = 2
PATIENCE_SECONDS = 10
OPENING = 24  # actions before the clock starts, so that the games are under way
NEW_TABLE = {"game": "ubuild", "seats": ["human", "open"]}
VERSION = re.compile(rb'\{"version":(\d+)')


class Table(ABC):
    """Two players. `act` returns once the one who didn't act has been sent the action."""

    now: dict[str, Any]
    _awaited: tuple[int, int, asyncio.Future[float]] | None = None

    async def act(self, rng: random.Random) -> float:
        arrival = asyncio.get_running_loop().create_future()
        self._awaited = 1 - self.now["player"], self.now["version"] + 1, arrival
        await self._send(rng)
        return await arrival

    def _heard(self, seat: int, version: int) -> None:
        if self._awaited and self._awaited[:2] == (seat, version) and not self._awaited[2].done():
            self._awaited[2].set_result(time.perf_counter())

    @abstractmethod
    async def open(self, port: int, number: int) -> None: ...

    @abstractmethod
    async def _send(self, rng: random.Random) -> None: ...

    @abstractmethod
    def received(self) -> int:
        """The bytes that both players' sockets have been sent."""


class PublicRoutes(Table):
    async def open(self, port: int, number: int) -> None:
        self._http, self._sockets, self._readers, self._received = await Http.open(port, number), [], [], 0
        made = await self._http.send("POST", "/api/tables", NEW_TABLE)
        self._path = f"/api/tables/{made['id']}"
        self._tokens = [made["token"], (await self._http.send("POST", f"{self._path}/join"))["token"]]
        self.now = await self._http.send("GET", self._path)
        for seat, token in enumerate(self._tokens):
            self._sockets.append(await open_socket(port, f"{self._path}/live", number))
            await self._sockets[seat].send(orjson.dumps({"type": "hello", "token": token}), text=True)
            self._readers.append(asyncio.create_task(self._read(seat)))

    async def _send(self, rng: random.Random) -> None:
        move = {"version": self.now["version"], "action": pick(self.now["legal"], rng)}
        self.now = await self._http.send(
            "POST", f"{self._path}/actions", move, self._tokens[self.now["player"]]
        )

    def received(self) -> int:
        return self._received

    async def _read(self, seat: int) -> None:
        while True:
            text = await self._sockets[seat].recv(decode=False)
            self._received += len(text)
            if found := VERSION.match(text):
                self._heard(seat, int(found[1]))


class PageSocket(Table):
    async def open(self, port: int, number: int) -> None:
        self._pages = host, guest = [await Page.open(port, number) for _ in range(2)]
        self._tokens = [secrets.token_urlsafe() for _ in range(2)]
        self._id = (await host.call("create", token=self._tokens[0], **NEW_TABLE))["id"]
        await guest.call("join", table=self._id, token=self._tokens[1], name="", seated=0)
        for seat, page in enumerate(self._pages):
            page.on_update = lambda seat=seat, page=page: self._heard(seat, page.table["version"])
            await page.call("watch", table=self._id, token=self._tokens[seat])
        self.now = host.table

    async def _send(self, rng: random.Random) -> None:
        page, token = self._pages[self.now["player"]], self._tokens[self.now["player"]]
        action = pick_among(page.table["choices"], rng)
        await page.call("act", table=self._id, token=token, version=self.now["version"], action=action)
        self.now = page.table

    def received(self) -> int:
        return sum(page.received for page in self._pages)


async def play(table: Table, due: float, end: float, rng: random.Random, delays: list[float]) -> None:
    while due < end and table.now["winner"] is None:
        await asyncio.sleep(due - time.perf_counter())
        async with asyncio.timeout(PATIENCE_SECONDS):
            delays.append(await table.act(rng) - due)
        due += ACTION_SECONDS


async def crowd(name: str, server: ServerProcess, kind: type[Table], count: int, seconds: float) -> float:
    """Print a row, and return the server's processor time for an action."""
    rng, delays, tables = random.Random(count), list[float](), [kind() for _ in range(count)]
    process = psutil.Process(server.process.pid)
    while process.cpu_percent(1) > 10:  # until its bots are compiled
        pass
    for number, table in enumerate(tables):
        await table.open(server.port, number)
    for _ in range(OPENING):
        await asyncio.gather(*(table.act(rng) for table in tables if table.now["winner"] is None))
    await asyncio.sleep(1)
    start, used = time.perf_counter(), sum(process.cpu_times()[:2])
    received = sum(table.received() for table in tables)
    games = (
        play(each, start + rng.uniform(0, ACTION_SECONDS), start + seconds, rng, delays) for each in tables
    )
    errors = [repr(error) for error in await asyncio.gather(*games, return_exceptions=True) if error]
    cost = (sum(process.cpu_times()[:2]) - used) / len(delays)
    kilobytes = (sum(table.received() for table in tables) - received) / 2000 / len(delays)
    ms = [1000 * cut for cut in statistics.quantiles(delays, n=100, method="inclusive")]
    print(
        f"{name:24}{count:>7,}{len(delays):>9,}{1000 * cost:>8.2f}{kilobytes:>7.1f}"
        f"{ms[49]:>8.1f}{ms[98]:>8.1f}{len(errors):>8}{process.memory_info().rss / 1e6:>6.0f}",
        *sorted(set(errors))[:3],
        flush=True,
    )
    return cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000, help="for the comparison")
    parser.add_argument("--most-tables", type=int, default=2000, help="for the page's socket alone")
    parser.add_argument("--seconds", type=float, default=60, help="of play for each row")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_240), most_files))
    gc.disable()  # A pause of the players would be blamed on the server.

    def row(name: str, root: Path, kind: type[Table], count: int) -> float:
        with tempfile.TemporaryDirectory() as data, ServerProcess(Path(data), source=root / "src") as server:
            return uvloop.run(crowd(name, server, kind, count, options.seconds))

    print(f"{'':24} tables  actions  CPU ms  KB in  p50 ms  p99 ms  errors    MB")
    with released() as first:
        before = row("first release", first, PublicRoutes, options.tables)
    public = row("now, public routes", WORKING_TREE, PublicRoutes, options.tables)
    page = row("now, as the page plays", WORKING_TREE, PageSocket, options.tables)
    row("now, as the page plays", WORKING_TREE, PageSocket, options.most_tables)
    print(f"\nCPU beside the first release: public routes {public / before:.2f}, page {page / before:.2f}")


if __name__ == "__main__":
    main()
