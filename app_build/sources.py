"""Which of Sorrybox's files go into the browser's Python."""

from pathlib import Path

from app_build import PACKAGE
from app_build.steps import files_in

# Whole parts, since some of their modules are imported only by name.
PARTS = (
    "support",
    "games",
    "render",
    "records",
    "bots",
    "tournaments/__init__.py",
    "tournaments/playouts.py",
    "tournaments/rollouts.py",
    "coach",
    "workshop",
    "puzzles",
    "tables",
    "app",
    "locales",
    "__init__.py",
)
LEFT_OUT = (
    "app/static",
    "bots/expert/training",
    "bots/expert/shakin_solver.py",
    "puzzles/finder",
    "support/kernel_cache.py",
    "support/kernel_compiler.py",
)


def shipped(pattern: str = "*") -> list[Path]:
    def is_in(file: Path, parts: tuple[str, ...]) -> bool:
        return any(file.is_relative_to(PACKAGE / part) for part in parts)

    return [file for file in files_in(PACKAGE, pattern) if is_in(file, PARTS) and not is_in(file, LEFT_OUT)]


def module_name(file: Path) -> str:
    return ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
