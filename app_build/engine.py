"""The engine/ folder: Pyodide, and all the Python as bytecode, so that a browser compiles none of it."""

import gzip
import json
import shutil
import tarfile
import zipfile
from pathlib import Path

from app_build import PACKAGE, sources, tools
from app_build.kernels import built_kernels
from app_build.steps import cached, files_in, run

RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
STANDARD_LIBRARY = "python_stdlib.zip"
# Gzipped tar files. Named .gz, some hosts would have the browser unpack them on the way and some would not.
LIBRARIES, SORRYBOX = "libraries.bin", "sorrybox.bin"
# What the service never imports. NumPy loads these parts only when they are asked for.
UNUSED = ("*.dist-info", "bin", "tests", "*_tests.*", "*.pyi", "include", "*.a", "*.pxd")
UNUSED_NUMPY = ("_pyinstaller", "f2py", "fft", "polynomial", "random", "testing")

_RECIPE: list[str | Path] = [Path(__file__), Path(__file__).with_name("bytecode.js"), tools.PYODIDE]


def write_engine(folder: Path) -> None:
    pyodide, kernels = tools.npm_package(tools.PYODIDE), files_in(built_kernels())
    own_files = [*sources.shipped(), *kernels]
    large = [
        pyodide / RUNTIME[-1],
        cached("standard-library", _RECIPE, _pack_standard_library) / STANDARD_LIBRARY,
        cached("packed-libraries", [*_RECIPE, tools.libraries().name], _pack_libraries) / LIBRARIES,
        cached("sorrybox", [*_RECIPE, *own_files], lambda out: _pack_sorrybox(out, kernels)) / SORRYBOX,
    ]
    folder.mkdir()
    for file in {*large, *(pyodide / name for name in RUNTIME)}:
        shutil.copyfile(file, folder / file.name)
    about = {
        "sizes": {file.name: file.stat().st_size for file in large},
        "archives": [LIBRARIES, SORRYBOX],
        # With no packages in it, Pyodide has nothing to fetch from elsewhere.
        "lock": {"info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"], "packages": {}},
    }
    (folder / "about.json").write_text(json.dumps(about))


def _pack_standard_library(out: Path) -> None:
    tree = out / "tree"
    shutil.unpack_archive(tools.npm_package(tools.PYODIDE) / STANDARD_LIBRARY, tree)
    _compile(tree)
    with zipfile.ZipFile(out / STANDARD_LIBRARY, "w") as archive:
        for file in files_in(tree):
            undated = zipfile.ZipInfo(file.relative_to(tree).as_posix())
            archive.writestr(undated, file.read_bytes(), zipfile.ZIP_DEFLATED, 9)
    shutil.rmtree(tree)


def _pack_libraries(out: Path) -> None:
    tree = out / "tree"
    shutil.copytree(tools.libraries(), tree, ignore=shutil.ignore_patterns(*UNUSED))
    for part in UNUSED_NUMPY:
        shutil.rmtree(tree / "numpy" / part)
    _pack(tree, out / LIBRARIES)


def _pack_sorrybox(out: Path, kernels: list[Path]) -> None:
    tree = out / "tree"
    for file in sources.shipped():
        copy = tree / file.relative_to(PACKAGE.parent)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    for file in kernels:
        shutil.copy(file, tree / "sorrybox" / "support")
    _pack(tree, out / SORRYBOX)


def _pack(tree: Path, target: Path) -> None:
    """With no dates or owners, equal files give equal bytes, which no device has to fetch again."""
    _compile(tree)
    with (
        gzip.GzipFile(target, "wb", mtime=0) as packed,
        tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive,
    ):
        for file in files_in(tree):
            member = tarfile.TarInfo(file.relative_to(tree).as_posix())
            member.size = file.stat().st_size
            with file.open("rb") as content:
                archive.addfile(member, content)
    shutil.rmtree(tree)


def _compile(tree: Path) -> None:
    run("node", Path(__file__).with_name("bytecode.js"), tools.npm_package(tools.PYODIDE), tree)
