"""Where compiled code is kept, under names that change with all that went into it.

Numba alone notices only a change in an entry's own file, and none in a kernel or a constant from another.
"""

import atexit
import errno
import hashlib
import inspect
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

import llvmlite
import numba
import numpy as np
import platformdirs

from sim.disk import check_writable

CACHE_VARIABLE = "LBF_CACHE_DIR"
_LIBRARIES = {"numba", "llvmlite", "numpy", *sys.stdlib_module_names}
# This folder teaches the compiler options and operators, which no kernel names.
_COMPILER = hashlib.sha256(
    f"{sys.version} {numba.__version__} {llvmlite.__version__} {np.__version__} {numba.config.BOUNDSCHECK}".encode()
    + b"".join(source.read_bytes() for source in sorted(Path(__file__).parent.glob("*.py")))
).hexdigest()[:12]
_CHOOSING_A_FOLDER = threading.Lock()


class CacheUnwritable(OSError):
    """The compiled engine could not be stored."""

    @classmethod
    def because_of(cls, error: OSError) -> "CacheUnwritable":
        mend = "Make room there" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "Delete that folder"
        return cls(
            f"The compiled engine cannot be stored in {cache_folder()}: {error.strerror or error}. "
            f"{mend}, or name another folder in the variable {CACHE_VARIABLE}."
        )


@cache
def cache_folder() -> Path:
    """A writable folder for this compiler, with a subfolder for each entry."""
    name = f"engine-{_COMPILER}"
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


def keep_on_disk(entry: Any) -> None:
    """The folder is chosen at the first call, since only then is all that the entry names sure to be defined."""
    load_or_compile = entry.compile

    def compile_(signature: Any) -> Any:
        try:
            folder = _enable_caching(entry)
            try:
                return load_or_compile(signature)
            except (OSError, numba.NumbaError):
                raise
            except Exception:  # damaged files fail in many ways, and a fault of another kind will fail again
                shutil.rmtree(folder, ignore_errors=True)
                return load_or_compile(signature)
        except OSError as error:  # Numba's error for a full disk names no file
            raise CacheUnwritable.because_of(error) from None

    entry.compile = compile_


@cache
def _enable_caching(entry: Any) -> Path:
    folder = cache_folder() / fingerprint(entry)
    folder.mkdir(parents=True, exist_ok=True)
    with _CHOOSING_A_FOLDER:
        users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            entry.enable_caching()
        finally:
            numba.config.CACHE_DIR = users_folder
    return folder


def fingerprint(kernel: Callable[..., Any]) -> str:
    """Of its code, the code of all that it calls, and the value of every constant that any of them reads."""
    return hashlib.sha256("\n".join(_described(kernel, (), {})).encode()).hexdigest()[:12]


def _described(value: Any, names: Sequence[str], seen: dict[Any, int]) -> Iterator[str]:
    """`names` are those in the code that reads the value, so any of them may be an attribute that it takes."""
    is_scope = inspect.ismodule(value) or inspect.isclass(value)
    if is_scope or callable(value):
        home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None) or "numpy"
        key = (value, tuple(names)) if is_scope else value
        if home.partition(".")[0] in _LIBRARIES:
            yield f"{home}.{getattr(value, '__name__', value)}"
        elif key in seen:
            yield f"again {seen[key]}"
        else:
            seen[key] = len(seen)
            yield from _attributes(value, names, seen) if is_scope else _function(value, seen)
    elif isinstance(value, property):
        yield from _described(value.fget, names, seen)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype!r} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
    elif isinstance(value, dict):
        yield from _described(tuple(value.items()), names, seen)
    elif isinstance(value, tuple | list):
        yield f"{len(value)} items {getattr(value, '_fields', '')}"
        for item in value:
            yield from _described(item, names, seen)
    elif isinstance(value, set | frozenset):
        yield repr(sorted(map(repr, value)))
    elif isinstance(value, CodeType):
        yield f"{value.co_code.hex()} {value.co_names} {value.co_varnames} {value.co_argcount}"
        yield from _described(value.co_consts, (), seen)
    else:
        yield repr(value)


def _attributes(scope: Any, names: Sequence[str], seen: dict[Any, int]) -> Iterator[str]:
    # The members of an enum and the fields of a named tuple count even if the code names none of them.
    for name in ("_fields", *getattr(scope, "__members__", ()), *names):
        if not name.startswith("__") and hasattr(scope, name):
            yield name
            yield from _described(getattr(scope, name), names, seen)


def _function(function: Any, seen: dict[Any, int]) -> Iterator[str]:
    yield repr(sorted(getattr(function, "targetoptions", {}).items()))
    function = inspect.unwrap(function)
    names = list(dict.fromkeys(_names(function.__code__)))
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    read = {name: function.__globals__[name] for name in names if name in function.__globals__}
    yield from _described((function.__code__, function.__defaults__, enclosed, read), names, seen)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
