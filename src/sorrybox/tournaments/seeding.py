"""Making a user's own bot repeat, though it draws on the global generators of Python, NumPy or PyTorch."""

import random
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

import numpy as np

_ONE_AT_A_TIME = threading.RLock()


@contextmanager
def stage(seed: int) -> Iterator[None]:
    """Sets one game up for own bots: the global generators repeat, and prints keep out of our output."""
    with _ONE_AT_A_TIME, redirect_stdout(sys.stderr):
        random.seed(seed)
        np.random.seed(seed)
        if torch := sys.modules.get("torch"):
            torch.manual_seed(seed)
        sys.meta_path.insert(0, finder := _SeedingTorch(seed))
        try:
            yield
        finally:
            sys.meta_path.remove(finder)


@contextmanager
def generators_kept() -> Iterator[None]:
    """For a caller who draws on them too: a league in a training loop must not rewind the loop's chances."""
    pythons, numpys = random.getstate(), np.random.get_state()
    torch = sys.modules.get("torch")
    try:
        with torch.random.fork_rng(_graphics_cards(torch)) if torch else nullcontext():
            yield
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)


def _graphics_cards(torch: ModuleType) -> range:
    """Only if they are in use, as asking for a card's generator would start it up."""
    return range(torch.cuda.device_count() if torch.cuda.is_initialized() else 0)


class _SeedingTorch:
    """Seeds PyTorch as a bot imports it. Importing it ourselves would cost seconds for those who don't."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "torch" else None
        if spec and spec.loader:
            loader: Any = spec.loader
            run = loader.exec_module

            def run_and_seed(module: ModuleType) -> None:
                run(module)
                module.manual_seed(self._seed)

            loader.exec_module = run_and_seed
        return spec
