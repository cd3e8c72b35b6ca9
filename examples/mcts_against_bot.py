"""OpenSpiel's Monte Carlo tree search plays U-Build against one of our bots."""

import argparse

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import sorrybox
from sorrybox.envs import openspiel

GAMES_A_LEAF, PLACES = 16, 4


class Rollouts(mcts.RandomRolloutEvaluator):
    """Random play wanders for hundreds of turns, so `normal` bots play each leaf out, in compiled code."""

    def evaluate(self, state: pyspiel.State) -> np.ndarray:
        if state.lifted is None:
            leaves = [state]
        else:
            # `game_state` still has the wall in its slot, where every lift looks alike. So put it down first.
            places = self._random_state.choice(state.legal_actions(), PLACES)
            leaves = [state.child(place) for place in places]
        games, seed = self.n_rollouts // len(leaves), self._random_state.randint(2**31)
        wins = [sorrybox.rollouts(leaf.game_state, games, "normal", seed).wins for leaf in leaves]
        return 2 * np.mean(wins, axis=0) / games - 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--opponent", default="easy")
    parser.add_argument("--games", type=int, default=4)
    parser.add_argument("--simulations", type=int, default=100)
    options = parser.parse_args()

    game, rng, wins = openspiel.load(sorrybox.UBuild(), max_turns=200), np.random.RandomState(1), 0
    search = mcts.MCTSBot(game, 0.5, options.simulations, Rollouts(GAMES_A_LEAF, rng), random_state=rng)
    for number in range(options.games):
        seat, bots = number % 2, [openspiel.bot(options.opponent, seed=number)]
        bots.insert(seat, search)
        state = game.new_initial_state()
        returns = pyspiel.evaluate_bots(state, bots, number)
        wins += returns[seat] > 0
        print(f"Game {number}, with MCTS as {state.game_state.game.colors[seat]}:\n{state}\n")
    print(f"MCTS won {wins} of {options.games} against {options.opponent}.")


if __name__ == "__main__":
    main()
