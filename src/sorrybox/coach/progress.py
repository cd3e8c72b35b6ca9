"""The network's features of a U-Build position, summed up so that the coach can put them into words."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert import features
from sorrybox.bots.expert.features import PER_LEG, PORTRAIT, describe
from sorrybox.bots.expert.keys import walls_key
from sorrybox.bots.expert.relay import new_atlas
from sorrybox.games.base import State
from sorrybox.support.kernels import blank


class Progress(NamedTuple):
    """One seat's way to winning."""

    steps: int  # for all its pawns together; where they are walled in, once the way is opened
    barriers: int  # grows with the legs that white walls close, and with how many walls do
    exposure: int  # legs that are closed, or that one more wall could close
    tagged: int  # colours
    frozen: int  # colours
    safe: int  # small pawns on Home


def progress_by_seat(state: State) -> list[Progress]:
    board, atlas = state.game.board, new_atlas()
    return [
        Progress(*np.sum([_of_color(state, color, atlas) for color in colors[: board.sets]], axis=0).tolist())
        for colors in board.color_of[: board.players]
    ]


def _of_color(state: State, color: int, atlas: NDArray[np.void]) -> Progress:
    board, portrait = state.game.board, blank(PORTRAIT)
    describe(board, state.position, color, walls_key(state.position), atlas, portrait)
    seen = portrait.features
    # Once the large pawn has tagged, the last leg is only a threat of the Claw.
    legs = seen[: PER_LEG * (3 if seen[features.TAGGED] else 4)].reshape(-1, PER_LEG)
    return Progress(
        steps=round(legs[:, features.LENGTH].sum() * features.SCALE_ROLLS * board.mean_roll),
        barriers=int(np.count_nonzero(legs[:, [features.BLOCKED, features.BARRIERS]])),
        exposure=int(np.count_nonzero(legs[:, [features.BLOCKED, features.CUTTABLE]])),
        tagged=int(seen[features.TAGGED]),
        frozen=int(seen[features.FROZEN]),
        safe=int(legs[1:3, features.DONE].sum()),
    )
