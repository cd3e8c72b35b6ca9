import random

import pytest

from sorrybox import Shakin, UBuild, analyse, win_chances
from sorrybox.games.base import after
from tests.games.mazes import random_game
from tests.games.scenes import play, wandering


@pytest.mark.parametrize("seed", range(4))
def test_turns_are_legal_whole_different_and_ranked(seed):
    rng = random.Random(seed)
    states = [state for state, _ in wandering(random_game(rng), rng, 60) if not state.is_chance]
    for state in rng.sample(states, 3):
        turns = analyse(state, 4)
        ends = [after(state, turn.actions) for turn in turns]
        assert 1 <= len(set(ends)) == len(turns) <= 4
        assert all(end.is_chance or end.is_over for end in ends)
        assert [sum(turn.chances) for turn in turns] == pytest.approx([1] * len(turns))
        own = [round(turn.chances[state.player], 9) for turn in turns]
        assert own == sorted(own, reverse=True)


def test_it_gives_as_many_turns_as_asked_and_the_same_each_time():
    state = play(UBuild(), "roll 4 wall")
    assert [len(analyse(state, count)) for count in (1, 12)] == [1, 12]
    assert analyse(state) == analyse(state, 5)[:3]


def test_a_win_comes_first():
    nearly = {"pawns": {"red": {"large": "c1", "small1": "b1", "small2": "home"}}, "tagged": ["red"]}
    best, *others = analyse(play(UBuild().arrange(nearly), "roll 3 claw"))
    assert best == (("move red small1 home", "move red large home"), (1, 0))
    assert others


def test_in_shakin_each_take_has_its_solved_chances():
    state = play(Shakin(3), "roll R... blank", "roll BBB. blank", "roll .... sorry")
    assert analyse(state) == [((take,), win_chances(state.apply(take))) for take in ("take blue", "take red")]


def test_there_is_no_turn_at_a_chance_step_or_the_end():
    assert analyse(UBuild().start()) == analyse(play(Shakin(), "roll RRRR blank")) == []


def test_misuse_is_explained():
    with pytest.raises(ValueError, match="count: expected a whole number from 1 to 100"):
        analyse(Shakin().start(), 0)
    with pytest.raises(TypeError, match="analyse takes a state"):
        analyse(Shakin())
