"""Optional dependencies, and what to say when one is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Wraps the imports that an extra provides."""
    try:
        yield
    except ImportError as cause:
        raise ImportError(
            f'this needs the {extra} extra ({cause}); install it with: pip install "sorrybox[{extra}]"',
            name=cause.name,
        ) from cause
