"""What one client may ask of the server. docs/hosting.md states the figures."""

import ipaddress
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from sorrybox.support.files import MAX_BYTES
from sorrybox.support.messages import message
from sorrybox.tables.errors import InvalidError, TooManyError

# The server's own machine runs its owner's scripts and benchmarks, which get this many clients' worth.
HOME_SHARES = 10


class Rate(NamedTuple):
    """Up to `burst` at once, refilled at `per_second`."""

    per_second: float
    burst: int


class Limits(NamedTuple):
    """Set well above what a household does, even behind one address."""

    body_bytes: int = 256 * 1024
    upload_bytes: int = MAX_BYTES * 4 // 3 + 64 * 1024  # the largest file that we read, as Base64
    values: int = 6000  # in a request; checking each takes time, and a list of tokens has 5,000
    body_seconds: float = 20
    message_bytes: int = 1024
    silent_seconds: float = 25  # At most this long after it stops answering pings, a socket is dropped.
    requests: Rate = Rate(100, 500)
    new_tables: Rate = Rate(200 / 3600, 200)
    messages: Rate = Rate(5, 50)
    sockets_per_client: int = 300
    sockets_per_table: int = 64

    def check_values(self, commas: int) -> None:
        if commas > self.values:
            raise InvalidError(message("refused.too_many_values", most=self.values))


# Costly calls have budgets of their own. A workshop job's slice is 0.15 s, so a client gets a minute of work
# at once, and then under half of the slow lane's time.
CALL_RATES = {
    ("my_tables",): Rate(5, 50),
    ("import_record", "play_on", "read_maze"): Rate(1, 20),
    ("game_link", "open_link"): Rate(1, 30),
    ("household", "scores", "wins_between", "is_counted", "sit_as", "series", "share"): Rate(10, 200),
    ("replace_key", "erase_household", "household_at_home", "pairing", "hold_tables"): Rate(0.5, 40),
    ("put_member", "remove_member", "score_box_game", "undo_box_game"): Rate(1, 60),
    ("backup_index", "backup_results", "backup_games", "restore_household"): Rate(2, 200),
    ("restore_games",): Rate(0.2, 20),
    ("history",): Rate(5, 100),
    ("rolls", "invitation"): Rate(2, 60),
    ("chances",): Rate(20, 200),
    ("hint", "second_thought"): Rate(2, 30),
    ("exercise", "exercise_why", "exercise_answer", "exercise_cues"): Rate(10, 200),
    ("cues",): Rate(10, 200),
    ("review",): Rate(0.5, 20),
    ("check_draft", "sheet"): Rate(25, 250),
    ("measure", "balance", "new_maze", "odds"): Rate(3, 400),
}


class Client(NamedTuple):
    """Who is asking: an address, or for IPv6 the /64 that one household gets."""

    address: str
    at_home: bool = False

    @property
    def shares(self) -> int:
        """How many times over this client gets each limit."""
        return HOME_SHARES if self.at_home else 1


@lru_cache(maxsize=4096)
def identify(address: str, *, asks_for_loopback: bool) -> Client:
    """The client at an address. A proxy connects from loopback too, but asks for a public name."""
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:
        return Client(address)
    if isinstance(ip, ipaddress.IPv6Address):
        ip = ip.ipv4_mapped or ip
    if ip.is_loopback and asks_for_loopback:
        return Client("home", at_home=True)
    return Client(str(ip if ip.version == 4 else ipaddress.ip_network((int(ip), 64), strict=False)))


class Budget:
    """A token bucket for each client."""

    def __init__(
        self, rate: Rate, refusal: str = "refused.too_many", clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._rate = rate
        self._refusal = refusal
        self._clock = clock
        # When each bucket will be full again. A client whose bucket is full needs no entry.
        self._full_at: dict[Client, float] = {}
        self._tidy_at = 1024

    def spend(self, client: Client, cost: float = 1) -> None:
        """Take `cost` from the client's bucket, or raise `TooManyError` and take nothing."""
        now = self._clock()
        refill = cost / (self._rate.per_second * client.shares)
        owed = max(self._full_at.get(client, now) - now, 0) + refill
        wait = owed - self._rate.burst / self._rate.per_second
        if wait > refill * 1e-3:  # Rounding must not cost the last token of a burst.
            raise TooManyError(message(self._refusal), wait)
        self._full_at[client] = now + owed
        if len(self._full_at) > self._tidy_at:
            self._full_at = {each: at for each, at in self._full_at.items() if at > now}
            self._tidy_at = max(1024, 2 * len(self._full_at))


class SocketCount:
    """How many sockets each client has open."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._open: Counter[Client] = Counter()

    @contextmanager
    def holding(self, client: Client) -> Iterator[None]:
        """Count one more while the block runs, or raise `TooManyError`."""
        if self._open[client] >= self._limit * client.shares:
            raise TooManyError(message("refused.too_many_sockets"))
        self._open[client] += 1
        try:
            yield
        finally:
            self._open[client] -= 1
            if not self._open[client]:
                del self._open[client]
