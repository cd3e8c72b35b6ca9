"""Does reading a file take time in proportion to its size, whatever is in it?

The tests count calls, which can't see inside a regular expression. This times awkward files at two sizes.
"""

import argparse
import sys
import time
from contextlib import suppress
from itertools import product

from sorrybox.games.ubuild.maze_file import maze_data
from sorrybox.records.record import read_record
from sorrybox.support.errors import InputError

GROWTH = 8
MOST_PER_BYTE = 3  # times as long in the larger file. Quadratic work would give GROWTH.
TOO_QUICK_TO_TELL = 0.02  # seconds
FRAMES = ["X", 'game = "ubuild"\nturns = ["X"]', "game = \u201cshakin\u201d\nturns = [X]", "size = 4\n# X"]
UNITS = [
    *(
        "\u0301\u0316",
        "\ufdfa",
        "\udce9",
        "a\udce9",
        " ",
        "\n",
        "\\\\",
        '"',
        "'",
        '" ',
        '"""',
        "\u201ca\u201d ",
        "\u2018",
    ),
    *("a.", "9", "-", "#", "[]", ";", "roll,", "roll 1 wall;", "turns = 1\n"),
]


def seconds(frame: str, unit: str, size: int) -> float:
    content = frame.replace("X", unit * (size // len(unit))).encode(errors="surrogateescape")
    started = time.process_time()
    for read in (read_record, maze_data):
        with suppress(InputError):
            read(content)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=20_000, help="of the smaller files, in characters")
    size = parser.parse_args().size
    seconds(FRAMES[1], "roll 1 wall;", 100)  # compiles, off the clock
    found = []
    for frame, unit in product(FRAMES, UNITS):
        small, large = seconds(frame, unit, size), seconds(frame, unit, GROWTH * size)
        if large > TOO_QUICK_TO_TELL:
            found.append((large / small / GROWTH, large, frame, unit))
    found.sort(reverse=True)
    for ratio, large, frame, unit in found[:5]:
        print(f"{ratio:.1f} times as long a byte ({large:.2f} s in all): {unit!a} in {frame!a}")
    sys.exit(any(ratio > MOST_PER_BYTE for ratio, *_ in found))


if __name__ == "__main__":
    main()
