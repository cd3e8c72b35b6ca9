"""Shakin' Sorry! and U-Build Sorry!: the rules, bots and records."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sorrybox.bots import Bot, bot
    from sorrybox.bots.expert.player import win_chances
    from sorrybox.coach.analysis import analyse
    from sorrybox.games.base import Action, Game, State
    from sorrybox.games.errors import IllegalActionError, MazeError, NotationError
    from sorrybox.games.shakin.game import Shakin
    from sorrybox.games.ubuild.game import UBuild
    from sorrybox.games.ubuild.maze import Maze
    from sorrybox.records.record import Record, RecordError
    from sorrybox.tournaments.league import league
    from sorrybox.tournaments.rollouts import rollouts

__all__ = [
    "Action",
    "Bot",
    "Game",
    "IllegalActionError",
    "Maze",
    "MazeError",
    "NotationError",
    "Record",
    "RecordError",
    "Shakin",
    "State",
    "UBuild",
    "analyse",
    "bot",
    "league",
    "rollouts",
    "win_chances",
]

# Loaded on first use, so that `sorrybox --help` and the server's first page don't wait for Numba.
_MODULES = {
    "Action": "games.base",
    "Bot": "bots",
    "Game": "games.base",
    "IllegalActionError": "games.errors",
    "Maze": "games.ubuild.maze",
    "MazeError": "games.errors",
    "NotationError": "games.errors",
    "Record": "records.record",
    "RecordError": "records.record",
    "Shakin": "games.shakin.game",
    "State": "games.base",
    "UBuild": "games.ubuild.game",
    "analyse": "coach.analysis",
    "bot": "bots",
    "league": "tournaments.league",
    "rollouts": "tournaments.rollouts",
    "win_chances": "bots.expert.player",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'sorrybox' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"sorrybox.{_MODULES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
