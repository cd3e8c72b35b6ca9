"""A game's options as OpenSpiel parameters.

OpenSpiel saves a game as `name(key=value,...)` with no escapes, and guesses each value's type on reading it.
So the parameters that we hand back hold no comma, bracket or equals sign, and no list looks like a number.
"""

import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote

from sorrybox.envs._starts import read_position, read_start
from sorrybox.games.base import Game, State
from sorrybox.games.errors import MazeError
from sorrybox.games.registry import GAMES
from sorrybox.games.ubuild.maze import Maze, shelf_maze
from sorrybox.support.files import blaming

_LISTS = ("colors", "blue_die", "red_die")
_UNSAID = {"players": 0, "colors": "", "blue_die": "", "red_die": "", "claw_chance": -1.0}
_ENCODED_MAZE = quote("format = ")


def defaults(name: str) -> dict[str, Any]:
    """OpenSpiel fills these in before we see them, so what follows from others needs a way to say nothing."""
    return {key: _UNSAID.get(key, usual) for key, usual in write(GAMES[name]()).items()}


def write(game: Game) -> dict[str, Any]:
    parameters = game.options()
    for key in parameters.keys() & _LISTS:
        parameters[key] = ";".join(map(str, parameters[key])) + ";" * (len(parameters[key]) == 1)
    if "maze" in parameters:
        # The whole maze rather than its path, so that a saved game outlives the file.
        maze = Maze.from_data(parameters["maze"])
        parameters["maze"] = "" if maze == shelf_maze("standard") else quote(maze.dumps(), safe="")
    return parameters


def read(name: str, parameters: Mapping[str, Any]) -> State:
    """A position brings its own game's options, unless any are given: those it must agree with."""
    options = dict(parameters)
    if not (position := options.pop("position", "")):
        return _read(name, options).start()
    state = read_position(position)
    is_alone = options == defaults(name) and state.game.name == name
    return read_start([state.game if is_alone else _read(name, options)], state)


def _read(name: str, parameters: Mapping[str, Any]) -> Game:
    options = {key: value for key, value in parameters.items() if value != _UNSAID.get(key)}
    for key in options.keys() & _LISTS:
        options[key] = [
            int(word) if word.isdecimal() else word for word in re.findall(r"[^\s,;]+", options[key])
        ]
    if "maze" in options:
        options["maze"] = _maze(options["maze"])
    return GAMES[name](**options)


def _maze(text: str) -> Maze | None:
    if text.startswith(_ENCODED_MAZE):
        return Maze.parse(unquote(text), "maze")
    if text.lstrip().startswith("{"):
        with blaming("maze", MazeError):
            return Maze.from_data(json.loads(text))
    if "\n" in text:
        return Maze.parse(text, "maze")
    return Maze.load(text) if text else None
