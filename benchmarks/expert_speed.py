"""How long `expert` thinks on the standard maze, and how long a review takes, in processor time.

Each action is asked for singly, as at a table, where a turn's actions share one search.
"""

import argparse
import random
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from sorrybox import Record, UBuild, bot
from sorrybox.coach import plans
from sorrybox.coach.review_report import reviewing
from sorrybox.games.phases import Phase
from sorrybox.support.jobs import finish

TABLES = ({"players": 2}, {"players": 4}, {"two_sets": True, "fast": True, "barricades": True})


def timed_game(
    game: UBuild, seed: int, clock: Callable[[], float] = time.process_time
) -> tuple[list[float], Record]:
    """The seconds of each of the expert's turns against `normal`, and the record."""
    state, rng, normal = game.start(), random.Random(seed), bot("normal", seed)
    turns, actions = [], []
    while not state.is_over:
        if state.phase == Phase.ROLL and state.player == 0:
            turns.append(0.0)
        if state.is_chance:
            actions.append(state.sample(rng))
        elif state.player == 0:
            began = clock()
            actions.append(plans.choose("expert", state, seed))
            turns[-1] += clock() - began
        else:
            actions.append(normal.choose(state))
        state = state.apply(actions[-1])
    return turns, Record(game, actions)


def wall_times(options: dict[str, Any], seed: int) -> list[float]:
    return timed_game(UBuild(**options), seed, time.perf_counter)[0]


def timed_review(record: Record) -> float:
    began = time.process_time()
    finish(reviewing(record))
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    games = parser.parse_args().games
    timed_review(timed_game(UBuild(), -1)[1])  # compiles, off the clock
    for options in TABLES:
        played = [timed_game(UBuild(**options), seed) for seed in range(games)]
        turns = 1000 * np.concatenate([turns for turns, _ in played])
        reviews = np.array([timed_review(record) for _, record in played])
        print(
            f"{UBuild(**options)}: a turn takes {turns.mean():.0f} ms, at worst {turns.max():.0f} ms; "
            f"a review {reviews.mean():.2f} s, at worst {reviews.max():.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
