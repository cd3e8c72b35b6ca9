"""The first release, checked out beside the working tree so that one run can measure both."""

import io
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

COMMIT = "91b5980"
WORKING_TREE = Path(__file__).resolve().parents[1]


@contextmanager
def released() -> Iterator[Path]:
    """The root of a temporary checkout. To run it, put its `src` on PYTHONPATH."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=WORKING_TREE, capture_output=True, check=False)
    if archive.returncode:
        raise SystemExit(f"this needs a clone that has commit {COMMIT}: {archive.stderr.decode().strip()}")
    with tempfile.TemporaryDirectory(prefix="sorrybox-released-") as folder:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        yield Path(folder)
