"""What both games have in common: a Game, its immutable States, and Actions between them."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from importlib import import_module
from typing import Any, ClassVar, NoReturn, Self, TypeAlias

import numpy as np

from sorrybox.games.display import renderers
from sorrybox.games.errors import IllegalActionError, NotationError
from sorrybox.games.phases import Phase
from sorrybox.games.views import Choices
from sorrybox.support.kernels import Struct
from sorrybox.support.messages import Message, message
from sorrybox.support.streams import Stream
from sorrybox.support.text import plain, quoted

# Given a number of equally likely faces, picks one, counting from 0.
Pick: TypeAlias = Callable[[int], int]

# Looking an enum's member up costs more than the rest of a property.
_PHASES, _OVER = tuple(Phase), Phase.OVER.value
_CHANCE, _DECISIONS = {Phase.ROLL.value, Phase.GRIP.value}, {Phase.TAKE.value, Phase.PLAY.value}


class Action(str):
    """A choice or a chance outcome. It is a string: its notation."""

    code: int

    def __new__(cls, notation: str, code: int) -> Self:
        action = super().__new__(cls, notation)
        action.__dict__["code"] = code
        return action

    def __getnewargs__(self) -> tuple[str, int]:  # type: ignore[override]
        return str(self), self.code

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("actions are immutable")


class Game(ABC):
    """A game with its options settled. Two are equal when they play alike."""

    name: ClassVar[str]
    title: ClassVar[str]
    colors: tuple[str, ...]
    sets: tuple[tuple[str, ...], ...]  # each seat's colours
    board: Struct
    _identity: tuple[object, ...]
    _hash: int

    def _settle(self, *identity: object, **attributes: object) -> None:
        self.__dict__.update(attributes, _identity=identity, _hash=hash(identity))

    @property
    def players(self) -> int:
        return len(self.colors)

    @property
    def colors_in_play(self) -> list[str]:
        return [color for owned in self.sets for color in owned]

    @abstractmethod
    def start(self) -> "State":
        """The state before the first roll."""

    @abstractmethod
    def options(self) -> dict[str, Any]:
        """Every argument of the constructor, ready for JSON."""

    def arrange(self, view: Mapping[str, Any], player: int = 0) -> "State":
        """The state before `player`'s roll, from keys of `State.view`. The rest is as at the start."""
        state: State = _positions().arrange(self, view, player)
        return state

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._identity == other._identity

    def __hash__(self) -> int:
        return self._hash

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("games are immutable; make a new one with other options")

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), self.options())

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _rebuild(kind: type[Game], options: dict[str, Any]) -> Game:
    return kind(**options)


def _positions() -> Any:
    """By name, as it knows both games and so lies above this module."""
    return import_module("sorrybox.games.positions.codes")


class State(ABC):
    """One moment of a game. `position` is the kernels' record of it, and must never be written to."""

    __slots__ = ("_bytes", "_phase", "_player", "game", "position")
    layout: ClassVar[np.dtype[Any]]
    action_type: ClassVar[type[Action]]
    _phase_at: ClassVar[int]
    _player_at: ClassVar[int]
    game: Game
    position: Struct
    _bytes: bytes
    _phase: int
    _player: int

    def __init__(self, game: Game, content: bytes) -> None:
        _set_game(self, game)
        _set_bytes(self, content)
        _set_position(self, np.frombuffer(content, self.layout)[0])
        _set_phase(self, content[self._phase_at])
        _set_player(self, content[self._player_at])

    def __init_subclass__(cls) -> None:
        # A small number's first byte is all of it, and far quicker to read than a record's field.
        fields: Any = cls.layout.fields
        cls._phase_at, cls._player_at = fields["phase"][1], fields["player"][1]

    @staticmethod
    def from_code(code: str) -> "State":
        """The state with this `code`. Raises ValueError, saying why, if it is damaged or impossible."""
        state: State = _positions().read(code)
        return state

    @property
    def code(self) -> str:
        """One line, safe in an address, that holds the game, its options, its maze and the position."""
        code: str = _positions().write(self)
        return code

    def draft(self) -> Struct:
        """A copy of `position` that may be written to."""
        return np.frombuffer(bytearray(self._bytes), self.layout)[0]

    @property
    def phase(self) -> Phase:
        return _PHASES[self._phase]

    @property
    def player(self) -> int | None:
        """The seat that owns the turn, at chance steps too; None once the game is over."""
        return None if self._phase == _OVER else self._player

    @property
    def winner(self) -> int | None:
        return int(self.position["winner"]) if self._phase == _OVER else None

    @property
    def is_chance(self) -> bool:
        return self._phase in _CHANCE

    @property
    def is_over(self) -> bool:
        return self._phase == _OVER

    def legal_actions(self) -> list[Action]:
        """The player's choices; none at a chance step or at the end."""
        return self._choices() if self._phase in _DECISIONS else []

    def chance_outcomes(self) -> dict[Action, float]:
        """Each possible outcome and its probability; none unless this is a chance step."""
        return self._outcomes() if self.is_chance else {}

    def sample(self, rng: random.Random) -> Action:
        """One chance outcome, drawn with `rng`."""
        return self.throw(rng.randrange)

    def throw(self, pick: Pick) -> Action:
        """The chance outcome whose dice, one after another, show the faces that `pick` gives."""
        if not self.is_chance:
            raise ValueError("nothing is left to chance here; check `is_chance` first")
        return self._throw(pick)

    def read(self, action: str) -> Action:
        """The action that some notation names, legal or not."""
        if isinstance(action, self.action_type):
            return action
        if not isinstance(action, str):
            raise NotationError(message("notation.not_text", value=quoted(action)))
        return self._parse(action)

    def apply(self, action: str) -> Self:
        """The state after `action`. Raises IllegalActionError, naming the rule, if it is forbidden."""
        content = bytearray(self._bytes)
        self._play(np.frombuffer(content, self.layout)[0], self.read(action))
        return type(self)(self.game, bytes(content))

    def objection(self, gesture: str) -> IllegalActionError | None:
        """What forbids an action, or the start of one such as `move red small1`. None if nothing does."""
        try:
            self.apply(gesture)
        except NotationError as unreadable:
            return self._objection_to_start(plain(gesture).split(), unreadable)
        except IllegalActionError as refusal:
            return refusal
        return None

    def _objection_to_start(self, words: list[str], unreadable: NotationError) -> IllegalActionError | None:
        begun = words and any(action.split()[: len(words)] == words for action in self.legal_actions())
        return None if begun else unreadable

    def leftover_game(self) -> Game:
        """The same players and options on the board as it stands."""
        return self.game

    @abstractmethod
    def view(self) -> dict[str, Any]:
        """The state as plain data, ready for JSON."""

    @abstractmethod
    def draw_outcome(self, stream: Stream) -> Action:
        """The chance outcome that a compiled simulation would draw from `stream`."""

    @abstractmethod
    def details(self, action: str) -> dict[str, Any]:
        """What a legal action does, as data from which to animate it."""

    @abstractmethod
    def told(self, details: dict[str, Any], after: "State") -> Message:
        """The log's entry for an action, from its `details` and the state after it. Players go by seat."""

    @abstractmethod
    def choices(self) -> Choices:
        """The legal actions, ready to draw."""

    @abstractmethod
    def faces(self, outcome: str) -> list[tuple[str, str]]:
        """Each die of a chance outcome, and the face that it shows. The Claw counts as a die."""

    @abstractmethod
    def _choices(self) -> list[Action]: ...

    @abstractmethod
    def _outcomes(self) -> dict[Action, float]: ...

    @abstractmethod
    def _throw(self, pick: Pick) -> Action: ...

    @abstractmethod
    def _parse(self, notation: str) -> Action: ...

    @abstractmethod
    def _play(self, position: Struct, action: Action) -> None:
        """Change `position`, a copy of this state's, or raise IllegalActionError."""

    def names_or_colors(self, names: Sequence[str] | None) -> Sequence[str]:
        return names or [color.capitalize() for color in self.game.colors]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._bytes == other._bytes and self.game == other.game

    def __hash__(self) -> int:
        return hash((self.game, self._bytes))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("states are immutable; `apply` returns a new one")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("states are immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self._bytes)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __str__(self) -> str:
        return renderers().state_text(self)

    def _repr_svg_(self) -> str:
        return renderers().state_svg(self)

    def __repr__(self) -> str:
        if self.winner is not None:
            return f"<{self.game.title}: {self.game.colors[self.winner]} has won>"
        hint = "sample(rng)" if self.is_chance else "legal_actions()"
        return (
            f"<{self.game.title}: {self.game.colors[self._player]} to {self.phase.name.lower()}; see {hint}>"
        )


# Past `__setattr__`, by the quickest way.
_set_game, _set_bytes, _set_position, _set_phase, _set_player = (
    vars(State)[slot].__set__ for slot in ("game", "_bytes", "position", "_phase", "_player")
)


def after(state: State, actions: Iterable[str]) -> State:
    return reduce(State.apply, actions, state)


def require_state(state: object, caller: str) -> None:
    if not isinstance(state, State):
        raise TypeError(f"{caller} takes a state, such as `game.start()`, not {quoted(state)}")
