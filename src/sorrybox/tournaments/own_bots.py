"""A user's own bot, named as `module:name`.

Loading one runs its code. So only the command line makes an OwnBot; a plain string imports nothing.
"""

import ast
import inspect
import sys
import sysconfig
import traceback
from contextlib import nullcontext
from functools import partial, reduce
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

from sorrybox.bots import Bot
from sorrybox.games.base import State
from sorrybox.games.errors import IllegalActionError
from sorrybox.support.text import quoted
from sorrybox.tournaments.seeding import stage

_LIBRARIES = [
    Path(__file__).parents[1],
    *(Path(sysconfig.get_path(kind)) for kind in ("stdlib", "purelib", "platlib")),
]


class BotFailedError(Exception):
    pass


class OwnBot(str):
    """It names a class or a factory, an object with `choose`, or a function from a state to an action.

    Parameters may follow, as in `mybots:Search(depth=2)`.
    """

    @property
    def module(self) -> str:
        return self.partition(":")[0].removesuffix(".py")

    def load(self) -> Any:
        """What the name refers to, with its parameters bound. Raises ValueError if that can't be a bot."""
        found, parameters = self._find(), self._parameters()
        if not hasattr(found, "choose") and (inspect.isclass(found) or not callable(found)):
            name = self.partition(":")[2].partition("(")[0] or "it"
            raise ValueError(f"{self}: {name} has no method choose(state)")
        if not parameters:
            return found
        if _is_made(found):
            raise ValueError(f"{self}: only a class or a function takes parameters")
        try:
            inspect.signature(found).bind_partial(**parameters)
        except TypeError as cause:
            raise ValueError(f"{self}: {cause}") from None
        return partial(found, **parameters)

    def make(self, seed: int) -> Bot:
        """The bot for one game. A class or a factory is called anew, with `seed` if it takes one."""
        if _is_made(found := self.load()):
            return cast(Bot, found)
        takes_seed, takes_state = _signature(found)
        if takes_state and not inspect.isclass(getattr(found, "func", found)):
            return SimpleNamespace(choose=found)
        is_seeded = "seed" in getattr(found, "keywords", ())
        return cast(Bot, found(seed=seed) if takes_seed and not is_seeded else found())

    def ask(self, seated: dict[int, Bot], state: State, seed: int) -> str:
        """One legal action, from the bot that `seated` keeps for this game. Raises BotFailedError."""
        seat = state.player or 0
        try:
            with stage(seed):
                if seat not in seated:
                    seated[seat] = self.make(seed)
                action = seated[seat].choose(state)
        except (Exception, SystemExit) as cause:
            raise BotFailedError(f"{self} {describe(cause)}, {_where(state)}") from cause
        try:
            state.apply(action)
        except IllegalActionError as cause:
            raise BotFailedError(f"{self} {describe_illegal(action, cause)}, {_where(state)}") from cause
        return state.read(action)

    def _find(self) -> Any:
        name = self.partition(":")[2].partition("(")[0].strip()
        if not all(word.isidentifier() for word in f"{self.module}.{name}".split(".")):
            raise ValueError(f"{quoted(str(self))} should look like mybots:Greedy, for Greedy in mybots.py")
        try:
            # One seed for every import, so that a network made there is the same in each worker and each run.
            with nullcontext() if self.module in sys.modules else stage(0):
                module = import_module(self.module)
        except (Exception, SystemExit) as cause:
            raise ValueError(f"{self}: importing {self.module} {describe(cause)}") from cause
        try:
            return reduce(getattr, name.split("."), module)
        except AttributeError:
            raise ValueError(f"{self}: {getattr(module, '__file__', self.module)} has no {name}") from None

    def _parameters(self) -> dict[str, Any]:
        if "(" not in self:
            return {}
        try:
            match ast.parse("bot" + self[self.index("(") :], mode="eval").body:
                case ast.Call(func=ast.Name(), args=[], keywords=given) if all(each.arg for each in given):
                    return {str(each.arg): ast.literal_eval(each.value) for each in given}
        except (SyntaxError, ValueError, TypeError):
            pass
        raise ValueError(f"{self}: parameters are named Python literals, as in (depth=2, model='best.pt')")

    def lone_file(self) -> Path | None:
        """The bot's source, if it is one file of the user's and no part of a package."""
        self.load()
        module = sys.modules[self.module]
        file = Path(getattr(module, "__file__", None) or "")
        return file if file.suffix == ".py" and not module.__package__ and not _is_library(file) else None


class GivenBot(OwnBot):
    """A bot that Python code handed over, under a name of its choosing."""

    given: object

    @classmethod
    def of(cls, name: str, given: object) -> "GivenBot":
        bot = cls(name)
        bot.given = given
        return bot

    def lone_file(self) -> None:
        return None

    def _find(self) -> Any:
        return self.given

    def _parameters(self) -> dict[str, Any]:
        return {}


def _where(state: State) -> str:
    return f"in the position {state.code}"


def _is_made(found: object) -> bool:
    return hasattr(found, "choose") and not inspect.isclass(found)


def _signature(function: Any) -> tuple[bool, bool]:
    """Whether it takes a seed, and whether it needs any other argument."""
    parameters = inspect.signature(function).parameters
    named = [each for each in parameters.values() if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    return "seed" in parameters, any(each.default is each.empty and each.name != "seed" for each in named)


def _is_library(file: Path) -> bool:
    return not file.is_file() or any(map(file.is_relative_to, _LIBRARIES))


def describe_illegal(action: object, cause: IllegalActionError) -> str:
    return f"played {quoted(action)}, which is illegal: {cause}"


def describe(error: BaseException) -> str:
    """An exception in one line, with the last place in the user's own code that it passed."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not _is_library(Path(frame.filename))]
    place = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    return f"raised {type(error).__name__}{f': {error}' if str(error) else ''}{place}"
