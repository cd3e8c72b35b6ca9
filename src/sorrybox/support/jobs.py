"""Long work as a generator that pauses often, so that whoever runs it can share a processor or drop it."""

from collections.abc import Callable, Generator
from typing import TypeAlias, TypeVar

Result = TypeVar("Result")
# A job yields the share of its work that is done, and returns its result.
Job: TypeAlias = Generator[float, None, Result]


def finish(job: Job[Result], show: Callable[[float], None] = lambda _: None) -> Result:
    """Run a job to its end, showing its progress."""
    while True:
        try:
            show(next(job))
        except StopIteration as end:
            result: Result = end.value
            return result
