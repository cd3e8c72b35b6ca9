"""What each U-Build action does to a position."""

from sorrybox.games.colors import NOBODY
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.bits import bit
from sorrybox.games.ubuild.layout import (
    CLAW,
    DROPPED,
    END,
    HELD,
    HOME,
    LARGE,
    MOVE,
    ROLL,
    SORRY,
    WALL,
    Board,
    Position,
    decode,
    encode,
)
from sorrybox.games.ubuild.movement import reach, squares_of
from sorrybox.games.ubuild.rules import Refusal, pips_left, refusal
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.support.kernels import kernel
from sorrybox.support.streams import Stream, below, uniform


@kernel
def clear_turn(position: Position) -> None:
    position.pips = position.red = position.claw = 0
    position.color = NOBODY
    position.red_played = position.moving_over = False
    for pawn in range(3):
        position.spent[pawn] = 0
        position.moved[pawn] = False


@kernel
def all_home(board: Board, position: Position, seat: int) -> bool:
    for which in range(board.sets):
        for pawn in range(3):
            if position.pawns[board.color_of[seat, which], pawn] != HOME:
                return False
    return True


@kernel
def put_pawn(board: Board, position: Position, color: int, pawn: int, space: int) -> None:
    """However a pawn arrives, on foot or in the Claw, it can tag and it can win."""
    position.pawns[color, pawn] = space
    if pawn == LARGE and space == SORRY:
        position.tagged[color] = True
    if space == HOME and all_home(board, position, board.seat_of[color]):
        clear_turn(position)
        position.winner = board.seat_of[color]
        position.phase = Phase.OVER


@kernel
def move_pawn(board: Board, position: Position, color: int, pawn: int, space: int, cost: int) -> None:
    position.color = color
    position.spent[pawn] += cost
    # The move that tags leaves the large pawn free to move once more.
    position.moved[pawn] = not (pawn == LARGE and space == SORRY and not position.tagged[color])
    put_pawn(board, position, color, pawn, space)


@kernel
def lift_wall(position: Position, slot: int) -> None:
    way, square = slot // SQUARES, bit(slot % SQUARES)
    if position.doubled[way] & square:
        position.doubled[way] ^= square
    else:
        position.white[way] ^= square


@kernel
def place_wall(position: Position, slot: int) -> None:
    way, square = slot // SQUARES, bit(slot % SQUARES)
    position.doubled[way] |= position.white[way] & square
    position.white[way] |= square


@kernel
def spend_red_die(position: Position) -> None:
    """The red die comes before all of a turn's moves or after them, never between two."""
    position.red_played = True
    position.moving_over = position.color != NOBODY


@kernel
def end_turn(board: Board, position: Position) -> None:
    # With two sets, a colour's first turn is the first in which it moves.
    color = board.color_of[position.player, 0] if board.sets == 1 else position.color
    if color != NOBODY:
        position.started[color] = True
    clear_turn(position)
    position.player = position.player + 1 if position.player + 1 < board.players else 0
    position.phase = Phase.ROLL


@kernel
def play(board: Board, position: Position, action: int) -> None:
    """Play an action known to be legal."""
    kind, first, second, third = decode(action)
    if kind == ROLL:
        position.pips, position.red = first, second
        position.phase = Phase.PLAY
    elif kind == MOVE:
        pips, goal = pips_left(board, position, second), squares_of(board, first, third)
        move_pawn(board, position, first, second, third, reach(board, position, first, second, pips, goal)[1])
    elif kind == WALL:
        lift_wall(position, first)
        place_wall(position, second)
        spend_red_die(position)
    elif kind == CLAW:
        position.claw = action
        position.phase = Phase.GRIP
        spend_red_die(position)
    elif kind == END:
        end_turn(board, position)
    else:
        _, color, space, _ = decode(position.claw)
        position.claw = 0
        position.phase = Phase.PLAY
        if kind == HELD:
            put_pawn(board, position, color, LARGE, space)


@kernel
def play_if_legal(board: Board, position: Position, action: int) -> Refusal:
    reason = refusal(board, position, action)
    if reason == Refusal.NONE:
        play(board, position, action)
    return reason


@kernel
def draw_outcome(board: Board, position: Position, stream: Stream) -> int:
    if position.phase == Phase.GRIP:
        return HELD if uniform(stream) < board.claw_chance else DROPPED
    pips = board.blue_die[below(stream, board.blue_faces)]
    return encode(ROLL, pips, board.red_die[below(stream, board.red_faces)], 0)
