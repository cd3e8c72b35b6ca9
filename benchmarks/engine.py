"""The engine's speed on one core, in processor time, beside the release and beside other libraries.

The two sides of each ratio take many short turns, so that both meet the same noise, and the median is shown.
OpenSpiel's games and chess are only the nearest that there are; they are not the same games.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import count
from pathlib import Path

import chess
import pyspiel

import sorrybox
from benchmarks.released import WORKING_TREE, released
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.simulation import simulate

# Given a seed, does a little work. Returns how many steps or games that was, and the seconds that it took.
Side = Callable[[int], tuple[int, float]]

# Run under either checkout, so it finds `Match` in either place.
PLAYER = """
import sys, time, sorrybox
try:
    from sorrybox.tournaments.match import Match
except ImportError:
    from sorrybox.analysis.match import Match
for line in sys.stdin:
    game, bot, players, games, seed = line.split()
    match = Match(getattr(sorrybox, game)(int(players)), (bot,) * int(players), int(seed))
    began = time.process_time()
    steps = match.play(0, int(games))["steps"].sum()
    print(steps, time.process_time() - began, flush=True)
"""


@contextmanager
def engine_of(checkout: Path) -> Iterator[Callable[..., tuple[int, float]]]:
    environment = os.environ | {"PYTHONPATH": str(checkout / "src")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", PLAYER], env=environment, **pipes) as process:

        def play(game: str, bot: str, players: int, games: int, seed: int) -> tuple[int, float]:
            print(game, bot, players, games, seed, file=process.stdin, flush=True)
            steps, seconds = process.stdout.readline().split()
            return int(steps), float(seconds)

        yield play


def timed(work: Callable[..., int], *arguments: object) -> Side:
    def side(seed: int) -> tuple[int, float]:
        began = time.process_time()
        return work(*arguments, seed), time.process_time() - began

    return side


# Once, as OpenSpiel prints a warning each time.
load_game = cache(pyspiel.load_game)


def open_spiel(name: str, games: int, seed: int) -> tuple[int, float]:
    """Only `evaluate_bots` is on the clock, not the making of states or the counting of their steps."""
    game = load_game(name)
    bots = [pyspiel.make_uniform_random_bot(player, 2 * seed + player) for player in range(2)]
    states = [game.new_initial_state() for _ in range(games)]
    began = time.process_time()
    for number, state in enumerate(states):
        pyspiel.evaluate_bots(state, bots, seed * games + number)
    took = time.process_time() - began
    return sum(state.move_number() for state in states), took


def our_python_steps(game: sorrybox.Game, steps: int, seed: int) -> int:
    rng, state = random.Random(seed), game.start()
    for _ in range(steps):
        state = state.apply(state.sample(rng) if state.is_chance else rng.choice(state.legal_actions()))
        if state.is_over:
            state = game.start()
    return steps


def chess_steps(steps: int, seed: int) -> int:
    """Chess is spared its dear tests for a draw: a game is simply cut off at move 100."""
    rng, board = random.Random(seed), chess.Board()
    for _ in range(steps):
        if not (moves := list(board.legal_moves)) or board.fullmove_number > 100:
            board = chess.Board()
            moves = list(board.legal_moves)
        board.push(rng.choice(moves))
    return steps


def simulated(game: sorrybox.Game, games: int, seed: int) -> int:
    return simulate(Match(game, ("random",) * game.players, seed), games).games


def rolled_out(start: sorrybox.State, calls: int, seed: int) -> int:
    for call in range(calls):
        sorrybox.rollouts(start, 100, seed=seed * calls + call)
    return 100 * calls


def compare(title: str, ours: Side, theirs: Side, target: float, seconds: float, unit: str = "steps") -> None:
    ours(0), theirs(0)  # compiled and warm
    rates, until = [], time.monotonic() + seconds
    for seed in count(1):
        rates.append([done / took for done, took in (ours(seed), theirs(seed))])
        if time.monotonic() > until:
            break
    our_rate, their_rate = map(statistics.median, zip(*rates, strict=True))
    ratio = statistics.median(one / other for one, other in rates)
    both = f"{our_rate:12,.0f} to {their_rate:12,.0f} {unit}/s"
    print(f"{title:52}{both} {ratio:6.2f}x (target {target:.2f}x)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=12.0, help="for each ratio")
    show = partial(compare, seconds=parser.parse_args().seconds)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with released() as checkout, engine_of(checkout) as before, engine_of(WORKING_TREE) as now:
        normal, chance = ("UBuild", "normal", 4, 100), ("UBuild", "random", 2, 300)
        show(
            "U-Build, four normal bots, to the release", partial(now, *normal), partial(before, *normal), 2.5
        )
        show("U-Build, random, to the release", partial(now, *chance), partial(before, *chance), 1.5)
        show("U-Build, random, to quoridor", partial(now, *chance), partial(open_spiel, "quoridor", 100), 12)
        shakin = partial(now, "Shakin", "random", 2, 30_000)
        show("Shakin', random, to pig", shakin, partial(open_spiel, "pig", 500), 2)
    stepping = timed(our_python_steps, sorrybox.UBuild(), 3000)
    show("U-Build, legal_actions and apply, to python-chess", stepping, timed(chess_steps, 1000), 2)
    for game, games in [(sorrybox.UBuild(), 2000), (sorrybox.Shakin(), 200_000)]:
        sides = timed(rolled_out, game.start(), games // 100), timed(simulated, game, games)
        show(f"{game.title} rollouts of 100 games, to simulate", *sides, 1 / 1.5, unit="games")


if __name__ == "__main__":
    main()
