"""The kernels that step a whole batch, written once for both games.

Row `i` of every array is game `i`. A seat's lens is `lenses[seat]`.
"""

import numpy as np
from numpy.typing import NDArray

from sorrybox.envs._kernels import act, advise, draw, mask, observe
from sorrybox.envs._layout import NO_WALL, THROW, Lens, Run
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.rules import MAX_LISTED
from sorrybox.support.kernels import Struct, kernel
from sorrybox.support.streams import Stream
from sorrybox.tournaments.playouts import branch_streams


@kernel
def play(
    board: Struct, lens: Lens, position: Struct, run: Run, dice: Stream, code: int, max_turns: int
) -> None:
    """Play `code`, and then whatever is left to chance before the next decision."""
    while True:
        run.turns += position.phase == Phase.ROLL
        act(board, position, run, draw(board, position, dice) if code == THROW else code)
        rolls = position.phase == Phase.ROLL and not lens.agent_rolls and run.turns < max_turns
        if not rolls and position.phase != Phase.GRIP:
            return
        code = THROW


@kernel
def first_illegal(masks: NDArray[np.int8], actions: NDArray[np.int64]) -> int:
    """The first game whose action its mask forbids, or -1."""
    for game in range(len(actions)):
        if not 0 <= actions[game] < masks.shape[1] or not masks[game, actions[game]]:
            return game
    return -1


@kernel
def step(
    board: Struct,
    lenses: NDArray[np.void],
    start: Struct,
    key: np.uint64,
    max_turns: int,
    positions: NDArray[np.void],
    runs: NDArray[np.void],
    streams: NDArray[np.void],
    masks: NDArray[np.int8],
    actions: NDArray[np.int64],
    observations: NDArray[np.int8],
    winners: NDArray[np.int64],
    truncated: NDArray[np.bool_],
    finals: NDArray[np.int8],
) -> int:
    """Play a legal action in every game, and count those that end; with no `actions`, begin them all."""
    scratch, ended = np.empty(MAX_LISTED, np.int64), 0
    for game in range(len(positions)):
        position, run, dice, begins = positions[game], runs[game], streams[game, 0], True
        if len(actions):
            lens = lenses[position.player]
            play(board, lens, position, run, dice, lens.codes[actions[game]], max_turns)
            winners[game] = position.winner
            truncated[game] = position.phase == Phase.ROLL and run.turns == max_turns
            begins = position.phase == Phase.OVER or truncated[game]
            if begins:
                observe(board, lens, position, run.lifted, finals[ended])
                ended += 1
                run.number += len(positions)
        if begins:
            positions[game] = start
            run.turns, run.lifted = 0, NO_WALL
            branch_streams(streams[game], key, run.number, board.players)
            if not lenses[0].agent_rolls:
                play(board, lenses[0], position, run, dice, THROW, max_turns)
        lens = lenses[position.player]
        observe(board, lens, position, run.lifted, observations[game])
        mask(board, lens, position, run.lifted, scratch, masks[game])
    return ended


@kernel
def advise_all(
    board: Struct,
    lenses: NDArray[np.void],
    level: int,
    positions: NDArray[np.void],
    runs: NDArray[np.void],
    streams: NDArray[np.void],
    actions: NDArray[np.int64],
) -> None:
    for game in range(len(positions)):
        seat = positions[game].player
        stream = streams[game, 1 + seat]
        actions[game] = advise(board, lenses[seat], positions[game], runs[game], level, stream)
