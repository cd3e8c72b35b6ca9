"""A user's own bot, named as `module:name`.

Loading one runs its code. So only the command line makes an OwnBot; a plain string imports nothing.
"""

import inspect
import random
import sys
import sysconfig
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import reduce
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

import numpy as np

from sorrybox.bots import Bot
from sorrybox.support.text import quoted

_LIBRARIES = [
    Path(__file__).parents[1],
    *(Path(sysconfig.get_path(kind)) for kind in ("stdlib", "purelib", "platlib")),
]
_ONE_GAME_AT_A_TIME = threading.Lock()


class OwnBot(str):
    """It names a class or a factory, an object with `choose`, or a function from a state to an action."""

    @property
    def module(self) -> str:
        return self.partition(":")[0].removesuffix(".py")

    def load(self) -> Any:
        """What the name refers to. Raises ValueError if that can't be a bot."""
        name = self.partition(":")[2]
        if not all(word.isidentifier() for word in f"{self.module}.{name}".split(".")):
            raise ValueError(f"{quoted(str(self))} should look like mybots:Greedy, for Greedy in mybots.py")
        try:
            with redirect_stdout(sys.stderr):
                module = import_module(self.module)
        except (Exception, SystemExit) as cause:
            raise ValueError(f"{self}: importing {self.module} {describe(cause)}") from cause
        try:
            found = reduce(getattr, name.split("."), module)
        except AttributeError:
            raise ValueError(f"{self}: {getattr(module, '__file__', self.module)} has no {name}") from None
        if not hasattr(found, "choose") and (inspect.isclass(found) or not callable(found)):
            raise ValueError(f"{self}: {name} has no method choose(state)")
        return found

    def make(self, seed: int) -> Bot:
        """The bot for one game. A class or a factory is called anew, with `seed` if it takes one."""
        found = self.load()
        if hasattr(found, "choose") and not inspect.isclass(found):
            return cast(Bot, found)
        takes_seed, takes_state = _signature(found)
        if takes_state and not inspect.isclass(found):
            return SimpleNamespace(choose=found)
        return cast(Bot, found(seed=seed) if takes_seed else found())

    def lone_file(self) -> Path | None:
        """The bot's source, if it is one file of the user's and no part of a package."""
        self.load()
        module = sys.modules[self.module]
        file = Path(getattr(module, "__file__", None) or "")
        return file if file.suffix == ".py" and not module.__package__ and not _is_library(file) else None


def _signature(function: Any) -> tuple[bool, bool]:
    """Whether it takes a seed, and whether it needs any other argument."""
    parameters = inspect.signature(function).parameters
    named = [each for each in parameters.values() if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    return "seed" in parameters, any(each.default is each.empty and each.name != "seed" for each in named)


def _is_library(file: Path) -> bool:
    return not file.is_file() or any(map(file.is_relative_to, _LIBRARIES))


@contextmanager
def stage(seed: int) -> Iterator[None]:
    """Sets one game up for own bots: the global generators repeat, and prints keep out of our output."""
    with _ONE_GAME_AT_A_TIME, redirect_stdout(sys.stderr):
        random.seed(seed)
        np.random.seed(seed)
        yield


def describe(error: BaseException) -> str:
    """An exception in one line, with the last place in the user's own code that it passed."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not _is_library(Path(frame.filename))]
    place = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    return f"raised {type(error).__name__}{f': {error}' if str(error) else ''}{place}"
