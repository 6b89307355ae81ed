"""Annotated classes as NumPy records: one definition serves mypy, Python and the kernels."""

from typing import Annotated, Any, ClassVar, Self, TypeVar, cast, get_args, get_origin

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

Array = NDArray[Any]
Int8 = Annotated[int, np.int8, ()]
Int16 = Annotated[int, np.int16, ()]
Int32 = Annotated[int, np.int32, ()]
_LINE = 64  # bytes of a cache line; a vector that lies across two takes twice as long
_PIECE = 16
_SALTS = 0x2D358DCCAA6C78A5, 0x4BB84B93962EACC9  # odd, with about half of their bits set
_WIDEST = 8  # bytes of any one item
_FIRST_BYTE = np.dtype((np.uint8, (1,)))
Some = TypeVar("Some", bound="Record")


class _Instance(np.record):  # type: ignore[misc, unused-ignore]  # some NumPy stubs make a base of it final
    @property
    def data(self) -> memoryview:
        """Numba asks for this in every call, for its address alone. NumPy would describe every field each time."""
        return cast(Array, self.getfield(_FIRST_BYTE, 0)).data


class Record:
    """Fields are `int` (64 bits), `Int8` and the like, `bool`, another record, or `Annotated[Array, dtype, shape]`."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields = {name: _field_type(hint) for name, hint in cls.__annotations__.items()}
        offsets, end = [], 0
        for field in fields.values():  # NumPy would not align a record within a record
            offsets.append(_rounded_up(end, _LINE if field.names or field.itemsize > _LINE else field.alignment))
            end = offsets[-1] + field.itemsize
        layout: Any = {"names": list(fields), "formats": list(fields.values()), "offsets": offsets}
        cls.dtype = np.dtype(
            (
                _Instance,
                np.dtype(layout | {"itemsize": _rounded_up(end, _LINE if end > _LINE else _WIDEST)}, align=True),
            )
        )

    @classmethod
    def many(cls, count: int) -> Array:
        memory = np.zeros(count * cls.dtype.itemsize + _LINE, np.uint8)
        return np.ndarray(count, cls.dtype, memory, -memory.ctypes.data % _LINE)

    @classmethod
    def new(cls) -> Self:
        return cast(Self, cls.many(1)[0])


def _rounded_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit


def _field_type(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        _, item, shape = get_args(hint)
        return np.dtype((item, shape))
    return hint.dtype if issubclass(hint, Record) else np.dtype(np.int64 if hint is int else hint)


def clone(record: Some) -> Some:
    """An independent copy, made from Python."""
    original = cast(np.record, record)
    return cast(Some, np.frombuffer(bytearray(original.tobytes()), original.dtype)[0])


def copier(record: type[Record], up_to: str) -> Any:
    """A function for kernels that copies the fields before `up_to` from one record onto another.

    Numba's own assignment of records goes byte by byte.
    """
    size = cast(Any, record.dtype.fields)[up_to][1]
    assert size % _PIECE == 0

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        # In pieces of 16 bytes: after any wider one, each call and return costs a slow instruction on x86.
        piece = ir.VectorType(ir.IntType(64), 2).as_pointer()
        for start in range(0, size, _PIECE):
            target, source = (cgutils.pointer_add(builder, each, start, piece) for each in arguments)
            builder.store(builder.load(source, align=1), target, align=1)

    def copy_record(_: Any, target: Any, source: Any) -> Any:
        return (types.void(target, source), emit) if target == source == from_dtype(record.dtype) else None

    return intrinsic(copy_record)


def _emit_mix(builder: Any, first: Any, second: Any, salt: int) -> Any:
    """The two halves of a product of 128 bits, folded: every bit of either word reaches every bit of the result."""
    word, wide = ir.IntType(64), ir.IntType(128)
    salts = (word((each * (2 * salt + 1)) % 2**63) for each in _SALTS)
    product = builder.mul(
        *(builder.zext(builder.xor(*pair), wide) for pair in zip((first, second), salts, strict=True))
    )
    return builder.xor(builder.trunc(product, word), builder.trunc(builder.lshr(product, wide(64)), word))


@intrinsic
def mix(_: Any, key: Any, first: Any, second: Any) -> Any:
    """In a kernel, a hash that takes in two more words."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _emit_mix(builder, builder.xor(arguments[0], arguments[1]), arguments[2], 0)

    return types.int64(types.int64, types.int64, types.int64), emit


def hasher(record: type[Record], up_to: str, but: tuple[str, ...]) -> Any:
    """A function for kernels that hashes the fields before `up_to`, leaving out some."""
    fields = cast(Any, record.dtype.fields)
    counted = np.full(fields[up_to][1], 255, np.uint8)
    for field, offset in map(fields.get, but):
        counted[offset : offset + field.itemsize] = 0
    masks = counted.view(np.int64).tolist()

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = ir.IntType(64)
        places = (cgutils.pointer_add(builder, arguments[0], 8 * at, word.as_pointer()) for at in range(len(masks)))
        words = [builder.and_(builder.load(at, align=1), word(mask)) for at, mask in zip(places, masks, strict=True)]
        key = word(0)
        for at in range(0, len(words), 2):
            key = builder.xor(key, _emit_mix(builder, words[at], words[at + 1], at + 1))
        return key

    def hash_record(_: Any, source: Any) -> Any:
        return (types.int64(source), emit) if source == from_dtype(record.dtype) else None

    return intrinsic(hash_record)


@intrinsic
def clear(_: Any, target: Any) -> Any:
    """In a kernel, set every field of a record to zero."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        cgutils.memset(builder, arguments[0], context.get_constant(types.intp, target.size), 0)

    return types.void(target), emit


@intrinsic
def copy_items(_: Any, target: Any, source: Any, count: Any) -> Any:
    """In a kernel, copy the first items of one contiguous array onto another."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        to, origin = (context.make_array(signature.args[at])(context, builder, arguments[at]).data for at in (0, 1))
        cgutils.raw_memcpy(builder, to, origin, arguments[2], target.dtype.bitwidth // 8)

    return (types.void(target, source, types.int64), emit) if target.dtype == source.dtype else None
