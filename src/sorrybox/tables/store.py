"""What is kept of a table or a household, and what the service asks of whatever keeps it."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeAlias

from sorrybox.games.base import State
from sorrybox.games.positions.starts import start_in
from sorrybox.games.registry import make_game
from sorrybox.records.dice import Dice
from sorrybox.records.link import IDENTITY_BYTES
from sorrybox.tables import tokens
from sorrybox.tables.live_game import LiveGame
from sorrybox.tables.seating import Seating


@dataclass(frozen=True)
class Setup:
    """What is fixed when a table is created."""

    game: str
    options: dict[str, Any]
    seed: str = field(repr=False)
    checkable: bool = True
    fresh_maze: dict[str, Any] | None = None
    position: str | None = None  # the code of any but the usual start

    @classmethod
    def of(cls, live: LiveGame) -> "Setup":
        fresh_maze = live.fresh.options()["maze"] if live.fresh else None
        game, dice, position = live.game, live.dice, live.start.code if live.start else None
        return cls(game.name, game.options(), dice.seed, dice.checkable, fresh_maze, position)

    def start(self) -> LiveGame:
        fresh = make_game(self.game, self.options | {"maze": self.fresh_maze}) if self.fresh_maze else None
        game = make_game(self.game, self.options)
        start = start_in(game, State.from_code(self.position)) if self.position else None
        return LiveGame(game, Dice(self.seed, self.checkable), fresh=fresh, start=start)


class Progress(NamedTuple):
    """How far a table has come, stored beside it so that a list of tables replays none."""

    version: int
    revision: int
    steps: int
    turn: int
    player: int | None
    winner: int | None

    @classmethod
    def of(cls, live: LiveGame, version: int, revision: int) -> "Progress":
        return cls(version, revision, len(live.steps), live.turn, live.state.player, live.state.winner)


class StoredStep(NamedTuple):
    """An action or chance outcome, and the table's version just after it."""

    action: str
    version: int


@dataclass(frozen=True)
class Stored:
    """A whole table, as it is created and loaded. `keys` give the holder of each token's hash."""

    id: str
    at_home: bool
    setup: Setup
    seating: Seating
    progress: Progress
    steps: Sequence[StoredStep]
    keys: Mapping[bytes, int]
    updated: float | None = field(default=None, compare=False)  # None for a new one: now

    def replay(self) -> LiveGame:
        """Raises ValueError unless the game arrives where the table says it was."""
        live = self.setup.start().extended(step.action for step in self.steps)
        arrived = Progress.of(live, self.progress.version, self.progress.revision)
        if arrived != self.progress or len(self.seating.seats) != live.game.players:
            raise ValueError("its steps and seats don't match its totals")
        return live.on_trust() if self.seating.linked else live


class Change(NamedTuple):
    """One revision of a table. `added` are its last steps; any beyond `progress.steps` are undone.

    A key without a holder is withdrawn.
    """

    id: str
    progress: Progress
    added: Sequence[StoredStep]
    seating: Seating | None
    keys: Mapping[bytes, int | None]


class Deletion(NamedTuple):
    id: str


class Rekeying(NamedTuple):
    """Keys come to a table or leave it, though it be closed or damaged. One that is gone takes no notice."""

    id: str
    keys: Mapping[bytes, int | None]


class Filing(NamedTuple):
    """A household's page, which has no `text` once it is removed, and the text that it `was` read with."""

    household: str
    name: str
    was: str | None
    text: str | None


class OutdatedError(Exception):
    """A page is no longer what it was. Only a store that several services share can find that."""


TableWrite: TypeAlias = Stored | Change | Deletion | Rekeying
Write: TypeAlias = TableWrite | Filing


def rekeyed(keys: Mapping[bytes, int], changes: Mapping[bytes, int | None]) -> dict[bytes, int]:
    return {key: holder for key, holder in {**keys, **changes}.items() if holder is not None}


def identity_of(table_id: str, seating: Seating) -> str:
    """A game that began here is named by a hash, which gives the table's id away to nobody."""
    return seating.linked or tokens.digest(f"link {table_id}")[:IDENTITY_BYTES].hex()


class Listed(NamedTuple):
    """A line in someone's list of tables. A damaged table has no `seating`."""

    id: str
    digest: bytes
    holder: int
    game: str = ""
    seating: Seating | None = None
    turn: int = 0
    player: int | None = None
    winner: int | None = None
    updated: float = 0


class Store(Protocol):
    """Reading raises DamagedError, and writing NotStoredError."""

    async def save(self, *writes: Write) -> None:
        """Return once all of the writes will outlast a crash, or raise with none made.

        A change is refused unless it follows the stored revision.
        """

    async def read(self, table_id: str) -> Stored | None:
        """Raises ValueError if what is kept doesn't make a table."""

    async def keys(self, table_id: str) -> dict[bytes, int]:
        """Empty when there is no such table."""

    async def listed(self, digests: Sequence[bytes], limit: int) -> list[Listed]:
        """The newest tables at which any of these tokens is known, each once, as its lowest holder."""

    async def admit_at_home(self, digest: bytes, held: Container[bytes]) -> set[str]:
        """Make a token the creator's at the home tables where none of `held` is. Returns their ids."""

    async def pages(self, household: str, names: Sequence[str]) -> dict[str, str]:
        """The texts of those that exist. A name that ends in a slash stands for all that begin so."""

    async def close(self) -> None:
        """Finish the writes under way."""
