"""Seeded games for the coach to talk about, and its words in English.

`python -m tests.coach.samples hints 10` prints the first ten hints, and `reviews 3` the first three reviews.
"""

import random
import sys
from itertools import count, islice

from sorrybox import Shakin, UBuild
from sorrybox.cli.coach import in_words
from sorrybox.coach.hints import hint
from sorrybox.coach.review_report import reviewing
from sorrybox.support.catalogue import catalogue
from sorrybox.support.jobs import finish
from tests.bots.games import NAMES, decisions, played

GAMES = [
    lambda: UBuild(),
    lambda: Shakin(3),
    lambda: UBuild(3, maze="pocket", barricades=True),
    lambda: UBuild(maze="butterfly", fast=True),
    lambda: UBuild(maze="pocket", two_sets=True),
    lambda: UBuild(),
    lambda: Shakin(4),
    lambda: UBuild(4, maze="pocket"),
    lambda: UBuild(maze="comet", barricades=True),
    lambda: UBuild(maze="pocket"),
    lambda: Shakin(2),
]
LINE_UPS = [
    ("normal", "easy"),
    ("easy", "normal"),
    ("normal",),
    ("expert", "normal"),
    ("random", "normal"),
    ("easy",),
]
HINTS_A_GAME = 4


def records():
    for seed in count():
        yield played(GAMES[seed % len(GAMES)](), *LINE_UPS[seed % len(LINE_UPS)], seed=seed, max_turns=60)


def in_english(data):
    return in_words(data, catalogue("en"), NAMES)


def hints():
    """A game, how many of its actions have been played, and the hint there. Most are just after a roll."""
    for seed, record in enumerate(records()):
        states, rng = record.states(), random.Random(seed)
        open_ = {state for state in decisions(record) if len(state.legal_actions()) > 1}
        steps = [
            n for n, state in enumerate(states) if state in open_ and (states[n - 1].is_chance or n % 8 == 0)
        ]
        for step in sorted(rng.sample(steps, min(len(steps), HINTS_A_GAME))):
            yield record, step, in_english(hint(states[step]))


def reviews():
    for record in records():
        yield record, in_english(finish(reviewing(record)))


def _print_advice(advice):
    trick = f"[{advice['trick']}] " if advice["trick"] else ""
    print(f"  Show:    {trick}{advice['caption']} {advice['why']}")
    print(f"  Squares: {advice['what']}")
    if instead := advice["instead"]:
        print(f"  Why not: {instead['what']} {instead['why']}")


def main(kind, how_many):
    if kind == "hints":
        for number, (record, step, tip) in enumerate(islice(hints(), how_many), start=1):
            state = record.states()[step]
            roll = next(action for action in reversed(record.actions[:step]) if action.startswith("roll"))
            print(f"{number}. {NAMES[state.player]}, {roll}, at {state.code}")
            print(f"  Nudge:   {tip['nudge']['text'] if tip['nudge'] else '(none)'}")
            _print_advice(tip)
        return
    for record, review in islice(reviews(), how_many):
        print(f"{record.game.title}: {review['verdict']}")
        for moment in (*review["best_turns"], *review["turning_points"]):
            print(f"Turn {moment['turn']}, {moment['title']}: {moment['text']}")
            if moment["advice"]:
                _print_advice(moment["advice"])


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
