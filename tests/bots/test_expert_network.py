"""The U-Build evaluator: its features against plain searches, its two forward passes, and its training."""

import random
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest

from sorrybox import UBuild, win_chances
from sorrybox.bots.expert import features
from sorrybox.bots.expert.array_files import read_arrays
from sorrybox.bots.expert.color_routes import NO_SLOT, STANDING, best_lift, new_route_cache, worst_wall
from sorrybox.bots.expert.dense_layer import dense
from sorrybox.bots.expert.hashes import walls_key
from sorrybox.bots.expert.network import LAYERS, WEIGHTS_FILE, forward, shipped_weights
from sorrybox.bots.expert.pawn_route import BARRIER_PIPS, ROUTE, survey
from sorrybox.bots.expert.training import schedule
from sorrybox.bots.expert.training.curriculum import draw_game, draw_maze
from sorrybox.bots.expert.training.learning import gradient
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.layout import SMALL1
from sorrybox.games.ubuild.squares import slot_name, slots_around, slots_in
from sorrybox.support.kernels import blank
from tests.bots.games import every_ending, played
from tests.tables.devices import TINY_MAZE


def steps_to_sorry(plan, color, walls):
    """From Home, by a plain queue; None if there is no way."""
    shut = {*walls, *(slot for other in range(4) if other != color for slot in plan.walls[other])}
    steps, queue = {plan.homes[color]: 0}, deque([plan.homes[color]])
    while queue:
        if (square := queue.popleft()) in plan.sorry:
            return steps[square]
        for slot, beyond in slots_around(square, plan.size).items():
            if slot not in shut and beyond not in steps and beyond not in plan.homes:
                steps[beyond] = steps[square] + 1
                queue.append(beyond)
    return None


def portraits_of(state):
    board, position = state.game.board, state.position
    portraits, cache = np.zeros((4, 2), features.PORTRAIT), new_route_cache()
    for seat, which in product(range(board.players), range(board.sets)):
        color = board.color_of[seat, which]
        features.describe(board, position, color, walls_key(position), cache, portraits[seat, which])
    return portraits


def test_legs_match_trying_every_wall():
    rng, kinds = random.Random(1), set()
    for _ in range(25):
        game = UBuild(maze=draw_maze(rng, barricades=True))
        plan, board, color, route = game.maze.plan, game.board, rng.randrange(4), blank(ROUTE)
        survey(board, game.start().position, color, board.sorry, board.home[color], route)
        white = list(plan.white)
        length = steps_to_sorry(plan, color, white)
        without = {
            slot: steps_to_sorry(plan, color, white[:at] + white[at + 1 :]) for at, slot in enumerate(white)
        }
        lifted = {length, *without.values()}
        assert route.bare == steps_to_sorry(plan, color, [])
        assert (route.barriers == 0, route.barriers < 2) == (length is not None, lifted != {None})
        if lifted != {None}:
            assert route.lifted == min(lifted - {None})
            helpful = {slot for slot, steps in without.items() if steps == route.lifted != length}
            assert set(slots_in(route.helpful)) == helpful
        if length is not None:
            free = plan.slots().difference(white, *plan.walls)
            placed = [steps_to_sorry(plan, color, [*white, slot]) for slot in free]
            assert (route.length, route.cuts) == (length, placed.count(None))
            assert route.detour == max(filter(None, placed), default=length) - length
        kinds |= {name for name in ("barriers", "cuts", "detour", "run") if route[name]}
    assert len(kinds) == 4


def red_routes(white):
    """Red's routes at the start: out, and the same way back three times."""
    game = UBuild(maze=TINY_MAZE | {"white": white}, barricades=True)
    position = game.start().position
    return features.routes_of(
        game.board, position, 0, SMALL1, walls_key(position), STANDING, new_route_cache()
    )


def test_one_wall_is_judged_by_all_the_legs_that_it_holds_up():
    assert best_lift(red_routes([]), 4) == NO_SLOT
    assert slot_name(best_lift(red_routes(["b1-b2", "c3-c4"]), 4)) == "b1-b2"
    assert worst_wall(red_routes([]), 4) == (4 * BARRIER_PIPS, 4)


@pytest.mark.parametrize("fast", [False, True])
def test_a_sure_finish_by_the_features_is_a_real_one(fast):
    game, promised = UBuild(fast=fast), 0
    for seed in range(12):
        for state in played(game, "normal", seed=seed).states():
            seen = portraits_of(state)["features"][state.player, 0] if state.phase == Phase.ROLL else None
            for feature, red in ((features.FINISH_WALKING, "claw"), (features.FINISH_DIRECT, "ignore")):
                if seen is not None and seen[feature]:
                    least = 7 - round(6 * seen[feature])
                    endings = every_ending(state.apply(f"roll {least} {red}"))
                    assert any(end.winner == state.player for end in endings)
                    promised += 1
    assert promised > 20


@pytest.mark.parametrize("options", [{}, {"players": 3}, {"players": 4, "fast": True}, {"two_sets": True}])
def test_the_compiled_network_is_the_one_that_was_trained(options):
    game, parameters = UBuild(**options), read_arrays(WEIGHTS_FILE)
    for state in played(game, "normal").states():
        if state.phase == Phase.ROLL:
            seen = portraits_of(state)["features"][None, : game.players, : game.board.sets]
            chances, _ = gradient(parameters, seen, np.zeros((1, game.players)))
            assert win_chances(state) == pytest.approx(chances[0], abs=1e-4)
    assert WEIGHTS_FILE.stat().st_size < 1_000_000


def test_the_vector_layer_gives_the_same_bits_as_numpy():
    state, weights, layers = played(UBuild(), "normal").states()[40], shipped_weights(), blank(LAYERS)
    portraits, expected = portraits_of(state), np.empty_like(weights.first_bias)
    forward(state.game.board, weights, portraits, layers)
    dense(expected, portraits[0, 0].features, weights.first, weights.first_bias, 0)
    assert expected.any()
    assert layers.first[0].tolist() == expected.tolist()


def test_turning_the_standard_maze_changes_no_chance():
    one, other = (UBuild(colors=colors).start() for colors in (["red", "yellow"], ["blue", "green"]))
    assert win_chances(one) == win_chances(other)


def test_the_gradient_is_the_slope_of_the_loss():
    rng = np.random.default_rng(1)
    parameters = {name: array.astype(float) for name, array in read_arrays(WEIGHTS_FILE).items()}
    seen, targets = rng.random((5, 3, 2, features.FEATURES)) / 4, rng.dirichlet([1] * 3, 5)
    for name, slope in gradient(parameters, seen, targets)[1].items():
        nudge = 1e-7 * rng.normal(size=slope.shape)
        up, down = (
            -(
                targets * np.log(gradient(parameters | {name: parameters[name] + step}, seen, targets)[0])
            ).sum()
            for step in (nudge, -nudge)
        )
        assert (up - down) / 2 == pytest.approx((slope * nudge).sum(), rel=1e-3)


def test_the_curriculum_covers_players_variants_and_mazes():
    rng = random.Random(1)
    games = [draw_game(rng) for _ in range(80)]
    assert {game.players for game in games} == {2, 3, 4}
    assert {game.maze.size for game in games} == {4, 5, 6, 7, 8}
    for variant in ("barricades", "fast", "two_sets"):
        assert {getattr(game, variant) for game in games} == {False, True}


def trained(workers):
    with ThreadPoolExecutor(workers) as threads:
        *_, last = schedule.train(seed=1, rounds=3, workers=threads)
    return last


def test_training_follows_its_seed_with_any_workers_and_learns_that_a_lead_is_good(monkeypatch):
    monkeypatch.setattr(
        schedule, "draw_game", lambda _: UBuild(fast=True, maze=draw_maze(random.Random(3), False))
    )
    monkeypatch.setattr(schedule, "_SETTINGS", (4, 4))
    first, again = (trained(workers) for workers in (1, 2))
    assert all(np.array_equal(array, again.parameters[name]) for name, array in first.parameters.items())
    game = schedule.draw_game(None)
    *_, last = (state for state in played(game, "normal", "random").states() if state.phase == Phase.ROLL)
    chances, _ = gradient(first.parameters, portraits_of(last)["features"][None, :2, :1], np.zeros((1, 2)))
    assert chances[0, 0] > 0.6
