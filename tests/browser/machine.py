"""What some tests need of this machine, and saying so when it is lacking."""

import os
import shutil
import sys
from pathlib import Path

import pytest

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def _search_path():
    """Some programs are put beside the tests' Python, whose folder need not be on PATH."""
    return os.pathsep.join([*os.get_exec_path(), str(Path(sys.executable).parent)])


def program(*names):
    """The path of the first of these that is installed. Without one, the test is skipped and says why.

    Where scripts/setup-checks installs it, which is as root with apt, the test fails instead.
    """
    if path := next(filter(None, (shutil.which(name, path=_search_path()) for name in names)), None):
        return path
    if IS_ROOT and shutil.which("apt-get"):
        pytest.fail(f"{names[0]} is missing; scripts/setup-checks installs it")
    pytest.skip(f"{names[0]} is not installed; scripts/setup-checks installs it as root with apt")
