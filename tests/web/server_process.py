"""`sorrybox serve` as a child process on loopback, for the benchmarks and for tests that kill it."""

import json
import os
import re
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from typing import Self

COMPILE_SECONDS = 240


class ServerProcess:
    """Starts on a free port, and keeps that port and its data folder through restarts."""

    def __init__(self, data: Path, *flags: str, source: Path | None = None) -> None:
        """`source` is the `src` folder of another checkout to run."""
        self.environment = {"PYTHONPATH": str(source)} if source else {}
        self.data = data
        self.flags = flags
        self.port = 0

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        """Return once the server listens and its rules are compiled."""
        try:
            self.launch()
            self._wait_until_ready()
        except BaseException:
            self.kill()
            raise

    def launch(self) -> None:
        """Return as soon as the server listens."""
        serve = ["serve", "--port", str(self.port), "--data", str(self.data), "--no-browser", *self.flags]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "sorrybox", *serve],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | self.environment,
        )
        assert self.process.stdout is not None
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        if found is None:
            raise RuntimeError("the server did not start")
        self.port = int(found[1])

    def _wait_until_ready(self) -> None:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + COMPILE_SECONDS
        while time.monotonic() < deadline:
            with direct.open(f"{self.url}/api/health", timeout=COMPILE_SECONDS) as answer:
                if json.load(answer)["ready"]:
                    return
            time.sleep(0.02)
        raise TimeoutError("the server never became ready")

    def kill(self) -> None:
        """SIGKILL: the server gets no chance to tidy up."""
        self.process.kill()
        self.process.communicate()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.returncode is None:
            self.kill()
