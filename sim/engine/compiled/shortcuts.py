"""Sparing Numba needless work, which would more than double the first compile and slow the kernels.

Numba optimises each function, and makes machine code for it, and then does both again inside each of its callers.
This leans on Numba's private names, so pyproject.toml admits no release later than the one that the tests pass on.
"""

from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core.compiler import Compiler
from numba.cpython import slicing


class _WithOwnLibrary(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        library = self.state.targetctx.codegen().create_library(function.__qualname__)
        optimise, add = library._optimize_final_module, library.add_ir_module
        library._optimize_final_module = lambda: self.finish(library, optimise)
        library.add_ir_module = lambda module: add(self.prepared(module))
        library.enable_object_caching()
        self.state.library = library
        # No kernel counts an index from the end, and asking whether it does costs a tenth of their time.
        usual, slicing.fix_index = slicing.fix_index, lambda builder, index, size: index
        try:
            return super().compile_extra(function)
        finally:
            slicing.fix_index = usual

    def prepared(self, module: Any) -> Any:
        return module

    def finish(self, library: Any, optimise: Any) -> None:
        raise NotImplementedError


class ForKernels(_WithOwnLibrary):
    """For a function that only other kernels call: all the work is left to them."""

    def prepared(self, module: Any) -> Any:
        """Here and not in `finish`, where llvmlite 0.44 would mark the function's result in its place."""
        for function in module.functions:
            if not (function.is_declaration or function.linkage or "alwaysinline" in function.attributes):
                function.attributes.add("noinline")
        return module

    def finish(self, library: Any, optimise: Any) -> None:
        library._shared_module = library._final_module.clone()
        for module, linkage in (
            (library._shared_module, "linkonce_odr"),
            (library._final_module, "available_externally"),
        ):
            for function in module.functions:
                if not function.is_declaration and function.linkage in (
                    llvm.Linkage.external,
                    llvm.Linkage.linkonce_odr,
                ):
                    function.linkage = linkage


class ForEntries(_WithOwnLibrary):
    """The kernels' loops are short and their vectors explicit, so vectorising only makes them longer and slower."""

    def finish(self, library: Any, optimise: Any) -> None:
        usual, numba.config.LOOP_VECTORIZE = numba.config.LOOP_VECTORIZE, 0
        try:
            optimise()
        finally:
            numba.config.LOOP_VECTORIZE = usual
