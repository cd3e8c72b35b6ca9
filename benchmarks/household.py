"""What a household costs as its games pile up: opening the podium, an action, and the action that wins.

Each household has a database of its own, with its finished tables in it. Samples are taken in turns.
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

from sorrybox.tables.holding import digest_of
from sorrybox.tables.seating import HOST
from tests.tables.devices import QUICK_WIN, WINNING_MOVES, Device, Home
from tests.tables.household.families import Family, new_id, result, win

FEW, MANY = 100, 10_000
NAMES = ("Ada", "Bo", "Cleo", "Dev", "Eli")
GAMES_A_MONTH = 100
SAMPLES = 200
MOST = 2.0


async def family_with(home: Home, games: int) -> Family:
    family, rng = await Family.of(home, *NAMES), random.Random(0)
    await win(host := await family.table(*NAMES[:2]))
    table, keys = await home.service.store.read(host.id), {digest_of(family.key): HOST}
    for first in range(1, games, GAMES_A_MONTH):
        at = time.time() - first // GAMES_A_MONTH * 31 * 86400
        when = {"at": at, "month": time.strftime("%Y-%m", time.gmtime(at))}
        count = min(GAMES_A_MONTH, games - first)
        players = [rng.sample(list(family.ids.values()), rng.randint(2, 4)) for _ in range(count)]
        await family.call("restore_household", results=[result(*each, **when) for each in players])
        await home.service.store.save(*(replace(table, id=new_id(), keys=keys) for _ in range(count)))
    await home.restart()
    assert (await family.call("scores"))["all_time"]["games"] == games
    return family


async def open_podium(device: Device, key: str) -> float:
    """The two calls that the Family screen makes."""
    began = time.perf_counter()
    await asyncio.gather(device.call("household", key=key, minutes_east=0), device.call("scores", key=key))
    return time.perf_counter() - began


async def play(host: Device) -> list[float]:
    took = []
    for version, action in enumerate(("roll", *WINNING_MOVES)):
        began = time.perf_counter()
        await host.ask("act", version=version, action=action)
        took.append(time.perf_counter() - began)
    return took


async def measure(folder: Path) -> dict[tuple[str, int | None], float]:
    """Median seconds, by what was done and the household's games; None is a table of no household."""
    samples = defaultdict(list)
    async with AsyncExitStack() as homes:
        families = {
            games: await family_with(await homes.enter_async_context(Home(folder / str(games))), games)
            for games in (FEW, MANY)
        }
        devices = {games: family.home.device() for games, family in families.items()}
        for _ in range(SAMPLES):
            for games, family in families.items():
                samples["podium", games].append(await open_podium(devices[games], family.key))
        for _ in range(SAMPLES // 4):
            hosts = {games: await family.table(*NAMES[:2]) for games, family in families.items()}
            for games, host in (hosts | {None: await families[FEW].home.create(**QUICK_WIN)}).items():
                *actions, last = await play(host)
                samples["action", games] += actions
                samples["win", games].append(last)
    return {what: statistics.median(seconds) for what, seconds in samples.items()}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        took = asyncio.run(measure(Path(folder)))
    for what in ("podium", "action", "win"):
        few, many = took[what, FEW], took[what, MANY]
        line = f"{what:7} {few * 1000:.2f} ms at {FEW}, {many * 1000:.2f} ms at {MANY:,} ({many / few:.2f}x)"
        if alone := took.get((what, None)):
            line += f"; no household {alone * 1000:.2f} ms ({many / alone:.2f}x)"
        print(line)
    if took["podium", MANY] > MOST * took["podium", FEW]:
        raise SystemExit(f"The podium of {MANY:,} games takes over {MOST:g} times as long")


if __name__ == "__main__":
    main()
