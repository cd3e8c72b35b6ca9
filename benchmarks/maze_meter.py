"""How soon does the fairness meter answer an edit, and what does it do to games at the same server?

An edit is timed as the page makes it: the wait for a drag to settle, the check, and the first slice of
games, while the previous edit's slice is still being played. A game's actions are timed in alternating spells
with the workshop idle and with four builders keeping it busy.
"""

import argparse
import asyncio
import random
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks.table_client import Http, Page, pick
from tests.web.server_process import ServerProcess

SETTLING_SECONDS = 0.06
TARGET_SECONDS = 1
BUILDERS = 4
ACTIONS_A_SPELL, ACTION_GAP_SECONDS = 100, 0.01

_CLIENTS = count(1)


@asynccontextmanager
async def page_at(port: int) -> AsyncIterator[Page]:
    yield (page := await Page.open(port, next(_CLIENTS)))
    await page.close()


async def measure(page: Page, draft: dict[str, Any]) -> Any:
    return await page.call("measure", options=draft | {"players": 4})


def edited(maze: dict[str, Any], rng: random.Random) -> dict[str, Any]:
    """A draft that the server has not seen: a wall is gone, and the Claw's odds differ by a hair."""
    white = rng.sample(maze["white"], len(maze["white"]) - 1)
    return {"maze": maze | {"white": white}, "claw_chance": 0.75 + rng.random() / 1000}


async def time_edits(port: int, maze: dict[str, Any], edits: int, rng: random.Random) -> str:
    seconds, games, draft = [], [], edited(maze, rng)
    async with page_at(port) as page, page_at(port) as older:
        for _ in range(edits):
            stale = asyncio.create_task(measure(older, draft))
            began, draft = time.perf_counter(), edited(maze, rng)
            await asyncio.sleep(SETTLING_SECONDS)
            await page.call("check_draft", draft=draft)
            state = await measure(page, draft)
            seconds.append(time.perf_counter() - began)
            games.append(state["result"]["games"])
            await stale
        while not state["done"]:
            state = await measure(page, draft)
    print(
        f"{maze['name']:10} first estimate: median {statistics.median(seconds):.2f} s, slowest "
        f"{max(seconds):.2f} s, from {statistics.median(games):.0f} games; "
        f"all {state['result']['games']:,} after {time.perf_counter() - began:.1f} s"
    )
    return "" if max(seconds) < TARGET_SECONDS else f"{maze['name']} missed the target. "


async def time_actions(player: Http, rng: random.Random) -> list[float]:
    delays: list[float] = []
    while len(delays) < ACTIONS_A_SPELL:
        made = await player.send("POST", "/api/tables", {"game": "ubuild", "seats": ["human", "human"]})
        path = f"/api/tables/{made['id']}"
        table = await player.send("GET", path)
        while table["winner"] is None and len(delays) < ACTIONS_A_SPELL:
            await asyncio.sleep(ACTION_GAP_SECONDS)
            action, began = (
                {"version": table["version"], "action": pick(table["legal"], rng)},
                time.perf_counter(),
            )
            table = await player.send("POST", f"{path}/actions", action, made["token"])
            delays.append(1000 * (time.perf_counter() - began))
    return delays


async def build(port: int, maze: dict[str, Any], rng: random.Random, stop: asyncio.Event) -> None:
    async with page_at(port) as page:
        while not stop.is_set():
            await measure(page, edited(maze, rng))


async def run(port: int, edits: int, spells: int) -> str:
    rng = random.Random(0)
    async with page_at(port) as page:
        shelf = {maze["name"]: maze for maze in (await page.call("workshop"))["shelf"]}
        await measure(page, {})  # as opening the workshop does
    misses = [await time_edits(port, shelf[name], edits, rng) for name in ("Pocket", "Standard", "Labyrinth")]
    delays: dict[int, list[float]] = {0: [], BUILDERS: []}
    player = await Http.open(port)
    for builders in [*delays] * spells:
        stop = asyncio.Event()
        busy = asyncio.gather(*(build(port, shelf["Standard"], rng, stop) for _ in range(builders)))
        delays[builders] += await time_actions(player, rng)
        stop.set()
        await busy
    for builders, taken in delays.items():
        median, slow = statistics.median(taken), statistics.quantiles(taken, n=100)[-1]
        print(
            f"A game's action with {builders} builders: median {median:.1f} ms, 99th percentile {slow:.1f} ms"
        )
    return "".join(misses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=15)
    parser.add_argument("--spells", type=int, default=6)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, ServerProcess(Path(data)) as server:
        sys.exit(asyncio.run(run(server.port, arguments.edits, arguments.spells)) or 0)


if __name__ == "__main__":
    main()
