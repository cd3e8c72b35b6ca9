"""Slow steps, each done once for its inputs and kept in the user's cache folder."""

import fcntl
import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from app_build import BuildError
from sorrybox.support.folders import cache_folder

CACHE = cache_folder() / "app"


def cached(name: str, inputs: Iterable[str | Path], make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills for these texts and files. A second build waits for the first one's."""
    digest = hashlib.sha256()
    for each in inputs:
        content = each.name.encode() + each.read_bytes() if isinstance(each, Path) else each.encode()
        digest.update(hashlib.sha256(content).digest())
    folder = CACHE / f"{name}-{digest.hexdigest()[:16]}"
    if not folder.is_dir():
        CACHE.mkdir(parents=True, exist_ok=True)
        with (CACHE / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not folder.is_dir():
                print(f"Making {name}...", file=sys.stderr)
                draft = CACHE / f"{name}.draft"
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                make(draft)
                draft.rename(folder)
    return folder


def run(*command: str | Path, environment: Mapping[str, str] | None = None) -> None:
    """Run a tool, which says for itself what went wrong."""
    program = shutil.which(command[0])
    if program is None:
        raise BuildError(f"{command[0]} is not installed; the build needs Node 20 or newer, with npm")
    if subprocess.run([program, *command[1:]], env=environment, stdout=sys.stderr).returncode:
        raise BuildError(f"this failed: {' '.join(map(str, command))}")


def files_in(folder: Path, pattern: str = "*") -> list[Path]:
    return sorted(
        path for path in folder.rglob(pattern) if path.is_file() and "__pycache__" not in path.parts
    )
