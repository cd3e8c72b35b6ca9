"""A quick guess at whom a wall move would help, from route lengths alone."""

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.route_lengths import route_length
from sorrybox.games.ubuild.bits import lowest, without_lowest
from sorrybox.games.ubuild.layout import POSITION, Board, Position
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.games.ubuild.turn import lift_wall, place_wall
from sorrybox.support.kernels import kernel

# A player soon moves the walls that are most in the way, so a route is measured after 0, 1 and 2 such moves.
FEATURES = 3


@kernel
def lift_worst_wall(board: Board, position: Position, seat: int) -> int:
    """Take away the white wall that most lengthens a player's route, and return the route's new length."""
    worst, shortest = -1, 1 << 30
    for way in range(2):
        squares = white = position.white[way]
        doubled = position.doubled[way]
        while squares:
            slot = way * SQUARES + lowest(squares)
            squares = without_lowest(squares)
            lift_wall(position, slot)
            length = route_length(board, position, seat)
            position.white[way], position.doubled[way] = white, doubled
            if length < shortest:
                worst, shortest = slot, length
    if worst >= 0:
        lift_wall(position, worst)
    return route_length(board, position, seat)


@kernel
def routes_after(board: Board, start: Position, moves: NDArray[np.int64], routes: NDArray[np.int64]) -> None:
    """Fill `routes`, by move, seat and feature, with the pips that each player needs after each wall move."""
    positions = np.empty(1, POSITION)
    position = positions[0]
    for move in range(len(moves)):
        for seat in range(board.players):
            positions[0] = start
            lift_wall(position, moves[move, 0])
            place_wall(position, moves[move, 1])
            routes[move, seat, 0] = route_length(board, position, seat)
            for lifted in range(1, FEATURES):
                routes[move, seat, lifted] = lift_worst_wall(board, position, seat)
