"""The simple bots' one decision in Shakin': whom to rob."""

from sorrybox.bots.levels import LEVEL1, LEVEL7, NORMAL
from sorrybox.games.shakin.rules import DICE_EACH, TAKE, Board, Position, is_victim
from sorrybox.support.kernels import kernel
from sorrybox.support.streams import Stream, below

# More than every die in the box, so that one die in HOME outweighs any number in START.
_HOME_WEIGHT = 4 * DICE_EACH + 1


@kernel
def choose(level: int, board: Board, position: Position, stream: Stream) -> int:
    """`normal` robs the leader: most dice in HOME, then most in START. `random` and `easy` rob anyone.

    The higher a level of the ladder, the more often it looks who leads.
    """
    looks = below(stream, LEVEL7 - LEVEL1) < level - LEVEL1 if level >= LEVEL1 else level == NORMAL
    victim, best, ties = 0, -1, 0
    for seat in range(board.players):
        if is_victim(position, seat):
            lead = position.home[seat] * _HOME_WEIGHT + position.start[seat] if looks else 0
            if lead > best:
                best, ties = lead, 0
            if lead == best:
                ties += 1
                if ties == 1 or below(stream, ties) == 0:
                    victim = seat
    return int(TAKE | board.color_of[victim])
