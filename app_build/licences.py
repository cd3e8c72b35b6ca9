"""licences.txt: the terms of everything that the app is made of."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from app_build import PACKAGE, ROOT, BuildError, tools

# Pyodide's package has no licence files. These are its parts, each with its SPDX licence and its holders.
IN_PYODIDE = {
    "Pyodide": (
        "MPL-2.0",
        "The Pyodide contributors. Unchanged; its source is at github.com/pyodide/pyodide",
    ),
    "Python": ("Python-2.0.1", "Python Software Foundation. Its library is compiled to bytecode"),
    "hiwire": ("MPL-2.0", "Hood Chatham"),
    "Emscripten": ("MIT", "The Emscripten authors"),
    "musl": ("MIT", "Rich Felker and others"),
    "libffi": ("MIT", "Anthony Green, Red Hat, Inc. and others"),
    "Expat": ("MIT", "Thai Open Source Software Center Ltd, Clark Cooper and the Expat maintainers"),
    "HACL*": ("MIT", "INRIA, CMU, Microsoft Corporation and the HACL* contributors"),
    "LLVM's run-time libraries": ("Apache-2.0 WITH LLVM-exception", "The LLVM project's contributors"),
    "mpdecimal": ("BSD-2-Clause", "Stefan Krah"),
    "Zstandard": ("BSD-3-Clause", "Meta Platforms, Inc. and affiliates"),
    "zlib": ("Zlib", "Jean-loup Gailly and Mark Adler"),
    "bzip2": ("bzip2-1.0.6", "Julian R Seward"),
    "XZ Utils": ("0BSD", "The XZ Utils authors and contributors"),
    "SQLite": ("blessing", "In the public domain"),
    "Unicode's character data": ("Unicode-3.0", "Unicode, Inc."),
}
_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING)")


def write_licences(file: Path) -> None:
    sections = (f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{text.strip()}\n" for title, text in _sections())
    file.write_text("\n\n".join(sections), encoding="utf-8")


def _sections() -> Iterator[tuple[str, str]]:
    yield "Sorrybox", (ROOT / "LICENSE").read_text("utf-8")
    yield "Fredoka, the font", (PACKAGE / "web" / "static" / "fonts" / "OFL.txt").read_text("utf-8")
    # The kernels hold pieces of Numba's run-time code.
    bundled = [*distributions(path=[str(tools.libraries())]), distribution("numba")]
    for library in sorted(bundled, key=lambda library: library.name):
        yield from _of_library(library)
    parts = [f"{part} ({licence})\n    {holders}" for part, (licence, holders) in IN_PYODIDE.items()]
    yield f"{tools.PYODIDE}: its parts, their licences and their copyright holders", "\n".join(parts)
    texts = tools.npm_package(tools.LICENCE_TEXTS) / "licenses"
    for licence in sorted({terms.split()[0] for terms, _ in IN_PYODIDE.values()}):
        yield licence, json.loads((texts / f"{licence}.json").read_bytes())["licenseText"]


def _of_library(library: Distribution) -> Iterator[tuple[str, str]]:
    files = sorted(file for file in library.files or [] if _LICENCE_FILE.search(file.as_posix()))
    if not files:
        raise BuildError(f"{library.name} has no licence file, so it can't be bundled")
    for file in files:
        yield f"{library.name} {library.version}: {'/'.join(file.parts[1:])}", file.read_text()
