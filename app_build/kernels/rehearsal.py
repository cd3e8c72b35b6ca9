"""A little of everything that the service does, so that Python calls each kernel that takes an array.

It only shows the types. entries.py knows from the source which kernels are needed, and names any that this
misses. The code runs unoptimised, so keep it short.
"""

import random

from sorrybox.coach import hints, ways
from sorrybox.games.shakin.game import Shakin
from sorrybox.games.ubuild.game import UBuild
from sorrybox.support.jobs import finish
from sorrybox.tables import warmup
from sorrybox.tournaments.rollouts import rollouts
from sorrybox.workshop import drafts
from sorrybox.workshop.balance import _promising
from sorrybox.workshop.designs import design
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.symmetry import Symmetry


def rehearse() -> None:
    warmup.compile_all()
    game, rng = UBuild(2, maze="pocket", blue_die=[3], red_die=["wall"]), random.Random(0)
    rolled = game.start().apply(game.start().sample(rng))
    hints.hint(rolled)
    ways.way_of(rolled, "red", "large")
    for each in (game, Shakin()):
        rollouts(each.start(), 1, max_turns=1)
    drafts.check({"maze": game.maze.to_data()})
    _promising(finish(Meter(game, 0).measure(4)), rng)
    design(Symmetry("rising diagonal", 4), rng)
