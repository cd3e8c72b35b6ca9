"""Whether seeded games, drawn routes, the workshop's answers and reviews are those of the first release."""

import json
import os
import subprocess
import sys
from pathlib import Path

from benchmarks.released import WORKING_TREE, released


def results(checkout: Path) -> dict[str, str]:
    command = [sys.executable, "-m", "tests.golden", "--full"]
    environment = os.environ | {"PYTHONPATH": str(checkout / "src")}
    hashes: dict[str, str] = json.loads(subprocess.check_output(command, cwd=WORKING_TREE, env=environment))
    return hashes


def main() -> None:
    with released() as checkout:
        before, after = results(checkout), results(WORKING_TREE)
    changed = [name for name in before if before[name] != after[name]]
    print(f"{len(before) - len(changed)} of {len(before)} seeded results are those of the release")
    if changed:
        raise SystemExit("\n".join(["These differ:", *changed]))


if __name__ == "__main__":
    main()
