"""Kernels in a browser: calls into the WebAssembly that the app's build made, on NumPy's own memory.

An entry reads its arguments from a row of 8-byte slots, and writes its answer over them.
"""

import ctypes
import json
import struct
import sys
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

# The type of an argument or an answer, as JSON: ["int"], ["array", LAYOUT, 2, "C", true], ["tuple", [...]].
Kind: TypeAlias = list[Any]
# It adds a value's slots to a list, or raises Unfit.
Packer: TypeAlias = Callable[[Any, list[Any]], None]

LIBRARY, TABLE = "kernels.wasm", "kernels.json"
MOST_SLOTS = 256
# Each number's format in its slot, and the types that it takes without a change of value.
NUMBERS: dict[str, tuple[str, tuple[type, ...]]] = {
    "bool": ("?7x", (bool, np.bool_)),
    "int": ("q", (int, np.signedinteger)),
    "uint": ("Q", (np.uint64,)),
    "float": ("d", (float,)),
}

_FOLDER = Path(__file__).parent
_RETURNED = (0, -2)  # Numba's codes for a value and for None
_slots = ctypes.create_string_buffer(8 * MOST_SLOTS)


class Unfit(Exception):
    """A value is not of the kind that an entry was built for."""


def layout_of(dtype: np.dtype[Any]) -> str:
    """The same text on every machine for dtypes that lay their numbers out alike."""
    return str(dtype.descr) if dtype.names else dtype.name


def prebuilt(function: Callable[..., Any]) -> Callable[..., Any]:
    """It keeps no hold on `function`, whose body could call kernels that have no entry."""
    name = f"{function.__module__}.{function.__name__}"

    def call(*values: Any) -> Any:
        for entry in _entries(name):
            try:
                return entry(values)
            except Unfit:
                continue
        # A converted copy would lose what the kernel writes to it; a narrow integer may have overflowed.
        given = ", ".join(map(_shown, values))
        raise TypeError(f"{name} was not built for ({given}); see docs/app-build.md")

    return call


@cache
def _built() -> tuple[ctypes.CDLL, dict[str, list[dict[str, Any]]]]:
    return ctypes.CDLL(str(_FOLDER / LIBRARY)), json.loads((_FOLDER / TABLE).read_bytes())


@cache
def _entries(name: str) -> list[Callable[[tuple[Any, ...]], Any]]:
    library, table = _built()
    return [
        _entry(name, library[row["symbol"]], row["arguments"], row["answer"]) for row in table.get(name, [])
    ]


def _entry(name: str, run: Any, arguments: list[Kind], answer: Kind) -> Callable[[tuple[Any, ...]], Any]:
    pack, address = _packer(["tuple", arguments]), ctypes.addressof(_slots)
    write = struct.Struct("<" + "".join(map(_format, arguments))).pack_into
    read = struct.Struct("<" + _format(answer)).unpack_from

    def call(values: tuple[Any, ...]) -> Any:
        numbers: list[Any] = []
        pack(values, numbers)
        write(_slots, 0, *numbers)
        if run(address) not in _RETURNED:
            raise RuntimeError(f"{name} raised an exception")
        return _answer(answer, iter(read(_slots)))

    return call


def _format(kind: Kind) -> str:
    match kind:
        case ["none"]:
            return ""
        case ["record", _] | ["enum", _, _]:
            return "q"
        case ["array", _, dimensions, _, _]:
            return "q" * (5 + 2 * int(dimensions))
        case ["tuple", parts]:
            return "".join(map(_format, parts))
    return NUMBERS[kind[0]][0]


def _packer(kind: Kind) -> Packer:
    match kind:
        case ["record", layout]:
            return _record_packer(layout)
        case ["array", layout, dimensions, order, is_written]:
            return _array_packer(layout, dimensions, order, is_written)
        case ["tuple", parts]:
            return _tuple_packer([_packer(part) for part in parts])
    return _number_packer(NUMBERS["int" if kind[0] == "enum" else kind[0]][1])


def _number_packer(types: tuple[type, ...]) -> Packer:
    def pack(value: Any, numbers: list[Any]) -> None:
        if not isinstance(value, types):
            raise Unfit
        numbers.append(value)

    return pack


def _record_packer(layout: str) -> Packer:
    def pack(value: Any, numbers: list[Any]) -> None:
        if not isinstance(value, np.void) or _layout(value.dtype) != layout:
            raise Unfit
        numbers.append(np.frombuffer(value, np.uint8).ctypes.data)

    return pack


def _array_packer(layout: str, dimensions: int, order: str, is_written: bool) -> Packer:
    needed = [*(["WRITEABLE"] if is_written else []), *([] if order == "A" else [order]), "ALIGNED"]

    def pack(value: Any, numbers: list[Any]) -> None:
        if not isinstance(value, np.ndarray) or value.ndim != dimensions or _layout(value.dtype) != layout:
            raise Unfit
        if not all(map(value.flags.__getitem__, needed)):  # type: ignore[arg-type]
            raise Unfit
        # Numba's array, with no owner: the caller keeps it alive.
        numbers += (0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides)

    return pack


def _tuple_packer(packers: list[Packer]) -> Packer:
    def pack(value: Any, numbers: list[Any]) -> None:
        if not isinstance(value, tuple) or len(value) != len(packers):
            raise Unfit
        for packer, part in zip(packers, value, strict=True):
            packer(part, numbers)

    return pack


_layout = cache(layout_of)


def _answer(kind: Kind, numbers: Iterator[Any]) -> Any:
    match kind:
        case ["none"]:
            return None
        case ["enum", module, name]:
            return getattr(sys.modules[module], name)(next(numbers))
        case ["tuple", parts]:
            return tuple([_answer(part, numbers) for part in parts])
    return next(numbers)


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"{'records' if value.dtype.names else value.dtype.name}{list(value.shape)}"
    return type(value).__name__
