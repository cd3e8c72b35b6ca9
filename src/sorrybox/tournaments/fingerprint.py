"""Telling whether two machines have the same Sorrybox, which a version number can't."""

import hashlib
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def package_fingerprint(package: Path = _PACKAGE) -> str:
    """A hash of all the Python and the bots' data, whatever the system's paths and line ends."""
    contents = {file: file.read_text(encoding="utf-8").encode() for file in package.rglob("*.py")}
    contents |= {file: file.read_bytes() for file in (package / "bots").rglob("*.npz")}
    digests = sorted(
        (file.relative_to(package).as_posix(), hashlib.sha256(content).hexdigest())
        for file, content in contents.items()
    )
    return hashlib.sha256(repr(digests).encode()).hexdigest()[:16]
