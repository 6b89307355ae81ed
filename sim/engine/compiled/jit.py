"""How kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from sim.engine.compiled.cache import keep_on_disk
from sim.engine.compiled.shortcuts import ForEntries, ForKernels

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate, so they can do without reference counting, which is slow to compile and to run.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_FOR_KERNELS = {"no_cpython_wrapper": True, "pipeline_class": ForKernels}


def _compiled(function: Callable[..., Any], **options: object) -> Any:
    """Numba would compile a kernel anew for each constant and each width of integer that another kernel passes it."""
    compiled = numba.njit(function, **_OPTIONS, **options)
    template = compiled.get_call_template
    compiled.get_call_template = lambda arguments, keywords: template(tuple(map(_widest, arguments)), keywords)
    return compiled


def _widest(argument: Any) -> Any:
    argument = numba.types.unliteral(argument)
    return numba.types.int64 if isinstance(argument, numba.types.Integer) and argument.signed else argument


def inline(function: Function) -> Function:
    """A kernel that is merged into its callers. Python cannot call it."""
    return cast(Function, _compiled(function, forceinline=True, **_FOR_KERNELS))


def splice(function: Function) -> Function:
    """Like `inline`, for a kernel with one caller that wraps much code: it saves compiling that code once more."""
    return cast(Function, _compiled(function, inline="always", **_FOR_KERNELS))


def kernel(function: Function) -> Function:
    """A kernel that only other kernels call. Unless told, Numba would merge it too if an `inline` one calls it."""
    return cast(Function, _compiled(function, forceinline=False, **_FOR_KERNELS))


def entry(function: Function) -> Function:
    """A kernel that Python calls. It is cached on disk with all that it calls, and must not be recursive."""
    compiled = _compiled(function, nogil=True, forceinline=False, pipeline_class=ForEntries)
    keep_on_disk(compiled)
    return cast(Function, compiled)


def plain(number: int) -> int:
    """A constant for a kernel to pass to itself. Given a Python constant, Numba compiles it anew for that value."""
    return cast(int, np.int64(number))
