"""Numba's LLVM code for the kernels, retargeted and linked as one WebAssembly side module."""

import json
import re
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core.base import BaseContext

from app_build import BuildError, tools
from app_build.kernels.entries import Entry, kind_of
from app_build.steps import run
from sorrybox.support.prebuilt import LIBRARY, MOST_SLOTS, TABLE

TRIPLE = "wasm32-unknown-emscripten"
FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,+mutable-globals"
# What Pyodide's C library may be asked for. Any other name would fail only when a player reached it.
IMPORTS = {"malloc", "free", "exp", "log", "pow"}

# All that kernels need of Numba's runtime: an array made inside one. Its header is a count of references,
# and its data starts at the next multiple of 32 bytes. Numba's own counting is never inlined, and would cost
# two calls for each look at an array in a struct, which has no header.
RUNTIME = """
declare ptr @malloc(i32)
declare void @free(ptr)

define ptr @NRT_MemInfo_alloc_aligned(i64 %size, i32 %alignment) {
  %bytes = trunc i64 %size to i32
  %total = add i32 %bytes, 64
  %header = call ptr @malloc(i32 %total)
  store i64 1, ptr %header
  %past = getelementptr i8, ptr %header, i32 63
  %data = call ptr @llvm.ptrmask.p0.i32(ptr %past, i32 -32)
  %field = getelementptr { i64, ptr, ptr, ptr, i64 }, ptr %header, i32 0, i32 3
  store ptr %data, ptr %field
  ret ptr %header
}

define void @NRT_incref(ptr %header) alwaysinline {
  call void @count_references(ptr %header, i64 1)
  ret void
}

define void @NRT_decref(ptr %header) alwaysinline {
  call void @count_references(ptr %header, i64 -1)
  ret void
}

define internal void @count_references(ptr %header, i64 %change) alwaysinline {
  %is_borrowed = icmp eq ptr %header, null
  br i1 %is_borrowed, label %done, label %count
count:
  %before = load i64, ptr %header
  %after = add i64 %before, %change
  store i64 %after, ptr %header
  %is_last = icmp eq i64 %after, 0
  br i1 %is_last, label %release, label %done
release:
  call void @free(ptr %header)
  br label %done
done:
  ret void
}
"""


def forbid_addresses() -> None:
    """No address in this process means anything in a browser, and code that holds one can't be cached."""

    def address(context: Any, builder: Any, number: int, info: str) -> Any:
        if info != "CPUDispatcher":  # A called kernel's is never used.
            raise BuildError(f"In the app, a kernel can't use this global; pass it as an argument: {info}")
        return ir.IntType(8).as_pointer()(None)

    BaseContext.add_dynamic_addr = address


def link(entries: list[Entry], folder: Path) -> None:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(TRIPLE)
    machine = target.create_target_machine(features=FEATURES, opt=3, reloc="pic", codemodel="default")
    header = f'target datalayout = "{machine.target_data}"\ntarget triple = "{TRIPLE}"\n'
    whole = llvm.parse_assembly(header + RUNTIME)
    table: dict[str, list[dict[str, Any]]] = {}
    symbols = [f"kernel_{number}" for number in range(len(entries))]
    for symbol, entry in zip(symbols, entries, strict=True):
        entry.kernel.compile(entry.signature)
        compiled = entry.kernel.overloads[entry.signature]
        answer = kind_of(compiled.signature.return_type)
        if re.search("'(record|array)'", str(answer)):
            raise BuildError(
                f"In the app, {entry.name} can't return an array or a record; pass one in to fill."
            )
        table.setdefault(entry.name, []).append(
            {"symbol": symbol, "arguments": entry.arguments, "answer": answer}
        )
        # Only this private copy of the code is there for a kernel that came from the cache.
        code = re.sub(r"^target .*", "", str(compiled.library._get_module_for_linking()), flags=re.MULTILINE)
        module = llvm.parse_assembly(header + code + _entry_code(symbol, compiled))
        _set_linkage(module, "linkonce_odr", but=[symbol])
        whole.link_in(module)
    _set_linkage(whole, "internal", but=symbols)
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(whole, passes)
    _check_imports(whole)
    (objects := folder / "kernels.o").write_bytes(machine.emit_object(whole))
    flags = ["--shared", "--experimental-pic", "--export-dynamic", "--allow-undefined", "--strip-all"]
    run(*tools.linker(), *flags, objects, "-o", folder / LIBRARY)
    objects.unlink()
    (folder / TABLE).write_text(json.dumps(table))


def _entry_code(symbol: str, compiled: Any) -> str:
    """A function that calls a kernel on the slots that it is given, and puts the answer in them."""
    signature = compiled.signature
    called = compiled.target_context.call_conv.get_function_type(signature.return_type, signature.args)
    answer, _, *arguments = called.args
    if len(arguments) > MOST_SLOTS:
        raise BuildError(f"{compiled.fndesc.qualname} has too many arguments; raise MOST_SLOTS.")
    module = ir.Module()
    function = ir.Function(module, ir.FunctionType(ir.IntType(32), [ir.IntType(64).as_pointer()]), symbol)
    builder = ir.IRBuilder(function.append_basic_block())

    def slot(number: int, kind: Any) -> Any:
        return builder.bitcast(builder.gep(function.args[0], [ir.IntType(32)(number)]), kind.as_pointer())

    def numbers_in(value: Any) -> Iterator[Any]:
        if not isinstance(value.type, ir.Aggregate):
            yield value
            return
        for index in range(len(value.type.elements)):
            yield from numbers_in(builder.extract_value(value, index))

    answered, raised = builder.alloca(answer.pointee), builder.alloca(called.args[1].pointee)
    values = [builder.load(slot(number, kind)) for number, kind in enumerate(arguments)]
    status = builder.call(
        ir.Function(module, called, compiled.fndesc.llvm_func_name), [answered, raised, *values]
    )
    for number, value in enumerate(numbers_in(builder.load(answered))):
        builder.store(value, slot(number, value.type))
    builder.ret(status)
    return str(function)


def _set_linkage(module: Any, linkage: str, but: Container[str]) -> None:
    for value in [*module.functions, *module.global_variables]:
        is_own = value.linkage.name in ("internal", "private")
        if not (value.is_declaration or is_own or value.name in but or value.name.startswith("llvm.")):
            value.linkage = linkage


def _check_imports(module: Any) -> None:
    wanted = {value.name for value in [*module.functions, *module.global_variables] if value.is_declaration}
    if unknown := sorted(name for name in wanted - IMPORTS if not name.startswith("llvm.")):
        raise BuildError(
            f"The kernels need {', '.join(unknown)}, which the app lacks. Do without, or see IMPORTS and "
            "RUNTIME in app_build/kernels/webassembly.py."
        )
