import json
import random
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sorrybox import IllegalActionError, Shakin, UBuild
from sorrybox.support.catalogue import english
from tests.games import oracle
from tests.games.mazes import random_game
from tests.games.scenes import wandering

RECORDED = (Path(__file__).parents[1] / "data" / "positions.jsonl").read_text().splitlines()
SEEDS = st.integers(0, 2**32)


def assert_same(state, naive):
    assert (state.player, state.winner) == (naive.player, naive.winner)
    assert naive.view().items() <= state.view().items()
    assert sorted(state.legal_actions()) == sorted(naive.legal())
    assert state.is_over or state.legal_actions() or state.chance_outcomes()


@pytest.mark.parametrize("number", range(len(RECORDED)))
def test_games_of_an_independent_implementation_replay_exactly(number):
    recorded = json.loads(RECORDED[number])
    state = {"shakin": Shakin, "ubuild": UBuild}[recorded["game"]](**recorded["options"]).start()
    for step in recorded["steps"]:
        legal = state.legal_actions()
        assert (state.player, state.is_chance) == (step["player"], "legal" not in step)
        assert len(legal) == step.get("legal", 0)
        assert sorted(a for a in legal if not a.startswith("wall")) == sorted(step.get("listed", []))
        assert step["action"] in (legal or state.chance_outcomes())
        state = state.apply(step["action"])
    assert recorded["view"].items() <= state.view().items()
    assert state.winner == recorded["winner"]


@given(st.permutations(oracle.COLORS), st.integers(2, 4), SEEDS)
def test_shakin_agrees_with_the_oracle_and_conserves_dice(colors, players, seed):
    rng, naive = random.Random(seed), oracle.Shakin(colors[:players])
    state = Shakin(colors=colors[:players]).start()
    while not state.is_over:
        action = state.sample(rng) if state.is_chance else rng.choice(state.legal_actions())
        state = state.apply(str(action))
        naive.play(action)
        assert_same(state, naive)
        assert sum(state.view()["start"].values()) + sum(state.view()["home"].values()) == 4 * players


def any_action(rng, size):
    squares, color = [*oracle.all_squares(min(size + 1, 8)), "home", "sorry"], rng.choice(oracle.COLORS)
    slots = [oracle.slot(at, rng.choice(oracle.neighbours(at, 8))) for at in rng.sample(squares[:-2], 2)]
    return rng.choice(
        [
            *(f"move {color} {pawn} {rng.choice(squares)}" for pawn in ("large", *oracle.SMALL)),
            f"wall {slots[0]} {rng.choice(slots)}",
            f"claw {color} {rng.choice(squares[-2:])}",
            rng.choice(["end", "held", "dropped", f"roll {rng.randint(0, 13)} claw"]),
        ]
    )


@settings(max_examples=60)
@given(SEEDS)
def test_ubuild_agrees_with_the_oracle_in_any_maze_with_any_options(seed):
    rng = random.Random(seed)
    game = random_game(rng)
    naive = oracle.UBuild(**game.options())
    for before, action in wandering(game, rng, 120):
        stray = any_action(rng, game.maze.size)
        if stray not in [*before.legal_actions(), *before.chance_outcomes()]:
            with pytest.raises(IllegalActionError):
                before.apply(stray)
        state = before.apply(str(action))
        naive.play(action)
        assert_same(state, naive)
        view = state.view()
        standing = [
            s for spaces in view["pawns"].values() for s in spaces.values() if s not in ("home", "sorry")
        ]
        assert len(standing) == len(set(standing))
        assert len(view["white"]) == len(game.maze.to_data()["white"])


@settings(max_examples=12)
@given(SEEDS)
def test_a_drawn_route_is_walkable_and_as_long_as_its_cost(seed):
    rng = random.Random(seed)
    game = random_game(rng)
    naive = oracle.UBuild(**game.options())
    for state, action in wandering(game, rng, 60):
        for move, cost in naive.moves().items() if state.legal_actions() else ():
            told = state.details(move)
            spaces = [naive.space(told["color"], square) for square in told["route"]]
            steps = [(one, other) for one, other in pairwise(spaces) if one != other]
            assert (spaces[0], spaces[-1], told["cost"]) == (told["from"], told["to"], cost)
            assert len(steps) == cost + told["bump"]
            assert all(b in oracle.neighbours(a, game.maze.size) for a, b in pairwise(told["route"]))
            assert all(b in naive.steps(told["color"], a, a == told["from"]) for a, b in steps)
        logged = state.told(state.details(action), state.apply(action))
        assert english(logged, game.colors).endswith((".", "!"))
        naive.play(action)
