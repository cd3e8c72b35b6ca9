"""Bots as users write them, for the tests of `simulate`."""

import os
import random
import signal
import sys
import time
from pathlib import Path

import numpy as np

import sorrybox


def anything(state):
    print("thinking aloud")
    return state.legal_actions()[random.choice([0, np.random.randint(len(state.legal_actions()))])]


class First:
    def choose(self, state):
        return state.legal_actions()[0].upper()


first = First()


def factory(seed):
    return sorrybox.bot("random", seed)


class Moody:
    """Fails in about one game in ten."""

    def __init__(self, seed):
        self.fails = seed % 10 == 0

    def choose(self, state):
        if self.fails:
            self.fail()
        return state.legal_actions()[0]

    def fail(self):
        raise KeyError("\x1b[2Joops")


class Crashing(Moody):
    def fail(self):
        os._exit(1)


class Interrupting(Moody):
    def fail(self):
        signal.raise_signal(signal.SIGINT)


class Hanging(Moody):
    def fail(self):
        Path("hanging").touch()
        time.sleep(120)


def passes(state):
    return "end"


def forgets(state):
    pass


def quits(state):
    sys.exit(0)


class Mute:
    pass
