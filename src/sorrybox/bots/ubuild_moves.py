"""How the simple bots spend the blue die."""

import numpy as np

from sorrybox.bots.route_lengths import (
    chart,
    charted_nearest,
    journey,
    small_pawns_are_out,
    waiting_cost,
)
from sorrybox.games.colors import NOBODY
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.bits import count, nth
from sorrybox.games.ubuild.layout import (
    END,
    HOME,
    LARGE,
    MAX_PIPS,
    MOVE,
    POSITION,
    Board,
    Position,
    decode,
    encode,
)
from sorrybox.games.ubuild.movement import one_a_space, reach_by_cost, space_at
from sorrybox.games.ubuild.route_finder import RINGS
from sorrybox.games.ubuild.rules import Refusal, has_pips, must_leave_home, pawn_refusal, pips_left
from sorrybox.games.ubuild.turn import move_pawn
from sorrybox.support.kernels import Struct, kernel, struct
from sorrybox.support.streams import Stream, below

_NEVER = 1 << 30
WHOLE_TURN = 4  # moves: three pawns, and the large one again after a tag
_MOST_ADVANCES = 6 * MAX_PIPS

# The room that a search needs, in one piece, as each allocation costs as much as a flood.
SEARCH = struct(
    # The advances found: each one's action, its price in pips, and how much shorter it makes the route.
    actions=(np.int64, WHOLE_TURN * _MOST_ADVANCES),
    costs=(np.int64, WHOLE_TURN * _MOST_ADVANCES),
    gains=(np.int64, WHOLE_TURN * _MOST_ADVANCES),
    # By depth: the advances yet to be tried, and what the moves before them gained.
    cursor=(np.int64, WHOLE_TURN),
    limit=(np.int64, WHOLE_TURN),
    gained=(np.int64, WHOLE_TURN),
    reach=(np.int64, (2, MAX_PIPS + 1)),
    chart=(np.int64, RINGS),
)


@kernel
def advances(
    board: Board, position: Position, stream: Stream, search: Struct, first: int, sidestep: bool
) -> int:
    """Write down, from index `first`, each pawn's best move for each number of pips that gains it something.

    With `sidestep`, a pawn that isn't walled in may also just break even. Returns the index after the last.
    """
    forced, reach, rings = must_leave_home(board, position), search.reach[:], search.chart[:]
    for which in range(board.sets):
        color = board.color_of[position.player, which]
        for pawn in range(3):
            if pawn_refusal(board, position, color, pawn) != Refusal.NONE:
                continue
            goal, squares, extra = journey(board, position, color, pawn)
            # No wall moves during a search, so one chart serves until the goal or the colour changes.
            if rings[0] != goal or board.sets > 1:
                chart(board, position, color, goal, 0, rings)
            before = charted_nearest(board, position, color, squares, rings)[0] + extra
            freezing = board.home[color] if pawn == LARGE and small_pawns_are_out(position, color) else 0
            best = _NEVER if forced else before
            best += sidestep and best < waiting_cost(board) and not freezing
            most = reach_by_cost(board, position, color, pawn, pips_left(board, position, pawn), reach)[0]
            for pips in range(1, most + 1):
                ends = one_a_space(board, reach[1, pips] & ~reach[1, pips - 1]) & ~freezing
                if ends:
                    distance, closest = charted_nearest(board, position, color, ends, rings)
                    if distance < best:
                        best = distance
                        square = nth(closest or ends, below(stream, count(closest or ends)))
                        search.actions[first] = encode(MOVE, color, pawn, space_at(board, color, square))
                        search.costs[first], search.gains[first] = pips, before - distance
                        first += 1
    return first


@kernel
def best_move(board: Board, position: Position, stream: Stream, moves_ahead: int) -> int:
    """The first of up to `moves_ahead` moves that leave the shortest route; END if none shortens it."""
    if not has_pips(board, position):
        return END
    # A depth-first search, with its own stack because Numba can't cache a recursive kernel.
    line, searches = np.empty(WHOLE_TURN + 1, POSITION), np.empty(1, SEARCH)
    line[0], search = position, searches[0]
    choice, most, ties, depth = END, -_NEVER if must_leave_home(board, position) else 0, 0, 0
    search.chart[0] = search.cursor[0] = search.gained[0] = 0
    search.limit[0] = advances(board, position, stream, search, 0, False)
    while depth >= 0:
        move, limit = search.cursor[depth], search.limit[depth]
        if move == limit:
            depth -= 1
            continue
        line[depth + 1] = line[depth]
        after = line[depth + 1]
        _, color, pawn, space = decode(search.actions[move])
        move_pawn(board, after, color, pawn, space, search.costs[move])
        search.cursor[depth] += 1
        opening, gained = search.actions[search.cursor[0] - 1], search.gained[depth] + search.gains[move]
        if after.phase == Phase.OVER:
            return int(opening)
        if pawn == LARGE and space == HOME:
            # With two sets the game goes on, and a colour still in its first turn counts as waiting there.
            gained -= journey(board, after, color, LARGE)[2]
        if gained > most:
            most, choice, ties = gained, opening, 1
        elif gained == most and ties:
            ties += 1
            if below(stream, ties) == 0:
                choice = opening
        if depth + 1 < min(moves_ahead, WHOLE_TURN) and has_pips(board, after):
            depth += 1
            search.cursor[depth], search.gained[depth] = limit, gained
            search.limit[depth] = advances(board, after, stream, search, limit, False)
    if choice == END and position.color == NOBODY:
        # Pawns that meet head-on with few pips would wait for each other for ever.
        sidesteps = advances(board, position, stream, search, 0, True)
        if sidesteps:
            # Through `searches`, which Numba frees after its last use, whoever still holds its record.
            return int(searches["actions"][0, below(stream, sidesteps)])
    return choice
