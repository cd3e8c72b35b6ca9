"""The seeded games that puzzles are taken from."""

import random
from collections.abc import Iterator
from functools import cache

from sorrybox.bots import bot
from sorrybox.games.base import State
from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.game import UBuild

# Mostly the board in the box, and none too large for a phone.
_MAZES = ("standard",) * 5 + ("pocket", "butterfly", "butterfly", "fortress", "secret-doors")
_PLAYERS = (2, 2, 2, 2, 3, 4)
_BOTS = ("normal", "normal", "easy")
_MOST_ACTIONS = 400
# The bots seldom freeze a rival with the Claw, so they are made to, this often.
_FREEZES = 0.3


def positions(rng: random.Random) -> Iterator[State]:
    """Those of one game between bots, once every player has had a turn."""
    state: State = _game(rng.choice(_MAZES), rng.choice(_PLAYERS), rng.randrange(len(COLORS))).start()
    bots = [bot(rng.choice(_BOTS), rng.getrandbits(32)) for _ in state.game.colors]
    turns = 0
    for _ in range(_MOST_ACTIONS):
        if state.player is None:
            return
        if turns >= len(bots):
            yield state
        action = state.sample(rng) if state.is_chance else bots[state.player].choose(state)
        if action.startswith(("claw", "end")) and rng.random() < _FREEZES:
            action = _freezing(state, action)
        state, turns = state.apply(action), turns + (action == "end")


def _freezing(state: State, instead_of: str) -> str:
    choices = state.choices()
    claws = (
        claw for claw in choices["claws"] if claw["to"] == "home" and claw["action"] not in choices["gifts"]
    )
    return next((claw["action"] for claw in claws), instead_of)


@cache
def _game(maze: str, players: int, first: int) -> UBuild:
    seats = [COLORS.index(color) for color in UBuild(players).colors]
    return UBuild(colors=[COLORS[(first + seat) % len(COLORS)] for seat in seats], maze=maze)
