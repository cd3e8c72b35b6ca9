"""Bots at open tables, paced for people to follow."""

import asyncio
import logging
import secrets
import time
from contextlib import nullcontext, suppress
from functools import partial

from sorrybox.coach import plans
from sorrybox.tables.errors import NotStoredError
from sorrybox.tables.live_game import ROLL
from sorrybox.tables.seating import Speed
from sorrybox.tables.table import Table
from sorrybox.tables.workers import Workers

# Short, as the page takes its own time over each step.
PAUSE_SECONDS: dict[Speed, float] = {"instant": 0, "fast": 0.1, "normal": 0.3, "slow": 0.6}
# With no person's turn to wait for, bots would leave the page far behind.
SLOWER_ALONE = 4
RETRY_SECONDS = 2
# Bots alone at a table stop when nobody looks, and slow down in a game that may never end.
UNWATCHED_SECONDS = 60
LONGEST_SPRINT = 5_000

log = logging.getLogger(__name__)


class Autoplay:
    """Runs at most one task a table, for as long as it is a bot's turn there."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._tasks: dict[Table, asyncio.Task[None]] = {}
        self._hurried: dict[Table, asyncio.Event] = {}
        # Tables without people take one step at a time between them, so no number of them delays a person.
        self._bots_alone = asyncio.Lock()

    def wake(self, table: Table) -> None:
        if table.bot_to_play is not None and table not in self._tasks:
            self._hurried[table] = asyncio.Event()
            self._tasks[table] = asyncio.create_task(self._play(table))

    def hurry(self, table: Table) -> None:
        """The bot that is to play finishes its turn without a pause."""
        if table in self._hurried:
            self._hurried[table].set()

    def is_playing(self, table: Table) -> bool:
        return table in self._tasks

    async def close(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _play(self, table: Table) -> None:
        has_failed, hurried = False, self._hurried[table]
        try:
            while table.bot_to_play is not None and _is_watched(table):
                player = table.live.state.player
                await _rest(_pause(table), hurried)
                try:
                    async with self._bots_alone if _has_only_bots(table) else nullcontext():
                        await self._step(table)
                except NotStoredError:
                    await asyncio.sleep(RETRY_SECONDS)
                except Exception:  # Those who only watch would never wake it, so it tries again by itself.
                    if not has_failed and not table.is_deleted:
                        log.exception("A bot could not play")
                    has_failed = True
                    await asyncio.sleep(RETRY_SECONDS)
                if table.live.state.player != player:
                    hurried.clear()
        finally:
            del self._tasks[table], self._hurried[table]

    async def _step(self, table: Table) -> None:
        version, state, name = table.version, table.live.state, table.bot_to_play
        if name is None:
            return
        # A bot is given the position and a seed of its own, and so can't know the dice.
        choose = partial(plans.choose, name, state, secrets.randbits(32))
        await table.act_for_bot(
            version, name, ROLL if state.is_chance else await self._workers.run("quick", choose)
        )


def _has_only_bots(table: Table) -> bool:
    return all(seat.bot for seat in table.seating.seats)


async def _rest(seconds: float, hurried: asyncio.Event) -> None:
    await asyncio.sleep(0)  # Even without a pause, others get their turn.
    if seconds:
        with suppress(TimeoutError):
            await asyncio.wait_for(hurried.wait(), seconds)


def _pause(table: Table) -> float:
    pause = PAUSE_SECONDS[table.seating.settings["speed"]]
    if not _has_only_bots(table):
        return pause
    is_endless = len(table.live.steps) > LONGEST_SPRINT
    return SLOWER_ALONE * (max(pause, PAUSE_SECONDS["fast"]) if is_endless else pause)


def _is_watched(table: Table) -> bool:
    return len(table.audience) > 0 or time.monotonic() - table.last_visit < UNWATCHED_SECONDS
