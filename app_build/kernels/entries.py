"""Which kernels Python can call, read from the source, and with what types."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from importlib import import_module
from types import ModuleType
from typing import Annotated, Any, NamedTuple, TypeAlias, get_args, get_origin, get_type_hints
from unittest.mock import patch

import numba
import numpy as np
from numba import types
from numba.core.registry import CPUDispatcher

from app_build import BuildError
from sorrybox.support.prebuilt import Kind, layout_of

Kernel: TypeAlias = Any
Signature: TypeAlias = tuple[Any, ...]  # of Numba's types

_NUMBERS = {bool: types.boolean, int: types.int64, float: types.float64, np.uint64: types.uint64}


class Entry(NamedTuple):
    """One way for Python to call a kernel."""

    kernel: Kernel
    signature: Signature

    @property
    def name(self) -> str:
        return name_of(self.kernel)

    @property
    def arguments(self) -> list[Kind]:
        return [kind_of(each) for each in self.signature]


def name_of(kernel: Kernel) -> str:
    return f"{kernel.__module__}.{kernel.__name__}"


def called_from_python(modules: Iterable[ModuleType]) -> list[Kernel]:
    """Every kernel that these modules name outside a kernel, whether or not that line is ever run."""
    found = {name_of(kernel): kernel for module in modules for kernel in _named_in(module)}
    return [found[name] for name in sorted(found)]


def _named_in(module: ModuleType) -> Iterator[Kernel]:
    known = dict(vars(module))
    plain = [
        node
        for top in ast.parse(inspect.getsource(module)).body
        if not (isinstance(top, ast.FunctionDef) and isinstance(known.get(top.name), CPUDispatcher))
        for node in ast.walk(top)
    ]
    for node in plain:  # A function may import for itself.
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("sorrybox"):
            for alias in node.names:
                known.setdefault(alias.asname or alias.name, _imported(str(node.module), alias.name))
    # A module may be held in a variable, so `anything.name` counts as that name in every imported one.
    neighbours = [vars(value) for value in known.values() if isinstance(value, ModuleType)]
    named = [known.get(node.id) for node in plain if isinstance(node, ast.Name)]
    named += [each.get(node.attr) for node in plain if isinstance(node, ast.Attribute) for each in neighbours]
    return (value for value in named if isinstance(value, CPUDispatcher))


def _imported(module: str, name: str) -> object:
    parent = import_module(module)
    return getattr(parent, name) if hasattr(parent, name) else import_module(f"{module}.{name}")


@contextmanager
def recording_calls() -> Iterator[dict[Kernel, set[Signature]]]:
    """The types with which Python calls each kernel meanwhile."""
    calls, plain_call = defaultdict(set), CPUDispatcher.__call__

    def call(kernel: Kernel, *values: Any) -> Any:
        calls[kernel].add(tuple(map(_type_of, values)))
        return plain_call(kernel, *values)

    with patch.object(CPUDispatcher, "__call__", call):
        yield calls


def _type_of(value: Any) -> Any:
    return types.int64 if isinstance(value, IntEnum | np.signedinteger) else numba.typeof(value)


def entries_of(kernels: Iterable[Kernel], calls: dict[Kernel, set[Signature]]) -> list[Entry]:
    """An annotation does not tell an array's shape and order, so those kernels get the types of `calls`."""
    entries, missing = [], []
    for kernel in kernels:
        hints = get_type_hints(kernel.py_func, include_extras=True)
        declared = tuple(_declared(hints.get(name)) for name in inspect.signature(kernel.py_func).parameters)
        signatures = calls.get(kernel, set()) if None in declared else {declared}
        entries += sorted(
            (Entry(kernel, each) for each in signatures), key=lambda entry: str(entry.arguments)
        )
        if not signatures:
            missing.append(name_of(kernel))
    if missing:
        raise BuildError(
            f"Python can call these kernels, but their types are unknown: {', '.join(missing)}.\n"
            "Make app_build/kernels/rehearsal.py reach each of them. If the app never needs the code that "
            "calls one, add that module to LEFT_OUT in app_build/sources.py."
        )
    return entries


def _declared(hint: Any) -> Any:
    """Numba's type for an annotation, or None if it leaves something open."""
    if get_origin(hint) is Annotated:
        return numba.from_dtype(get_args(hint)[1])
    if get_origin(hint) is tuple:
        parts = [_declared(part) for part in get_args(hint)]
        return None if None in parts else types.BaseTuple.from_types(parts)
    return types.int64 if isinstance(hint, type) and issubclass(hint, IntEnum) else _NUMBERS.get(hint)


def kind_of(numba_type: Any) -> Kind:
    """A type as support/prebuilt.py knows it."""
    from numba.np.numpy_support import as_dtype

    match numba_type:
        case types.Record():
            return ["record", layout_of(numba_type.dtype)]
        case types.Array(dtype=element, ndim=dimensions, layout=order, mutable=is_written):
            return ["array", layout_of(as_dtype(element)), dimensions, order, is_written]
        case types.BaseTuple():
            return ["tuple", [kind_of(part) for part in numba_type]]
        case types.IntEnumMember(instance_class=members):
            return ["enum", members.__module__, members.__name__]
        case types.Boolean():
            return ["bool"]
        case types.Integer(signed=signed, bitwidth=64):
            return ["int" if signed else "uint"]
        case types.Float(bitwidth=64):
            return ["float"]
        case types.NoneType():
            return ["none"]
    raise BuildError(f"In the app, Python can't pass {numba_type} to or from a kernel; use 64-bit numbers.")
