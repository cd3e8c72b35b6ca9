"""Both games for OpenSpiel. Importing this registers them, as `python_sorrybox_` and the game's name."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from sorrybox import bots
from sorrybox.envs import _outcomes, _parameters
from sorrybox.envs._episode import Moment, payoffs, turn_cap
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


def load(game: Game, max_turns: int = MAX_TURNS) -> Any:
    """The OpenSpiel game for a `Shakin` or a `UBuild`. It ends with no winner after `max_turns` turns."""
    parameters = _parameters.write(game) | {"max_turns": turn_cap(max_turns)}
    return pyspiel.load_game(_short_name(game.name), parameters)


def bot(name: str | bots.Bot, seed: int | None = None) -> Any:
    """One of our bots, or any object with their `choose`, as a `pyspiel.Bot` for any seat."""
    return _Bot(bots.bot(name, seed) if isinstance(name, str) else name)


def _short_name(name: str) -> str:
    return f"python_sorrybox_{name}"


def _game_type(name: str) -> Any:
    return pyspiel.GameType(
        short_name=_short_name(name),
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
        parameter_specification=_parameters.defaults(name) | {"max_turns": MAX_TURNS},
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    name: ClassVar[str]
    decisions_a_turn: ClassVar[int]
    chances_a_turn: ClassVar[int]

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        options = dict(parameters)
        max_turns = turn_cap(options.pop("max_turns"))
        game = _parameters.read(self.name, options)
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
        super().__init__(_game_type(self.name), info, _parameters.write(game) | {"max_turns": max_turns})
        self.encoding = encoding
        self._start = Moment(encoding, game.start(), max_turns)

    def new_initial_state(self) -> "_State":
        return _State(self, self._start)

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
        return _outcomes.odds(self.game_state) if self.game_state.is_chance and not self.is_terminal() else []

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
        return str(self._moment)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.get_game(), self.serialize())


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
        self._chooser = chooser
        self._plan: tuple[State | None, list[int]] = None, []

    def restart(self) -> None:
        self._plan = None, []

    def restart_at(self, state: _State) -> None:
        self.restart()

    def step(self, state: _State) -> int:
        moment = state._moment
        if moment.lifted is None or self._plan[0] != moment.state:
            choice = self._chooser.choose(moment.state)
            self._plan = moment.state, moment.encoding.ids(moment.state, choice)
        if moment.lifted is None:
            return self._plan[1][0]
        # If another lifted this wall, the bot's own plan may have no place for it.
        legal: list[int] = state.legal_actions()
        return self._plan[1][-1] if self._plan[1][-1] in legal else legal[0]


for _kind in (_Shakin, _UBuild):
    pyspiel.register_game(_game_type(_kind.name), _kind)
