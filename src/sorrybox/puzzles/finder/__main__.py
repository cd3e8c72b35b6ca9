"""Find puzzles in seeded games between bots, and write the best."""

import argparse
import os
from collections import Counter
from pathlib import Path

from sorrybox.puzzles import puzzle
from sorrybox.puzzles.finder.selection import Find, finds, select
from sorrybox.support.files import write_atomically

SEED = 1
GAMES = 1800
EACH_GRADE = 30


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--each-grade", type=int, default=EACH_GRADE, help="the most puzzles in a grade")
    parser.add_argument("--out", type=Path, default=puzzle.FILE, help="default: the shipped puzzles")
    flags = parser.parse_args(arguments)
    if min(flags.games, flags.each_grade) < 1:
        parser.error("--games and --each-grade must be 1 or more")
    if flags.out.is_dir() or not os.access(flags.out.parent, os.W_OK):
        parser.error(f"--out: can't write {flags.out}")
    found: list[Find] = []
    for game in range(flags.games):
        found += finds(flags.seed, game)
        if game % 100 == 99:
            print(f"{game + 1} games: {len(found)} puzzles", flush=True)
    chosen = select(found, flags.each_grade)
    write_atomically(flags.out, puzzle.write(chosen, seed=flags.seed, games=flags.games))
    for grade in puzzle.GRADES:
        kinds = Counter(each.kind for each in chosen if each.grade == grade)
        listed = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
        print(f"grade {grade}: {listed or 'none'}")
    print(f"wrote {len(chosen)} of {len(found)} to {flags.out}")


if __name__ == "__main__":
    main()
