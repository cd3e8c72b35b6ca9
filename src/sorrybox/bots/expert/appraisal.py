"""What a position is worth if its turn stops there, with a memory for positions already seen."""

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert.features import describe
from sorrybox.bots.expert.hashes import blend, color_key, walls_key
from sorrybox.bots.expert.network import Layers, Weights, forward
from sorrybox.bots.expert.turn_lines import ACTIONS, LENGTH, ORIGIN, UNPLAYABLE, Lines, follow
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.layout import (
    DROPPED,
    HELD,
    HOME,
    LARGE,
    MOVE,
    SMALL1,
    SMALL2,
    Board,
    Position,
    decode,
)
from sorrybox.games.ubuild.rules import must_leave_home, pips_left
from sorrybox.games.ubuild.turn import end_turn, play
from sorrybox.support.kernels import kernel, struct

# An entry of the memory. Both arrays go by seat.
MEMO = struct(key=np.int64, chances=(np.float64, 4), to_go=(np.int16, 4))

# The columns of a verdict, after each seat's chance of winning:
#   SCORE     what the player maximises; ILLEGAL for a line that can't be played
#   STAGE     equal for lines that leave the same pawns the same pips
#   MAY_END   whether the turn may stop there
#   PIPS      the least roll of the blue die that pays for the line
SCORE, STAGE, MAY_END, PIPS = range(4, 8)
VERDICT = PIPS + 1
ILLEGAL = -np.inf
STAGES = 1 << 24

# A pip is worth a little by itself, so that the expert plays on with purpose in a game already won or lost.
_PIP = 1e-4
_WINNING_LEAD = 200  # in pips


@kernel
def stage_of(board: Board, position: Position, lines: Lines, line: int) -> int:
    """A line whose every move arrives has a stage to itself. It may look poor, yet be the start of a win."""
    key, arrives = 0, True
    for column in range(ACTIONS, ACTIONS + lines[line, LENGTH]):
        kind, _, _, space = decode(lines[line, column])
        key, arrives = blend(key, lines[line, column]), arrives and (kind != MOVE or space >= HOME)
    if arrives:
        return STAGES // 2 | key & STAGES - 1
    moved = np.int64(position.moved[LARGE]) * 3 + np.int64(position.moved[SMALL1]) + position.moved[SMALL2]
    pips = pips_left(board, position, LARGE) * 13 + pips_left(board, position, SMALL1)
    return int((pips * 6 + moved) * 2 + (position.color >> 1 & 1))


@kernel
def appraise(
    board: Board,
    weights: Weights,
    doubt: float,
    starts: NDArray[np.void],
    lines: Lines,
    trial: NDArray[np.void],
    cache: NDArray[np.void],
    memory: NDArray[np.void],
    portraits: NDArray[np.void],
    layers: Layers,
    verdicts: NDArray[np.float64],
) -> None:
    """Fill `verdicts`, which start as zeros. A Claw attempt is worth the mean of its two outcomes.

    `doubt` is what each pip of a plain lead in the race adds to the score, whatever the network says.
    """
    reached, position = trial[0], trial[1]
    for line in range(len(lines)):
        trial[0] = starts[lines[line, ORIGIN]]
        verdicts[line, PIPS] = pips = follow(board, reached, lines, line)
        if pips == UNPLAYABLE:
            verdicts[line, SCORE] = ILLEGAL
            continue
        mover, gripping = reached.player, reached.phase == Phase.GRIP
        verdicts[line, STAGE] = stage_of(board, reached, lines, line)
        verdicts[line, MAY_END] = reached.phase == Phase.OVER or not must_leave_home(board, reached)
        for outcome in range(2 if gripping else 1):
            trial[1] = trial[0]
            odds = 1.0
            if gripping:
                odds = 1 - board.claw_chance if outcome else board.claw_chance
                play(board, position, DROPPED if outcome else HELD)
            if position.phase == Phase.OVER:
                verdicts[line, position.winner] += odds
                verdicts[line, SCORE] += (
                    odds * doubt * (_WINNING_LEAD if position.winner == mover else -_WINNING_LEAD)
                )
                continue
            if position.phase == Phase.PLAY:
                end_turn(board, position)
            walls = walls_key(position)
            key = walls + position.player
            for color in range(0, 4, 2):
                key = blend(key, color_key(position, color) << 32 | color_key(position, color + 1))
            memo = memory[key >> 1 & len(memory) - 1]
            if memo.key != key:
                memo.key = key
                for seat in range(board.players):
                    memo.to_go[seat] = 0
                    for which in range(board.sets):
                        portrait = portraits[seat, which]
                        describe(board, position, board.color_of[seat, which], walls, cache, portrait)
                        memo.to_go[seat] += portrait.to_go
                forward(board, weights, portraits, layers)
                for seat in range(board.players):
                    memo.chances[seat] = layers.chances[seat]
            lead = 0.0
            for seat in range(board.players):
                verdicts[line, seat] += odds * memo.chances[seat]
                lead += (memo.to_go[seat] - memo.to_go[mover]) / (board.players - 1)
            verdicts[line, SCORE] += odds * doubt * lead - odds * _PIP * memo.to_go[mover]
        verdicts[line, SCORE] += verdicts[line, mover]
