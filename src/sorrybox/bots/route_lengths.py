"""Route lengths in U-Build: how many pips each player still needs, as the walls stand."""

from sorrybox.games.ubuild.layout import HOME, LARGE, SMALL1, SMALL2, Board, Position, Red
from sorrybox.games.ubuild.movement import (
    all_slots,
    bare_slots,
    first_exit,
    open_slots,
    region,
    squares_of,
    waits_at_home,
)
from sorrybox.games.ubuild.route_finder import RINGS, Rings, flood, step
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.support.kernels import kernel

# A large pawn that freezes its small ones must step out and back in. One more makes leaving a clear gain.
_FROZEN = 3
# The rings of a chart that are read at a glance. Few ways are longer.
_AT_A_GLANCE = 24


@kernel
def waiting_cost(board: Board) -> int:
    """The pips that a walled-in pawn loses, on average, waiting for IGNORE WALLS."""
    chance = board.red_chance[Red.IGNORE.value]
    return round(board.mean_roll * (1 / chance - 1)) if chance else SQUARES


@kernel
def nearest(board: Board, position: Position, color: int, goal: int, squares: int) -> tuple[int, int]:
    """The pips from `goal` to the nearest of `squares`, and which of them are that near.

    The way is the shortest open one, or a wait and then straight through the walls if that is shorter still.
    """
    free, wait = open_slots(board, position, color), waiting_cost(board)
    walked, pips = flood(board, color, free, goal, squares, wait, 0, None)
    if walked & squares:
        return pips, walked & squares
    jumped, jumps = flood(board, color, all_slots(board), goal, squares, SQUARES, 0, None)
    if not jumped & squares:
        return wait + SQUARES, 0
    if pips == wait:
        walked, pips = flood(board, color, free, walked, squares, jumps, 0, None)
        if pips < jumps and walked & squares:
            return wait + pips, walked & squares
    return wait + jumps, (walked | jumped) & squares


@kernel
def chart(board: Board, position: Position, color: int, goal: int, until: int, rings: Rings) -> None:
    """Fill `rings` with the open ways from `goal`, which end on meeting `until`."""
    reached, last = flood(board, color, open_slots(board, position, color), goal, until, SQUARES, 0, rings)
    for pips in range(max(last, 0), RINGS):  # Known not to be negative, the loop is vectorised.
        rings[pips] = reached


@kernel
def charted_nearest(
    board: Board, position: Position, color: int, squares: int, rings: Rings
) -> tuple[int, int]:
    """As `nearest`, but read off the goal's `chart` wherever waiting can't be quicker."""
    pips = 0
    for ring in range(_AT_A_GLANCE):  # Counting them all costs less than guessing wrong where to stop.
        pips += not rings[ring] & squares
    if pips == _AT_A_GLANCE or pips > waiting_cost(board):
        return nearest(board, position, color, rings[0], squares)
    return pips, rings[pips] & squares


@kernel
def small_pawns_are_out(position: Position, color: int) -> bool:
    return bool(position.pawns[color, SMALL1] != HOME or position.pawns[color, SMALL2] != HOME)


@kernel
def first_steps(board: Board, position: Position, color: int) -> tuple[int, int]:
    """Where the way of a large pawn that waits on Home sets out, and the pips that it needs to get there."""
    home, extra = board.home[color], 0
    free = first_exit(board, position, color, home, open_slots(board, position, color))
    # A barricade on the way out costs a turn; with two sets, where the duty doesn't lapse, much more.
    if not step(board, color, free, home):
        extra = waiting_cost(board) if board.sets > 1 else round(board.mean_roll)
    if position.tagged[color]:
        return home, extra
    return step(board, color, first_exit(board, position, color, home, all_slots(board)), home), extra + 1


@kernel
def journey(board: Board, position: Position, color: int, pawn: int) -> tuple[int, int, int]:
    """A pawn's next goal, the squares from which it sets out, and the pips that it needs beside the way.

    The goal is the SORRY! space for a large pawn that hasn't tagged, else Home.
    """
    space, tagged = position.pawns[color, pawn], position.tagged[color]
    goal = board.sorry if pawn == LARGE and not tagged else board.home[color]
    squares, extra = squares_of(board, color, space), 0
    if pawn == LARGE and space == HOME:
        if waits_at_home(position, color):
            squares, extra = first_steps(board, position, color)
        if tagged and small_pawns_are_out(position, color):
            extra += _FROZEN
    return goal, squares, extra


@kernel
def pawn_distance(board: Board, position: Position, color: int, pawn: int) -> int:
    """The pips to this pawn's next goal."""
    goal, squares, extra = journey(board, position, color, pawn)
    return nearest(board, position, color, goal, squares)[0] + extra


@kernel
def travellers(position: Position, color: int, pawn: int) -> int:
    """How many pawns will go this pawn's way. Those that share one are counted under the first of them."""
    if pawn == LARGE:
        return 1
    if position.pawns[color, SMALL1] != position.pawns[color, SMALL2]:
        return 0 if position.pawns[color, pawn] == HOME else 1
    if pawn == SMALL2:
        return 0
    # A large pawn that has yet to tag will come back from where the small ones wait.
    return 2 if position.tagged[color] else 3


@kernel
def route_length(board: Board, position: Position, seat: int) -> int:
    """The pips that a player needs to bring every pawn Home."""
    length = 0
    for which in range(board.sets):
        color = board.color_of[seat, which]
        for pawn in range(3):
            pawns = travellers(position, color, pawn)
            if pawns:
                length += pawns * pawn_distance(board, position, color, pawn)
    return length


@kernel
def walls_to_clear(board: Board, position: Position, seat: int) -> int:
    """How many lines of white walls shut a player's pawns off from Home: 0 if none does."""
    lines = 0
    for which in range(board.sets):
        color = board.color_of[seat, which]
        pawns = 0
        for pawn in range(3):
            pawns |= squares_of(board, color, position.pawns[color, pawn])
        bare, reached = bare_slots(board, color), region(board, position, color, board.home[color])
        while pawns & ~reached:
            wider = region(board, position, color, reached | step(board, color, bare, reached))
            if wider == reached:
                break
            reached = wider
            lines += 1
    return lines
