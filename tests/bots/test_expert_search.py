"""The quick search of every roll at once, on which the expert's look ahead and its training both rest."""

import random

import numpy as np
import pytest

from sorrybox import UBuild
from sorrybox.bots.expert.appraisal import ILLEGAL, SCORE, VERDICT
from sorrybox.bots.expert.candidates import Candidates
from sorrybox.bots.expert.network import shipped_weights
from sorrybox.bots.expert.search import NARROW, WIDE, Searcher
from sorrybox.bots.expert.training.curriculum import draw_game
from sorrybox.bots.expert.turn_lines import empty_lines
from sorrybox.bots.expert.ubuild_judge import positions_of
from sorrybox.games.base import after
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.notation import spell
from tests.bots.games import every_ending, played
from tests.games.scenes import play
from tests.tables.devices import TINY_MAZE


def before_rolls(game, seed=1, max_turns=300):
    record = played(game, "normal", seed=seed, max_turns=max_turns)
    return [state for state in record.states() if state.phase == Phase.ROLL]


def replies(searcher, states):
    """Each state after each roll, and the candidates that answer them in that order."""
    rolled = [state.apply(spell(roll)) for state in states for roll in searcher.rolls.tolist()]
    found = searcher.after_every_roll(positions_of(states), NARROW)
    assert found.origins.tolist() == list(range(len(rolled)))
    return rolled, found


@pytest.mark.parametrize("seed", range(8))
def test_every_roll_gets_its_odds_and_a_turn_that_it_can_pay_for(seed):
    game = draw_game(random.Random(f"search {seed}"))
    searcher = Searcher(game.board, shipped_weights())
    odds = dict(zip(map(spell, searcher.rolls.tolist()), searcher.odds, strict=True))
    assert odds == pytest.approx(dict(game.start().chance_outcomes()))
    rolled, found = replies(searcher, before_rolls(game, seed, 30)[::3])
    for row, state in enumerate(rolled):
        end = after(state, list(map(spell, found.actions(row))))
        assert end.phase != Phase.PLAY or "end" in end.legal_actions()


@pytest.mark.parametrize("options", [{}, {"fast": True, "barricades": True}])
def test_one_quick_search_of_all_rolls_comes_close_to_a_wide_search_of_each(options):
    game = UBuild(**options)
    searcher = Searcher(game.board, shipped_weights())
    rolled, found = replies(searcher, before_rolls(game))
    seats = [state.player for state in rolled]
    rows, wide = np.arange(len(seats)), searcher.turns(positions_of(rolled), WIDE)
    assert np.abs(wide.verdicts[rows, seats] - found.verdicts[rows, seats]).mean() < 0.005


def test_no_win_on_foot_is_missed_however_poor_its_first_move_looks():
    game, wins = UBuild(red_die=["claw", "ignore"]), 0
    searcher = Searcher(game.board, shipped_weights())
    rolled, found = replies(searcher, [state for seed in range(6) for state in before_rolls(game, seed)[-2:]])
    for row, state in enumerate(rolled):
        if state.view()["pips"] <= 4 and any(end.winner == state.player for end in every_ending(state)):
            assert after(state, list(map(spell, found.actions(row)))).winner == state.player
            wins += 1
    assert wins > 10


def test_a_roll_too_low_to_leave_home_is_a_pass():
    # Blue's pawns stand on the square beyond red's own wall and on the only one that a hop could reach.
    maze = TINY_MAZE | {"white": ["b1-b2"]}
    game = UBuild(colors=["blue", "red"], maze=maze, blue_die=[1, 12], red_die=["claw", "ignore"])
    state = play(game, "roll 12 ignore; move blue large sorry; move blue small1 b1; move blue small2 c1; end")
    rolled, found = replies(Searcher(game.board, shipped_weights()), [state])
    low = rolled.index(state.apply("roll 1 claw"))
    assert "end" in rolled[low].legal_actions()
    assert found.actions(low) == []
    assert found.verdicts[low, :2].sum() == pytest.approx(1)


def test_the_best_of_each_group_are_those_of_a_plain_sort():
    rng = np.random.default_rng(1)
    verdicts = np.zeros((300, VERDICT))
    verdicts[:, SCORE] = rng.choice([ILLEGAL, *range(12)], 300)
    lines = Candidates(empty_lines(rng.integers(25, size=300)), verdicts)
    for count in (1, 3, 20):
        best = lines.best(count)
        assert list(zip(best.origins, best.scores, strict=True)) == [
            (origin, score)
            for origin in range(25)
            for score in sorted(set(lines.scores[lines.origins == origin]), reverse=True)[:count]
        ]
