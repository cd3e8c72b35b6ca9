"""What some tests need of this machine, and saying so when it is lacking."""

import os
import shutil

import pytest

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def program(*names):
    """The path of the first of these that is installed. Without one, the test is skipped and says why.

    Where scripts/setup-checks installs it, which is as root with apt, the test fails instead.
    """
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    if IS_ROOT and shutil.which("apt-get"):
        pytest.fail(f"{names[0]} is missing; scripts/setup-checks installs it")
    pytest.skip(f"{names[0]} is not installed; scripts/setup-checks installs it as root with apt")
