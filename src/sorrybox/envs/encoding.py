"""The one encoding of actions and observations that every environment uses; docs/research.md lays it out."""

from collections.abc import Callable
from functools import lru_cache
from operator import index
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from sorrybox.envs import _shakin, _ubuild_encoding
from sorrybox.envs._kernels import draw_one, mask_one, observe_one, play_one
from sorrybox.envs._layout import NO_WALL, THROW, UNUSED, spans
from sorrybox.games.base import Action, Game, State
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.ubuild.layout import decode
from sorrybox.games.ubuild.notation import wall_move
from sorrybox.games.ubuild.setup import UBuildSetup
from sorrybox.games.ubuild.squares import WIDTH
from sorrybox.support.checks import whole_number
from sorrybox.support.text import quoted

__all__ = ["Encoding"]

_TABLES = {"shakin": _shakin, "ubuild": _ubuild_encoding}


class Encoding:
    """A game's actions as ids below `actions`, and its states as `size` small integers, none above `high`.

    Between the two steps of a wall move, pass the id of the first as `lifted`. With `pad_to`, planes are that
    many squares a side, so that mazes of several sizes share one shape.
    """

    def __init__(self, game: Game, pad_to: int | None = None) -> None:
        if not isinstance(game, Game):
            raise ValueError(f"game: expected a sorrybox.Shakin or sorrybox.UBuild, not {quoted(game)}")
        if pad_to is not None:
            if not isinstance(game, UBuildSetup):
                raise ValueError(f"pad_to: {game.title} has no maze")
            pad_to = whole_number(pad_to, "pad_to", game.maze.size, WIDTH)
        self.pad_to = pad_to
        self._tables: Any = _TABLES[game.name]
        self._sections = self._tables.sections(game, pad_to)
        self._spans = spans(self._sections)
        self._lenses: NDArray[Any] = self._tables.lenses(game, pad_to)
        self._board = np.array([game.board], game.board.dtype)
        self._agent_rolls = bool(self._lenses["agent_rolls"][0])
        self.game = game
        self.actions = int(self._lenses["actions"][0])
        self.high: NDArray[np.int8] = np.concatenate(
            [np.full(shape, high, np.int8).ravel() for shape, high in self._sections.values()]
        )
        self.size = len(self.high)
        self._codes: list[list[int]] = self._lenses["codes"][:, : self.actions].tolist()

    def observe(self, state: State, seat: int | None = None, lifted: int | None = None) -> NDArray[np.int8]:
        """`state` from the side of `seat`, by default the one whose turn it is."""
        mover, observation = self._mover(state), np.empty(self.size, np.int8)
        seat, slot = mover if seat is None else self._seat(seat), self._slot(mover, lifted)
        observe_one(self._board, self._lenses, state.position.base, seat, slot, observation)
        return observation

    def mask(self, state: State, lifted: int | None = None) -> NDArray[np.int8]:
        """1 for each id that the seat whose turn it is may play."""
        mover, mask = self._mover(state), np.empty(self.actions, np.int8)
        mask_one(self._board, self._lenses, state.position.base, self._slot(mover, lifted), mask)
        return mask

    def split(self, observation: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """Views of the sections of an observation, or of a batch of them, by name."""
        batch = observation.shape[:-1]
        return {
            name: observation[..., span].reshape(*batch, *self._sections[name].shape)
            for name, span in self._spans.items()
        }

    def name(self, seat: int, action: SupportsIndex) -> str:
        """What an id means for a seat: the game's notation, or `roll`, `lift a2-a3` or `place e5-f5`."""
        code = self._code(self._seat(seat), action)
        return f"unused {action}" if code == UNUSED else str(self._tables.name(code))

    def ids(self, state: State, action: str) -> list[int]:
        """The id of a legal choice, given in the game's notation; two ids for a wall move."""
        codes, choice = self._codes[self._mover(state)], state.read(action)
        state.apply(choice)
        if state.is_chance:
            raise ValueError(f"{quoted(action)} is a chance outcome, and only choices have ids")
        return [codes.index(code) for code in self._tables.steps(choice.code)]

    def choose(
        self, state: State, policy: Callable[[NDArray[np.int8], NDArray[np.int8]], SupportsIndex]
    ) -> Action:
        """What `policy(observation, mask)` plays, as a bot's `choose` must give it."""
        if state.is_chance or state.is_over:
            raise ValueError("there is nothing to choose at a chance step, or once the game is over")
        lifted = None
        while True:
            action = index(policy(self.observe(state, None, lifted), self.mask(state, lifted)))
            if choice := self._read(state, action, lifted):
                return choice
            lifted = action

    def _read(self, state: State, action: SupportsIndex, lifted: int | None) -> Action | None:
        """The engine's action for a legal id, or None for a lift or a roll, which settle nothing yet."""
        seat = self._mover(state)
        code = self._code(seat, action)
        if not self.mask(state, lifted)[index(action)]:
            raise self._refusal(state, action, lifted)
        if lifted is not None:
            return wall_move(self._slot(seat, lifted), decode(code)[1])
        if code == THROW or self._tables.slot_lifted(code) != NO_WALL:
            return None
        return state.read(self._tables.name(code))

    def _draw(self, state: State, streams: NDArray[np.void]) -> Action:
        """As `state.draw_outcome(streams[0])`, but quicker."""
        drawn: Action = self._tables.name(draw_one(self._board, state.position.base, streams))
        return drawn

    def _apply(self, state: State, action: Action) -> State:
        """As `state.apply`, but quicker, for an action from `_read` or `_draw`, which is legal."""
        position = np.frombuffer(bytearray(state._bytes), state.layout)
        play_one(self._board, position, action.code)
        return type(state)(self.game, position.tobytes())

    def _refusal(self, state: State, action: SupportsIndex, lifted: int | None) -> IllegalActionError:
        """In the engine's own words, wherever it has any."""
        seat = self._mover(state)
        name = self.name(seat, action)
        reason, rule = "the action mask rules it out", "masked"
        if lifted is not None and not name.startswith("place"):
            reason, rule = "the lifted wall must be placed first", "place_first"
        elif lifted is not None or not name.startswith(("unused", "roll", "lift", "place")):
            held = "" if lifted is None else self.name(seat, lifted).replace("lift", "wall")
            try:
                state.apply(held + name.removeprefix("place"))
            except IllegalActionError as cause:
                reason, rule = str(cause), cause.rule
        return IllegalActionError(f"action {action} ({name}): {reason}", rule)

    def _mover(self, state: State) -> int:
        # The kernels check no bounds, so another game's state must never reach them.
        if state.game is not self.game and state.game != self.game:
            raise ValueError(f"this encoding is for {self.game!r}, but the state is from {state.game!r}")
        seat = state.player
        return int(state.position["player"]) if seat is None else seat

    def _seat(self, seat: int) -> int:
        if not 0 <= seat < len(self._codes):
            raise ValueError(f"seat: expected 0 to {len(self._codes) - 1}, not {seat}")
        return index(seat)

    def _code(self, seat: int, action: SupportsIndex) -> int:
        try:
            if 0 <= index(action) < self.actions:
                return self._codes[seat][action]
        except TypeError:
            pass
        raise IllegalActionError(f"an action is an id from 0 to {self.actions - 1}, not {quoted(action)}")

    def _slot(self, seat: int, lifted: int | None) -> int:
        if lifted is None:
            return NO_WALL
        slot: int = self._tables.slot_lifted(self._code(seat, lifted))
        if slot == NO_WALL:
            raise ValueError(f"lifted: {lifted} is not the id of a lift")
        return slot

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, (self.game, self.pad_to)

    def __repr__(self) -> str:
        return f"<Encoding of {self.game!r}: {self.actions} actions, observations of {self.size}>"


@lru_cache(maxsize=64)
def _shared(game: Game, pad_to: int | None = None) -> Encoding:
    """Copies of an environment or a state need no tables of their own."""
    return Encoding(game, pad_to)
