"""`random` in U-Build. It counts the legal actions and spells out only the one drawn."""

from sorrybox.games.ubuild.bits import count, nth
from sorrybox.games.ubuild.layout import END, LARGE, MOVE, SMALL1, SMALL2, WALL, Board, Position, encode
from sorrybox.games.ubuild.movement import one_a_space, space_at, waits_at_home
from sorrybox.games.ubuild.rules import (
    are_twins,
    claw_attempt,
    claw_attempts,
    destinations,
    has_pips,
    may_move_wall,
    must_leave_home,
    wall_targets,
)
from sorrybox.games.ubuild.squares import EAST, NORTH, SQUARES
from sorrybox.support.kernels import kernel
from sorrybox.support.streams import Stream, below


@kernel
def nth_slot(east: int, north: int, number: int) -> int:
    way = number >= count(east)
    return way * SQUARES + nth(north if way else east, number - way * count(east))


@kernel
def ends_by_pawn(board: Board, position: Position, which: int) -> tuple[int, int, int]:
    """For one of the player's sets."""
    color = board.color_of[position.player, which]
    large = one_a_space(board, destinations(board, position, color, LARGE))
    small = one_a_space(board, destinations(board, position, color, SMALL1))
    if are_twins(position, color):
        return large, small, small
    return large, small, one_a_space(board, destinations(board, position, color, SMALL2))


@kernel
def choose_random(board: Board, position: Position, stream: Stream) -> int:
    """Each legal action equally often, numbered as `list_actions` has them and then the wall moves."""
    first = second = (0, 0, 0)
    if has_pips(board, position):
        first = ends_by_pawn(board, position, 0)
        if board.sets > 1:
            second = ends_by_pawn(board, position, 1)
    ends, claws, moves = first + second, claw_attempts(board, position), 0
    for pawn in range(len(ends)):
        moves += count(ends[pawn])
    # Tested here first, as the call costs more than the answer usually does.
    first_turn = waits_at_home(position, board.color_of[position.player, 0])
    listed = moves + count(claws) + (not (first_turn and must_leave_home(board, position)))
    east = north = sources = 0
    if may_move_wall(position):
        east, north = wall_targets(board, position, EAST), wall_targets(board, position, NORTH)
        sources = count(position.white[EAST]) + count(position.white[NORTH])
    targets = count(east) + count(north)
    number = below(stream, listed + sources * targets)
    while number >= listed:
        wall = (number - listed) // targets
        source = nth_slot(position.white[EAST], position.white[NORTH], wall)
        target = nth_slot(east, north, number - listed - wall * targets)
        if source != target:
            return encode(WALL, source, target, 0)
        number = below(stream, listed + sources * targets)
    for pawn in range(len(ends)):
        if number < count(ends[pawn]):
            color = board.color_of[position.player, pawn // 3]
            return encode(MOVE, color, pawn % 3, space_at(board, color, nth(ends[pawn], number)))
        number -= count(ends[pawn])
    return claw_attempt(nth(claws, number)) if number < count(claws) else END
