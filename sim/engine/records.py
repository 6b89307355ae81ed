"""Annotated classes as NumPy records: one definition serves mypy, Python and the kernels."""

from typing import Annotated, Any, ClassVar, Self, TypeVar, cast, get_args, get_origin

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

Array = NDArray[Any]
Some = TypeVar("Some", bound="Record")


class Record:
    """Fields are `int` (64 bits), `bool`, `float`, another record, or `Annotated[Array, dtype, shape]`."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields = [(name, _field_type(hint)) for name, hint in cls.__annotations__.items()]
        cls.dtype = np.dtype((np.record, np.dtype(fields, align=True)))

    @classmethod
    def many(cls, count: int) -> Array:
        return np.zeros(count, cls.dtype)

    @classmethod
    def new(cls) -> Self:
        return cast(Self, cls.many(1)[0])


def _field_type(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        _, item, shape = get_args(hint)
        return np.dtype((item, shape))
    return hint.dtype if issubclass(hint, Record) else np.dtype(np.int64 if hint is int else hint)  # type: ignore[no-any-return]


def clone(record: Some) -> Some:
    """An independent copy, made from Python."""
    original = cast(np.record, record)
    return cast(Some, np.frombuffer(bytearray(original.tobytes()), original.dtype)[0])


@intrinsic  # type: ignore[untyped-decorator]
def overwrite(_: Any, target: Any, source: Any) -> Any:
    """In a kernel, copy one record onto another. Numba's own assignment goes byte by byte."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        cgutils.raw_memcpy(builder, *arguments, context.get_constant(types.intp, target.size), 1)

    return (types.void(target, source), emit) if target == source else None


@intrinsic  # type: ignore[untyped-decorator]
def clear(_: Any, target: Any) -> Any:
    """In a kernel, set every field of a record to zero."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        cgutils.memset(builder, arguments[0], context.get_constant(types.intp, target.size), 0)

    return types.void(target), emit
