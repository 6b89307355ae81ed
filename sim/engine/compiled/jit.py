"""How kernels are compiled and where the machine code is kept."""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs

from sim.disk import check_writable
from sim.engine.compiled.shortcuts import ForEntries, ForKernels

Function = TypeVar("Function", bound=Callable[..., Any])

CACHE_VARIABLE = "LBF_CACHE_DIR"
_PACKAGE = Path(__file__).resolve().parents[2]
_KERNEL_SOURCES = (
    "engine/**/*.py",
    "bots/**/*.py",
    "runner/table.py",
    "runner/tally.py",
    "runner/arc.py",
    "config/limits.py",
    "config/effects.py",
)

# Kernels never allocate, so they can do without reference counting, which is slow to compile and to run.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_FOR_KERNELS = {"no_cpython_wrapper": True, "pipeline_class": ForKernels}


class CacheUnwritable(OSError):
    """The compiled engine could not be stored."""

    @classmethod
    def because_of(cls, error: OSError) -> "CacheUnwritable":
        return cls(
            f"The compiled engine cannot be stored in {cache_folder()}: {error.strerror or error}. "
            f"Make room there, or name another folder in the variable {CACHE_VARIABLE}."
        )


def _compiled(function: Callable[..., Any], **options: object) -> Any:
    """Numba would compile a kernel anew for each constant and each width of integer that another kernel passes it."""
    compiled = numba.njit(function, **_OPTIONS, **options)
    if template := getattr(compiled, "get_call_template", None):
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
    users_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder())
    try:
        compiled = _compiled(function, cache=True, nogil=True, forceinline=False, pipeline_class=ForEntries)
    finally:
        numba.config.CACHE_DIR = users_folder
    if store := getattr(compiled, "_cache", None):
        store.save_overload = partial(_save, store.save_overload)
    return cast(Function, compiled)


def _save(save: Callable[..., None], *arguments: object) -> None:
    """Numba's error for a full disk names no file."""
    try:
        save(*arguments)
    except OSError as error:
        raise CacheUnwritable.because_of(error) from None


def plain(number: int) -> int:
    """A constant for a kernel to pass to itself. Given a Python constant, Numba compiles it anew for that value."""
    return cast(int, np.int64(number))


@cache
def cache_folder() -> Path:
    """A writable folder named after every kernel source: Numba alone misses a change in another file."""
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for pattern in _KERNEL_SOURCES:
        for source in sorted(_PACKAGE.glob(pattern)):
            digest.update(source.read_bytes())
    name = f"engine-{digest.hexdigest()[:16]}"
    root = os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("little-big-fish-sim", appauthor=False)
    folder = Path(root, name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        check_writable(folder)
    except OSError:
        # A private folder, since cache files are code. Workers find it through the environment.
        root = os.environ[CACHE_VARIABLE] = tempfile.mkdtemp(prefix="lbf-")
        atexit.register(shutil.rmtree, root, ignore_errors=True)
        folder = Path(root, name)
        folder.mkdir()
    return folder
