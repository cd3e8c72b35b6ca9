"""How long the command takes to answer, with an empty kernel cache and a full one, beside the release."""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.released import WORKING_TREE, released
from tests.web.server_process import ServerProcess

ROUNDS = 5
PLAYS = [("shakin", "human,normal"), ("ubuild", "human,normal"), ("ubuild", "normal,human")]


def until_printed(text: str, arguments: list[str], root: Path, folder: str) -> float:
    environment = os.environ | {
        "SORRYBOX_CACHE": folder,
        "SORRYBOX_DATA": folder,
        "PYTHONPATH": str(root / "src"),
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    began, shown = time.perf_counter(), b""
    with subprocess.Popen(
        [sys.executable, "-m", "sorrybox", *arguments], env=environment, **pipes
    ) as process:
        while text.encode() not in shown:
            if not (more := process.stdout.read1()):
                raise SystemExit(f"{arguments} ended without printing {text!r}")
            shown += more
        took = time.perf_counter() - began
        process.communicate()
    return took


def until_ready(root: Path, folder: str) -> float:
    server, began = ServerProcess(Path(folder), source=root / "src"), time.perf_counter()
    server.environment["SORRYBOX_CACHE"] = folder
    with server:
        return time.perf_counter() - began


def first_and_later(start: Callable[[Path, str], float], roots: list[Path]) -> list[float]:
    """For each root, the median first start and the median later one. Speed drifts, so they take turns."""
    times: list[list[float]] = [[] for _ in range(2 * len(roots))]
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as folder:
            for is_later in (False, True, True, True):
                for number, root in enumerate(roots):
                    times[2 * number + is_later].append(start(root, f"{folder}/{number}"))
    return list(map(statistics.median, times))


def main() -> None:
    starts = {"--help": partial(until_printed, "Usage", ["--help"]), "serve": until_ready}
    for game, seats in PLAYS:
        play = ["play", game, "--seats", seats, "--names", seats.replace("human", "Ada"), "--seed", "1"]
        starts[" ".join(play[:4])] = partial(until_printed, "Ada> ", play)
    with released() as first:
        for root in (first, WORKING_TREE):
            compileall.compile_dir(root / "src", quiet=1)
        for name, start in starts.items():
            cold_before, warm_before, cold, warm = first_and_later(start, [first, WORKING_TREE])
            print(
                f"{name:36} first {cold:5.2f} s ({cold / cold_before:.2f} of the release's), "
                f"then {warm:.2f} s ({warm / warm_before:.2f})"
            )


if __name__ == "__main__":
    main()
