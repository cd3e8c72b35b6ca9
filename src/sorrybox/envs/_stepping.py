"""The kernels that step many games, written once for both games.

Each works on the given `rows`. A row's board is `boards[mazes[row]]`, and a seat's lens there is
`lenses[mazes[row], seat]`.
"""

import numpy as np
from numpy.typing import NDArray

from sorrybox.envs._kernels import act, advise, draw, mask, observe
from sorrybox.envs._layout import NO_WALL, THROW, Lens, Run
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.rules import MAX_LISTED
from sorrybox.support.kernels import Struct, kernel
from sorrybox.support.streams import Stream, below, branch, mix
from sorrybox.tournaments.playouts import branch_streams


@kernel
def awaits_chance(lens: Lens, position: Struct, run: Run, max_turns: int) -> bool:
    rolls = position.phase == Phase.ROLL and not lens.agent_rolls and run.turns < max_turns
    return bool(rolls or position.phase == Phase.GRIP)


@kernel
def play(
    board: Struct, lens: Lens, position: Struct, run: Run, dice: Stream, code: int, max_turns: int
) -> None:
    """Play `code`, and then whatever is left to chance before the next decision."""
    while True:
        run.turns += position.phase == Phase.ROLL
        act(board, position, run, draw(board, position, dice) if code == THROW else code)
        if not awaits_chance(lens, position, run, max_turns):
            return
        code = THROW


@kernel
def allowed(masks: NDArray[np.int8], actions: NDArray[np.int64], out: NDArray[np.bool_]) -> None:
    for row in range(len(actions)):
        out[row] = 0 <= actions[row] < masks.shape[1] and masks[row, actions[row]] != 0


@kernel
def begin_rows(
    boards: NDArray[np.void],
    lenses: NDArray[np.void],
    mazes: NDArray[np.int64],
    positions: NDArray[np.void],
    runs: NDArray[np.void],
    rows: NDArray[np.int64],
    streams: NDArray[np.void],
    max_turns: int,
    key: np.uint64,
    starts: NDArray[np.void],
    pinned: NDArray[np.bool_],
    pins: NDArray[np.void],
) -> None:
    """Begin each row's next game: at its pin if it has one, or else at the start of any maze."""
    for row in rows:
        run, dice = runs[row], streams[row, 0]
        run.number += len(positions)
        run.turns, run.lifted = 0, NO_WALL
        if pinned[row]:
            positions[row] = pins[row]
        else:
            # From a key of its own, so that a game's dice are the same whatever the mazes.
            branch(dice, mix(key), run.number)
            mazes[row] = below(dice, len(boards))
            positions[row] = starts[mazes[row]]
        board, lens = boards[mazes[row]], lenses[mazes[row], 0]
        branch_streams(streams[row], key, run.number, board.players)
        if awaits_chance(lens, positions[row], run, max_turns):
            play(board, lens, positions[row], run, dice, THROW, max_turns)


@kernel
def play_rows(
    boards: NDArray[np.void],
    lenses: NDArray[np.void],
    mazes: NDArray[np.int64],
    positions: NDArray[np.void],
    runs: NDArray[np.void],
    rows: NDArray[np.int64],
    streams: NDArray[np.void],
    max_turns: int,
    actions: NDArray[np.int64],
) -> None:
    """The ids must be legal."""
    for place in range(len(rows)):
        row = rows[place]
        board, lens = boards[mazes[row]], lenses[mazes[row], positions[row].player]
        play(board, lens, positions[row], runs[row], streams[row, 0], lens.codes[actions[place]], max_turns)


@kernel
def look_at_rows(
    boards: NDArray[np.void],
    lenses: NDArray[np.void],
    mazes: NDArray[np.int64],
    positions: NDArray[np.void],
    runs: NDArray[np.void],
    rows: NDArray[np.int64],
    seats: NDArray[np.int64],
    observations: NDArray[np.int8],
    masks: NDArray[np.int8],
) -> None:
    """Each row as one seat sees it. Its mask means something only if that seat is to move."""
    scratch = np.empty(MAX_LISTED, np.int64)
    for place in range(len(rows)):
        row = rows[place]
        board, position, lifted = boards[mazes[row]], positions[row], runs[row].lifted
        observe(board, lenses[mazes[row], seats[place]], position, lifted, observations[place])
        mask(board, lenses[mazes[row], position.player], position, lifted, scratch, masks[place])


@kernel
def advise_rows(
    boards: NDArray[np.void],
    lenses: NDArray[np.void],
    mazes: NDArray[np.int64],
    positions: NDArray[np.void],
    runs: NDArray[np.void],
    rows: NDArray[np.int64],
    streams: NDArray[np.void],
    level: int,
    actions: NDArray[np.int64],
) -> None:
    for place in range(len(rows)):
        row = rows[place]
        seat = positions[row].player
        board, lens = boards[mazes[row]], lenses[mazes[row], seat]
        actions[place] = advise(board, lens, positions[row], runs[row], level, streams[row, 1 + seat])
