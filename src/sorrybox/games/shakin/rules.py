"""The rules of Shakin' Sorry!, compiled.

An action is one integer. A roll counts the regular dice showing each face, five bits a face, with the blue
die above them; a take is the TAKE bit and the victim's colour.
"""

from enum import IntEnum
from typing import Annotated, TypeAlias

import numpy as np

from sorrybox.games.colors import COLORS, NOBODY
from sorrybox.games.phases import Phase
from sorrybox.support.kernels import Struct, kernel, struct
from sorrybox.support.streams import Stream, below

DICE_EACH = 4
DICE_TO_WIN = 4

BLANK = len(COLORS)
REGULAR_DIE = (0, 1, 2, 3, BLANK, BLANK)
SORRY, SLIDE, NOTHING = 0, 1, 2
BLUE_DIE = (SORRY, SLIDE, NOTHING, NOTHING, NOTHING, NOTHING)

FACE_BITS = 5
BLUE_SHIFT = FACE_BITS * (BLANK + 1)
TAKE = 1 << (BLUE_SHIFT + 2)

# What each side of a die adds to the code of a roll.
REGULAR_CODES = np.array([1 << FACE_BITS * face for face in REGULAR_DIE], np.int64)
BLUE_CODES = np.array([face << BLUE_SHIFT for face in BLUE_DIE], np.int64)

BOARD = struct(players=np.int64, seat_of=(np.int64, 4), color_of=(np.int64, 4))
POSITION = struct(start=(np.int64, 4), home=(np.int64, 4), player=np.int64, phase=np.int64, winner=np.int64)
Board: TypeAlias = Annotated[Struct, BOARD]
Position: TypeAlias = Annotated[Struct, POSITION]


class Refusal(IntEnum):
    NONE = 0
    GAME_OVER = 1
    ROLL_FIRST = 2
    TAKE_FIRST = 3
    DICE_COUNT = 4
    NOT_PLAYING = 5
    OWN_HOME = 6
    EMPTY_HOME = 7


@kernel
def showing(roll: int, face: int) -> int:
    return (roll >> FACE_BITS * face) & ((1 << FACE_BITS) - 1)


@kernel
def left_of(board: Board, seat: int) -> int:
    return seat + 1 if seat + 1 < board.players else 0


@kernel
def receiver(board: Board, player: int, face: int) -> int:
    """The seat that gets a die: blanks stay, and a colour that nobody plays goes left."""
    if face == BLANK:
        return player
    seat: int = board.seat_of[face]
    return left_of(board, player) if seat == NOBODY else seat


@kernel
def goes_home(board: Board, player: int, face: int) -> bool:
    return bool(face == board.color_of[player])


@kernel
def slides(board: Board, position: Position, roll: int) -> bool:
    """SLIDE costs a die if HOME holds one once this roll's dice are in."""
    player = position.player
    return bool(roll >> BLUE_SHIFT == SLIDE and position.home[player] + showing(roll, board.color_of[player]))


@kernel
def is_victim(position: Position, seat: int) -> bool:
    return bool(seat != position.player and position.home[seat] > 0)


@kernel
def refusal(board: Board, position: Position, action: int) -> Refusal:
    if position.phase == Phase.OVER:
        return Refusal.GAME_OVER
    if not action & TAKE:
        if position.phase == Phase.TAKE:
            return Refusal.TAKE_FIRST
        rolled = 0
        for face in range(BLANK + 1):
            rolled += showing(action, face)
        return Refusal.NONE if rolled == position.start[position.player] else Refusal.DICE_COUNT
    if position.phase == Phase.ROLL:
        return Refusal.ROLL_FIRST
    seat = board.seat_of[action ^ TAKE]
    if seat == NOBODY:
        return Refusal.NOT_PLAYING
    if is_victim(position, seat):
        return Refusal.NONE
    return Refusal.OWN_HOME if seat == position.player else Refusal.EMPTY_HOME


@kernel
def pass_turn(board: Board, position: Position) -> None:
    position.player = left_of(board, position.player)
    position.phase = Phase.ROLL


@kernel
def play_roll(board: Board, position: Position, roll: int) -> None:
    player = position.player
    slid = slides(board, position, roll)
    position.start[player] = 0
    for face in range(BLANK + 1):
        if goes_home(board, player, face):
            position.home[player] += showing(roll, face)
        else:
            position.start[receiver(board, player, face)] += showing(roll, face)
    if slid:
        position.home[player] -= 1
        position.start[left_of(board, player)] += 1
    if position.home[player] >= DICE_TO_WIN:
        position.winner = player
        position.phase = Phase.OVER
        return
    if roll >> BLUE_SHIFT == SORRY:
        for seat in range(board.players):
            if is_victim(position, seat):
                position.phase = Phase.TAKE
                return
    pass_turn(board, position)


@kernel
def play_take(board: Board, position: Position, victim: int) -> None:
    position.home[victim] -= 1
    position.start[position.player] += 1
    pass_turn(board, position)


@kernel
def play(board: Board, position: Position, action: int) -> None:
    """Play an action known to be legal."""
    if action & TAKE:
        play_take(board, position, board.seat_of[action ^ TAKE])
    else:
        play_roll(board, position, action)


@kernel
def play_if_legal(board: Board, position: Position, action: int) -> Refusal:
    reason = refusal(board, position, action)
    if reason == Refusal.NONE:
        play(board, position, action)
    return reason


@kernel
def draw_roll(position: Position, stream: Stream) -> int:
    roll: int = BLUE_CODES[below(stream, len(BLUE_CODES))]
    for _ in range(position.start[position.player]):
        roll += REGULAR_CODES[below(stream, len(REGULAR_CODES))]
    return roll
