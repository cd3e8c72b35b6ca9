"""The network's features of a U-Build position, summed up so that the coach can put them into words."""

from dataclasses import dataclass

import numpy as np

from sorrybox.bots.expert import features
from sorrybox.bots.expert.features import PER_LEG, PORTRAIT, describe, new_atlas, walls_key
from sorrybox.games.base import State
from sorrybox.games.compiled import blank


@dataclass(frozen=True)
class Outlook:
    """One seat's way to winning."""

    steps: int = 0  # for all its pawns together; where they are walled in, once the way is opened
    barriers: int = 0  # legs of that way that white walls close
    exposure: int = 0  # legs that one more wall could close
    frozen: bool = False

    @property
    def walled_in(self) -> bool:
        return self.barriers > 0


def outlooks(state: State) -> list[Outlook]:
    board, position, atlas = state.game.board, state.position, new_atlas()
    found = []
    for seat in range(board.players):
        steps, barriers, exposure, frozen = 0.0, 0, 0, False
        for color in board.color_of[seat, : board.sets]:
            portrait = blank(PORTRAIT)
            describe(board, position, color, walls_key(position), atlas, portrait)
            seen = portrait.features
            # Once the large pawn has tagged, the last leg is only a threat of the Claw.
            legs = seen[: PER_LEG * (3 if seen[features.TAGGED] else 4)].reshape(-1, PER_LEG)
            steps += legs[:, features.LENGTH].sum() * features.SCALE_ROLLS * board.mean_roll
            barriers += np.count_nonzero(legs[:, [features.BLOCKED, features.BARRIERS]])
            exposure += np.count_nonzero(legs[:, [features.BLOCKED, features.CUTTABLE]])
            frozen |= bool(seen[features.FROZEN])
        found.append(Outlook(round(steps), barriers, exposure, frozen))
    return found
