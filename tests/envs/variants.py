"""The games that every environment is tested on."""

from itertools import product

import numpy as np
import pytest

from sorrybox import Maze, Shakin, UBuild

SMALL = {
    "name": "Small, (odd) = #1",
    "size": 4,
    "sorry": ["b2"],
    "white": ["c3-d3", "c1-c2"],
    "red": {"home": "a1", "walls": ["a1-b1", "b1-b2"]},
    "blue": {"home": "a4", "walls": ["a3-a4", "a2-b2"]},
    "yellow": {"home": "d4", "walls": ["c4-d4", "b2-b3"]},
    "green": {"home": "d1", "walls": ["d1-d2", "b2-c2"]},
}
LARGE = {
    "size": 8,
    "sorry": ["g7", "g8", "h8"],
    "white": ["d4-e4", "d4-e4", "a7-a8", "h1-h2"],
    "red": {"home": "c2", "walls": ["c2-c3", "h7-h8"]},
    "blue": {"home": "a5", "walls": ["a5-b5", "f8-g8", "f7-g7"]},
    "yellow": {"home": "e6", "walls": ["e6-f6", "g6-g7"]},
    "green": {"home": "h3", "walls": ["h3-h4", "g7-h7"]},
}
# White walls close both of red's ways out, and its die never shows IGNORE WALLS.
WALLED_IN = UBuild(maze=SMALL | {"white": ["a1-a2", "a1-b1"]}, red_die=["wall", "claw"])

SHAKIN = {f"shakin-{players}": Shakin(players) for players in (2, 3, 4)}
SHAKIN["shakin-colors"] = Shakin(colors=["green", "red", "blue"])

_SEATINGS = {"2": {"players": 2}, "3": {"players": 3}, "4": {"players": 4}, "two-sets": {"two_sets": True}}
UBUILD = {
    f"ubuild-{seating}{'-barricades' * barricades}{'-fast' * fast}": UBuild(
        **_SEATINGS[seating], barricades=barricades, fast=fast
    )
    for seating, barricades, fast in product(_SEATINGS, (False, True), (False, True))
}
UBUILD |= {
    "ubuild-small": UBuild(colors=["green", "blue", "red"], maze=SMALL, blue_die=[12], claw_chance=1),
    "ubuild-large": UBuild(4, maze=Maze.from_data(LARGE), barricades=True, blue_die=[2, 9], claw_chance=0.2),
    "ubuild-walled-in": WALLED_IN,
}
GAMES = SHAKIN | UBUILD

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
both_games = pytest.mark.parametrize("game", [Shakin(3), UBuild(3)], ids=["shakin", "ubuild"])


def any_legal(mask, rng):
    return rng.choice(np.flatnonzero(mask).tolist())


def wander(game, rng, steps):
    """The states of random games, with every kind of action about as likely as any other."""
    state = game.start()
    for _ in range(steps):
        yield state
        if state.is_over:
            state = game.start()
        elif state.is_chance:
            state = state.apply(state.sample(rng))
        else:
            actions = state.legal_actions()
            kind = rng.choice(sorted({action[:3] for action in actions}))
            state = state.apply(rng.choice([action for action in actions if action[:3] == kind]))


def played(game, *actions):
    state = game.start()
    for action in actions:
        state = state.apply(action)
    return state
