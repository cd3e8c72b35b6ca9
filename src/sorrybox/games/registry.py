"""The games by name, for options that come from a file, a request or the command line."""

import re
from inspect import signature

from sorrybox.games.base import Game
from sorrybox.games.shakin.game import Shakin
from sorrybox.games.ubuild.dead_ends import walled_in
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze import Maze
from sorrybox.games.ubuild.maze_rules import shut_in
from sorrybox.support.checks import choice, string, table
from sorrybox.support.errors import InputError
from sorrybox.support.messages import message
from sorrybox.support.text import plain

GAMES: dict[str, type[Game]] = {Shakin.name: Shakin, UBuild.name: UBuild}
OPTIONS = tuple(dict.fromkeys(option for kind in GAMES.values() for option in signature(kind).parameters))


def game_named(name: object) -> type[Game]:
    """By our name for it, or the one on its box."""
    letters = re.sub(r"[^a-z0-9]|sorry|(?<=shakin)g", "", plain(string(name, "game")))
    return GAMES.get(letters) or GAMES[choice(name, "game", GAMES)]


def require_winnable(game: Game) -> None:
    """For new games only. One that was stored must open even if it can never end."""
    if isinstance(game, UBuild) and (colors := walled_in(game)):
        raise InputError(shut_in(game.maze.plan, colors, walls_move=True).message)


def make_game(name: object, options: object, seats: int | None = None) -> Game:
    """`maze` is a Maze or its data and never a path, so no stranger's text can make us open a file."""
    kind = game_named(name)
    arguments = table(options, "options", signature(kind).parameters)
    if arguments.get("maze") is not None and not isinstance(arguments["maze"], Maze):
        arguments["maze"] = Maze.from_data(arguments["maze"], "maze")
    if seats is not None and arguments.get("players") is None and arguments.get("colors") is None:
        arguments["players"] = seats
    game = kind(**arguments)
    if seats not in (None, game.players):
        raise InputError(message("option.seats", players=game.players, seats=seats))
    return game
