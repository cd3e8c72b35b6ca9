"""The games by name, for options that come from a file, a request or the command line."""

from inspect import signature

from sorrybox.games.base import Game
from sorrybox.games.shakin.game import Shakin
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze import Maze
from sorrybox.support.checks import choice, table
from sorrybox.support.errors import InputError
from sorrybox.support.messages import message

GAMES: dict[str, type[Game]] = {Shakin.name: Shakin, UBuild.name: UBuild}


def make_game(name: object, options: object, seats: int | None = None) -> Game:
    """`maze` is a Maze or its data and never a path, so no stranger's text can make us open a file."""
    kind = GAMES[choice(name, "game", GAMES)]
    arguments = table(options, "options", signature(kind).parameters)
    if arguments.get("maze") is not None and not isinstance(arguments["maze"], Maze):
        arguments["maze"] = Maze.from_data(arguments["maze"], "maze")
    if seats is not None and arguments.get("players") is None and arguments.get("colors") is None:
        arguments["players"] = seats
    game = kind(**arguments)
    if seats not in (None, game.players):
        raise InputError(message("option.seats", players=game.players, seats=seats))
    return game
