"""What a position is waiting for."""

from enum import IntEnum


class Phase(IntEnum):
    ROLL = 0
    TAKE = 1
    PLAY = 2
    GRIP = 3
    OVER = 4
