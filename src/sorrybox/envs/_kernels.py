"""Each game's kernels under one name, and the forms in which Python calls them for a single game."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import overload
from numba.np.numpy_support import from_dtype
from numpy.typing import NDArray

from sorrybox.envs import _shakin, _ubuild
from sorrybox.games.shakin import rules as shakin_rules
from sorrybox.games.ubuild import turn
from sorrybox.games.ubuild.layout import BOARD
from sorrybox.games.ubuild.rules import MAX_LISTED
from sorrybox.support.kernels import Struct, kernel


def by_game(shakin: Callable[..., Any], ubuild: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel that is one or the other by its first argument, the board. Numba picks while compiling."""

    def either(board: Struct, *rest: Any) -> Any:
        return (ubuild if board.dtype == BOARD else shakin)(board, *rest)

    def compiled(board: Any, *rest: Any) -> Callable[..., Any]:
        chosen = ubuild if board == from_dtype(BOARD) else shakin
        return lambda board, *rest: chosen(board, *rest)

    overload(either, strict=False)(compiled)
    return either


observe = by_game(_shakin.observe, _ubuild.observe)
mask = by_game(_shakin.mask, _ubuild.mask)
draw = by_game(_shakin.draw, turn.draw_outcome)
play = by_game(shakin_rules.play, turn.play)
act = by_game(_shakin.act, _ubuild.act)
advise = by_game(_shakin.advise, _ubuild.advise)


# These take the board and the position as arrays of one: Numba needs microseconds to unpack a bare record.


@kernel
def observe_one(
    board: NDArray[np.void],
    lenses: NDArray[np.void],
    position: NDArray[np.void],
    seat: int,
    lifted: int,
    out: NDArray[np.int8],
) -> None:
    observe(board[0], lenses[seat], position[0], lifted, out)


@kernel
def mask_one(
    board: NDArray[np.void],
    lenses: NDArray[np.void],
    position: NDArray[np.void],
    lifted: int,
    out: NDArray[np.int8],
) -> None:
    mask(board[0], lenses[position[0].player], position[0], lifted, np.empty(MAX_LISTED, np.int64), out)


@kernel
def draw_one(board: NDArray[np.void], position: NDArray[np.void], streams: NDArray[np.void]) -> int:
    return int(draw(board[0], position[0], streams[0]))


@kernel
def play_one(board: NDArray[np.void], position: NDArray[np.void], code: int) -> None:
    play(board[0], position[0], code)
