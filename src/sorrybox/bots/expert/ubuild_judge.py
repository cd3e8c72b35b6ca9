"""Judging U-Build: a wide search of this turn, and a narrow one of the next where it pays."""

import threading
from collections.abc import Sequence
from functools import reduce

import numpy as np

from sorrybox.bots.expert.judge import Chances, Judge, mean
from sorrybox.bots.expert.network import Weights, shipped_weights
from sorrybox.bots.expert.search import NARROW, WIDE, Positions, Searcher
from sorrybox.games.base import Action, Game, Phase, State
from sorrybox.games.ubuild.layout import END, POSITION
from sorrybox.games.ubuild.notation import spell
from sorrybox.games.ubuild.turn import play

# The next roll is searched for up to this many turns that are this close to the best.
CONTENDERS = 4
CLOSE = 0.02


class UBuildJudge(Judge):
    """For one game and one thread."""

    def __init__(self, game: Game, weights: Weights, contenders: int = CONTENDERS) -> None:
        self.game, self.contenders = game, contenders
        self.searcher = Searcher(game.board, weights)
        self._rolls = game.start().chance_outcomes()
        self._replies: dict[State, dict[Action, Chances]] = {}

    def best_line(self, state: State) -> list[Action]:
        found = self.searcher.turns(_positions([state]), WIDE, self.contenders)
        found = found[found.scores >= found.scores[0] - CLOSE]
        turns = [_finished(state, found.actions(row)) for row in range(len(found))]
        # Nothing is left to decide after a win, and the Claw's grip comes before the next roll.
        rivals = [row for row, (_, end) in enumerate(turns) if end.phase == Phase.ROLL]
        if len(rivals) < 2 or rivals[0] != 0:
            return turns[0][0]
        seat, ends = state.position.player, [turns[row][1] for row in rivals]
        self._search_replies(ends)
        # The closer look takes the place of the network's chance, and the rest of the score stays.
        scores = (found.scores - found.verdicts[:, seat])[rivals] + [self.worth(end)[seat] for end in ends]
        return turns[rivals[scores.argmax()]][0]

    def outcome_worth(self, state: State, outcome: Action) -> Chances:
        if state.phase != Phase.ROLL:
            return super().outcome_worth(state, outcome)
        self._search_replies([state])
        return self._replies[state][outcome]

    def _chances(self, state: State) -> Chances:
        if state.phase == Phase.GRIP:
            return mean(
                (odds, self.chances(state.apply(grip))) for grip, odds in state.chance_outcomes().items()
            )
        starts = _positions([state])
        found = self.searcher.standing(starts) if state.is_chance else self.searcher.turns(starts, WIDE)
        return found.verdicts[0, : self.game.players]

    def _worth(self, state: State) -> Chances:
        if not state.is_chance:
            return self.worth(after(state, self.best_line(state)))
        outcomes = self._rolls if state.phase == Phase.ROLL else state.chance_outcomes()
        return mean((odds, self.outcome_worth(state, outcome)) for outcome, odds in outcomes.items())

    def _search_replies(self, states: Sequence[State]) -> None:
        """Find the best turn for every roll from each state, all in one batch, and keep only those."""
        if all(state in self._replies for state in states):
            return
        starts = _positions([state for state in states for _ in self._rolls])
        for position, roll in zip(starts, [*self._rolls] * len(states), strict=True):
            play(self.game.board, position, roll.code)
        rows = iter(self.searcher.turns(starts, NARROW).verdicts[:, : self.game.players])
        self._replies = {state: {roll: next(rows) for roll in self._rolls} for state in states}


_this_thread = threading.local()


def ubuild_judge(game: Game) -> UBuildJudge:
    """Each thread keeps its last judge, whose memory makes it quicker but never changes an answer."""
    judge: UBuildJudge | None = getattr(_this_thread, "judge", None)
    if judge is None or judge.game != game:
        judge = _this_thread.judge = UBuildJudge(game, shipped_weights())
    return judge


def after(state: State, actions: Sequence[Action]) -> State:
    return reduce(State.apply, actions, state)


def _positions(states: Sequence[State]) -> Positions:
    return np.frombuffer(bytearray().join(state.position.tobytes() for state in states), POSITION)


def _finished(state: State, codes: list[int]) -> tuple[list[Action], State]:
    """A line with `end` added if it is due, and the state that it leaves."""
    line = [spell(code) for code in codes]
    end = after(state, line)
    return ([*line, spell(END)], end.apply(spell(END))) if end.phase == Phase.PLAY else (line, end)
