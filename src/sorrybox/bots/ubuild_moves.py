"""How the simple bots spend the blue die."""

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.route_lengths import (
    goal_of,
    nearest,
    pawn_distance,
    route_length,
    small_pawns_are_out,
    waiting_cost,
)
from sorrybox.games.colors import NOBODY
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.bits import count, nth
from sorrybox.games.ubuild.layout import END, LARGE, MAX_PIPS, MOVE, POSITION, Board, Position, encode
from sorrybox.games.ubuild.movement import one_a_space, reach, space_at
from sorrybox.games.ubuild.rules import Refusal, must_leave_home, pawn_refusal, pips_left
from sorrybox.games.ubuild.turn import play
from sorrybox.support.kernels import kernel
from sorrybox.support.streams import Stream, below

_NEVER = 1 << 30
_MOST_MOVES = 4  # in one turn: three pawns, and the large one again after a tag
_MOST_ADVANCES = 6 * MAX_PIPS


@kernel
def advances(
    board: Board, position: Position, stream: Stream, moves: NDArray[np.int64], first: int, sidestep: bool
) -> int:
    """Write down, from index `first`, each pawn's best move for each number of pips that gains it something.

    With `sidestep`, a pawn that isn't walled in may also just break even. Returns the index after the last.
    """
    forced = must_leave_home(board, position)
    for which in range(board.sets):
        color = board.color_of[position.player, which]
        goal = goal_of(board, position, color)
        for pawn in range(3):
            if pawn_refusal(board, position, color, pawn) != Refusal.NONE:
                continue
            freezing = board.home[color] if pawn == LARGE and small_pawns_are_out(position, color) else 0
            best = _NEVER if forced else pawn_distance(board, position, color, pawn)
            best += sidestep and best < waiting_cost(board) and not freezing
            for pips in range(1, pips_left(board, position, pawn) + 1):
                ends = one_a_space(board, reach(board, position, color, pawn, pips, 0)[0]) & ~freezing
                if ends:
                    distance, closest = nearest(board, position, color, goal, ends)
                    if distance < best:
                        best = distance
                        square = nth(closest or ends, below(stream, count(closest or ends)))
                        moves[first] = encode(MOVE, color, pawn, space_at(board, color, square))
                        first += 1
    return first


@kernel
def best_move(board: Board, position: Position, stream: Stream, moves_ahead: int) -> int:
    """The first of up to `moves_ahead` moves that leave the shortest route; END if none shortens it."""
    line = np.empty(_MOST_MOVES + 1, POSITION)
    moves = np.empty(_MOST_MOVES * _MOST_ADVANCES, np.int64)
    # A depth-first search, with its own stack because Numba can't cache a recursive kernel.
    cursor, limit = np.empty(_MOST_MOVES, np.int64), np.empty(_MOST_MOVES, np.int64)
    seat, choice, ties, depth = position.player, END, 0, 0
    shortest = _NEVER if must_leave_home(board, position) else route_length(board, position, seat)
    line[0] = position
    cursor[0], limit[0] = 0, advances(board, position, stream, moves, 0, False)
    while depth >= 0:
        if cursor[depth] == limit[depth]:
            depth -= 1
            continue
        line[depth + 1] = line[depth]
        after = line[depth + 1]
        play(board, after, moves[cursor[depth]])
        cursor[depth] += 1
        if after.phase == Phase.OVER:
            return int(moves[cursor[0] - 1])
        length = route_length(board, after, seat)
        if length < shortest:
            shortest, choice, ties = length, moves[cursor[0] - 1], 1
        elif length == shortest and ties:
            ties += 1
            if below(stream, ties) == 0:
                choice = moves[cursor[0] - 1]
        if depth + 1 < min(moves_ahead, _MOST_MOVES):
            depth += 1
            cursor[depth] = limit[depth - 1]
            limit[depth] = advances(board, after, stream, moves, cursor[depth], False)
    if choice == END and position.color == NOBODY:
        # Pawns that meet head-on with few pips would wait for each other for ever.
        sidesteps = advances(board, position, stream, moves, 0, True)
        if sidesteps:
            return int(moves[below(stream, sidesteps)])
    return choice
