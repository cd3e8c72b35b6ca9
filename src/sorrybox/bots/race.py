"""Route lengths in U-Build: how many pips each player still needs, as the walls stand."""

from sorrybox.games.ubuild.layout import HOME, LARGE, SMALL1, SMALL2, Board, Position, Red
from sorrybox.games.ubuild.movement import bare_slots, open_slots, region, squares_of, step, waits_at_home
from sorrybox.games.ubuild.squares import EAST, NORTH, SQUARES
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
    east, north = open_slots(board, position, color, EAST), open_slots(board, position, color, NORTH)
    walked, pips, wait = goal, 0, waiting_cost(board)
    while not walked & squares and pips < wait:
        wider = walked | step(board, color, walked, east, north)
        pips = pips + 1 if wider != walked else wait
        walked = wider
    jumped = goal
    while not (walked | jumped) & squares and pips < wait + SQUARES:
        walked |= step(board, color, walked, east, north)
        jumped |= step(board, color, jumped, board.slots[EAST], board.slots[NORTH])
        pips += 1
    return pips, (walked | jumped) & squares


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
        east, north = board.own[color, EAST], board.own[color, NORTH]
        # A barricade on the way out costs a turn; with two sets, where the duty doesn't lapse, much more.
        if not step(board, color, squares, east & ~position.white[EAST], north & ~position.white[NORTH]):
            extra = waiting_cost(board) if board.sets > 1 else round(board.mean_roll)
        if not position.tagged[color]:
            squares = step(board, color, squares, east, north)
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
        east, north = bare_slots(board, color, EAST), bare_slots(board, color, NORTH)
        reached = region(board, position, color, board.home[color])
        while pawns & ~reached:
            wider = region(board, position, color, reached | step(board, color, reached, east, north))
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
