"""How `normal` plays the red die: whatever most improves its lead in route lengths."""

import numpy as np

from sorrybox.bots.route_lengths import route_length, walls_to_clear
from sorrybox.bots.wall_changes import NO_SLOT, SURVEY, candidates, change_wall, survey_walls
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
from sorrybox.games.ubuild.rules import Refusal, claw_refusal
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.games.ubuild.turn import lift_wall, put_pawn
from sorrybox.support.kernels import Struct, kernel
from sorrybox.support.streams import Stream, below

_WORST = -(1 << 40)
# Behind two lines of walls, opening the first shortens no route yet, so each line counts by itself.
_DIGGING = 3 * SQUARES


@kernel
def lead(board: Board, survey: Struct, slot: int, seat: int) -> int:
    """How far a player is ahead after the change in `slot`, in thirds of a pip an opponent.

    The nearest rival counts most.
    """
    own, total, least = 0, 0, 1 << 30
    for other in range(board.players):
        length = int(survey.lengths[other, slot])
        if other == seat:
            own = length
        else:
            total, least = total + length, min(least, length)
    if least == 0:
        return -(1 << 30)
    return int(total + (board.players - 1) * (2 * least - 3 * own))


@kernel
def best_wall(board: Board, position: Position, stream: Stream, for_own_route: bool) -> int:
    """A wall move, or END if none helps. Walled in, it takes a harmless one, as the next may then help.

    It picks the best wall to lift, and then the best slot for it. With `for_own_route`, it does so only
    if some wall lengthens the player's own route.
    """
    # Their records are taken inside the loop: Numba frees an array after its last use, whoever holds one.
    trials, surveys, player = np.empty(1, POSITION), np.empty(1, SURVEY), position.player
    trials[0], source, lines, before = position, NO_SLOT, 0, 0
    while True:
        trial, lifting = trials[0], source == NO_SLOT
        for offset in range(board.players):
            matters = survey_walls(board, trial, surveys[0], (player + offset) % board.players, lifting)
            if for_own_route and lifting and offset == 0 and not matters:
                return END
        if lifting:
            lines = walls_to_clear(board, position, player)
            before = lead(board, surveys[0], NO_SLOT, player) - _DIGGING * lines
        choice, best, ties = NO_SLOT, _WORST, 0
        for way in range(2):
            white, doubled = trial.white[way], trial.doubled[way]
            squares = candidates(board, trial, way, lifting)
            while squares:
                slot, squares = way * SQUARES + lowest(squares), without_lowest(squares)
                score = lead(board, surveys[0], slot, player)
                if score < best or slot == source:
                    continue
                if lines:
                    change_wall(trial, slot, lifting)
                    score -= _DIGGING * walls_to_clear(board, trial, player)
                    trial.white[way], trial.doubled[way] = white, doubled
                if score > best:
                    best, ties = score, 0
                if score == best:
                    ties += 1
                    if below(stream, ties) == 0:
                        choice = slot
        if choice == NO_SLOT:
            return END
        if not lifting:
            return encode(WALL, source, choice, 0) if best + (lines > 0) > before else END
        source = choice
        lift_wall(trial, source)


@kernel
def best_claw(board: Board, position: Position, stream: Stream) -> int:
    """A Claw attempt, or END if each would help the opponent."""
    trials, surveys = np.empty(1, POSITION), np.empty(1, SURVEY)
    lengths = surveys[0].lengths
    for seat in range(board.players):
        lengths[seat, NO_SLOT] = route_length(board, position, seat)
    choice, best, ties = END, lead(board, surveys[0], NO_SLOT, position.player), 0
    for color in range(4):
        for space in range(HOME, SORRY + 1):
            if claw_refusal(board, position, color, space) == Refusal.NONE:
                trials[0], seat = position, board.seat_of[color]
                put_pawn(board, trials[0], color, LARGE, space)
                before, lengths[seat, NO_SLOT] = lengths[seat, NO_SLOT], route_length(board, trials[0], seat)
                score = lead(board, surveys[0], NO_SLOT, position.player)
                lengths[seat, NO_SLOT] = before
                if score > best or (score == best and ties):
                    ties = 1 if score > best else ties + 1
                    best = score
                    if below(stream, ties) == 0:
                        choice = encode(CLAW, color, space, 0)
    return choice
