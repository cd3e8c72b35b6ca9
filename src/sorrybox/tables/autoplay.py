"""Bots at live tables: paced for people to follow, and thinking on threads of their own."""

import asyncio
import contextlib
import logging
import secrets
import time
from concurrent.futures import ThreadPoolExecutor

from sorrybox import bots
from sorrybox.games.base import State
from sorrybox.tables.errors import NotStoredError
from sorrybox.tables.model import Speed
from sorrybox.tables.moves import ROLL
from sorrybox.tables.table import Table

PAUSE_SECONDS: dict[Speed, float] = {"instant": 0, "fast": 0.4, "normal": 1.1, "slow": 2.2}
RETRY_SECONDS = 2
# Bots alone at a table stop when nobody looks, and slow down in a game that may never end.
UNWATCHED_SECONDS = 60
LONGEST_SPRINT = 5_000
THREADS = 4

log = logging.getLogger(__name__)


class Autoplay:
    """Runs at most one task a table, for as long as it is a bot's turn there."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="bot")
        self._tasks: dict[Table, asyncio.Task[None]] = {}
        # Tables without people share one thread's worth, so that no number of them keeps a person waiting.
        self._bots_alone = asyncio.Lock()

    def wake(self, table: Table) -> None:
        """Have the bots play on, if it is their turn and they aren't at it already."""
        if table.bot_to_play is not None and table not in self._tasks:
            self._tasks[table] = asyncio.create_task(self._play(table))

    def is_playing(self, table: Table) -> bool:
        """Whether a bot is pausing or thinking at a table."""
        return table in self._tasks

    async def close(self) -> None:
        """Stop every bot."""
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def _play(self, table: Table) -> None:
        try:
            while table.bot_to_play is not None and _is_watched(table):
                await asyncio.sleep(_pause(table))
                try:
                    async with self._bots_alone if _has_only_bots(table) else contextlib.nullcontext():
                        await self._step(table)
                except NotStoredError:
                    await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            log.exception("A bot could not play")
            await asyncio.sleep(RETRY_SECONDS)  # The next visit wakes it again; not too often, though.
        finally:
            del self._tasks[table]

    async def _step(self, table: Table) -> None:
        version, state, name = table.version, table.history.state, table.bot_to_play
        if name is None:
            return
        action = ROLL
        if not state.is_chance:
            action = await asyncio.get_running_loop().run_in_executor(self._threads, choose, name, state)
        await table.act_for_bot(version, name, action)


def choose(name: str, state: State) -> str:
    """A bot's choice. It is given the position and a seed of its own, and so can't know the dice."""
    return str(bots.bot(name, seed=secrets.randbits(32)).choose(state))


def _has_only_bots(table: Table) -> bool:
    return all(seat.bot for seat in table.company.seats)


def _pause(table: Table) -> float:
    pause = PAUSE_SECONDS[table.company.settings.speed]
    is_endless = len(table.history) > LONGEST_SPRINT and _has_only_bots(table)
    return max(pause, PAUSE_SECONDS["fast"]) if is_endless else pause


def _is_watched(table: Table) -> bool:
    return len(table.audience) > 0 or time.monotonic() - table.last_visit < UNWATCHED_SECONDS
