"""`sorrybox simulate` on one worker and on two, and its time and memory at ten times the games.

It needs two idle cores, and a Unix for the memory figure.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

OWN_BOT = "import random\n\ndef choose(state):\n    return random.choice(state.legal_actions())\n"

# Each with a number of games that takes one worker two or three seconds.
MATCHES = {
    "ubuild --seats normal,easy": 30_000,
    "shakin --seats normal,easy,random": 3_000_000,
    "ubuild --seats normal,own:choose": 800,
}


def simulate(words: str, games: int, folder: str) -> dict[str, Any]:
    """The command's JSON, and the most memory that any one of its processes held, in MB."""
    command = [
        sys.executable,
        "-m",
        "sorrybox",
        "simulate",
        *words.split(),
        f"--games={games}",
        "--seed=1",
        "--json",
    ]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"simulate {words} failed")
    return json.loads(output) | {"memory": usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)}


def two_workers(words: str, games: int, rounds: int, folder: str) -> None:
    pairs = [
        [simulate(f"{words} --workers {workers}", games, folder) for workers in (1, 2)] for _ in range(rounds)
    ]
    if len({(*run["wins"], run["steps"]) for pair in pairs for run in pair}) > 1:
        raise SystemExit(f"simulate {words} gave different results from one seed")
    alone, together = (
        games / statistics.median(run["seconds"] for run in runs) for runs in zip(*pairs, strict=True)
    )
    ratio = statistics.median(one["seconds"] / two["seconds"] for one, two in pairs)
    print(f"  {words}: {alone:,.0f} and {together:,.0f} games/s, {ratio:.2f}x")


def ten_times(words: str, games: int, folder: str) -> None:
    few, many = (simulate(words, count, folder) for count in (games, 10 * games))
    print(
        f"  {words}: {games:,} games in {few['seconds']:.2f} s and {few['memory']:.0f} MB; "
        f"ten times as many in {many['seconds'] / few['seconds']:.1f}x the time and {many['memory']:.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="of one worker against two")
    parser.add_argument("--only", choices=["workers", "scale"])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "own.py").write_text(OWN_BOT)
        # Compiling takes memory, so get it over with.
        for words in MATCHES:
            simulate(words, 1, folder)
        if given.only != "scale":
            print("One worker and two (target: 1.7x)")
            for words, games in MATCHES.items():
                two_workers(words, games, given.rounds, folder)
        if given.only != "workers":
            print("Ten times the games (target: 10x the time, no more memory, under 400 MB)")
            ten_times("ubuild --seats normal,easy --csv games.csv", 20_000, folder)
            ten_times("shakin --seats normal,easy,random", 2_000_000, folder)


if __name__ == "__main__":
    main()
