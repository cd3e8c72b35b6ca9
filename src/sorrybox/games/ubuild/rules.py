"""What U-Build Sorry! allows. Listing the legal actions and refusing the others use the same tests."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from sorrybox.games.colors import NOBODY
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.bits import bit, lowest, without_lowest
from sorrybox.games.ubuild.layout import (
    CLAW,
    DROPPED,
    END,
    HELD,
    HOME,
    LARGE,
    MOVE,
    ROLL,
    SMALL1,
    SMALL2,
    WALL,
    Board,
    Position,
    Red,
    decode,
    encode,
)
from sorrybox.games.ubuild.movement import one_a_space, reach, space_at, squares_of, waits_at_home
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.support.kernels import kernel

# Room for every legal action that isn't a wall move: six pawns' moves, six Claw attempts and `end`.
MAX_LISTED = 6 * SQUARES + 7


class Refusal(IntEnum):
    NONE = 0
    GAME_OVER = 1
    ROLL_FIRST = 2
    GRIP_FIRST = 3
    ALREADY_ROLLED = 4
    NO_ATTEMPT = 5
    NOT_ON_DICE = 6
    CERTAIN_GRIP = 7
    NOT_YOUR_PAWN = 8
    ONE_COLOR = 9
    MOVING_OVER = 10
    SAFE_AT_HOME = 11
    NOT_TAGGED = 12
    FROZEN = 13
    ALREADY_MOVED = 14
    NO_PIPS = 15
    OUT_OF_REACH = 16
    WRONG_RED_FACE = 17
    RED_PLAYED = 18
    NO_WHITE_WALL = 19
    SAME_SLOT = 20
    NO_SLOT = 21
    SLOT_TAKEN = 22
    TOO_HIGH = 23
    NOT_PLAYING = 24
    OWN_PAWN = 25
    ALREADY_THERE = 26
    LEAVE_HOME = 27


@kernel
def is_frozen(position: Position, color: int) -> bool:
    """Small pawns wait while their large pawn is Home."""
    return bool(position.pawns[color, LARGE] == HOME)


@kernel
def pips_left(board: Board, position: Position, pawn: int) -> int:
    """In the fast game the two small pawns spend the same pips."""
    spent = position.spent
    if not board.fast:
        return int(position.pips - spent[LARGE] - spent[SMALL1] - spent[SMALL2])
    return int(position.pips - spent[LARGE] - (max(spent[SMALL1], spent[SMALL2]) if pawn == LARGE else 0))


@kernel
def has_pips(board: Board, position: Position) -> bool:
    """A quick test that spares asking each pawn: none has more pips left than a small one."""
    return not position.moving_over and pips_left(board, position, SMALL1) > 0


@kernel
def pawn_refusal(board: Board, position: Position, color: int, pawn: int) -> Refusal:
    """Why this pawn can't move now, wherever to."""
    if board.seat_of[color] != position.player:
        return Refusal.NOT_YOUR_PAWN
    if position.color != NOBODY and position.color != color:
        return Refusal.ONE_COLOR
    if pawn != LARGE:
        if position.pawns[color, pawn] == HOME:
            return Refusal.SAFE_AT_HOME
        if not position.tagged[color]:
            return Refusal.NOT_TAGGED
        if is_frozen(position, color):
            return Refusal.FROZEN
    if position.moving_over:
        return Refusal.MOVING_OVER
    if position.moved[pawn]:
        return Refusal.ALREADY_MOVED
    return Refusal.NONE if pips_left(board, position, pawn) > 0 else Refusal.NO_PIPS


@kernel
def destinations(board: Board, position: Position, color: int, pawn: int) -> int:
    """The squares on which this pawn may end a move now."""
    if pawn_refusal(board, position, color, pawn) != Refusal.NONE:
        return 0
    return reach(board, position, color, pawn, pips_left(board, position, pawn), 0)[0]


@kernel
def are_twins(position: Position, color: int) -> bool:
    """The two small pawns have the same moves."""
    together = position.pawns[color, SMALL1] == position.pawns[color, SMALL2]
    return bool(together and position.moved[SMALL1] == position.moved[SMALL2])


@kernel
def move_refusal(board: Board, position: Position, color: int, pawn: int, space: int) -> Refusal:
    reason = pawn_refusal(board, position, color, pawn)
    if reason != Refusal.NONE:
        return reason
    # A square of Home or of the SORRY! space goes by that space's name and no other.
    named = space >= HOME or space_at(board, color, space) == space
    if named and destinations(board, position, color, pawn) & squares_of(board, color, space):
        return Refusal.NONE
    return Refusal.OUT_OF_REACH


@kernel
def red_refusal(position: Position, face: Red) -> Refusal:
    if position.red != face:
        return Refusal.WRONG_RED_FACE
    return Refusal.RED_PLAYED if position.red_played else Refusal.NONE


@kernel
def may_move_wall(position: Position) -> bool:
    return red_refusal(position, Red.WALL) == Refusal.NONE


@kernel
def wall_targets(board: Board, position: Position, way: int) -> int:
    """Slots with room for a white wall: empty ones or, with barricades, any that are one wall high."""
    white, colored = position.white[way], board.colored[way]
    full = position.doubled[way] | (white & colored) if board.barricades else white | colored
    return int(board.slots[way] & ~full)


@kernel
def wall_refusal(board: Board, position: Position, source: int, target: int) -> Refusal:
    reason = red_refusal(position, Red.WALL)
    if reason != Refusal.NONE:
        return reason
    if not position.white[source // SQUARES] & bit(source % SQUARES):
        return Refusal.NO_WHITE_WALL
    if source == target:
        return Refusal.SAME_SLOT
    way, square = target // SQUARES, bit(target % SQUARES)
    if wall_targets(board, position, way) & square:
        return Refusal.NONE
    if not board.slots[way] & square:
        return Refusal.NO_SLOT
    return Refusal.TOO_HIGH if board.barricades else Refusal.SLOT_TAKEN


@kernel
def claw_refusal(board: Board, position: Position, color: int, space: int) -> Refusal:
    reason = red_refusal(position, Red.CLAW)
    if reason != Refusal.NONE:
        return reason
    if board.seat_of[color] == NOBODY:
        return Refusal.NOT_PLAYING
    if board.seat_of[color] == position.player:
        return Refusal.OWN_PAWN
    return Refusal.ALREADY_THERE if position.pawns[color, LARGE] == space else Refusal.NONE


@kernel
def must_leave_home(board: Board, position: Position) -> bool:
    """A player all of whose colours wait for their first turn has to move, if that is possible."""
    can_leave = False
    for which in range(board.sets):
        color = board.color_of[position.player, which]
        if not waits_at_home(position, color):
            return False
        can_leave |= destinations(board, position, color, LARGE) != 0
    return can_leave


@kernel
def roll_refusal(board: Board, pips: int, red: int) -> Refusal:
    if board.red_chance[red] > 0:
        for face in range(board.blue_faces):
            if board.blue_die[face] == pips:
                return Refusal.NONE
    return Refusal.NOT_ON_DICE


@kernel
def refusal(board: Board, position: Position, action: int) -> Refusal:
    """The rule that forbids an action, if any does."""
    kind, first, second, third = decode(action)
    if position.phase == Phase.OVER:
        return Refusal.GAME_OVER
    if position.phase == Phase.ROLL:
        return roll_refusal(board, first, second) if kind == ROLL else Refusal.ROLL_FIRST
    if kind == HELD or kind == DROPPED:  # noqa: SIM109 (a tuple of constants is slow to compile)
        if position.phase != Phase.GRIP:
            return Refusal.NO_ATTEMPT
        return Refusal.CERTAIN_GRIP if board.claw_chance == (0 if kind == HELD else 1) else Refusal.NONE
    if position.phase == Phase.GRIP:
        return Refusal.GRIP_FIRST
    if kind == MOVE:
        return move_refusal(board, position, first, second, third)
    if kind == WALL:
        return wall_refusal(board, position, first, second)
    if kind == CLAW:
        return claw_refusal(board, position, first, second)
    if kind == END:
        return Refusal.LEAVE_HOME if must_leave_home(board, position) else Refusal.NONE
    return Refusal.ALREADY_ROLLED


@kernel
def list_ends(board: Board, color: int, pawn: int, ends: int, actions: NDArray[np.int64], listed: int) -> int:
    """Add a pawn's moves to `ends` after the `listed` actions, and count them all."""
    ends = one_a_space(board, ends)
    while ends:
        actions[listed] = encode(MOVE, color, pawn, space_at(board, color, lowest(ends)))
        listed += 1
        ends = without_lowest(ends)
    return listed


@kernel
def claw_attempt(number: int) -> int:
    """Attempts are numbered by colour, and then Home before the SORRY! space."""
    return encode(CLAW, number >> 1, HOME + (number & 1), 0)


@kernel
def claw_attempts(board: Board, position: Position) -> int:
    """The numbers of the legal ones, as bits."""
    attempts = 0
    if red_refusal(position, Red.CLAW) == Refusal.NONE:
        for number in range(8):
            _, color, space, _ = decode(claw_attempt(number))
            attempts |= bit(number) * (claw_refusal(board, position, color, space) == Refusal.NONE)
    return attempts


@kernel
def list_claws(board: Board, position: Position, actions: NDArray[np.int64], listed: int) -> int:
    """Add the legal Claw attempts after the `listed` actions, and count them all."""
    attempts = claw_attempts(board, position)
    while attempts:
        actions[listed] = claw_attempt(lowest(attempts))
        listed += 1
        attempts = without_lowest(attempts)
    return listed


@kernel
def list_actions(board: Board, position: Position, actions: NDArray[np.int64]) -> int:
    """Write down the player's moves, Claw attempts and `end`, and count them.

    Wall moves are too many to list cheaply: any white wall may go to any of `wall_targets` but its own slot.
    """
    listed = 0
    for which in range(board.sets):
        color = board.color_of[position.player, which]
        for pawn in range(3):
            listed = list_ends(
                board, color, pawn, destinations(board, position, color, pawn), actions, listed
            )
    listed = list_claws(board, position, actions, listed)
    if not must_leave_home(board, position):
        actions[listed] = END
        listed += 1
    return listed
