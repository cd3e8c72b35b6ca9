"""Games between `normal` bots in which the first turn rotates, and the squares that their pawns cross."""

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.levels import NORMAL
from sorrybox.bots.ubuild import choose
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.layout import MOVE, POSITION, Board, Position, decode
from sorrybox.games.ubuild.movement import trace
from sorrybox.games.ubuild.route_finder import RINGS
from sorrybox.games.ubuild.turn import draw_outcome, play
from sorrybox.support.kernels import kernel
from sorrybox.support.streams import STREAM
from sorrybox.tournaments.playouts import STREAMS, branch_streams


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
    position, way = positions[0], np.empty(RINGS, np.int64)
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
                action = choose(NORMAL, board, position, streams[1 + position.player])
            else:
                action = draw_outcome(board, position, streams[0])
            kind, color, pawn, space = decode(action)
            if kind == MOVE:
                origin = position.pawns[color, pawn]
                for step in range(trace(board, position, color, origin, space, streams[STREAMS], way)):
                    traffic[color, way[step + 1]] += 1
            play(board, position, action)
        results[played, 0], results[played, 1] = position.winner, turns
        played += 1
        pause_after -= turns
    return played
