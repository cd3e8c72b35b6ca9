"""How long the command takes to answer, with an empty kernel cache and with a full one."""

import os
import statistics
import subprocess
import sys
import tempfile
import time


def seconds_until(text: str, arguments: list[str], folder: str) -> float:
    environment = os.environ | {"SORRYBOX_CACHE": folder, "SORRYBOX_DATA": folder}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    began, shown = time.perf_counter(), b""
    with subprocess.Popen([sys.executable, *arguments], env=environment, **pipes) as process:
        while text.encode() not in shown:
            if not (more := process.stdout.read1()):
                raise SystemExit(f"{arguments} ended without printing {text!r}")
            shown += more
        took = time.perf_counter() - began
        process.communicate()
    return took


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bare = statistics.median(seconds_until("1", ["-c", "print(1)"], folder) for _ in range(9))
        helped = statistics.median(
            seconds_until("Usage", ["-m", "sorrybox", "--help"], folder) for _ in range(9)
        )
    print(f"--help: {helped:.2f} s, {helped / bare:.0f}x an empty Python")
    for game, seats in [("shakin", "human,normal"), ("ubuild", "human,normal"), ("ubuild", "normal,human")]:
        names = seats.replace("human", "Ada")
        play = ["-m", "sorrybox", "play", game, "--seats", seats, "--names", names, "--seed", "1"]
        with tempfile.TemporaryDirectory() as folder:
            first, *later = (seconds_until("Ada> ", play, folder) for _ in range(6))
        warm = statistics.median(later)
        print(f"play {game} --seats {seats}: first {first:.1f} s, then {warm:.2f} s ({first / warm:.0f}x)")


if __name__ == "__main__":
    main()
