"""The kernels as WebAssembly, with the table of their entries."""

import os
import sys
from importlib.metadata import version
from pathlib import Path

from app_build import PACKAGE, ROOT, sources, tools
from app_build.steps import CACHE, cached, files_in, run

# Generic, unoptimised code has none of this machine's instructions or pointer sizes in it.
NUMBA = {
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_CPU_FEATURES": "",
    "NUMBA_OPT": "0",
    "NUMBA_LOOP_VECTORIZE": "0",
    "NUMBA_SLP_VECTORIZE": "0",
}


def recipe() -> list[str | Path]:
    """All that decides what the kernels become, but for their own source."""
    return [*files_in(Path(__file__).parent), version("numba"), version("llvmlite"), tools.LINKER]


def built_kernels() -> Path:
    def make(out: Path) -> None:
        # Numba reads its settings as it is imported, so it gets a process, and a cache, of its own.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
        environment |= NUMBA | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(PACKAGE.parent)])}
        run(sys.executable, "-P", "-m", __name__, out, CACHE / "numba", environment=environment)

    return cached("kernels", [*recipe(), *sources.shipped("*.py")], make)
