"""Numba's compiler, spared the work that slows a first start and makes no kernel faster."""

import gc
from collections.abc import Callable
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.types import unliteral

from sorrybox.support.kernel_cache import KernelCache


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        """Python's way into a kernel is left as written. It is much of the code, and most are never used."""
        if module.name != "wrapper":
            super()._optimize_functions(module)
            return
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                function.add_function_attribute("noinline")
                function.add_function_attribute("optnone")


class _Compiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _Library(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        if not gc.isenabled():
            return super().compile_extra(function)
        gc.disable()  # The compiler makes millions of objects, and would look them over for garbage.
        try:
            return super().compile_extra(function)
        finally:
            gc.enable()


def compiled(function: Callable[..., Any], *, nogil: bool) -> Any:
    options = {"nogil": nogil, "no_cfunc_wrapper": True, "error_model": "numpy"}
    dispatcher = numba.njit(pipeline_class=_Compiler, **options)(function)
    dispatcher._cache, template = KernelCache(function), dispatcher.get_call_template
    # Numba would compile a callee once more for each constant passed to it, doubling the first start.
    dispatcher.get_call_template = lambda kinds, keywords: template(tuple(map(unliteral, kinds)), keywords)
    return dispatcher
