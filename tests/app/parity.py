"""Seeded results that must be the same natively and in the app. This module runs in both."""

from functools import partial
from itertools import islice, product

import sorrybox
from sorrybox.bots.levels import LADDER
from sorrybox.coach import hints
from sorrybox.coach.review_report import reviewing
from sorrybox.render.sheet import sheet
from sorrybox.support.catalogue import catalogue
from sorrybox.support.jobs import finish
from sorrybox.workshop import drafts
from sorrybox.workshop.balance import balance
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.meter_report import report
from sorrybox.workshop.new_maze import new_maze
from tests.golden import SHELF, SIMPLE, VARIANTS, digest, play

LINE_UPS = [("random", "easy"), ("easy",), ("normal",), ("normal", "random", "easy"), ("expert", "normal")]
GESTURES = ("move red large d5", "move red small1", "wall a2-a3", "claw yellow", "end")


def game(make_game, bots, seed, most):
    """Its record, and what a page is shown at every ninth step."""
    steps, shown = list(play(make_game(), bots, seed, most)), []
    for state, action in steps[::9]:
        shown += [state.view(), state.told(state.details(action), state.apply(action))]
        if not state.is_chance:
            shown += [state.choices(), [str(state.objection(gesture)) for gesture in GESTURES]]
    text = sorrybox.Record(make_game(), [action for _, action in steps]).dumps()
    return shown, text, sorrybox.Record.parse(text).actions


def coaching(make_game, most):
    steps = list(play(make_game(), ("normal", "easy"), 1, most))
    decision = next(state for state, _ in steps if not state.is_chance)
    review = finish(reviewing(sorrybox.Record(make_game(), [action for _, action in steps])))
    return review, hints.hint(decision), sorrybox.win_chances(decision)


def meter(maze, games):
    played = sorrybox.UBuild(4, maze=maze)
    checked = drafts.check({"maze": played.maze.to_data()})
    return report(finish(Meter(played, 1).measure(games))), checked, sheet(played, catalogue("en"))


def balanced(maze, players):
    return finish(balance(sorrybox.UBuild(players, maze=maze), 1)).to_data()


def built(size):
    return finish(new_maze(size, 1)).to_data()


def designed(size):
    """The start of `maze new`, whose progress counts every turn that its designs have been played."""
    return list(islice(new_maze(size, 1), 40))


def cases(full):
    found = {}
    for players, bot, seed in product((2, 3, 4), (*SIMPLE, "expert"), range(3 if full else 1)):
        shakin = partial(sorrybox.Shakin, players)
        found[f"game shakin {players} {bot} {seed}"] = partial(game, shakin, [bot], seed, 1000)
    pairs = product(SHELF, VARIANTS) if full else zip(SHELF, [*VARIANTS] * 2, strict=False)
    for seed, ((maze, variant), bots) in enumerate(product(pairs, LINE_UPS if full else LINE_UPS[-2:])):
        ubuild = partial(sorrybox.UBuild, maze=maze, **VARIANTS[variant])
        most = 600 if full else 30 if "expert" in bots else 150
        found[f"game {maze} {variant} {'-'.join(bots)}"] = partial(game, ubuild, bots, seed, most)
    for pair in zip(LADDER[:-1], LADDER[-2::-1], strict=True):
        found[f"game {'-'.join(pair)}"] = partial(game, sorrybox.UBuild, pair, 0, 600 if full else 150)
    found["review shakin"] = partial(coaching, shakin, 1000)
    for maze in ["pocket", "standard", "comet"] if full else ["pocket"]:
        found[f"review {maze}"] = partial(coaching, partial(sorrybox.UBuild, maze=maze), 600 if full else 24)
        found[f"meter {maze}"] = partial(meter, maze, None if full else 100)
    for size in (4, 7):
        found[f"maze new {size}"] = partial(built if full else designed, size)
    return found | {"maze balance pocket": partial(balanced, "pocket", 2)}


def results(full=False):
    return {name: digest(case()) for name, case in cases(full).items()}
