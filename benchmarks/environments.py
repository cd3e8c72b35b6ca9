"""Random legal play on one core: our U-Build environments against public ones, which play other games.

Needs the `bench` extra. The sides take turns, so that all meet the same noise, and medians are reported.
"""

import argparse
import os
import statistics
import time
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from sorrybox import UBuild
from sorrybox.envs.batched import BatchedEnv

GAMES, VECTOR_GAMES = 1024, 256

# Plays for a moment, and gives the steps taken and the processor time that counts.
Side = Callable[[], tuple[int, float]]


def aec(env: Any) -> Side:
    """The usual loop, all of it on the clock: observing, choosing, stepping and resetting."""
    rng = np.random.default_rng(1)
    env.reset(seed=1)

    def play() -> tuple[int, float]:
        began, steps = time.process_time(), 0
        env.reset()
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                legal = np.flatnonzero(seen["action_mask"])
                env.step(legal[rng.integers(len(legal))])
                steps += 1
        return steps, time.process_time() - began

    return play


def our_batch() -> Side:
    """`step` is on the clock, with its checks, observations, masks, dice and resets. Choosing is not."""
    env = BatchedEnv(UBuild(), GAMES)
    env.reset(seed=1)

    def play() -> tuple[int, float]:
        actions = env.bot_actions("random")
        began = time.process_time()
        env.step(actions)
        return GAMES, time.process_time() - began

    # Into the thick of the games: the first turns have few moves to list.
    for _ in range(1000):
        play()
    return play


def vector(name: str) -> Side:
    """`step` is on the clock, with the opponent's turns. Choosing is not."""
    import gymnasium

    import sorrybox.envs.gymnasium  # noqa: F401 (registers the ids)

    env, rng = gymnasium.make_vec(name, VECTOR_GAMES, opponents="easy"), np.random.default_rng(1)
    seen, _ = env.reset(seed=1)

    def play() -> tuple[int, float]:
        nonlocal seen
        actions = (seen["action_mask"] * (1 + rng.random(seen["action_mask"].shape))).argmax(axis=1)
        began = time.process_time()
        seen, *_ = env.step(actions)
        return VECTOR_GAMES, time.process_time() - began

    return play


def pgx_batch() -> Side:
    """The jitted `step` is on the clock, with its observations and masks. Choosing and resets are not."""
    import jax
    import pgx
    from pgx.experimental import act_randomly

    env = pgx.make("backgammon")
    init, step, choose = jax.jit(jax.vmap(env.init)), jax.jit(jax.vmap(env.step)), jax.jit(act_randomly)
    key = jax.random.PRNGKey(1)
    state = init(jax.random.split(key, GAMES))

    def play() -> tuple[int, float]:
        nonlocal key, state
        key, choosing, rolling = jax.random.split(key, 3)
        if state.terminated.mean() > 0.1:
            state = init(jax.random.split(key, GAMES))
        given = jax.block_until_ready(
            (state, choose(choosing, state.legal_action_mask), jax.random.split(rolling, GAMES))
        )
        began = time.process_time()
        state = jax.block_until_ready(step(*given))
        return GAMES, time.process_time() - began

    return play


def rate(side: Side, seconds: float) -> float:
    steps, took = 0, 0.0
    while took < seconds:
        more, longer = side()
        steps, took = steps + more, took + longer
    return steps / took


def compare(ours: Side, rivals: dict[str, Side], rounds: int, seconds: float) -> None:
    sides = [ours, *rivals.values()]
    for side in sides:
        side()
    our_rates, *theirs = zip(*([rate(side, seconds) for side in sides] for _ in range(rounds)), strict=True)
    print(f"  {'U-Build':32}{statistics.median(our_rates):12,.0f} steps/s")
    for name, rates in zip(rivals, theirs, strict=True):
        ratio = statistics.median(np.divide(our_rates, rates))
        print(f"  {name:32}{statistics.median(rates):12,.0f} steps/s; U-Build is {ratio:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=1.0, help="for each side of each round")
    given = parser.parse_args()
    # Before JAX starts its threads. Where this is missing, processor time still counts every thread.
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ["JAX_PLATFORMS"] = "cpu"
    warnings.simplefilter("ignore", DeprecationWarning)
    from pettingzoo.classic import connect_four_v3

    from sorrybox.envs.pettingzoo import env

    print("PettingZoo (target: 2x connect_four_v3)")
    rivals = {
        "connect_four_v3": aec(connect_four_v3.env()),
        "the same, with no wrappers": aec(connect_four_v3.raw_env()),
    }
    compare(aec(env(UBuild())), rivals, given.rounds, given.seconds)
    print(f"A native Gymnasium vector of {VECTOR_GAMES} games against easy")
    rivals = {"Gymnasium's loop over ours": vector("sorrybox/UBuild-v0")}
    compare(vector("sorrybox/UBuildVector-v0"), rivals, given.rounds, given.seconds)
    print(f"{GAMES:,} games at once (target: 20x)")
    compare(our_batch(), {"Pgx backgammon": pgx_batch()}, given.rounds, given.seconds)


if __name__ == "__main__":
    main()
