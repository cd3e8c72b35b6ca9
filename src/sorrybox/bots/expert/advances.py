"""The few moves of a pawn that a quick search tries: those that get it furthest for their pips."""

from sorrybox.games.ubuild.layout import LARGE, Board, Position
from sorrybox.games.ubuild.movement import bare_slots, open_slots, reach, squares_of, step, waits_at_home
from sorrybox.games.ubuild.rules import pips_left
from sorrybox.games.ubuild.squares import EAST, NORTH
from sorrybox.support.kernels import kernel


@kernel
def spread(
    board: Board,
    color: int,
    flood: tuple[int, int],
    target: int,
    slots: tuple[int, int],
    once: tuple[int, int],
) -> tuple[int, int]:
    """Widen a flood until it meets `target`. Its first part crosses `slots`; its second, also `once`."""
    near, far = flood
    while not far & target:
        wider = near | step(board, color, near, slots[0], slots[1])
        farther = (
            far | step(board, color, far, slots[0], slots[1]) | step(board, color, near, once[0], once[1])
        )
        if wider == near and farther == far:
            break
        near, far = wider, farther
    return near, far


@kernel
def promising(board: Board, position: Position, color: int, pawn: int) -> int:
    """For each number of pips, the ends nearest the goal: walking, with one wall lifted, or ignoring all.

    Every end of the cheapest moves counts too, as a step aside can set up a hop or spoil one.
    """
    goal = board.home[color] if position.tagged[color] else board.sorry
    leaving = pawn == LARGE and waits_at_home(position, color)
    origin = 0 if leaving else squares_of(board, color, position.pawns[color, pawn])
    free = open_slots(board, position, color, EAST), open_slots(board, position, color, NORTH)
    bare = bare_slots(board, color, EAST), bare_slots(board, color, NORTH)
    every = board.slots[EAST], board.slots[NORTH]
    walking = lifting = ignoring = (goal, goal)
    found, cheapest = goal, 0
    for pips in range(pips_left(board, position, pawn), 0, -1):
        # Stopping short of the goal may be better: on Home, a large pawn freezes its small ones.
        ends = reach(board, position, color, pawn, pips, 0)[0] & ~goal
        if ends:
            walking = spread(board, color, walking, ends | origin, free, free)
            lifting = spread(board, color, lifting, ends | origin, free, bare)
            ignoring = spread(board, color, ignoring, ends | origin, every, every)
            found, cheapest = found | ends & (walking[1] | lifting[1] | ignoring[1]), ends
    return int(found | cheapest)
