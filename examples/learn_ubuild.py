"""A small network learns U-Build by playing `easy`: actor-critic in NumPy, with shaped rewards."""

import argparse
import time

import numpy as np

import sorrybox
from sorrybox.envs.gymnasium import VectorEnv
from sorrybox.support.intervals import wilson

GAMES, STEPS, HIDDEN = 128, 8, 96  # an update learns from STEPS steps of each of GAMES games
DISCOUNT, TRACE, SHAPING, ENTROPY, RATE = 0.9, 0.6, 10.0, 0.03, 0.006


class Network:
    """One hidden layer. Its outputs are a score for each action, and last the position's value."""

    def __init__(self, inputs: int, actions: int, rng: np.random.Generator) -> None:
        self.first = rng.normal(0, 0.1, (inputs, HIDDEN)).astype(np.float32)
        self.last = np.zeros((HIDDEN, actions + 1), np.float32)
        self.moments = [np.zeros((2, *weights.shape), np.float32) for weights in (self.first, self.last)]
        self.updates = 0

    def think(self, seen: dict) -> tuple[np.ndarray, ...]:
        inputs = seen["observation"].astype(np.float32)
        hidden = np.maximum(inputs @ self.first, 0)
        outputs = hidden @ self.last
        scores = np.where(seen["action_mask"], outputs[:, :-1], -1e9)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return inputs, hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, -1]

    def learn(self, thoughts: list, actions: np.ndarray, advantages: np.ndarray, rate: float) -> None:
        """One step of Adam towards better actions, truer values and, a little, more varied play."""
        inputs, hidden, odds, _ = map(np.concatenate, zip(*thoughts, strict=True))
        surprise, scaled = -np.log(odds + 1e-9), advantages / (advantages.std() + 1e-6)
        variety = surprise - (odds * surprise).sum(axis=1, keepdims=True)
        slopes = np.column_stack([odds * (ENTROPY * variety - scaled[:, None]), advantages])
        slopes[np.arange(len(actions)), actions] += scaled
        gradients = inputs.T @ (slopes @ self.last.T * (hidden > 0)), hidden.T @ slopes
        self.updates += 1
        rate *= (1 - 0.99**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        for weights, (mean, square), gradient in zip(
            (self.first, self.last), self.moments, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weights += rate * mean / (np.sqrt(square) + 1e-3)


def draw(odds: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    sums = odds.cumsum(axis=1)
    return (sums <= rng.random((len(odds), 1)) * sums[:, -1:]).sum(axis=1)


def train(network: Network, updates: int, rng: np.random.Generator) -> None:
    env = VectorEnv(sorrybox.UBuild(), GAMES, "easy", shaping=SHAPING, autoreset_mode="SameStep")
    seen, _ = env.reset(seed=int(rng.integers(2**32)))
    for update in range(updates):
        thoughts, steps = [], []
        for _ in range(STEPS):
            thoughts.append(network.think(seen))
            _, _, odds, values = thoughts[-1]
            actions = draw(odds, rng)
            seen, rewards, terminated, truncated, _ = env.step(actions)
            # A game's last step takes the shaping back. Leave it out, so that even a lost game teaches.
            goes_on = ~(terminated | truncated)
            steps.append((actions, values, rewards * goes_on, DISCOUNT * goes_on))
        # Generalised advantage estimation, from the last step back.
        ahead, advantage, advantages = network.think(seen)[-1], 0, []
        for _, values, rewards, goes_on in reversed(steps):
            advantage = rewards + goes_on * (ahead + TRACE * advantage) - values
            ahead, advantages = values, [advantage, *advantages]
        actions = np.concatenate([step[0] for step in steps])
        network.learn(
            thoughts, actions, np.concatenate(advantages, dtype=np.float32), RATE * (1 - update / updates)
        )


def wins(network: Network, games: int, rng: np.random.Generator) -> int:
    """On new dice. Only each row's first game counts, or short games would count for more."""
    env = VectorEnv(sorrybox.UBuild(), games, "easy", max_turns=200)
    (seen, _), won, playing = env.reset(seed=2**32), 0, np.ones(games, bool)
    while playing.any():
        seen, rewards, terminated, truncated, _ = env.step(draw(network.think(seen)[2], rng))
        won += np.count_nonzero(rewards[playing] > 0)
        playing &= ~(terminated | truncated)
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=2000)
    parser.add_argument("--games", type=int, default=2000, help="to measure it, before and after")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    rng, encoding = np.random.default_rng(options.seed), VectorEnv(sorrybox.UBuild(), 1).encoding
    network = Network(encoding.size, encoding.actions, rng)
    for updates in 0, options.updates:
        began = time.process_time()
        train(network, updates, rng)
        seconds, won = time.process_time() - began, wins(network, options.games, rng)
        low, high = wilson(won, options.games)
        print(
            f"After {updates * STEPS * GAMES:,} steps ({seconds:.0f} s of processor time), it won "
            f"{won:,} of {options.games:,} against easy: 95% interval {low:.1%} to {high:.1%}."
        )


if __name__ == "__main__":
    main()
