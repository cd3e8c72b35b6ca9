"""One open table. Every change is checked, then stored, and only then shown to anyone."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from sorrybox.records.record import Record
from sorrybox.support.catalogue import english
from sorrybox.support.messages import message
from sorrybox.tables import seat_rules, tokens
from sorrybox.tables.audience import Audience, Listener
from sorrybox.tables.errors import ConflictError, ForbiddenError, StaleError, TooManyError, no_such_table
from sorrybox.tables.household.at_table import save_win
from sorrybox.tables.household.pages import Households
from sorrybox.tables.live_game import LiveGame
from sorrybox.tables.seating import HOST, Seat, Seating
from sorrybox.tables.store import Change, Deletion, Progress, Store, Stored, StoredStep, Write, rekeyed

MOST_GUESTS = 200
# Hundreds of games' worth. It bounds a table's memory, and keeps its record a file that we can read.
MOST_STEPS = 50_000


class Table:
    """Changes take turns under a lock; readers need none, as they see only what has been stored."""

    def __init__(
        self,
        stored: Stored,
        live: LiveGame,
        store: Store,
        households: Households,
        changed: Callable[["Table"], None],
    ) -> None:
        self.id, self.at_home, self.setup = stored.id, stored.at_home, stored.setup
        self.live, self.seating, self.keys = live, stored.seating, dict(stored.keys)
        self.version, self.revision = stored.progress.version, stored.progress.revision
        self.versions = [step.version for step in stored.steps]  # just after each step
        self.audience = Audience()
        self.last_visit = time.monotonic()
        self.is_deleted = False
        self._store, self._households = store, households
        self._changed, self._lock = changed, asyncio.Lock()

    @property
    def bot_to_play(self) -> str | None:
        """Bots don't open a game that people are still joining."""
        player = self.live.state.player
        if player is None or self.is_deleted or (not self.live.steps and self.seating.has_open_seat):
            return None
        return self.seating.seats[player].bot if len(self.versions) < MOST_STEPS else None

    @property
    def by_skill(self) -> bool:
        """Whether the current player works the Claw by hand."""
        return self.seating.settings["claw"] == "skill" and self.bot_to_play is None

    @property
    def is_changing(self) -> bool:
        return self._lock.locked()

    def record(self) -> Record:
        """Files are read by programs too, so a seat without a name has its English one."""
        seats = self.seating.seats
        kinds = [seat.own_bot or "human" for seat in seats]
        record = self.live.record([english(seat.name) for seat in seats], kinds)
        return replace(record, claw=self.seating.settings["claw"])

    def holder_of(self, token: str | None) -> int | None:
        return self.keys.get(tokens.digest(token)) if token else None

    def greet(self, listener: Listener, token: str | None) -> None:
        listener.key = tokens.digest(token) if token else b""
        self.audience.greet(listener, self.keys.get(listener.key))

    def rekey(self, keys: Mapping[bytes, int | None]) -> None:
        """Take over keys that have been stored."""
        self.keys = rekeyed(self.keys, keys)
        self.audience.recognize(self.keys)

    async def act(self, holder: int, version: int, action: str) -> None:
        async with self._lock:
            self._require_turn(holder, version)
            if len(self.versions) >= MOST_STEPS:
                raise ConflictError(message("refused.game_too_long", most=MOST_STEPS))
            await self._commit(live=self.live.play(action, by_skill=self.by_skill))

    async def act_for_bot(self, version: int, bot: str, action: str) -> None:
        """Play a bot's choice, unless the table moved on or the owner came back while it thought."""
        async with self._lock:
            if (version, bot) == (self.version, self.bot_to_play):
                await self._commit(live=self.live.play(action))

    async def undo(self, holder: int, version: int) -> None:
        async with self._lock:
            self._require_turn(holder, version)
            await self._commit(live=self.live.undo())

    async def join(self, token: str, name: str, seated: int) -> int:
        """Take the first open seat, unless the token has come by one more than `seated` already."""
        async with self._lock:
            holder, keys = self.holder_of(token), {}
            if len(own := self.seating.seats_of(holder)) > seated:
                name = seat_rules.tidy_name(name)
                return max(own, key=lambda number: (self.seating.seats[number].given_name == name, number))
            if holder is None:
                known = [*self.keys.values(), *(seat.holder or HOST for seat in self.seating.seats)]
                keys[tokens.digest(token)] = holder = max(known) + 1
            number, seating = seat_rules.sit(self.seating, holder, name)
            if holder > MOST_GUESTS:
                raise TooManyError(message("refused.too_many_guests"))
            await self._commit(seating=seating, keys=keys)
            return number

    async def leave(self, token: str) -> None:
        """A guest gives up its tokens, and its seats. A finished game keeps its players' names."""
        async with self._lock:
            holder, seating = self.holder_of(token), self.seating
            if holder is None:
                return
            if holder == HOST:
                raise ConflictError(message("refused.host_stays"))
            for number in seating.seats_of(holder):
                seat = seating.seats[number]
                left = replace(seat, holder=None, bot=None) if self.live.state.is_over else Seat(seat.color)
                seating = seating.with_seat(number, left)
            await self._commit(
                seating=seating, keys={key: None for key in self.keys if self.keys[key] == holder}
            )

    async def rearrange(self, change: Callable[[Seating], Seating]) -> None:
        """Change seats or settings. `change` sees the seating as it is when its turn comes."""
        async with self._lock:
            if (seating := change(self.seating)) != self.seating:
                await self._commit(seating=seating)

    async def move_on(self, change: Callable[[LiveGame, Seating], tuple[LiveGame, Seating] | None]) -> int:
        """Add steps that were played elsewhere, if `change` finds any. Returns how many."""
        async with self._lock:
            before = len(self.versions)
            if moved := change(self.live, self.seating):
                await self._commit(live=moved[0], seating=moved[1])
            return len(self.versions) - before

    async def rematch(self, holder: int, sequel: Callable[[], Stored]) -> str:
        """The id of the next table, which is stored in one go with this one's pointer to it."""
        async with self._lock:
            seat_rules.require_member(self.seating, holder)
            if not self.live.state.is_over:
                raise ConflictError(message("refused.finish_first"))
            if (known := self.seating.rematch) is not None and await self._store.keys(known):
                return known
            following = sequel()
            await self._commit(seating=replace(self.seating, rematch=following.id), also=[following])
            return following.id

    async def delete(self) -> None:
        async with self._lock:
            await self._store.save(Deletion(self.id))
            self.is_deleted = True
            self.audience.notify()

    async def catch_up(self) -> None:
        """Take over what another service has stored, as a second tab of the offline app does."""
        async with self._lock:
            if (stored := await self._store.read(self.id)) is None:
                self.is_deleted = True
            else:
                if stored.progress.version != self.version:
                    self.live, self.versions = stored.replay(), [step.version for step in stored.steps]
                self.seating, self.keys = stored.seating, dict(stored.keys)
                self.version, self.revision = stored.progress.version, stored.progress.revision
                self.audience.recognize(self.keys)
                self._changed(self)
            self.audience.notify()

    def _require_turn(self, holder: int, version: int) -> None:
        # The version comes first: the second of a double tap is stale, whoever's turn it has become.
        if version != self.version:
            raise StaleError(message("refused.stale"))
        if (player := self.live.state.player) is None:
            return  # The game itself says that it is over.
        seat = self.seating.seats[player]
        if seat.holder != holder:
            raise ForbiddenError(message("refused.not_your_turn", name=seat.name))
        if seat.bot is not None:
            raise ConflictError(message("refused.stand_in"))

    async def _commit(
        self,
        *,
        live: LiveGame | None = None,
        seating: Seating | None = None,
        keys: Mapping[bytes, int | None] = {},
        also: Sequence[Stored] = (),
    ) -> None:
        if self.is_deleted:
            raise no_such_table()
        version, live = self.version + (live is not None), live or self.live
        added = [StoredStep(step.action, version) for step in live.steps[len(self.versions) :]]
        progress = Progress.of(live, version, self.revision + 1)
        writes: list[Write] = [Change(self.id, progress, added, seating, keys), *also]
        if added and progress.winner is not None:
            await save_win(
                self._households, self.id, self.setup, seating or self.seating, progress.winner, writes
            )
        else:
            await self._store.save(*writes)
        self.live, self.version, self.revision = live, version, progress.revision
        self.versions[len(live.steps) - len(added) :] = [version] * len(added)
        self.seating = seating or self.seating
        if keys:
            self.rekey(keys)
        self.audience.notify()
        self._changed(self)
