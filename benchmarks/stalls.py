"""How long another table's action waits beside costly requests, and how long Ctrl+C takes during them."""

import argparse
import asyncio
import base64
import contextlib
import os
import random
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

import psutil

from benchmarks.table_client import Http, Page, RefusedError, pick, pick_among
from sorrybox import bots
from sorrybox.games.registry import make_game
from sorrybox.records.record import Record
from sorrybox.support.files import MAX_BYTES
from sorrybox.tables import tokens
from sorrybox.tables.table import MOST_STEPS
from sorrybox.tables.use_cases.coach import LONGEST_REVIEW
from sorrybox.tables.warmup import compile_all
from sorrybox.web import schema
from sorrybox.web.limits import Limits
from tests.tables.devices import long_game
from tests.web.server_process import ServerProcess

IMPORTS, IMPORT_BYTES, REVIEWS = 20, 172_000, 4
# Normalising these takes quadratic time. With the rest of a request, they just fit its limit.
ACCENTS = "a" + "\u0315\u0300" * (Limits().body_bytes // 4 - 1000)

households = count(1)
Load = Callable[[int], Awaitable[object]]


def upload(text: str) -> dict[str, str]:
    return {"name": "game.toml", "content": base64.b64encode(text.encode()).decode()}


def record_of_size(size: int) -> str:
    empty = len(long_game(0).dumps())
    return long_game((size - empty) * 1000 // (len(long_game(1000).dumps()) - empty)).dumps()


def long_finished_game() -> str:
    """Four who dawdle at U-Build for half of the turns that a table will review, and then play it out."""
    game, rng, bot = make_game("ubuild", {"players": 4}), random.Random(0), bots.bot("normal", seed=0)
    state, actions, turn = game.start(), [], 0
    while not state.is_over:
        if state.is_chance:
            action = state.sample(rng)
            turn += action.startswith("roll")
        else:
            legal = state.legal_actions()
            dawdles = turn < LONGEST_REVIEW // 2
            action = ("end" if "end" in legal else pick(legal, rng)) if dawdles else bot.choose(state)
        actions.append(action)
        state = state.apply(action)
    return Record(game, actions).dumps()


async def alone(port: int, call: str, /, **request: Any) -> Any:
    """A call from a household of its own, so that no limit holds it back."""
    page = await Page.open(port, next(households))
    try:
        return await page.call(call, **request)
    finally:
        await page.close()


async def imported(port: int, text: str) -> str:
    return (await alone(port, "import_record", token=tokens.new_token(), file=upload(text)))["id"]


async def abandon_reviews(port: int, text: str) -> None:
    for table in await asyncio.gather(*(imported(port, text) for _ in range(REVIEWS))):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(0.5):
                await alone(port, "review", table=table)


def swollen(value: Any) -> Iterator[Any]:
    """Copies of a request, each with one text, key or list as long as a request may be."""
    if isinstance(value, str):
        yield ACCENTS
    elif isinstance(value, list):
        yield [0] * (Limits().values - 200)
        yield [0] * 100_000
        yield from ([each, *value[1:]] for each in swollen(value[0] if value else None))
    elif isinstance(value, dict):
        yield value | {ACCENTS: 1}
        for key, entry in value.items():
            yield from (value | {key: each} for each in swollen(entry))


async def longest_texts(port: int) -> None:
    token, options = tokens.new_token(), make_game("ubuild", {}).options()
    seats = [{"kind": "open", "name": "Bo", "color": "red"}, "human"]
    table = (await alone(port, "create", token=token, game="ubuild", seats=seats))["id"]
    record = long_game(2).dumps()
    fields = {
        **dict.fromkeys(("home_key", "language", "action"), "en"),
        **{"table": table, "token": token, "tokens": [token], "game": "ubuild", "options": options},
        **{"draft": {"maze": options["maze"]}, "seats": seats, "settings": {"speed": "slow"}},
        **{"file": upload(record), "maze": "fresh", **upload(record)},
    }
    calls = []
    for call in schema.CALLS:
        shape = schema.type_of(call, "request")
        request = dict.fromkeys(shape.__required_keys__, 0)
        request |= {key: fields[key] for key in shape.__annotations__ if key in fields}
        calls += [(call, each) for each in swollen(request)]
    filling = ACCENTS * (MAX_BYTES // len(ACCENTS.encode()))
    for word in ("Red", "ubuild", "end", "claw_chance", "b2"):
        file = upload(record.replace(word, filling, 1))
        calls += [("import_record", {"token": token, "file": file}), ("read_maze", file)]
    for call, request in calls:
        with contextlib.suppress(RefusedError):
            await alone(port, call, **request)
    for body in swollen({"game": "ubuild", "options": options, "seats": seats, "token": token}):
        http = await Http.open(port, next(households))
        with contextlib.closing(http), contextlib.suppress(RefusedError):
            await http.send("POST", "/api/tables", body)


async def waits_beside(server: ServerProcess, load: Awaitable[object]) -> list[tuple[float, float]]:
    """Each action's wait until the load is over, and the processor time that the server got meanwhile.

    The second tells a stalled server from a busy machine. The player has a thread of its own.
    """
    port, process = server.port, psutil.Process(server.process.pid)
    loading = asyncio.ensure_future(load)

    async def play() -> list[tuple[float, float]]:
        page, rng, waits = await Page.open(port, next(households)), random.Random(0), []
        while not loading.done():
            if page.table.get("choices") is None:
                seat = {"token": tokens.new_token()}
                seat["table"] = (await page.call("create", game="ubuild", **seat))["id"]
                await page.call("watch", **seat)
            action = pick_among(page.table["choices"], rng)
            worked, start = sum(process.cpu_times()[:2]), time.perf_counter()
            await page.call("act", version=page.table["version"], action=action, **seat)
            waits.append((time.perf_counter() - start, sum(process.cpu_times()[:2]) - worked))
            await asyncio.sleep(0.02)
        await page.close()
        return waits

    waits, _ = await asyncio.gather(asyncio.to_thread(asyncio.run, play()), loading)
    return waits


def interrupt(process: subprocess.Popen[Any]) -> str:
    worked = sum(os.times()[2:4]) + sum(psutil.Process(process.pid).cpu_times()[:2])
    start = time.perf_counter()
    process.send_signal(signal.SIGINT)
    process.communicate()
    if process.returncode not in (0, 130):
        raise RuntimeError(f"the server ended with the status {process.returncode}")
    return f"{time.perf_counter() - start:.2f} s; the server worked {sum(os.times()[2:4]) - worked:.2f} s"


async def interrupt_during(server: ServerProcess, load: Awaitable[object], after: float) -> str:
    loading = asyncio.ensure_future(load)
    await asyncio.sleep(after)
    if loading.done():
        loading.result()
        raise RuntimeError("the work was over before Ctrl+C")
    took = await asyncio.to_thread(interrupt, server.process)
    await asyncio.gather(loading, return_exceptions=True)
    return took


async def run(data: Path) -> None:
    usual, longest, finished = (
        record_of_size(IMPORT_BYTES),
        long_game(MOST_STEPS).dumps(),
        long_finished_game(),
    )

    async def imports(port: int) -> None:
        await asyncio.gather(*(imported(port, usual) for _ in range(IMPORTS)))

    loads: dict[str, Load] = {
        "nothing": lambda _: asyncio.sleep(2),
        f"{IMPORTS} imports of {len(usual) // 1000} KB, {REVIEWS} abandoned reviews, the longest texts": (
            lambda port: asyncio.gather(imports(port), abandon_reviews(port, finished), longest_texts(port))
        ),
        f"an import of {MOST_STEPS:,} actions": lambda port: imported(port, longest),
    }
    with ServerProcess(data) as server:
        port, process = server.port, psutil.Process(server.process.pid)
        # The coach compiles when it is first asked.
        await alone(port, "review", table=await imported(port, finished))
        for name, load in loads.items():
            waits, worked = zip(*await waits_beside(server, load(port)), strict=True)
            print(
                f"Beside {name}: {len(waits)} actions waited {statistics.median(waits):.3f} s at the median"
            )
            print(
                f"  and {max(waits):.3f} s at worst; the server worked at most {max(worked):.2f} s during one"
            )
        print(f"Memory after that: {process.memory_info().rss / 1e6:.0f} MB")
        await abandon_reviews(port, finished)
        await asyncio.sleep(0.5)
        print(f"Processor use after abandoned reviews: {process.cpu_percent(1):.0f}%")
        reviews = [alone(port, "review", table=await imported(port, finished)) for _ in range(REVIEWS)]
        work = asyncio.gather(imports(port), *reviews, return_exceptions=True)
        print(f"Ctrl+C during imports and reviews: {await interrupt_during(server, work, 2)}")
    server.environment["SORRYBOX_CACHE"] = str(data / "empty cache")
    server.launch()
    try:
        http = await Http.open(server.port)
        waiting = http.send("POST", "/api/tables", {"game": "ubuild"})
        print(f"Ctrl+C while the rules compile: {await interrupt_during(server, waiting, 5)}")
    finally:
        if server.process.returncode is None:
            server.kill()


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    signal.signal(
        signal.SIGINT, signal.default_int_handler
    )  # In the background it is ignored, by children too.
    compile_all()
    with tempfile.TemporaryDirectory() as data:
        asyncio.run(run(Path(data)))


if __name__ == "__main__":
    main()
