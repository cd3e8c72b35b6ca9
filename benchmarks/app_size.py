"""The whole app's size, as a host that compresses sends it and as one that doesn't."""

import gzip
import tempfile
from pathlib import Path

from app_build.site import build
from app_build.steps import files_in


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        build(app := Path(scratch, "app"))
        contents = {file.relative_to(app): file.read_bytes() for file in files_in(app)}
    packed = {name: min(len(content), len(gzip.compress(content, 6))) for name, content in contents.items()}
    for name in sorted(packed, key=packed.__getitem__, reverse=True)[:6]:
        print(f"{packed[name] / 1e6:6.2f} MB  {name}")
    total, plain = sum(packed.values()) / 1e6, sum(map(len, contents.values())) / 1e6
    print(f"{total:6.2f} MB  all {len(packed)} files with gzip; {plain:.2f} MB without")


if __name__ == "__main__":
    main()
