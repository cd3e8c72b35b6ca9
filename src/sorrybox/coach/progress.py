"""The network's features of a U-Build position, summed up so that the coach can put them into words."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert import features
from sorrybox.bots.expert.color_routes import new_route_cache
from sorrybox.bots.expert.features import PER_ROUTE, PORTRAIT, describe
from sorrybox.bots.expert.hashes import walls_key
from sorrybox.games.base import State
from sorrybox.support.kernels import blank


class Progress(NamedTuple):
    """One seat's way to winning."""

    steps: int  # for all its pawns together; where they are walled in, once the way is opened
    barriers: int  # grows with the routes that white walls close, and with how many walls do
    exposure: int  # routes that are closed, or that one more wall could close
    tagged: int  # colours
    frozen: int  # colours
    safe: int  # small pawns on Home


def progress_by_seat(state: State) -> list[Progress]:
    board, cache = state.game.board, new_route_cache()
    return [
        Progress(*np.sum([_of_color(state, color, cache) for color in colors[: board.sets]], axis=0).tolist())
        for colors in board.color_of[: board.players]
    ]


def _of_color(state: State, color: int, cache: NDArray[np.void]) -> Progress:
    board, portrait = state.game.board, blank(PORTRAIT)
    describe(board, state.position, color, walls_key(state.position), cache, portrait)
    seen = portrait.features
    # Once the large pawn has tagged, the last route is only a threat of the Claw.
    routes = seen[: PER_ROUTE * (3 if seen[features.TAGGED] else 4)].reshape(-1, PER_ROUTE)
    return Progress(
        steps=round(routes[:, features.LENGTH].sum() * features.SCALE_ROLLS * board.mean_roll),
        barriers=int(np.count_nonzero(routes[:, [features.BLOCKED, features.BARRIERS]])),
        exposure=int(np.count_nonzero(routes[:, [features.BLOCKED, features.CUTTABLE]])),
        tagged=int(seen[features.TAGGED]),
        frozen=int(seen[features.FROZEN]),
        safe=int(routes[1:3, features.DONE].sum()),
    )
