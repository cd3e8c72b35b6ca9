"""The ladder's first seven levels in U-Build: `normal`, overlooking things as a child does.

Each picks among moves that get a pawn nearer its goal, and none overlooks a win on foot or a tag.
"""

from typing import NamedTuple

import numpy as np

from sorrybox.bots.ubuild_moves import SEARCH, WHOLE_TURN, advances, best_move
from sorrybox.bots.ubuild_red_die import best_claw, best_wall, lead
from sorrybox.bots.wall_changes import NO_SLOT, SURVEY, candidates, survey_walls
from sorrybox.games.colors import NOBODY
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.bits import lowest, without_lowest
from sorrybox.games.ubuild.layout import END, LARGE, MOVE, POSITION, SORRY, WALL, Board, Position, Red, encode
from sorrybox.games.ubuild.rules import Refusal, destinations, may_move_wall, red_refusal
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.games.ubuild.turn import lift_wall, play
from sorrybox.support.kernels import kernel
from sorrybox.support.streams import Stream, below, uniform


class Attention(NamedTuple):
    """How often a level thinks of each thing."""

    shortcut: float  # that IGNORE WALLS opens
    planning: float  # the free step of a bump, and the best split of the pips
    wall: float  # that it may move a wall at all
    best_slot: float  # once it does
    claw: float


ATTENTION = (
    Attention(shortcut=0.0, planning=0.0, wall=0.1, best_slot=0.0, claw=0.0),
    Attention(shortcut=0.35, planning=0.1, wall=0.2, best_slot=0.0, claw=0.1),
    Attention(shortcut=0.6, planning=0.35, wall=0.4, best_slot=0.1, claw=0.2),
    Attention(shortcut=0.8, planning=0.5, wall=0.5, best_slot=0.25, claw=0.35),
    Attention(shortcut=0.9, planning=0.6, wall=0.7, best_slot=0.45, claw=0.55),
    Attention(shortcut=1.0, planning=0.8, wall=0.8, best_slot=0.7, claw=0.8),
    Attention(shortcut=1.0, planning=1.0, wall=1.0, best_slot=1.0, claw=1.0),
)


@kernel
def unmissable_move(board: Board, position: Position, stream: Stream) -> int:
    """The first move of a win on foot, or else a tag; END if there is neither."""
    trials = np.empty(1, POSITION)
    trials[0] = position
    first = move = best_move(board, position, stream, WHOLE_TURN)
    while move != END:
        play(board, trials[0], move)
        if trials[0].phase == Phase.OVER:
            return first
        move = best_move(board, trials[0], stream, WHOLE_TURN)
    for which in range(board.sets):
        color = board.color_of[position.player, which]
        if not position.tagged[color] and destinations(board, position, color, LARGE) & board.sorry:
            return encode(MOVE, color, LARGE, SORRY)
    return END


@kernel
def obvious_move(board: Board, position: Position, stream: Stream) -> int:
    """The single move that gains most, counting no step as free; END if no such move gains."""
    searches = np.zeros(1, SEARCH)
    choice, most, ties = END, 0, 0
    for move in range(advances(board, position, stream, searches[0], 0, False)):
        gain = searches[0].gains[move]
        if gain < most or (gain > searches[0].costs[move] and position.red != Red.IGNORE):
            continue
        ties, most = 1 if gain > most else ties + 1, gain
        if below(stream, ties) == 0:
            choice = searches[0].actions[move]
    return int(choice)


@kernel
def noticed_move(attention: Attention, board: Board, position: Position, stream: Stream) -> int:
    """Where what it has noticed leaves it no move, it looks again, and so never wastes a roll."""
    noticed = np.empty(1, POSITION)
    noticed[0] = position
    if position.red == Red.IGNORE and uniform(stream) >= attention.shortcut:
        noticed[0].red = Red.CLAW.value  # Any other face leaves the walls standing.
    if uniform(stream) < attention.planning:
        move = best_move(board, noticed[0], stream, WHOLE_TURN)
    else:
        move = obvious_move(board, noticed[0], stream)
    # Numba frees an array at its last mention, even while a call is reading a record in it.
    noticed[0] = position
    return move if move != END else best_move(board, position, stream, 1)


@kernel
def some_wall(board: Board, position: Position, stream: Stream) -> int:
    """Any wall that it can spare, into any slot that helps at all; END if that wall has none."""
    trials, surveys, player = np.empty(1, POSITION), np.empty(1, SURVEY), position.player
    trials[0], source = position, NO_SLOT
    while True:
        lifting = source == NO_SLOT
        for seat in range(board.players):
            survey_walls(board, trials[0], surveys[0], seat, lifting)
        least = lead(board, surveys[0], NO_SLOT, player) + (not lifting)
        choice, found = NO_SLOT, 0
        for way in range(2):
            squares = candidates(board, trials[0], way, lifting)
            while squares:
                slot, squares = way * SQUARES + lowest(squares), without_lowest(squares)
                if slot != source and lead(board, surveys[0], slot, player) >= least:
                    found += 1
                    if below(stream, found) == 0:
                        choice = slot
        if choice == NO_SLOT:
            return END
        if not lifting:
            return encode(WALL, source, choice, 0)
        source = choice
        lift_wall(trials[0], source)


@kernel
def choose_on_ladder(rung: int, board: Board, position: Position, stream: Stream) -> int:
    """`rung` is 0 for `level1`."""
    action = unmissable_move(board, position, stream)
    if action != END:
        return action
    attention, unmoved = ATTENTION[rung], position.color == NOBODY
    sees_wall = may_move_wall(position) and uniform(stream) < attention.wall
    sees_best = sees_wall and uniform(stream) < attention.best_slot
    if sees_best and unmoved:
        action = best_wall(board, position, stream, True)
    if action == END:
        action = noticed_move(attention, board, position, stream)
    if action != END:
        return action
    # A player who can't move at all looks hard at the walls.
    if sees_best or (unmoved and may_move_wall(position)):
        return best_wall(board, position, stream, False)
    if sees_wall:
        return some_wall(board, position, stream)
    if red_refusal(position, Red.CLAW) == Refusal.NONE and uniform(stream) < attention.claw:
        return best_claw(board, position, stream)
    return END
