"""Playing a match on a Dask cluster. Dask replays what a lost worker held, and every replay is the same."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

from sorrybox.support.extras import needing
from sorrybox.support.text import quoted
from sorrybox.tournaments.batch import Batch, warm_up
from sorrybox.tournaments.fingerprint import package_fingerprint
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.workers import Workers, WorkersError

with needing("dask"):
    from distributed import Client, KilledWorker
    from distributed.diagnostics.plugin import UploadFile

CONNECT_SECONDS = 10
_CENSUS_SECONDS = 2
# Taken now, because a worker goes on running this code after its files are upgraded.
FINGERPRINT = package_fingerprint()


class _Cluster(Workers):
    # A task costs the scheduler some milliseconds, so longer batches let it feed more workers.
    batch_seconds = 0.5
    is_parallel = True

    def __init__(self, client: Any) -> None:
        self._client, self._threads, self._counted = client, 1, -float("inf")

    def count(self) -> int:
        """Counted again now and then, as workers may join and leave."""
        if time.monotonic() - self._counted > _CENSUS_SECONDS:
            with _losses():
                self._threads, self._counted = max(1, sum(self._client.nthreads().values())), time.monotonic()
        return self._threads

    def begin(self, match: Match, first: int, games: int) -> Callable[[], Batch]:
        job = partial(_with_same_sources, FINGERPRINT, super().begin(match, first, games))
        with _losses():
            return partial(_result, self._client.submit(job, pure=False, priority=-first))


@contextmanager
def cluster_workers(matches: Sequence[Match], address: str, tell: Callable[[str], None]) -> Iterator[Workers]:
    """The workers of the scheduler at `address`, ready to play. It leaves the cluster running."""
    with ExitStack() as leaving:
        client = _connect(address)
        leaving.callback(client.close, timeout=CONNECT_SECONDS)
        with _losses():
            if not client.nthreads():
                tell(f"Waiting for a worker to join {address}...")
                client.wait_for_workers(1)
            for file in {entry.lone_file() for match in matches for entry in match.own_bots}:
                if file:
                    name = f"sorrybox-{client.id}-{file.name}"
                    leaving.callback(_withdraw, client, name)
                    client.register_plugin(UploadFile(str(file)), name=name)
            job = partial(_with_same_sources, FINGERPRINT, partial(warm_up, matches))
            ready = [
                client.submit(job, pure=False, workers=[worker], allow_other_workers=True)
                for worker in client.nthreads()
            ]
            client.gather(ready)
        yield _Cluster(client)


def _connect(address: str) -> Any:
    # Dask logs a traceback for each failure that we go on to report in a sentence.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    if not address.strip():
        raise ValueError("--scheduler: expected an address such as tcp://127.0.0.1:8786")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError as cause:
        raise ValueError(f"--scheduler: no Dask scheduler answers at {quoted(address)}") from cause
    except (ValueError, TypeError, RuntimeError) as cause:
        raise ValueError(f"--scheduler: can't use the address {quoted(address)}: {cause}") from cause


def _withdraw(client: Any, plugin: str) -> None:
    """Workers that join after this run have no use for its bot."""
    if client.status == "running":
        with suppress(OSError, ValueError):
            client.unregister_worker_plugin(plugin)


def _with_same_sources(senders: str, job: Callable[[], Any]) -> Any:
    """Other rules or bots might play other games from the same seed."""
    if senders != FINGERPRINT:
        raise ValueError(
            f"a worker's Sorrybox has the fingerprint {FINGERPRINT}, but this machine has {senders}; "
            "install the same one on every machine, and restart the workers"
        )
    return job()


def _result(future: Any) -> Batch:
    with _losses():
        batch: Batch = future.result()
    return batch


@contextmanager
def _losses() -> Iterator[None]:
    try:
        yield
    except KilledWorker as cause:
        raise WorkersError(
            "one batch of games killed every worker that took it; a bot may crash them"
        ) from cause
    except (CancelledError, OSError) as cause:
        raise WorkersError("the connection to the scheduler was lost") from cause
    except Exception as cause:
        # Dask hands on whatever was raised on another machine.
        raise WorkersError(f"the cluster can't play this match: {type(cause).__name__}: {cause}") from cause
