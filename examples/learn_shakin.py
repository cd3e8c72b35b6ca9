"""Temporal-difference learning of two-player Shakin' on the batched environment, against the exact values."""

import numpy as np

import sorrybox
from sorrybox.envs.batched import BatchedEnv

GAMES = 4096
REPORTS = (10, 30, 100, 300, 1000)


def main() -> None:
    env = BatchedEnv(sorrybox.Shakin(players=2), GAMES)
    shape = env.encoding.high.astype(int) + 1
    # One entry an observation: the chance that the seat to move wins.
    values, exact, visits = np.full(shape.prod(), 0.5), np.zeros(shape.prod()), np.zeros(shape.prod())
    step = env.reset(seed=1)
    print("    steps  positions  mean error")
    for number in range(1, REPORTS[-1] + 1):
        here, movers = np.ravel_multi_index(step.observations.T, shape), step.players
        seen, rows, group, counts = np.unique(
            here, return_index=True, return_inverse=True, return_counts=True
        )
        # Only to measure the error: the learner never sees these.
        for row in rows[visits[seen] == 0]:
            exact[here[row]] = sorrybox.win_chances(env.game_state(row))[movers[row]]

        # Two players never have a choice of victim, so each mask holds one action.
        step = env.step(step.masks.argmax(axis=1))
        ahead = values[np.ravel_multi_index(step.observations.T, shape)]
        ahead = np.where(step.players == movers, ahead, 1 - ahead)
        targets = np.where(step.terminated, step.rewards[np.arange(GAMES), movers] > 0, ahead)

        visits[seen] += counts
        rate = np.minimum(1, 10 * counts / (visits[seen] + 10))
        values[seen] += rate * (np.bincount(group, targets) / counts - values[seen])
        if number in REPORTS:
            error = np.average(abs(values - exact), weights=visits)
            print(f"{number * GAMES:9,}  {np.count_nonzero(visits):9}  {error:10.4f}")


if __name__ == "__main__":
    main()
