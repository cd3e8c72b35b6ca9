"""Many games side by side, one a row: what the batched and the vector environments are made of."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sorrybox.bots import Bot, bot_on_stream
from sorrybox.bots.levels import LEVELS
from sorrybox.envs import _stepping
from sorrybox.envs._episode import Moment, payoffs, turn_cap
from sorrybox.envs._layout import NO_WALL, RUN
from sorrybox.envs._opponents import Adviser
from sorrybox.envs._shaping import ways_left, whole_way
from sorrybox.envs._starts import read_start
from sorrybox.envs.encoding import Encoding
from sorrybox.games.base import Game, State
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.setup import UBuildSetup
from sorrybox.support.checks import sequence
from sorrybox.support.files import blaming
from sorrybox.support.streams import STREAM, key_of
from sorrybox.tournaments.playouts import STREAMS

MOST_ROWS = 1 << 24

Indices: TypeAlias = NDArray[np.int64]


class Rows:
    """Row `r` plays games `r`, `r + size` and so on of a run, with the dice that `simulate` gives them."""

    def __init__(
        self, game: Game, size: int, max_turns: int, mazes: Sequence[Any] | None, pad_to: int | None
    ) -> None:
        self.encodings = _encodings(game, mazes, pad_to)
        self.encoding, self.size, self.max_turns = self.encodings[0], size, turn_cap(max_turns)
        self.all: Indices = np.arange(size, dtype=np.int64)
        self._maze_of = {each.game: maze for maze, each in enumerate(self.encodings)}
        self._boards = _stacked([each.game.board for each in self.encodings])
        self._lenses = _stacked([each._lenses for each in self.encodings])
        self._starts = _stacked([each.game.start().position for each in self.encodings])
        self._state_type = type(game.start())
        self._mazes = np.zeros(size, np.int64)
        self.positions, self._pins = (np.zeros(size, self._starts.dtype) for _ in range(2))
        self._pinned = np.zeros(size, np.bool_)
        self.runs, self.streams = np.zeros(size, RUN), np.zeros((size, STREAMS), STREAM)
        self.key: np.uint64 | None = None
        self._advisers: dict[int, dict[tuple[int, object], Adviser]] = {}  # by row, then seat and bot
        # By winner. NOBODY, being -1, picks the last row.
        self._payoffs = np.array([payoffs(game.players, w) for w in [*range(game.players), None]])

    def read_starts(self, position: object) -> list[State]:
        """No state, one for all rows, or one a row."""
        if position is None:
            return []
        if isinstance(position, str) or not isinstance(position, Sequence | np.ndarray):
            return [read_start(self._maze_of, position)]
        if len(position) != self.size:
            raise ValueError(f"position: expected one code, or {self.size}, not {len(position)}")
        states = []
        for row, each in enumerate(position):
            with blaming(f"game {row}"):
                states.append(read_start(self._maze_of, each))
        return states

    def reset(self, rows: Indices, seed: int | None, starts: Sequence[State]) -> None:
        """Until their next reset, every game in these rows begins at `starts`."""
        self._pinned[rows] = bool(starts)
        if starts:
            picked = rows % len(starts)
            self._pins[rows] = _stacked([state.position for state in starts])[picked]
            self._mazes[rows] = np.array([self._maze_of[state.game] for state in starts])[picked]
        if seed is not None or self.key is None:
            self.key, self.runs["number"][rows] = key_of(seed), rows - self.size
        self.runs["planned"][rows] = 0
        self.begin(rows)

    def require_reset(self) -> None:
        if self.key is None:
            raise RuntimeError("call reset() first")

    def begin(self, rows: Indices) -> None:
        assert self.key is not None
        starts = self._starts, self._pinned, self._pins
        _stepping.begin_rows(*self._games(rows), self.streams, self.max_turns, self.key, *starts)
        for row in rows.tolist() if self._advisers else ():
            self._advisers.pop(row, None)

    def read_actions(self, actions: ArrayLike, masks: NDArray[np.int8]) -> tuple[Indices, NDArray[np.bool_]]:
        """One id a row, and whether its mask allows it."""
        self.require_reset()
        given = np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise ValueError(
                f"actions: expected {self.size} integers, not {given.dtype} of shape {given.shape}"
            )
        ids, legal = given.astype(np.int64), np.empty(self.size, np.bool_)
        _stepping.allowed(masks, ids, legal)
        return ids, legal

    def play(self, rows: Indices, legal_ids: Indices) -> None:
        _stepping.play_rows(*self._games(rows), self.streams, self.max_turns, legal_ids)

    def look(self, rows: Indices, seats: Indices) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
        """New arrays of observations and masks."""
        observations = np.empty((len(rows), self.encoding.size), np.int8)
        masks = np.empty((len(rows), self.encoding.actions), np.int8)
        _stepping.look_at_rows(*self._games(rows), seats, observations, masks)
        return observations, masks

    def advise(self, rows: Indices, bot: str | Bot) -> Indices:
        actions = np.empty(len(rows), np.int64)
        if bot in LEVELS:
            _stepping.advise_rows(*self._games(rows), self.streams, LEVELS.index(bot), actions)
        else:
            actions[:] = [self._adviser(row, bot).advise(self.moment(row)) for row in rows.tolist()]
        return actions

    def players(self) -> Indices:
        return self.positions["player"].copy()

    def winners(self) -> Indices:
        return self.positions["winner"].copy()

    def capped(self) -> NDArray[np.bool_]:
        spent: NDArray[np.bool_] = self.runs["turns"] == self.max_turns
        return spent & (self.positions["phase"] == Phase.ROLL.value) if spent.any() else spent

    def payoffs(self, winners: Indices) -> NDArray[np.float64]:
        return self._payoffs.take(winners, axis=0)

    def shares_left(self) -> NDArray[np.float64]:
        """By row and seat: how much of the whole way to a win is left."""
        return ways_left(self._boards, self._mazes, self.positions) / self._whole_ways[self._mazes, None]

    def moment(self, row: int) -> Moment:
        self.require_reset()
        encoding, run, lifted = self.encodings[self._mazes[row]], self.runs[row], None
        state = self._state_type(encoding.game, self.positions[row].tobytes())
        if run["lifted"] != NO_WALL:
            lens = encoding._lenses[state.position["player"]]
            lifted = int(lens["first_lift"] + lens["edge"][run["lifted"]])
        return Moment(encoding, state, self.max_turns - int(run["turns"]), lifted)

    def refusal(self, row: int, action: int) -> IllegalActionError:
        moment = self.moment(row)
        try:
            return moment.encoding._refusal(moment.state, action, moment.lifted)
        except IllegalActionError as out_of_range:
            return out_of_range

    def _games(self, rows: Indices) -> tuple[NDArray[Any], NDArray[Any], Indices, Any, Any, Indices]:
        return self._boards, self._lenses, self._mazes, self.positions, self.runs, rows

    @cached_property
    def _whole_ways(self) -> NDArray[np.float64]:
        return np.array([whole_way(each.game) for each in self.encodings])

    def _adviser(self, row: int, bot: str | Bot) -> Adviser:
        """One for the length of a game, as a bot may keep a plan."""
        seat, advisers = int(self.positions[row]["player"]), self._advisers.setdefault(row, {})
        key = seat, bot if isinstance(bot, str) else None
        if key not in advisers:
            stream = self.streams[row].copy()[1 + seat]
            advisers[key] = Adviser(bot_on_stream(bot, stream) if isinstance(bot, str) else bot)
        elif not isinstance(bot, str):
            advisers[key].bot = bot
        return advisers[key]


class ManyGames:
    """An environment that is made of rows."""

    _rows: Rows

    def game_state(self, row: int) -> State:
        """One of the games as it stands. A lifted wall is still in its slot there."""
        return self._rows.moment(row).state

    def lifted(self, row: int) -> int | None:
        """The id of the lift whose wall is in hand in that game, if any."""
        return self._rows.moment(row).lifted

    def __copy__(self) -> Self:
        # A shallow copy would share its games with the original.
        return deepcopy(self)


def _encodings(game: Game, mazes: Sequence[Any] | None, pad_to: int | None) -> list[Encoding]:
    encoding = Encoding(game, pad_to if mazes is None else None)
    if mazes is None:
        return [encoding]
    if not isinstance(game, UBuildSetup):
        raise ValueError(f"mazes: {game.title} has no maze")
    games = [game.in_maze(maze) for maze in sequence(mazes, "mazes", 1, MOST_ROWS)]
    side = max(each.maze.size for each in games) if pad_to is None else pad_to
    return [Encoding(each, side) for each in games]


def _stacked(records: Sequence[Any]) -> NDArray[Any]:
    """NumPy's own stacking would change the records' type, which picks the kernels."""
    stack = np.zeros((len(records), *records[0].shape), records[0].dtype)
    for place, record in enumerate(records):
        stack[place] = record
    return stack
