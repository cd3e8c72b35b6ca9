"""An `expert` turn in the app against the same turn natively, game by game in turn.

A browser has no processor clock, so both sides use the wall clock.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from app_build.site import build
from benchmarks import expert_speed
from tests.app.engine import running


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as scratch:
        build(app := Path(scratch, "app"))
        with running(app) as engine:
            engine.install(expert_speed)
            for options in expert_speed.TABLES:
                # The first game, which loads the expert, is left out.
                both = [
                    (
                        expert_speed.wall_times(options, seed),
                        engine.call(expert_speed.wall_times, options, seed),
                    )
                    for seed in range(-1, games)
                ][1:]
                native, in_app = 1000 * np.concatenate(both, axis=1)
                print(
                    f"{options}: {in_app.mean():.0f} ms a turn in the app, at worst {in_app.max():.0f} ms; "
                    f"{native.mean():.0f} ms natively: {in_app.sum() / native.sum():.2f} times",
                    flush=True,
                )


if __name__ == "__main__":
    main()
