"""How kernels see U-Build: a Board that never changes, a Position that does, and actions as integers."""

from enum import IntEnum
from typing import Annotated, TypeAlias

import numpy as np

from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.support.kernels import Struct, kernel, struct

PAWNS = ("large", "small1", "small2")
LARGE, SMALL1, SMALL2 = range(3)

# A pawn stands on a space: a square's number, or one of these.
HOME, SORRY = SQUARES, SQUARES + 1

RED_FACES = ("wall", "claw", "ignore")
MAX_FACES = 12
MAX_PIPS = 12


class Red(IntEnum):
    WALL = 0
    CLAW = 1
    IGNORE = 2


BOARD = struct(
    slots=(np.int64, 2),  # every slot, as a word for EAST and one for NORTH
    colored=(np.int64, 2),  # slots with a coloured wall
    own=(np.int64, (4, 2)),  # the same, by colour
    sorry=np.int64,
    home=(np.int64, 4),
    enterable=(np.int64, 4),  # by colour: all squares but the other colours' Homes
    players=np.int64,
    sets=np.int64,  # colours a player
    seat_of=(np.int64, 4),  # by colour, or NOBODY
    color_of=(np.int64, (4, 2)),  # by seat and set
    blue_die=(np.int64, MAX_FACES),
    blue_faces=np.int64,
    red_die=(np.int64, MAX_FACES),
    red_faces=np.int64,
    mean_roll=np.float64,
    red_chance=(np.float64, 3),  # by Red
    claw_chance=np.float64,
    barricades=np.bool_,
    fast=np.bool_,
)

POSITION = struct(
    white=(np.int64, 2),  # slots with a white wall
    doubled=(np.int64, 2),  # slots with two
    pawns=(np.int64, (4, 3)),
    player=np.int64,
    phase=np.int64,
    winner=np.int64,
    # The turn in progress. All of it is cleared between turns, so equal positions have equal bytes.
    pips=np.int64,
    red=np.int64,
    color=np.int64,  # of the pawns moved so far, or NOBODY
    spent=(np.int64, 3),
    claw=np.int64,  # the attempt that waits for its grip, as an action
    moved=(np.uint8, 3),
    red_played=np.bool_,
    moving_over=np.bool_,
    # By colour. `spare` fills what would be padding, which NumPy does not promise to copy.
    tagged=(np.uint8, 4),
    started=(np.uint8, 4),
    spare=(np.uint8, 3),
)

Board: TypeAlias = Annotated[Struct, BOARD]
Position: TypeAlias = Annotated[Struct, POSITION]

# An action is its kind and up to three numbers, a byte each:
#   ROLL pips, red face     MOVE colour, pawn, space     WALL from, to     CLAW colour, space
END, HELD, DROPPED, ROLL, MOVE, WALL, CLAW = range(7)


@kernel
def encode(kind: int, first: int, second: int, third: int) -> int:
    return kind | first << 8 | second << 16 | third << 24


@kernel
def decode(action: int) -> tuple[int, int, int, int]:
    return action & 255, action >> 8 & 255, action >> 16 & 255, action >> 24
