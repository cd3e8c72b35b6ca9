"""A state of either game, or a maze, as styled text or as a picture."""

from collections.abc import Sequence

from sorrybox.games.base import State
from sorrybox.games.ubuild.maze import Maze
from sorrybox.render import shakin, ubuild
from sorrybox.render.maze_svg import maze_picture
from sorrybox.render.maze_text import board
from sorrybox.render.scene import Scene
from sorrybox.render.spans import Drawing, unstyled
from sorrybox.support.catalogue import ENGLISH, Catalogue, catalogue

_DRAWINGS = {"shakin": shakin.drawing, "ubuild": ubuild.drawing}
_PICTURES = {"shakin": shakin.picture, "ubuild": ubuild.picture}

_ENGLISH = catalogue(ENGLISH)


def drawing(state: State, names: Sequence[str], words: Catalogue) -> Drawing:
    return _DRAWINGS[state.game.name](Scene.of(state), names, words)


def state_text(state: State) -> str:
    return unstyled(drawing(state, state.names_or_colors(None), _ENGLISH))


def state_svg(state: State) -> str:
    return _PICTURES[state.game.name](Scene.of(state), _ENGLISH)


def maze_text(maze: Maze) -> str:
    return unstyled(board(maze.to_data(), {}))


def maze_svg(maze: Maze) -> str:
    return maze_picture(maze.to_data(), {}, maze.name, _ENGLISH)
