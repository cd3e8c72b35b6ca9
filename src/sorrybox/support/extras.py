"""Optional dependencies, and what to say when one is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Wraps the imports that an extra provides."""
    try:
        yield
    except ImportError as cause:
        # By its folder and not by its name, which pip would look for on PyPI, where we are not.
        advice = f'in the folder of Sorrybox\'s source, install it with: pip install ".[{extra}]"'
        raise ImportError(f"this needs the {extra} extra ({cause}); {advice}", name=cause.name) from cause
