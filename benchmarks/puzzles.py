"""Proves every shipped puzzle by brute force on the naive oracle, and shows how hard each grade is."""

from collections import Counter
from dataclasses import asdict
from statistics import fmean

from sorrybox.puzzles.finder.grading import solves
from sorrybox.puzzles.puzzle import GRADES, Puzzle, shipped
from tests.puzzles.brute_force import faults

SEEDS = range(100, 110)  # The finder tries none of these.


def failures(bot: str, puzzles: list[Puzzle]) -> str:
    failed = [not solves(bot, puzzle, seed) for puzzle in puzzles for seed in SEEDS]
    return f"{fmean(failed):.0%} of {len(puzzles)}" if failed else "-"


def main() -> None:
    puzzles = list(shipped().values())
    print("grade  difficulty  easy fails  normal fails  ...of kind win  kinds")
    for grade in GRADES:
        graded = [puzzle for puzzle in puzzles if puzzle.grade == grade]
        wins = [puzzle for puzzle in graded if puzzle.kind == "win"]
        kinds = Counter(puzzle.kind for puzzle in graded)
        mean = fmean(puzzle.difficulty for puzzle in graded)
        print(
            f"{grade:5}  {mean:10.1f}  {failures('easy', graded):>10}"
            f"  {failures('normal', graded):>12}  {failures('normal', wins):>14}"
            f"  {', '.join(f'{count} {kind}' for kind, count in kinds.most_common())}",
            flush=True,
        )
    wrong = {puzzle.id: found for puzzle in puzzles if (found := faults(asdict(puzzle)))}
    print(f"{len(puzzles) - len(wrong)} of {len(puzzles)} puzzles are proved on the oracle")
    if wrong:
        raise SystemExit("\n".join(f"{name}: {'; '.join(found)}" for name, found in wrong.items()))


if __name__ == "__main__":
    main()
