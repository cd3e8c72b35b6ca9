"""Whether all that the coach says is true, over hints and reviews from seeded games.

The checker reads the finished English, and counts again on the naive oracle.
"""

import argparse
from itertools import islice

from tests.coach import checker, review_checker, samples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hints", type=int, default=600)
    parser.add_argument("--reviews", type=int, default=110)
    wanted, failures = parser.parse_args(), 0
    for name, cases, check, count in (
        ("hint", samples.hints(), checker.check_hint, wanted.hints),
        ("review", samples.reviews(), review_checker.check_review, wanted.reviews),
    ):
        for number, case in enumerate(islice(cases, count), start=1):
            try:
                check(*case)
            except AssertionError as failure:
                failures += 1
                print(f"{name} {number}: {failure}", flush=True)
    for kind, times in checker.checked.most_common():
        print(f"{times:7,} {kind}")
    print(
        f"{wanted.hints} hints and {wanted.reviews} reviews: {checker.checked.total():,} checks passed, "
        f"and {failures} hints or reviews failed"
    )
    if failures:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
