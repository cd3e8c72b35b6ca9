"""Compiles the kernels behind a service that is already answering."""

import random

from sorrybox import bots
from sorrybox.bots.levels import LADDER, LEVELS
from sorrybox.games.base import State
from sorrybox.games.registry import GAMES, make_game
from sorrybox.support.jobs import Job, finish
from sorrybox.tables.cues import cues_for

# Enough for every kind of action to come up.
REHEARSED_CHOICES = 60
# A first game's opponent comes first. The other levels share its kernels, or the expert's.
REHEARSED_BOTS = (LADDER[0], *(name for name in bots.NAMES if name not in LADDER))


def rehearse_rules() -> list[list[State]]:
    """Ask each game all that a table will ask of it. Returns its positions with a choice to make."""
    return [_rehearse(name) for name in GAMES]


def rehearse_bots(rehearsals: list[list[State]]) -> Job[None]:
    cues_for(make_game("ubuild", {}).start())  # A first game shows its footprints before any bot has a turn.
    for number, name in enumerate(REHEARSED_BOTS):
        for decisions in rehearsals:
            # A simple bot compiles each kind of choice when it first meets one, and is quick to try on all.
            for state in decisions if name in LEVELS else decisions[:1]:
                bots.bot(name, seed=0).choose(state)
            yield number / len(REHEARSED_BOTS)


def compile_all() -> None:
    finish(rehearse_bots(rehearse_rules()))


def _rehearse(name: str) -> list[State]:
    rng = random.Random(0)
    game = make_game(name, make_game(name, {}).options())  # A maze that comes as data is checked.
    state, decisions = game.start(), list[State]()
    while len(decisions) < REHEARSED_CHOICES:
        if state.is_over:
            state = game.start()
        if state.is_chance:
            action = state.sample(rng)
        else:
            decisions.append(state)
            kinds = {action.split()[0]: action for action in state.legal_actions()}
            action = rng.choice(list(kinds.values()))
            state.choices()
            for gesture in ("move red large d5", "move red small1", "wall a2-a3", "claw yellow"):
                state.objection(gesture)
        after = state.apply(action)
        state.told(state.details(action), after)
        after.view()
        state = after
    return decisions
