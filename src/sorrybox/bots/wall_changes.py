"""What lifting each white wall, or filling each slot, would do to a player's route.

Few slots can matter to a pawn, so its way is measured again for those alone.
"""

import numpy as np

from sorrybox.bots.route_lengths import chart, charted_nearest, journey, pawn_distance, travellers
from sorrybox.games.ubuild.bits import lowest, without_lowest
from sorrybox.games.ubuild.layout import Board, Position
from sorrybox.games.ubuild.movement import open_slots, waits_at_home
from sorrybox.games.ubuild.route_finder import RINGS, deciding_slots
from sorrybox.games.ubuild.rules import wall_targets
from sorrybox.games.ubuild.squares import SQUARES
from sorrybox.games.ubuild.turn import lift_wall, place_wall
from sorrybox.support.kernels import Struct, kernel, struct

NO_SLOT = 2 * SQUARES  # stands for the walls as they are

SURVEY = struct(
    lengths=(np.int16, (4, NO_SLOT + 1)),  # by seat and slot: the seat's route once that slot is changed
    chart=(np.int64, RINGS),
)


@kernel
def change_wall(position: Position, slot: int, lifting: bool) -> None:
    if lifting:
        lift_wall(position, slot)
    else:
        place_wall(position, slot)


@kernel
def candidates(board: Board, position: Position, way: int, lifting: bool) -> int:
    return int(position.white[way]) if lifting else wall_targets(board, position, way)


@kernel
def survey_walls(board: Board, trial: Position, survey: Struct, seat: int, lifting: bool) -> bool:
    """Fill in a seat's `lengths`, and say whether any slot changes them. `trial` is left as it was."""
    lengths, rings = survey.lengths, survey.chart[:]
    length, changed = 0, False
    for slot in range(NO_SLOT + 1):
        lengths[seat, slot] = 0
    for which in range(board.sets):
        color = board.color_of[seat, which]
        for pawn in range(3):
            pawns = travellers(trial, color, pawn)
            if not pawns:
                continue
            goal, squares, extra = journey(board, trial, color, pawn)
            chart(board, trial, color, goal, squares, rings)
            pips = charted_nearest(board, trial, color, squares, rings)[0]
            length += pawns * (pips + extra)
            deciding = deciding_slots(
                board, color, open_slots(board, trial, color), rings, squares, pips, lifting
            )
            for way in range(2):
                white, doubled = trial.white[way], trial.doubled[way]
                # A barricade on the first way out has a price of its own.
                slots = deciding[way] | (board.own[color, way] if waits_at_home(trial, color) else 0)
                slots &= candidates(board, trial, way, lifting)
                while slots:
                    slot, slots = way * SQUARES + lowest(slots), without_lowest(slots)
                    change_wall(trial, slot, lifting)
                    change = pawn_distance(board, trial, color, pawn) - pips - extra
                    trial.white[way], trial.doubled[way] = white, doubled
                    lengths[seat, slot] += pawns * change
                    changed |= change != 0
    for slot in range(NO_SLOT + 1):
        lengths[seat, slot] += length
    return changed
