"""Whether seeded games, reviews, meters' reports and new mazes are the same in the app as natively."""

import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from app_build.site import build
from tests import golden
from tests.app import parity
from tests.app.engine import running


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as meanwhile:
        build(app := Path(scratch, "app"))
        natively = meanwhile.submit(parity.results, True)
        with running(app) as engine:
            engine.install(golden, parity)
            in_app = engine.call(parity.results, True)
    changed = [name for name, digest in natively.result().items() if in_app[name] != digest]
    kinds = Counter(name.split()[0] for name in in_app)
    print(f"{len(in_app) - len(changed)} of {len(in_app)} seeded results are identical: {dict(kinds)}")
    if changed:
        raise SystemExit("\n".join(["These differ:", *changed]))


if __name__ == "__main__":
    main()
