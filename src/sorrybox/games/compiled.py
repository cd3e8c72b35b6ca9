"""The one decorator that turns a function into a cached, compiled kernel."""

import hashlib
import os
import pickle
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from sorrybox.games.folders import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# One element of a structured array. Its fields are attributes, which no type checker can see.
Struct: TypeAlias = Any

_SOURCES = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (sorrybox[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


class Fields(np.void):  # type: ignore[misc]
    """Like `np.record`, but without its slow check of every attribute, which each kernel call would pay."""

    def __getattr__(self, name: str) -> Any:
        if name not in (self.dtype.fields or ()):
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def struct(**fields: Any) -> np.dtype[Any]:
    """A record type whose fields read as attributes, compiled or not."""
    return np.dtype((Fields, list(fields.items())), align=True)


def blank(layout: np.dtype[Any]) -> Struct:
    return np.zeros(1, layout)[0]


def kernel(function: Function) -> Function:
    """Compile `function` on first use, without the GIL, and keep the result in the user's cache."""
    if numba.config.DISABLE_JIT:
        # Compiled integers wrap around silently, and the random streams rely on it.
        return np.errstate(over="ignore")(function)
    compiled = numba.njit(nogil=True, no_cfunc_wrapper=True, error_model="numpy")(function)
    _share_between_constants(compiled)
    if folder := _folder_for(function.__module__):
        # Numba reads its folder from a global; other Numba code in the process must keep its own.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            compiled._cache = _KernelCache(function)
        finally:
            numba.config.CACHE_DIR = theirs
    return cast(Function, compiled)


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, but quicker to read, and never the reason that a game stops."""

    def load_overload(self, signature: tuple[object, ...], context: object) -> object:
        # Numba's own method first imports its whole compiler, and SciPy if installed: half of a warm start.
        rtsys.initialize(context)
        try:
            found = self._load_overload(signature, context)
        except (OSError, EOFError, pickle.UnpicklingError):
            with suppress(OSError):
                self.flush()
            return None
        # Two processes that compile one kernel for different types at once can pick the same file name.
        return found if found is not None and found.signature.args == tuple(signature) else None

    def save_overload(self, signature: object, result: object) -> None:
        with suppress(OSError):
            super().save_overload(signature, result)


def _share_between_constants(compiled: Any) -> None:
    """Numba would compile a callee once more for each constant passed to it, doubling the first start."""
    template = compiled.get_call_template

    def general(arguments: Any, keywords: Any) -> Any:
        return template(tuple(map(numba.types.unliteral, arguments)), keywords)

    compiled.get_call_template = general


@cache
def _folder_for(module: str) -> Path | None:
    """Numba misses a change in a callee from another file, so the folder is named after every source used."""
    folder = cache_folder() / "kernels" / f"{module}-{fingerprint(module, _SOURCES)}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def fingerprint(module: str, root: Path) -> str:
    """A hash of a module's source and of every part of the package that it imports, however indirectly."""
    sources: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in sources:
            sources[name], imported = _read_module(name, root)
            waiting += imported
    return hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()[:16]


@cache
def _read_module(name: str, root: Path) -> tuple[str, list[str]]:
    path = root.joinpath(*name.split("."))
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    if not file.is_file():
        return "", []
    source = file.read_text(encoding="utf-8")
    imported = []
    for package, names in _IMPORT.findall(source):
        imported.append(package)
        if root.joinpath(*package.split(".")).is_dir():
            imported += [f"{package}.{member}" for member in re.findall(r"\w+", names)]
    return hashlib.sha256(source.encode()).hexdigest(), imported


def when_compiling(notify: Callable[[], None]) -> None:
    """Call `notify` the first time that a kernel has to be compiled, rather than read from the cache."""
    waiting = [notify]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, started: object) -> None:
            if waiting:
                waiting.pop()()

        def on_end(self, ended: object) -> None:
            pass

    event.register("numba:compile", Listener())
