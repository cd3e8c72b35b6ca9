"""The plain data from which everything is drawn."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from sorrybox.games.base import State
from sorrybox.games.colors import COLORS

Pawns: TypeAlias = Mapping[str, Mapping[str, str]]  # by colour and pawn, its space
MazeData: TypeAlias = Mapping[str, Any]  # as `Maze.to_data` gives it


class Scene(NamedTuple):
    view: dict[str, Any]
    options: dict[str, Any]
    sets: tuple[tuple[str, ...], ...]
    seat: int  # whose turn it is, or who has won

    @classmethod
    def of(cls, state: State) -> "Scene":
        seat = state.winner if state.is_over else state.player
        return cls(state.view(), state.game.options(), state.game.sets, seat or 0)

    @property
    def maze(self) -> MazeData:
        """With the walls as they stand."""
        return {**self.options["maze"], "white": self.view["white"]}


def stacks(maze: MazeData) -> dict[str, list[str]]:
    """The colours of the walls in each slot that has any, from the bottom up."""
    built: dict[str, list[str]] = {}
    for color in (*COLORS, "white"):
        for slot in maze["white"] if color == "white" else maze[color]["walls"]:
            built.setdefault(slot, []).append(color)
    return built


def sorry_squares(maze: MazeData) -> list[str]:
    """Rank by rank, which is the order in which the colours wait on them."""
    return sorted(maze["sorry"], key=lambda square: square[::-1])
