"""Judging U-Build: a wide search of this turn, and a narrow one of the next where it pays."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import numpy as np

from sorrybox.bots.expert.features import DICE, PORTRAIT, describe_table
from sorrybox.bots.expert.judge import Chances, Judge, Shortlist, mean
from sorrybox.bots.expert.network import Weights, shipped_weights
from sorrybox.bots.expert.search import NARROW, WIDE, Positions, Searcher
from sorrybox.games.base import Action, Game, State, after
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.layout import END, POSITION
from sorrybox.games.ubuild.notation import spell
from sorrybox.support.kernels import blank

# The next roll is searched for up to this many turns that are this close to the best.
CONTENDERS = {2: 9, 3: 5, 4: 4}  # by colours in play: each makes a look dearer, and the game longer
CLOSE = 0.025

_LEAST_DOUBT, _DOUBT_OF_STRANGE_DICE = 1e-4, 3e-3


class UBuildJudge(Judge):
    """For one game, and one caller at a time."""

    def __init__(self, game: Game, weights: Weights, contenders: int | None = None) -> None:
        self.game, self.contenders = game, contenders or CONTENDERS[game.board.players * game.board.sets]
        self.searcher = Searcher(game.board, weights, _doubt(game))
        self._replies: dict[State, Chances] = {}  # a row for each roll

    def best_line(self, state: State) -> list[Action]:
        return self.pick(state, self.shortlist(state))

    def lines(self, state: State, count: int) -> list[list[Action]]:
        found = self.searcher.turns(positions_of([state]), WIDE, max(count, self.contenders))
        return [_finished(state, found.actions(row))[0] for row in range(len(found))]

    def shortlist(self, state: State) -> Shortlist:
        found = self.searcher.turns(positions_of([state]), WIDE, self.contenders)
        found = found[found.scores >= found.scores[0] - CLOSE]
        turns = [_finished(state, found.actions(row)) for row in range(len(found))]
        # Nothing is left to decide after a win, and the Claw's grip comes before the next roll.
        rivals = [row for row, (_, end) in enumerate(turns) if end.phase == Phase.ROLL]
        rows = rivals if 0 in rivals else [0]
        bonuses = (found.scores - found.verdicts[:, state.position.player])[rows].tolist()
        return Shortlist(found.verdicts[0, : self.game.players], [turns[row][0] for row in rows], bonuses)

    def pick(self, state: State, shortlist: Shortlist) -> list[Action]:
        if len(shortlist.lines) == 1:
            return shortlist.lines[0]
        seat, ends = state.position.player, [after(state, line) for line in shortlist.lines]
        self._search_replies(ends)
        # The closer look takes the place of the network's chance, and the rest of the score stays.
        scores = np.add(shortlist.bonuses, [self.worth(end)[seat] for end in ends])
        return shortlist.lines[int(scores.argmax())]

    def outcome_worth(self, state: State, outcome: Action) -> Chances:
        if state.phase != Phase.ROLL:
            return super().outcome_worth(state, outcome)
        self._search_replies([state])
        chances: Chances = self._replies[state][self.searcher.rolls.tolist().index(outcome.code)]
        return chances

    def _chances(self, state: State) -> Chances:
        if state.phase == Phase.GRIP:
            return _over_grips(state, self.chances)
        starts = positions_of([state])
        found = self.searcher.standing(starts) if state.is_chance else self.searcher.turns(starts, WIDE)
        return found.verdicts[0, : self.game.players]

    def _worth(self, state: State) -> Chances:
        if not state.is_chance:
            return self.worth(after(state, self.best_line(state)))
        if state.phase == Phase.GRIP:
            return _over_grips(state, self.worth)
        self._search_replies([state])
        weighted: Chances = (self.searcher.odds[:, None] * self._replies[state]).sum(0)
        return weighted

    def _search_replies(self, states: Sequence[State]) -> None:
        """Find the best turn for every roll from each state, all in one batch, and keep only those."""
        if all(state in self._replies for state in states):
            return
        players = self.game.players
        chances = self.searcher.after_every_roll(positions_of(states), NARROW).verdicts[:, :players]
        self._replies = dict(zip(states, chances.reshape(len(states), -1, players), strict=True))


_idle: deque[UBuildJudge] = deque(maxlen=6)  # the last one used comes first


@contextmanager
def borrow_judge(game: Game) -> Iterator[UBuildJudge]:
    """Judges are used again, since a judge's memory makes it quicker but never changes an answer."""
    judge = _take_idle(game) or UBuildJudge(game, shipped_weights())
    yield judge
    _idle.appendleft(judge)


def _take_idle(game: Game) -> UBuildJudge | None:
    for judge in _idle.copy():
        if judge.game == game:
            with suppress(ValueError):  # Another thread was quicker.
                _idle.remove(judge)
                return judge
    return None


def _over_grips(state: State, rate: Callable[[State], Chances]) -> Chances:
    return mean((odds, rate(state.apply(grip))) for grip, odds in state.chance_outcomes().items())


def _doubt(game: Game) -> float:
    """With dice far from the box's, the network may rate standing still best for ever. Racing never does."""
    portrait = blank(PORTRAIT)
    describe_table(game.board, game.start().position, game.board.color_of[0, 0], portrait)
    strangeness = sum(feature * feature for feature in portrait.features[DICE].tolist())
    return _LEAST_DOUBT + _DOUBT_OF_STRANGE_DICE * float(strangeness)


def positions_of(states: Sequence[State]) -> Positions:
    return np.frombuffer(bytearray().join(state.position.tobytes() for state in states), POSITION)


def _finished(state: State, codes: list[int]) -> tuple[list[Action], State]:
    """A line with `end` added if it is due, and the state that it leaves."""
    line = [spell(code) for code in codes]
    end = after(state, line)
    return ([*line, spell(END)], end.apply(spell(END))) if end.phase == Phase.PLAY else (line, end)
