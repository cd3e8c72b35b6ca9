"""Builds the offline app. It is no part of the wheel; docs/app-build.md describes it."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "sorrybox"


class BuildError(Exception):
    """The build can't go on. The text says why, and what to do."""
