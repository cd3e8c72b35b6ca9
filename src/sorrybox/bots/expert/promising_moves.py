"""The few moves of a pawn that a quick search tries: those that get it furthest for their pips."""

from sorrybox.games.ubuild.layout import LARGE, Board, Position
from sorrybox.games.ubuild.movement import all_slots, bare_slots, open_slots, reach, squares_of, waits_at_home
from sorrybox.games.ubuild.route_finder import flood, flood_over_a_wall
from sorrybox.games.ubuild.rules import pips_left
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.support.kernels import kernel


@kernel
def promising(board: Board, position: Position, color: int, pawn: int) -> int:
    """For each number of pips, the ends nearest the goal: walking, with one wall lifted, or ignoring all.

    Every end of the cheapest moves counts too, as a step aside can set up a hop or spoil one.
    """
    goal = board.home[color] if position.tagged[color] else board.sorry
    leaving = pawn == LARGE and waits_at_home(position, color)
    origin = 0 if leaving else squares_of(board, color, position.pawns[color, pawn])
    free, bare = open_slots(board, position, color), bare_slots(board, color)
    walking = near = lifting = ignoring = goal
    found, cheapest = goal, 0
    for pips in range(pips_left(board, position, pawn), 0, -1):
        # Stopping short of the goal may be better: on Home, a large pawn freezes its small ones.
        ends = reach(board, position, color, pawn, pips, 0)[0] & ~goal
        if ends:
            walking = flood(board, color, free, walking, ends | origin, SQUARES, 0, None)[0]
            near, lifting, _ = flood_over_a_wall(board, color, free, bare, near, lifting, ends | origin, None)
            ignoring = flood(board, color, all_slots(board), ignoring, ends | origin, SQUARES, 0, None)[0]
            found, cheapest = found | ends & (walking | lifting | ignoring), ends
    return int(found | cheapest)
