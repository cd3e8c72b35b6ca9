"""Mazes of several sizes in one batch."""

import pickle
import random
from collections import Counter

import numpy as np
import pytest

from sorrybox import Shakin, UBuild
from sorrybox.envs.batched import BatchedEnv
from sorrybox.envs.encoding import Encoding
from sorrybox.envs.gymnasium import VectorEnv
from tests.envs.variants import LARGE, SMALL, any_legal, wander

MAZES = [SMALL, "standard", LARGE]


@pytest.mark.parametrize(
    "game", [UBuild(3, maze=SMALL), UBuild(two_sets=True), UBuild(4, maze=LARGE)], ids=repr
)
def test_padding_adds_empty_squares_and_a_plane_that_shows_the_board(game):
    plain, padded, size = Encoding(game), pickle.loads(pickle.dumps(Encoding(game, 8))), game.maze.size
    for state in wander(game, random.Random(1), 60):
        sections = padded.split(padded.observe(state))
        board = sections.pop("board")
        assert board[:size, :size].all() and board.sum() == size * size
        for name, section in plain.split(plain.observe(state)).items():
            wide = sections[name]
            assert np.array_equal(wide[..., :size, :size] if wide.shape[-1] == 8 else wide, section)
            assert wide.sum() == section.sum()
        legal = [
            {each.name(state.player or 0, n) for n in each.mask(state).nonzero()[0]}
            for each in (plain, padded)
        ]
        assert legal[0] == legal[1]


def test_each_game_draws_a_maze_and_is_seen_and_played_as_in_that_maze():
    batch, rng, drawn = (
        BatchedEnv(UBuild(), 6, max_turns=3, mazes=MAZES),
        random.Random(1),
        [set() for _ in range(6)],
    )
    encodings = {game: Encoding(game, 8) for game in (UBuild(maze=maze) for maze in MAZES)}
    step = batch.reset(seed=1)
    for _ in range(150):
        for row in range(6):
            state, lifted = batch.game_state(row), batch.lifted(row)
            drawn[row].add(state.game)
            assert np.array_equal(step.observations[row], encodings[state.game].observe(state, None, lifted))
            assert np.array_equal(step.masks[row], encodings[state.game].mask(state, lifted))
        step = batch.step([any_legal(mask, rng) for mask in step.masks])
    assert drawn == [set(encodings)] * 6


def test_the_draw_is_even_and_follows_the_seed():
    def sizes(seed):
        views = VectorEnv(UBuild(), 600, seat=0, mazes=MAZES)
        return (
            views.encoding.split(views.reset(seed=seed)[0]["observation"])["board"].sum(axis=(1, 2)).tolist()
        )

    assert sizes(1) == sizes(1) != sizes(2)
    assert Counter(sizes(1)) == pytest.approx({16: 200, 36: 200, 64: 200}, abs=40)


def test_a_position_brings_its_maze_if_the_batch_has_it():
    batch, start = BatchedEnv(UBuild(), 4, mazes=MAZES), UBuild(maze=SMALL).start().apply("roll 1 wall")
    batch.reset(options={"position": start.code})
    assert {batch.game_state(row) for row in range(4)} == {start}
    with pytest.raises(ValueError, match="differ from these: maze"):
        batch.reset(options={"position": UBuild(maze="comet").start().code})


def test_pad_to_gives_other_mazes_the_same_shape():
    assert (
        BatchedEnv(UBuild(), 1, pad_to=8).encoding.size == BatchedEnv(UBuild(), 1, mazes=MAZES).encoding.size
    )


@pytest.mark.parametrize(
    ("game", "options", "complaint"),
    [
        (Shakin(), {"mazes": MAZES}, "mazes: Shakin' Sorry! has no maze"),
        (Shakin(), {"pad_to": 8}, "pad_to: Shakin' Sorry! has no maze"),
        (UBuild(), {"mazes": []}, "mazes"),
        (UBuild(), {"mazes": "pocket"}, "mazes"),
        (UBuild(), {"mazes": ["pockt"]}, "pocket"),
        (UBuild(), {"mazes": MAZES, "pad_to": 7}, "pad_to"),
    ],
)
def test_bad_mazes_are_explained(game, options, complaint):
    with pytest.raises(ValueError, match=complaint):
        BatchedEnv(game, 1, **options)
