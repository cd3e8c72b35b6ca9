"""The best few ways to play a turn, each with everyone's chance of winning after it."""

from typing import NamedTuple

from sorrybox.bots.expert.player import judge_of
from sorrybox.games.base import Action, State, after, require_state
from sorrybox.support.checks import whole_number

_MOST = 100


class Turn(NamedTuple):
    actions: tuple[Action, ...]  # to the next chance step, or to the end of the game
    chances: tuple[float, ...]  # of winning, by seat


def analyse(state: State, count: int = 3) -> list[Turn]:
    """Up to `count` ways to finish the turn, the best first; none at a chance step or at the end."""
    require_state(state, "analyse")
    count, seat = whole_number(count, "count", 1, _MOST), state.player
    if seat is None or state.is_chance:
        return []
    turns: dict[State, Turn] = {}
    with judge_of(state.game) as judge:
        for line in judge.lines(state, count):
            if (end := after(state, line)) not in turns:
                turns[end] = Turn(tuple(line), tuple(judge.worth(end).tolist()))
    # A win now comes before one that is merely certain.
    ranked = sorted(turns, key=lambda end: (end.winner == seat, turns[end].chances[seat]), reverse=True)
    return [turns[end] for end in ranked[:count]]
