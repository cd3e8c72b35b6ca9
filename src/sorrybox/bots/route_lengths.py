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
from sorrybox.games.ubuild.route_finder import flood, step
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.support.kernels import kernel

# A large pawn that freezes its small ones must step out and back in. One more makes leaving a clear gain.
_FROZEN = 3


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
def goal_of(board: Board, position: Position, color: int) -> int:
    return int(board.home[color] if position.tagged[color] else board.sorry)


@kernel
def small_pawns_are_out(position: Position, color: int) -> bool:
    return bool(position.pawns[color, SMALL1] != HOME or position.pawns[color, SMALL2] != HOME)


@kernel
def pawn_distance(board: Board, position: Position, color: int, pawn: int) -> int:
    """The pips to this pawn's next goal: the SORRY! space for a large pawn that hasn't tagged, else Home."""
    squares = squares_of(board, color, position.pawns[color, pawn])
    if pawn != LARGE:
        return nearest(board, position, color, board.home[color], squares)[0]
    extra = 0
    if waits_at_home(position, color):
        free = first_exit(board, position, color, squares, open_slots(board, position, color))
        # A barricade on the way out costs a turn; with two sets, where the duty doesn't lapse, much more.
        if not step(board, color, free, squares):
            extra = waiting_cost(board) if board.sets > 1 else round(board.mean_roll)
        if not position.tagged[color]:
            squares = step(
                board, color, first_exit(board, position, color, squares, all_slots(board)), squares
            )
            extra += 1
    if position.tagged[color] and squares == board.home[color] and small_pawns_are_out(position, color):
        return _FROZEN + extra
    return nearest(board, position, color, goal_of(board, position, color), squares)[0] + extra


@kernel
def route_length(board: Board, position: Position, seat: int) -> int:
    """The pips that a player needs to bring every pawn Home."""
    length = 0
    for which in range(board.sets):
        color = board.color_of[seat, which]
        length += pawn_distance(board, position, color, LARGE)
        if position.tagged[color]:
            length += pawn_distance(board, position, color, SMALL1) + pawn_distance(
                board, position, color, SMALL2
            )
        else:
            # All three pawns will come back from where the small ones wait.
            length += 3 * pawn_distance(board, position, color, SMALL1)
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


@kernel
def lead(board: Board, position: Position, seat: int) -> int:
    """How far a player is ahead, in thirds of a pip an opponent. The nearest rival counts most."""
    total, least = 0, 1 << 30
    for rival in range(board.players):
        if rival != seat:
            length = route_length(board, position, rival)
            total, least = total + length, min(least, length)
    if least == 0:
        return -(1 << 30)
    return int(total + (board.players - 1) * (2 * least - 3 * route_length(board, position, seat)))
