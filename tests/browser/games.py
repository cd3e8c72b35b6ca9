"""Small mazes and ready-made positions, so that a test's game is short, and ways to read a table."""

import random
import re
from pathlib import Path

import sorrybox
from sorrybox.records.record import Record
from sorrybox.support.catalogue import english
from tests.tables.devices import TINY_MAZE

NAMES = ["Ada", "Bo", "Cleo", "Dev"]
# Loaded dice in the tiny maze, where red wins with these four moves of two pips each.
SPRINT = {"maze": TINY_MAZE, "blue_die": [8], "red_die": ["wall"]}
RED_RUN = ["move red large sorry", "move red small1 home", "move red small2 home", "move red large home"]


def typed(turns, game="ubuild", players=2):
    """A record as a person would type it."""
    return f'game = "{game}"\nnames = {NAMES[:players]}\nturns = {turns}\n[options]\nplayers = {players}\n'


def sample(name):
    """A record in tests/data."""
    return (Path(__file__).parents[1] / "data" / f"{name}.toml").read_text(encoding="utf-8")


def played_until(game, condition, seed=1):
    """The record of bots playing a game up to the first position that meets a condition."""
    for attempt in range(seed, seed + 200):
        state, actions = game.start(), []
        rng, bot = random.Random(attempt), sorrybox.bot("normal", seed=attempt)
        while not condition(state, actions) and not state.is_over:
            actions.append(state.sample(rng) if state.is_chance else bot.choose(state))
            state = state.apply(actions[-1])
        if condition(state, actions):
            return Record(game, tuple(actions), tuple(NAMES[: game.players])).dumps()
    raise AssertionError("no game reached such a position")


def finished(game):
    return played_until(game, lambda state, _: state.is_over)


def just_rolled(game, roll, after=60):
    """A game in which the first seat has tagged and has just made a roll, such as "4 wall"."""

    def reached(state, actions):
        ready = len(actions) > after and state.player == 0 and game.colors[0] in state.view()["tagged"]
        return ready and actions[-1] == f"roll {roll}"

    return played_until(game, reached)


def names(table):
    return [english(seat["name"]) for seat in table["seats"]]


def last_played(table):
    return table["events"][-1]["details"]


def told(table, event):
    """As the page words it, where small pawns bear no numbers."""
    return re.sub(r"small pawn \d", "a small pawn", english(event["told"], names(table)))


def unfold(device, *parts):
    """Open the end screen's `look-back` and `dice-report`, or those of them that are named."""
    for part in parts or ("look-back", "dice-report"):
        device.page.locator(f".ending .{part} > summary").press("Enter")
