"""What a U-Build state knows of its game."""

from typing import Self

from sorrybox.games.base import Game
from sorrybox.games.ubuild.maze import Maze


class UBuildSetup(Game):
    """The maze, the variants and the dice. `UBuild` checks them and makes the first state."""

    maze: Maze
    barricades: bool
    fast: bool
    two_sets: bool
    blue_die: tuple[int, ...]
    red_die: tuple[str, ...]
    claw_chance: float

    def in_maze(self, maze: Maze) -> Self:
        """The same players and options in another maze."""
        return type(self)(**self.options() | {"maze": maze})
