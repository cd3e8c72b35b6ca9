"""Writes the kernels' WebAssembly and its table to a folder, with Numba's cache in a second one."""

import os
import shutil
import sys
from importlib import import_module

from app_build import BuildError, sources
from app_build.kernels import recipe
from app_build.kernels.entries import called_from_python, entries_of, recording_calls
from app_build.kernels.webassembly import forbid_addresses, link
from app_build.steps import cached
from sorrybox.support.kernel_cache import fingerprint


def main(out: str, numba_cache: str) -> None:
    os.environ["SORRYBOX_CACHE"] = numba_cache
    forbid_addresses()
    kernels = called_from_python(import_module(sources.module_name(file)) for file in sources.shipped("*.py"))
    with recording_calls() as calls:
        import_module("app_build.kernels.rehearsal").rehearse()
    entries = entries_of(kernels, calls)
    inputs = [f"{entry.name} {entry.arguments} {fingerprint(entry.kernel.__module__)}" for entry in entries]
    linked = cached("webassembly", [*recipe(), *inputs], lambda folder: link(entries, folder))
    shutil.copytree(linked, out, dirs_exist_ok=True)


try:
    main(*sys.argv[1:])
except BuildError as error:
    sys.exit(str(error))
