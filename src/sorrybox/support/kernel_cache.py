"""Kernels' machine code, kept in the user's cache folder. Damage to it only costs a compile."""

import hashlib
import os
import pickle
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

from sorrybox.support.folders import cache_folder

SOURCES = Path(__file__).parents[2]

_IMPORT = re.compile(r"^from (sorrybox[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
# Words and files, which no kernel can call.
_NEVER_COMPILED = re.compile(r"sorrybox\.support\.(?!kernel|streams)")
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class KernelCache(NullCache):  # type: ignore[misc]
    """One checked file for each signature and processor.

    Numba's own cache runs whatever bytes it finds, and two processes can give one name to different code.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._module, self._name = function.__module__, function.__qualname__
        # Named now, so that code compiled after an upgrade is never filed under the new sources.
        self._folder = cache_folder() / "kernels" / f"{self._module}-{fingerprint(self._module)}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            content = self._file(signature, context.codegen()).read_bytes()
        except OSError:
            return None
        checksum, payload = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if hashlib.sha256(payload).digest() != checksum:
            return None
        # Numba's own method first imports its whole compiler, and SciPy if installed: half of a warm start.
        rtsys.initialize(context)
        return CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:
            return
        file, payload = self._file(signature, result.codegen), serialize.dumps(result._reduce())
        draft = file.with_suffix(f".{os.getpid()}")
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(hashlib.sha256(payload).digest() + payload)
            draft.replace(file)

    def _file(self, signature: Any, codegen: Any) -> Path:
        key = repr(([str(kind) for kind in signature], codegen.magic_tuple(), numba.__version__, sys.version))
        return self._folder / f"{self._name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.nbc"


@cache
def fingerprint(module: str, root: Path = SOURCES) -> str:
    """A hash of a module's source and of every part of the package that it imports, however indirectly.

    Numba itself misses a change in a callee from another file.
    """
    sources: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in sources and not _NEVER_COMPILED.match(name):
            sources[name], imported = _read_module(name, root)
            waiting += imported
    return hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()[:16]


@cache
def _read_module(name: str, root: Path) -> tuple[str, list[str]]:
    path = root.joinpath(*name.split("."))
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    if not file.is_file():
        return "", []
    source = file.read_text(encoding="utf-8")
    imported = []
    for package, names in _IMPORT.findall(source):
        imported.append(package)
        if root.joinpath(*package.split(".")).is_dir():
            imported += [f"{package}.{member}" for member in re.findall(r"\w+", names)]
    return hashlib.sha256(source.encode()).hexdigest(), imported
