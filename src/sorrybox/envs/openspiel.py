"""Both games for OpenSpiel. Importing this registers them, as `python_sorrybox_` and the game's name.

Shakin' is also `python_sorrybox_shakin_v1`, in which a player decides to roll before chance does the rest.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np

from sorrybox import bots
from sorrybox.envs import _outcomes, _parameters
from sorrybox.envs._episode import Moment, payoffs, turn_cap
from sorrybox.envs._opponents import Adviser, Opponent, read_bot
from sorrybox.envs._starts import read_start
from sorrybox.envs.encoding import Encoding
from sorrybox.games.base import Game, State
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.registry import GAMES
from sorrybox.support.extras import needing
from sorrybox.tournaments.playouts import MAX_TURNS

with needing("openspiel"):
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame

__all__ = ["bot", "load"]

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)

# The Claw's section with four colours; the smallest plane is twice that.
_LONGEST_LIST = 8


def load(game: Game, max_turns: int = MAX_TURNS, position: str | State | None = None) -> Any:
    """The OpenSpiel game for a `Shakin` or a `UBuild`. It ends with no winner after `max_turns` turns."""
    parameters = _parameters.write(game) | {"max_turns": turn_cap(max_turns)}
    if position is not None:
        parameters["position"] = read_start([game], position).code
    return pyspiel.load_game(_short_name(game.name), parameters)


def bot(name: Opponent, seed: int | None = None) -> Any:
    """One of our bots, an object with `choose` or a function of a state, as a `pyspiel.Bot`."""
    chooser = read_bot(name, "bot")
    return _Bot(bots.bot(chooser, seed) if isinstance(chooser, str) else chooser)


def _short_name(name: str) -> str:
    return f"python_sorrybox_{name}"


def _game_type(name: str, suffix: str) -> Any:
    return pyspiel.GameType(
        short_name=_short_name(name) + suffix,
        long_name=GAMES[name].title,
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.PERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=4,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters.defaults(name) | {"max_turns": MAX_TURNS, "position": ""},
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    name: ClassVar[str]
    suffix: ClassVar[str] = ""
    decisions_a_turn: ClassVar[int]
    chances_a_turn: ClassVar[int]

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        options = dict(parameters)
        max_turns = turn_cap(options.pop("max_turns"))
        start = _parameters.read(self.name, options)
        game = start.game
        encoding = Encoding(game)
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.actions,
            max_chance_outcomes=_outcomes.count(game),
            num_players=game.players,
            min_utility=min(payoffs(game.players, 0)),
            max_utility=max(payoffs(game.players, 0)),
            utility_sum=0.0,
            max_game_length=self.decisions_a_turn * max_turns,
        )
        written = _parameters.write(game) | {"max_turns": max_turns}
        if start != game.start():
            written["position"] = start.code
        super().__init__(_game_type(self.name, self.suffix), info, written)
        self.encoding = encoding
        self._start = Moment(encoding, start, max_turns)

    def new_initial_state(self, position: str | State | None = None) -> "_State":
        start = self._start
        if position is not None:
            start = Moment(self.encoding, read_start([self.encoding.game], position), start.turns_left)
        return self._state_at(start)

    def _state_at(self, moment: Moment) -> "_State":
        return _State(self, moment)

    def max_chance_nodes_in_history(self) -> int:
        return self.chances_a_turn * self._start.turns_left

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        # Asked for no particular type, OpenSpiel passes the parameters first.
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        if iig_obs_type is not None and (iig_obs_type.perfect_recall or not iig_obs_type.public_info):
            return IIGObserverForPublicInfoGame(iig_obs_type, params)
        if params:
            raise ValueError(f"observations take no parameters, but {params} were given")
        return _Observer(self.encoding)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling would lose the attributes.
        return type(self), (self.get_parameters(),)


class _Shakin(_Game):
    name = "shakin"
    decisions_a_turn = chances_a_turn = 1


class _ShakinV1(_Shakin):
    suffix = "_v1"
    decisions_a_turn = 2

    def _state_at(self, moment: Moment) -> "_State":
        return _RollingState(self, moment)


class _UBuild(_Game):
    name = "ubuild"
    decisions_a_turn = 7  # four moves when a pawn tags, a lift, a place and the end
    chances_a_turn = 2


class _State(pyspiel.State):  # type: ignore[misc]
    """Its one attribute is immutable, so cloning copies nothing."""

    def __init__(self, game: _Game, moment: Moment) -> None:
        super().__init__(game)
        self._moment = moment

    @property
    def game_state(self) -> State:
        """The same position as a Sorrybox state. A lifted wall is still in its slot there."""
        return self._moment.state

    @property
    def lifted(self) -> int | None:
        """The id of the lift whose wall is in hand, if any."""
        return self._moment.lifted

    def current_player(self) -> int:
        moment = self._moment
        if (seat := moment.state.player) is None or moment.is_capped:
            return _TERMINAL
        return _CHANCE if moment.state.is_chance else seat

    def is_terminal(self) -> bool:
        return self._moment.is_done

    def returns(self) -> list[float]:
        return payoffs(self.game_state.game.players, self.game_state.winner)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return _outcomes.odds(self.game_state) if self.current_player() == _CHANCE else []

    def _legal_actions(self, player: int) -> list[int]:
        legal: list[int] = np.flatnonzero(self._moment.mask(player)).tolist()
        return legal

    def _apply_action(self, action: int) -> None:
        moment = self._moment
        if moment.is_done:
            raise IllegalActionError("the game is over", "game_over")
        if moment.state.is_chance:
            self._moment = moment.after(_outcomes.outcome(moment.state.game, action))
        else:
            choice = moment.read(action)
            self._moment = moment.after(choice, known_legal=True) if choice else moment.after_lift(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return str(_outcomes.outcome(self.game_state.game, action))
        return self._moment.encoding.name(player, action)

    def __str__(self) -> str:
        moment = self._moment
        return f"{_described(moment.state)}\n{moment.remark()}".rstrip()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.get_game(), self.serialize())


class _RollingState(_State):
    """No game ends before a decision, and chance never follows chance, as OpenSpiel's algorithms assume."""

    _is_shaking = False

    def current_player(self) -> int:
        return int(self.game_state.position["player"]) if self._must_roll() else super().current_player()

    def _must_roll(self) -> bool:
        return self.game_state.is_chance and not self._is_shaking and not self._moment.is_capped

    def _apply_action(self, action: int) -> None:
        if self._must_roll():
            self._moment.read(action)  # refuses all but the roll
            self._is_shaking = True
        else:
            super()._apply_action(action)
            self._is_shaking = False

    def __str__(self) -> str:
        return super().__str__() + "\nThe dice are in the air" * self._is_shaking


@lru_cache(maxsize=4096)
def _described(state: State) -> str:
    """Algorithms tell states apart by this, and a drawing of U-Build leaves out some of a turn."""
    return f"{state}\n{state.code}" if state.game.name == "ubuild" else str(state)


def _restore(game: _Game, serialized: str) -> Any:
    return game.deserialize_state(serialized)


class _Observer:
    def __init__(self, encoding: Encoding) -> None:
        self.tensor = np.zeros(encoding.size, np.float32)
        self.dict = encoding.split(self.tensor)

    def set_from(self, state: _State, player: int) -> None:
        self.tensor[:] = state._moment.observe(player)

    def string_from(self, state: _State, player: int) -> str:
        """The drawing, and the sections that aren't planes of the board, which it shows only in part."""
        moment = state._moment
        sections = moment.encoding.split(moment.observe(player))
        lists = [
            f"{name}={values.ravel().tolist()}"
            for name, values in sections.items()
            if values.size <= _LONGEST_LIST
        ]
        return f"{moment}\nseat={player} turns_left={moment.turns_left} {' '.join(lists)}"


class _Bot(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, chooser: bots.Bot) -> None:
        super().__init__()
        self._adviser = Adviser(chooser)

    def restart(self) -> None:
        self._adviser = Adviser(self._adviser.bot)

    def restart_at(self, state: _State) -> None:
        self.restart()

    def step(self, state: _State) -> int:
        return self._adviser.advise(state._moment)


for _kind in (_Shakin, _ShakinV1, _UBuild):
    pyspiel.register_game(_game_type(_kind.name, _kind.suffix), _kind)
