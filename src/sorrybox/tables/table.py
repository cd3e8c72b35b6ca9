"""One live table. Every change is checked, then stored, and only then shown to anyone."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager

from sorrybox.games.registry import make_game
from sorrybox.records.record import Record
from sorrybox.tables import moves, seating, tokens
from sorrybox.tables.audience import Audience
from sorrybox.tables.database import Change, Deletion, Progress, Stored, StoredStep
from sorrybox.tables.errors import (
    ConflictError,
    ForbiddenError,
    IllegalError,
    NotFoundError,
    StaleError,
    TooManyError,
)
from sorrybox.tables.history import History
from sorrybox.tables.model import HOST, Company, Status
from sorrybox.tables.store import Store

MOST_GUESTS = 200


def no_such_table() -> NotFoundError:
    """The one answer for a table that never was and for one that was deleted."""
    return NotFoundError("There is no such table. It may have been deleted.")


def progress_of(history: History, version: int, revision: int) -> Progress:
    """What is stored about how far a game has come."""
    state = history.state
    return Progress(version, revision, len(history), history.turn, state.player, state.winner)


def replay(stored: Stored) -> History:
    """Play a stored game again. Raises `ValueError` unless it arrives where the table says it was."""
    history = History(make_game(stored.setup.game, stored.setup.options)).extended(stored.steps)
    progress = progress_of(history, stored.progress.version, stored.progress.revision)
    if progress != stored.progress or len(stored.company.seats) != history.game.players:
        raise ValueError("its steps and seats don't match its totals")
    return history


class Table:
    """Changes take turns under a lock; readers need none, as they see only what has been stored."""

    def __init__(self, stored: Stored, history: History, store: Store) -> None:
        self.id = stored.id
        self.at_home = stored.at_home
        self.setup = stored.setup
        self.company = stored.company
        self.history = history
        self.version = stored.progress.version
        self.revision = stored.progress.revision
        self.keys = dict(stored.keys)
        self.audience = Audience()
        self.last_visit = time.monotonic()
        self.is_deleted = False
        self.on_change: Callable[[Table], None] = lambda _: None
        self._store = store
        self._lock = asyncio.Lock()

    @property
    def names(self) -> list[str]:
        """The players' names, by seat."""
        return [seat.name for seat in self.company.seats]

    @property
    def status(self) -> Status:
        """Waiting for players, playing or over."""
        return self.company.status(self.history.state.winner)

    @property
    def revealed_seed(self) -> str | None:
        """The dice's seed once the game is over. Nothing else gives it out."""
        return self.setup.seed if self.setup.checkable and self.history.state.is_over else None

    @property
    def bot_to_play(self) -> str | None:
        """The bot whose turn it is, if any. Bots don't open a game that people are still joining."""
        player = self.history.state.player
        if player is None or self.is_deleted or (not self.history and self.company.has_open_seat):
            return None
        return self.company.seats[player].bot

    @property
    def by_skill(self) -> bool:
        """Whether the current player works the Claw by hand."""
        return self.company.settings.claw == "skill" and self.bot_to_play is None

    @property
    def is_changing(self) -> bool:
        """Whether a change is on its way to the disk."""
        return self._lock.locked()

    def record(self) -> Record:
        """The game so far."""
        actions = [step.action for step in self.history.steps]
        seats = [seat.bot if seat.bot and seat.kind == "bot" else "human" for seat in self.company.seats]
        return Record(self.history.game, actions, self.names, self.revealed_seed, seats)

    def holder_of(self, token: str | None) -> int | None:
        """Whose token this is, or None when it is not of this table."""
        return self.keys.get(tokens.digest(token)) if token else None

    async def act(self, holder: int, version: int, action: str) -> None:
        """Play an action for the seat whose turn it is."""
        async with self._changing():
            self._require_turn(holder, version)
            await self._play(action)

    async def act_for_bot(self, version: int, bot: str, action: str) -> None:
        """Play a bot's choice, unless the table moved on or the owner came back while it thought."""
        async with self._lock:
            if (version, bot) == (self.version, self.bot_to_play):
                await self._play(action)

    async def undo(self, holder: int, version: int) -> None:
        """Take back the last action of this turn."""
        async with self._changing():
            self._require_turn(holder, version)
            if not self.history.can_undo:
                raise IllegalError("undo", "Only moves made since your roll or the Claw can be taken back.")
            await self._commit(history=self.history.undone())

    async def join(self, name: str, token: str | None = None) -> tuple[int, str]:
        """Take the first open seat, under a new token unless one of this table is given."""
        async with self._changing():
            holder = self.holder_of(token)
            keys = {}
            if token is None or holder is None:
                token, holder = tokens.new_token(), max(self.keys.values(), default=HOST) + 1
                keys[tokens.digest(token)] = holder
            number, company = seating.sit(self.company, holder, name)
            if holder > MOST_GUESTS:
                raise TooManyError("Too many people have come and gone at this table. Start a new one.")
            await self._commit(company=company, keys=keys)
            return number, token

    async def rearrange(self, change: Callable[[Company], Company]) -> None:
        """Change seats or settings. `change` sees the company as it is when its turn comes."""
        async with self._changing():
            company = change(self.company)
            if company != self.company:
                await self._commit(company=company)

    async def rematch(self, holder: int, sequel: Callable[["Table"], Stored]) -> str:
        """The id of the next table, which is stored in one go with this one's pointer to it."""
        async with self._changing():
            seating.require_member(self.company, holder)
            if not self.history.state.is_over:
                raise ConflictError("Finish this game first.")
            known = self.company.rematch
            if known is not None and await self._store.read(lambda database: bool(database.keys(known))):
                return known
            following = sequel(self)
            await self._commit(
                company=self.company.model_copy(update={"rematch": following.id}), also=[following]
            )
            return following.id

    async def delete(self) -> None:
        """Remove the table from the disk, and send everyone away."""
        async with self._changing():
            await self._store.save(Deletion(self.id))
            self.is_deleted = True
            self.audience.notify()

    @asynccontextmanager
    async def _changing(self) -> AsyncIterator[None]:
        async with self._lock:
            if self.is_deleted:
                raise no_such_table()
            yield

    def _require_turn(self, holder: int, version: int) -> None:
        # The version comes first: the second of a double tap is stale, whoever's turn it has become.
        if version != self.version:
            raise StaleError("The game has moved on since you chose that.")
        player = self.history.state.player
        if player is None:
            raise moves.game_over()
        seat = self.company.seats[player]
        if seat.holder != holder:
            raise ForbiddenError(f"It is {seat.name}'s turn.")
        if seat.bot is not None:
            raise ConflictError("A bot is playing for you. Take your seat back first.")

    async def _play(self, action: str) -> None:
        history = moves.play(
            self.history, action, version=self.version + 1, seed=self.setup.seed, by_skill=self.by_skill
        )
        await self._commit(history=history)

    async def _commit(
        self,
        *,
        history: History | None = None,
        company: Company | None = None,
        keys: Mapping[bytes, int] | None = None,
        also: Sequence[Stored] = (),
    ) -> None:
        version = self.version if history is None else self.version + 1
        history = self.history if history is None else history
        added = [StoredStep(step.action, step.version) for step in history.steps[len(self.history) :]]
        progress = progress_of(history, version, self.revision + 1)
        await self._store.save(Change(self.id, progress, added, company, keys or {}), *also)
        self.history, self.version, self.revision = history, version, progress.revision
        self.company = company or self.company
        self.keys.update(keys or {})
        self.audience.notify()
        self.on_change(self)
