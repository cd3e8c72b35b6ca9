"""The seed of a run that was given none."""

import os


def seed_or_any(seed: int | None) -> int:
    """Short enough to read off a report and type again."""
    return int.from_bytes(os.urandom(8)) % 10**9 if seed is None else seed
