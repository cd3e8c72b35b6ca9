"""Random play on one core: our kernels against OpenSpiel's nearest C++ games, which are not the same games.

The two sides take turns, so that both meet the same noise, and the median ratio is reported.
"""

import argparse
import statistics
import time

import pyspiel

from sorrybox import Game, Shakin, UBuild
from sorrybox.tournaments.match import Match


def ours(game: Game, seconds: float, seed: int) -> float:
    match, batch, games, steps = Match(game, ("random", "random"), seed), 500, 0, 0
    match.play(0, 1)
    began = time.perf_counter()
    while (took := time.perf_counter() - began) < seconds:
        steps += int(match.play(games, batch)["steps"].sum())
        games += batch
        batch *= 2 if took < seconds / 20 else 1
    return steps / took


def theirs(name: str, seconds: float, seed: int) -> float:
    """Only `evaluate_bots` is on the clock, not the making of states or the counting of their steps."""
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(player, seed + player) for player in range(2)]
    took, games, steps = 0.0, 0, 0
    while took < seconds:
        states = [game.new_initial_state() for _ in range(100)]
        began = time.perf_counter()
        for number, state in enumerate(states, games):
            pyspiel.evaluate_bots(state, bots, number)
        took += time.perf_counter() - began
        games += len(states)
        steps += sum(state.move_number() for state in states)
    return steps / took


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=1.0, help="for each side of each round")
    given = parser.parse_args()
    for game, rival, target in [(UBuild(), "quoridor", 5), (Shakin(), "pig", 2)]:
        rounds = [
            (ours(game, given.seconds, n), theirs(rival, given.seconds, n)) for n in range(given.rounds)
        ]
        our_rate, their_rate = (statistics.median(rates) / 1e6 for rates in zip(*rounds, strict=True))
        ratio = statistics.median(one / other for one, other in rounds)
        both = f"{game.name} {our_rate:.2f} M steps/s, {rival} {their_rate:.2f} M"
        print(f"{both}: {ratio:.1f}x (target {target}x)")


if __name__ == "__main__":
    main()
