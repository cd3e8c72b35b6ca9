"""Whole games between the simple bots, inside one kernel call.

Game number `i` draws its dice from branch `i * STREAMS` of the run's key, and each seat's choices from the
branches after it. So a game is the same whoever plays it, in whatever batch, compiled or not.
In a paired run, each `len(levels)` games in a row are one deal, and share their dice turn for turn.
"""

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots import shakin as shakin_bots
from sorrybox.bots import ubuild as ubuild_bots
from sorrybox.bots.levels import RANDOM
from sorrybox.bots.ubuild_random import choose_random
from sorrybox.games.phases import Phase
from sorrybox.games.shakin import rules as shakin
from sorrybox.games.ubuild import turn as ubuild
from sorrybox.games.ubuild.layout import POSITION
from sorrybox.support.kernels import Struct, kernel, struct
from sorrybox.support.streams import STREAM, Stream, branch

STREAMS = 5
MAX_TURNS = 2000

# `winner` is a seat, or NOBODY for a capped game.
RESULT = struct(winner=np.int64, turns=np.int64, steps=np.int64)


@kernel
def branch_streams(streams: NDArray[np.void], key: np.uint64, number: int, players: int) -> None:
    for which in range(players + 1):
        branch(streams[which], key, number * STREAMS + which)


@kernel
def deal_turn(dice: Stream, key: np.uint64, deal: int, turn: int) -> None:
    """Afresh for each turn, so that a Claw attempt in only one game of a deal shifts no later roll."""
    branch(dice, ~key, deal)
    branch(dice, dice.state, turn)


@kernel
def play_shakin(
    board: Struct,
    start: Struct,
    levels: NDArray[np.int64],
    key: np.uint64,
    first: int,
    max_turns: int,
    paired: bool,
    results: NDArray[np.void],
) -> None:
    """Fill `results` with games from number `first` on. Game `i` seats row `i % len(levels)` of `levels`."""
    positions, streams = np.empty(1, shakin.POSITION), np.empty(STREAMS, STREAM)
    position, dice = positions[0], streams[0]
    for game in range(len(results)):
        positions[0] = start
        branch_streams(streams, key, first + game, board.players)
        row, turns, takes = (first + game) % len(levels), 0, 0
        while position.phase != Phase.OVER and turns < max_turns:
            if position.phase == Phase.ROLL:
                if paired:
                    deal_turn(dice, key, (first + game) // len(levels), turns)
                shakin.play_roll(board, position, shakin.draw_roll(position, dice))
                turns += 1
            if position.phase == Phase.TAKE:
                seat = position.player
                shakin.play(
                    board, position, shakin_bots.choose(levels[row, seat], board, position, streams[1 + seat])
                )
                takes += 1
        result = results[game]
        result.winner, result.turns, result.steps = position.winner, turns, turns + takes


@kernel
def play_ubuild(
    board: Struct,
    start: Struct,
    levels: NDArray[np.int64],
    key: np.uint64,
    first: int,
    max_turns: int,
    paired: bool,
    results: NDArray[np.void],
) -> None:
    """As `play_shakin`."""
    positions, streams = np.empty(1, POSITION), np.empty(STREAMS, STREAM)
    position, dice = positions[0], streams[0]
    for game in range(len(results)):
        positions[0] = start
        branch_streams(streams, key, first + game, board.players)
        row, turns, steps = (first + game) % len(levels), 0, 0
        while position.phase != Phase.OVER and (turns < max_turns or position.phase != Phase.ROLL):
            if position.phase == Phase.PLAY:
                seat = position.player
                level, stream = levels[row, seat], streams[1 + seat]
                if level == RANDOM:  # So quick that one call more would show.
                    action = choose_random(board, position, stream)
                else:
                    action = ubuild_bots.choose(level, board, position, stream)
            else:
                if paired and position.phase == Phase.ROLL:
                    deal_turn(dice, key, (first + game) // len(levels), turns)
                turns += position.phase == Phase.ROLL
                action = ubuild.draw_outcome(board, position, dice)
            ubuild.play(board, position, action)
            steps += 1
        result = results[game]
        result.winner, result.turns, result.steps = position.winner, turns, steps
