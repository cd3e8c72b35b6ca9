"""Shares one low-priority process among the workshop's clients, so that its games never slow the tables'."""

import asyncio
import json
import subprocess
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sorrybox.tables.errors import ConflictError, InvalidError
from sorrybox.web.limits import Budget, Client, Rate

Result = TypeVar("Result")

# A slice is 0.15 s, so a client gets a minute of work at once, and then under half of the process's time.
SLICES = Rate(3, 400)


class Bench:
    """Clients take turns, one slice each, however many requests any of them has waiting."""

    def __init__(self, slices: Rate = SLICES) -> None:
        self._budget = Budget(slices, "maze measurements")
        self._queues: WeakValueDictionary[Client, asyncio.Lock] = WeakValueDictionary()
        self._turn = asyncio.Lock()
        # One thread, so that question and answer stay paired even if the asker is cancelled.
        self._thread = ThreadPoolExecutor(1, "workshop")
        self._desk = ThreadPoolExecutor(1, "workshop-desk")
        self._process: subprocess.Popen[bytes] | None = None

    async def advance(self, client: Client, job: list[Any], gone: Callable[[], Awaitable[bool]]) -> bytes:
        """Work on a job for one slice, unless its client is `gone` by then. Returns its state as JSON."""
        self._budget.spend(client)
        async with self._queues.setdefault(client, asyncio.Lock()), self._turn:
            if await gone():
                raise ConflictError("This request was withdrawn.")
            line = json.dumps(job, sort_keys=True).encode() + b"\n"
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._ask, line)

    async def aside(self, work: Callable[[], Result]) -> Result:
        """Do something brief off the event loop, which it would stall if a kernel had yet to be compiled."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._desk, work)
        except ValueError as error:
            raise InvalidError(str(error)) from error

    def close(self) -> None:
        self._desk.shutdown(wait=False, cancel_futures=True)
        if process := self._process:
            process.kill()
        self._thread.shutdown(cancel_futures=True)
        self._stop()

    def _ask(self, line: bytes) -> bytes:
        if self._process is None or self._process.poll() is not None:
            self._stop()
            self._process = _start()
        assert self._process.stdin and self._process.stdout
        with suppress(OSError):
            self._process.stdin.write(line)
            self._process.stdin.flush()
            if (answer := self._process.stdout.readline()).endswith(b"\n"):
                return answer
        self._stop()
        raise ConflictError("The bots that test mazes were stopped. Try again.")

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None


def _start() -> subprocess.Popen[bytes]:
    # -P keeps the working folder off the import path.
    command = [sys.executable, "-P", "-m", "sorrybox.web.workshop.jobs"]
    # In a process group of its own, Ctrl+C reaches only the server.
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=flags)
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0)
