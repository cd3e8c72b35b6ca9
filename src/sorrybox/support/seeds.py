"""The seed of a run that was given none."""

import secrets


def seed_or_any(seed: int | None) -> int:
    """Short enough to read off a report and type again."""
    return secrets.randbelow(10**9) if seed is None else seed
