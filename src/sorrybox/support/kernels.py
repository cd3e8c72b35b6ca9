"""The one decorator that turns a function into a cached, compiled kernel."""

import sys
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np

# A browser has no Numba. The offline app brings its kernels ready made, as WebAssembly.
IS_PREBUILT = sys.platform == "emscripten"

Function = TypeVar("Function", bound=Callable[..., Any])

# One element of a structured array. Its fields are attributes, which no type checker can see.
# `Annotated[Struct, LAYOUT]` tells the app's build which fields they are.
Struct: TypeAlias = Any


class Fields(np.void):  # type: ignore[misc]
    """Like `np.record`, but without its slow check of every attribute, which each kernel call would pay."""

    @property
    def data(self) -> Any:
        """Numba asks this for the record's memory. NumPy's own would first spell out every field's format."""
        return self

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
    """Compile `function` on first use, and keep the result in the user's cache."""
    if IS_PREBUILT:
        from sorrybox.support.prebuilt import prebuilt

        return cast(Function, prebuilt(function))

    import numba

    from sorrybox.support.kernel_compiler import compiled

    if numba.config.DISABLE_JIT:
        # Compiled integers wrap around silently, and the random streams rely on it.
        return np.errstate(over="ignore")(function)
    return cast(Function, compiled(function, nogil=_takes_an_array(function)))


def compile_as(function: Callable[..., Any], instructions: Callable[..., Any]) -> None:
    """In a kernel, a call of `function` becomes the code that this Numba intrinsic writes."""
    if not IS_PREBUILT:
        from numba.extending import intrinsic, overload

        written = intrinsic(instructions)
        overload(function, strict=False)(lambda *kinds: lambda *values: written(*values))


def _takes_an_array(function: Callable[..., Any]) -> bool:
    """Only such a kernel runs long enough to give up the GIL.

    A thread that lets go of it every few microseconds, as a replay would, starves the others: each time,
    their wait for a forced switch begins anew.
    """
    return any("ndarray" in repr(kind).lower() for kind in function.__annotations__.values())


def when_compiling(notify: Callable[[], None]) -> None:
    """Call `notify` the first time that a kernel has to be compiled, rather than read from the cache."""
    from numba.core import event

    waiting = [notify]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, started: object) -> None:
            if waiting:
                waiting.pop()()

        def on_end(self, ended: object) -> None:
            pass

    event.register("numba:compile", Listener())
