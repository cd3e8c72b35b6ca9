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
from contextlib import ExitStack
from functools import partial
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
SPELL_SECONDS = 10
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

    async def reconnect(self) -> None:  # noqa: B027
        """Before a spell, as a server drops an idle HTTP connection."""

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
        self._open_http = partial(Http.open, port, number)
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

    async def reconnect(self) -> None:
        self._http.close()
        self._http = await self._open_http()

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


class Crowd:
    """A server with its tables, and the totals of the spells that they have played."""

    def __init__(self, name: str, root: Path, kind: type[Table], count: int) -> None:
        self._name, self._source, self._tables = name, root / "src", [kind() for _ in range(count)]
        self._rng, self._delays, self._errors = random.Random(count), list[float](), list[str]()
        self._used = self._received = 0.0

    @property
    def cost(self) -> float:
        return self._used / len(self._delays)

    async def gather(self, leaving: ExitStack) -> None:
        data = Path(leaving.enter_context(tempfile.TemporaryDirectory()))
        server = leaving.enter_context(ServerProcess(data, source=self._source))
        self._process = psutil.Process(server.process.pid)
        while await asyncio.to_thread(self._process.cpu_percent, 1) > 10:  # until its bots are compiled
            pass
        for number, table in enumerate(self._tables):
            await table.open(server.port, number)
        for _ in range(OPENING):
            await asyncio.gather(
                *(each.act(self._rng) for each in self._tables if each.now["winner"] is None)
            )

    async def play_spell(self, seconds: float) -> None:
        for table in self._tables:
            await table.reconnect()
        await asyncio.sleep(0.3)
        start, rng = time.perf_counter() + 0.2, self._rng
        self._count(-1)
        games = [
            play(table, start + rng.uniform(0, ACTION_SECONDS), start + seconds, rng, self._delays)
            for table in self._tables
        ]
        self._errors += [
            repr(error) for error in await asyncio.gather(*games, return_exceptions=True) if error
        ]
        self._count(1)

    def show(self) -> None:
        actions, ms = len(self._delays), [1000 * cut for cut in statistics.quantiles(self._delays, n=100)]
        print(
            f"{self._name:24}{len(self._tables):>7,}{actions:>9,}{1000 * self.cost:>8.2f}"
            f"{self._received / 2000 / actions:>7.1f}{ms[49]:>8.1f}{ms[98]:>8.1f}{len(self._errors):>8}"
            f"{self._process.memory_info().rss / 1e6:>6.0f}",
            *sorted(set(self._errors))[:3],
            flush=True,
        )

    def _count(self, sign: int) -> None:
        self._used += sign * sum(self._process.cpu_times()[:2])
        self._received += sign * sum(table.received() for table in self._tables)


async def take_turns(crowds: list[Crowd], spells: int, seconds: float) -> None:
    """A machine's speed drifts, so the servers play short spells in turn."""
    # A broken socket shows among the errors; at the end, all of them break.
    asyncio.get_running_loop().set_exception_handler(lambda *_: None)
    with ExitStack() as leaving:
        for crowd in crowds:
            await crowd.gather(leaving)
        for crowd in crowds * spells:
            await crowd.play_spell(seconds)
        for crowd in crowds:
            crowd.show()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000, help="for the comparison")
    parser.add_argument(
        "--most-tables", type=int, default=2000, help="for the page's socket alone; 0 for none"
    )
    parser.add_argument("--spells", type=int, default=6, help=f"of {SPELL_SECONDS} s, for each row")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
    gc.disable()  # A pause of the players would be blamed on the server.
    print(f"{'':24} tables  actions  CPU ms  KB in  p50 ms  p99 ms  errors    MB")
    if options.most_tables:
        most = Crowd("now, as the page plays", WORKING_TREE, PageSocket, options.most_tables)
        uvloop.run(take_turns([most], 1, options.spells * SPELL_SECONDS))
    with released() as first:
        before, public, page = crowds = [
            Crowd("first release", first, PublicRoutes, options.tables),
            Crowd("now, public routes", WORKING_TREE, PublicRoutes, options.tables),
            Crowd("now, as the page plays", WORKING_TREE, PageSocket, options.tables),
        ]
        uvloop.run(take_turns(crowds, options.spells, SPELL_SECONDS))
    ratios = public.cost / before.cost, page.cost / before.cost
    print("\nProcessor time beside the release: public routes {:.2f}, page {:.2f}".format(*ratios))


if __name__ == "__main__":
    main()
