"""Train the U-Build network from nothing, and write its weights."""

import argparse
import os
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

ROUNDS = 150
SEED = 1


def main() -> None:
    # The matrices are small, and BLAS threads would only wait for each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from sorrybox.bots.expert.array_files import write_arrays
    from sorrybox.bots.expert.network import WEIGHTS_FILE
    from sorrybox.bots.expert.training.schedule import train

    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--workers", type=int, default=2, help="processes that play")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE, help="default: the shipped weights")
    flags = parser.parse_args()
    if min(flags.rounds, flags.workers) < 1 or flags.seed < 0:
        parser.error("--rounds and --workers must be 1 or more, and --seed 0 or more")
    if flags.out.is_dir() or not os.access(flags.out.parent, os.W_OK):
        parser.error(f"--out: can't write {flags.out}")
    began = time.monotonic()
    with ProcessPoolExecutor(flags.workers) as workers:
        for number, progress in enumerate(train(flags.seed, flags.rounds, workers), 1):
            spent = f"{progress.turns:,} turns in {time.monotonic() - began:.0f} s"
            print(f"round {number}: {spent}, error {progress.error:.4f}", flush=True)
    write_arrays(flags.out, progress.parameters)
    print(f"wrote {flags.out}")


if __name__ == "__main__":
    main()
