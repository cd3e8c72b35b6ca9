"""Compiles the kernels behind a server that is already answering."""

import asyncio
import contextlib
import logging
import random
import threading

from sorrybox import bots
from sorrybox.games.base import State
from sorrybox.games.catalog import GAMES, make_game

log = logging.getLogger(__name__)


def warm_up() -> asyncio.Event:
    """Start compiling. The event is set once the rules can be called without stalling the loop."""
    loop, ready = asyncio.get_running_loop(), asyncio.Event()

    def compile_all() -> None:
        try:
            decisions = [rehearse(name) for name in GAMES]
        finally:
            with contextlib.suppress(RuntimeError):  # The server was stopped meanwhile.
                loop.call_soon_threadsafe(ready.set)
        for name in bots.NAMES:
            for state in decisions:
                bots.bot(name, seed=0).choose(state)

    # A daemon, so that Ctrl+C needn't wait for the compiler.
    threading.Thread(target=compile_all, name="warm-up", daemon=True).start()
    return ready


def rehearse(name: str) -> State:
    """Ask a game all that a table will ask of it. Returns a position with a choice to make."""
    rng = random.Random(0)
    game = make_game(name, {})
    state, decisions = game.start(), []
    while len(decisions) < 60:
        if state.is_over:
            state = game.start()
        if state.is_chance:
            action = state.sample(rng)
        else:
            decisions.append(state)
            kinds = {action.split()[0]: action for action in state.legal_actions()}
            action = rng.choice(list(kinds.values()))
        state.view()
        state.details(action)
        state.tell(action, list(game.colors))
        state = state.apply(action)
    return decisions[0]
