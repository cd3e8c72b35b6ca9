"""How `normal` plays the red die: whatever most improves its lead in route lengths."""

import numpy as np

from sorrybox.bots.route_lengths import lead, route_length, walls_to_clear
from sorrybox.games.ubuild.bits import lowest, without_lowest
from sorrybox.games.ubuild.layout import (
    CLAW,
    END,
    HOME,
    LARGE,
    POSITION,
    SORRY,
    WALL,
    Board,
    Position,
    encode,
)
from sorrybox.games.ubuild.rules import Refusal, claw_refusal, wall_targets
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.games.ubuild.turn import lift_wall, place_wall, put_pawn
from sorrybox.support.kernels import kernel
from sorrybox.support.streams import Stream, below

_WORST = -(1 << 40)
_NO_SLOT = -1


@kernel
def wall_score(board: Board, position: Position, walled_in: bool) -> int:
    """Behind two lines of walls, opening the first shortens no route yet, so it is rewarded by itself."""
    seat = position.player
    digging = 3 * SQUARES * walls_to_clear(board, position, seat) if walled_in else 0
    return lead(board, position, seat) - digging


@kernel
def best_slot(board: Board, trial: Position, stream: Stream, source: int, walled_in: bool) -> tuple[int, int]:
    """The best wall to lift or, given the `source` of a lifted one, the best slot for it; and its score."""
    choice, best, ties = _NO_SLOT, _WORST, 0
    for way in range(2):
        white, doubled = trial.white[way], trial.doubled[way]
        squares = white if source == _NO_SLOT else wall_targets(board, trial, way)
        while squares:
            slot = way * SQUARES + lowest(squares)
            squares = without_lowest(squares)
            if slot == source:
                continue
            if source == _NO_SLOT:
                lift_wall(trial, slot)
            else:
                place_wall(trial, slot)
            score = wall_score(board, trial, walled_in)
            trial.white[way], trial.doubled[way] = white, doubled
            if score > best:
                best, ties = score, 0
            if score == best:
                ties += 1
                if below(stream, ties) == 0:
                    choice = slot
    return choice, best


@kernel
def best_wall(board: Board, position: Position, stream: Stream) -> int:
    """A wall move, or END if none helps. Walled in, it takes a harmless one, as the next may then help."""
    trials = np.empty(1, POSITION)
    trials[0] = position
    walled_in = walls_to_clear(board, position, position.player) > 0
    source, _ = best_slot(board, trials[0], stream, _NO_SLOT, walled_in)
    if source == _NO_SLOT:
        return END
    lift_wall(trials[0], source)
    target, score = best_slot(board, trials[0], stream, source, walled_in)
    if target == _NO_SLOT or score + walled_in <= wall_score(board, position, walled_in):
        return END
    return encode(WALL, source, target, 0)


@kernel
def lifting_helps(board: Board, position: Position) -> bool:
    """Whether some white wall lengthens the player's own route, and so is better moved before the pawns."""
    trials = np.empty(1, POSITION)
    length = route_length(board, position, position.player)
    for way in range(2):
        squares = position.white[way]
        while squares:
            trials[0] = position
            lift_wall(trials[0], way * SQUARES + lowest(squares))
            if route_length(board, trials[0], position.player) < length:
                return True
            squares = without_lowest(squares)
    return False


@kernel
def best_claw(board: Board, position: Position, stream: Stream) -> int:
    """A Claw attempt, or END if each would help the opponent."""
    trials = np.empty(1, POSITION)
    choice, best, ties = END, lead(board, position, position.player), 0
    for color in range(4):
        for space in range(HOME, SORRY + 1):
            if claw_refusal(board, position, color, space) == Refusal.NONE:
                trials[0] = position
                put_pawn(board, trials[0], color, LARGE, space)
                score = lead(board, trials[0], position.player)
                if score > best or (score == best and ties):
                    ties = 1 if score > best else ties + 1
                    best = score
                    if below(stream, ties) == 0:
                        choice = encode(CLAW, color, space, 0)
    return choice
