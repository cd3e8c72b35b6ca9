"""U-Build Sorry! for Python: the game and its options."""

import os
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from sorrybox.games.colors import COLORS, NOBODY, seating
from sorrybox.games.ubuild.dice import USUAL_DICE, read_dice
from sorrybox.games.ubuild.layout import RED_FACES, Board
from sorrybox.games.ubuild.maze import Maze, shelf_maze
from sorrybox.games.ubuild.maze_rules import closed_routes, shut_in
from sorrybox.games.ubuild.setup import UBuildSetup
from sorrybox.games.ubuild.state import UBuildState
from sorrybox.support.checks import switch
from sorrybox.support.errors import InputError, mistake
from sorrybox.support.messages import message
from sorrybox.support.text import quoted


class UBuild(UBuildSetup):
    """The maze race, for two to four players. docs/python.md describes the options."""

    name = "ubuild"
    title = "U-Build Sorry!"

    def __init__(
        self,
        players: int | None = None,
        colors: Sequence[str] | None = None,
        maze: Maze | Mapping[str, Any] | str | os.PathLike[str] | None = None,
        barricades: bool = False,
        fast: bool = False,
        two_sets: bool = False,
        blue_die: Sequence[int] | None = None,
        red_die: Sequence[str] | None = None,
        claw_chance: float | None = None,
    ) -> None:
        sets = _sets(players, colors, switch(two_sets, "two_sets"))
        dice = read_dice({"blue_die": blue_die, "red_die": red_die, "claw_chance": claw_chance})
        maze = _maze(maze)
        options = {
            "colors": tuple(owned[0] for owned in sets),
            "maze": maze,
            "barricades": switch(barricades, "barricades"),
            "fast": switch(fast, "fast"),
            "two_sets": two_sets,
            **{**USUAL_DICE, **read_dice(maze.dice), **dice},
        }
        self._settle(*options.values(), sets=sets, **options)
        self.__dict__["board"] = self._board()
        if set(self.red_die) == {"claw"} and (closed := self.closed_routes()):
            raise InputError(shut_in(self.maze.plan, closed).message)

    def closed_routes(self) -> list[str]:
        return [color for color in closed_routes(self.maze.plan) if color in self.colors_in_play]

    def start(self) -> UBuildState:
        return UBuildState(self, self.maze.plan.position().tobytes())

    def options(self) -> dict[str, Any]:
        return {
            "players": self.players,
            "colors": list(self.colors),
            "maze": Maze(self.maze.plan, self.maze.name).to_data(),  # The dice that count follow.
            "barricades": self.barricades,
            "fast": self.fast,
            "two_sets": self.two_sets,
            "blue_die": list(self.blue_die),
            "red_die": list(self.red_die),
            "claw_chance": self.claw_chance,
        }

    def _board(self) -> Board:
        board = self.maze.plan.board()
        board.players, board.sets = self.players, len(self.sets[0])
        board.seat_of[:] = NOBODY
        for seat, owned in enumerate(self.sets):
            for which, color in enumerate(map(COLORS.index, owned)):
                board.seat_of[color], board.color_of[seat, which] = seat, color
        board.blue_faces, board.red_faces = len(self.blue_die), len(self.red_die)
        board.blue_die[: board.blue_faces] = self.blue_die
        board.red_die[: board.red_faces] = [RED_FACES.index(face) for face in self.red_die]
        board.mean_roll = fmean(self.blue_die)
        board.red_chance[:] = [self.red_die.count(face) / len(self.red_die) for face in RED_FACES]
        board.claw_chance, board.barricades, board.fast = self.claw_chance, self.barricades, self.fast
        return board

    def __repr__(self) -> str:
        usual = UBuild().options()
        changed = {key: value for key, value in self.options().items() if value != usual[key]}
        shown = {"players": self.players} | changed | ({"maze": self.maze} if "maze" in changed else {})
        return f"UBuild({', '.join(f'{key}={value!r}' for key, value in shown.items())})"


def _sets(players: int | None, colors: Sequence[str] | None, two_sets: bool) -> tuple[tuple[str, ...], ...]:
    seats = seating(players, colors)
    if not two_sets:
        return tuple((color,) for color in seats)
    if len(seats) != 2:
        raise InputError(message("option.two_sets_players", players=len(seats)))
    first, second = COLORS[:2] if colors is None else seats
    if _opposite(first) == second:
        raise mistake("colors", "option.two_sets_colors", first=first, second=second)
    return (first, _opposite(first)), (second, _opposite(second))


def _opposite(color: str) -> str:
    return COLORS[COLORS.index(color) - 2]


def _maze(maze: object) -> Maze:
    if maze is None:
        return shelf_maze("standard")
    if isinstance(maze, Maze):
        return maze
    if isinstance(maze, Mapping):
        return Maze.from_data(maze, "maze")
    if isinstance(maze, str | os.PathLike):
        return Maze.load(maze)
    raise mistake("maze", "option.maze", value=quoted(maze))
