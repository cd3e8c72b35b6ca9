"""Compiles the kernels behind a server that is already answering."""

import asyncio
import contextlib
import random
import threading
from collections.abc import Callable

from sorrybox import bots
from sorrybox.bots.levels import LEVELS
from sorrybox.games.base import State
from sorrybox.games.registry import GAMES, make_game
from sorrybox.tables.why import objection

# Enough for every kind of action to come up.
REHEARSED_CHOICES = 60


def warm_up() -> asyncio.Event:
    """Start compiling. The event is set once the rules can be called without stalling the loop."""
    loop, ready = asyncio.get_running_loop(), asyncio.Event()

    def rules_are_ready() -> None:
        with contextlib.suppress(RuntimeError):  # The server was stopped meanwhile.
            loop.call_soon_threadsafe(ready.set)

    # A daemon, so that Ctrl+C needn't wait for the compiler.
    threading.Thread(target=compile_all, args=[rules_are_ready], name="warm-up", daemon=True).start()
    return ready


def compile_all(rules_are_ready: Callable[[], None] = lambda: None) -> None:
    """The rules first; then the bots, which think on threads and so can wait for their own kernels."""
    try:
        rehearsals = [rehearse(name) for name in GAMES]
    finally:
        rules_are_ready()
    for name in bots.NAMES:
        for decisions in rehearsals:
            # A simple bot compiles each kind of choice when it first meets one, and is quick to try on all.
            for state in decisions if name in LEVELS else decisions[:1]:
                bots.bot(name, seed=0).choose(state)


def rehearse(name: str) -> list[State]:
    """Ask a game all that a table will ask of it. Returns the positions with a choice to make."""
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
            objection(state, "move red large d5", by_skill=False)
        state.view()
        state.tell(action)
        state = state.apply(action)
    return decisions
