"""Games between `normal` bots in which the first turn rotates, and the squares that their pawns cross."""

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.levels import NORMAL
from sorrybox.bots.ubuild import choose
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.bits import bit, count, nth
from sorrybox.games.ubuild.layout import MOVE, POSITION, Board, Position, decode
from sorrybox.games.ubuild.movement import crossable, squares_of, step
from sorrybox.games.ubuild.rules import MAX_LISTED
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.games.ubuild.turn import draw_outcome, play
from sorrybox.support.kernels import kernel
from sorrybox.support.streams import STREAM, Stream, below
from sorrybox.tournaments.playouts import STREAMS, branch_streams


@kernel
def trace(
    board: Board,
    position: Position,
    color: int,
    origin: int,
    end: int,
    stream: Stream,
    way: NDArray[np.int64],
) -> int:
    """Write down the squares of a shortest way between two spaces, the first left out, and count them.

    There are none if walls close every way. `stream` picks among equally short ones.
    """
    # Each entry first holds all the squares that are so many steps away, and then the one that is chosen.
    seen, goal = squares_of(board, color, origin), squares_of(board, color, end)
    ring, steps = seen, 0
    east, north = crossable(board, position, color, True)
    while not ring & goal:
        ring = step(board, color, ring, east, north) & ~seen
        if not ring:
            return 0
        east, north = crossable(board, position, color, False)
        seen |= ring
        way[steps] = ring
        steps += 1
    for back in range(steps - 1, -1, -1):
        choices = way[back] & goal
        way[back] = nth(choices, below(stream, count(choices)))
        space = board.sorry if bit(way[back]) & board.sorry else bit(way[back])
        goal = step(board, color, space, east, north)
    return steps


@kernel
def play_trials(
    board: Board,
    start: Position,
    key: np.uint64,
    first: int,
    max_turns: int,
    pause_after: int,
    results: NDArray[np.int64],
    traffic: NDArray[np.int64],
) -> int:
    """Play games from number `first` on, until `results` is full or `pause_after` turns have passed.

    Seat `i % players` starts game `i`. A result is the winner and the turns. Returns how many were played.
    """
    positions, streams = np.empty(1, POSITION), np.empty(STREAMS + 1, STREAM)
    position, scratch, way = positions[0], np.empty(MAX_LISTED, np.int64), np.empty(SQUARES, np.int64)
    played = 0
    while played < len(results) and pause_after > 0:
        positions[0] = start
        position.player, turns = (first + played) % board.players, 0
        branch_streams(streams, key, first + played, board.players)
        # Tracing draws from a copy of the dice, so that it changes no game.
        streams[STREAMS] = streams[0]
        while position.phase != Phase.OVER and (turns < max_turns or position.phase != Phase.ROLL):
            turns += position.phase == Phase.ROLL
            if position.phase == Phase.PLAY:
                action = choose(NORMAL, board, position, streams[1 + position.player], scratch)
            else:
                action = draw_outcome(board, position, streams[0])
            kind, color, pawn, space = decode(action)
            if kind == MOVE:
                origin = position.pawns[color, pawn]
                for square in way[: trace(board, position, color, origin, space, streams[STREAMS], way)]:
                    traffic[color, square] += 1
            play(board, position, action)
        results[played, 0], results[played, 1] = position.winner, turns
        played += 1
        pause_after -= turns
    return played
