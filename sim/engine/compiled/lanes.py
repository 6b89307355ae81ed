"""Short vectors for kernels: each operator works on all lanes at once, in one instruction where the processor can.

A vector is the last axis of an array in a record. A plain number stands for itself in every lane. Sums are taken in
a fixed order and nothing is fused, so that even floats give the same bits on every processor.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import signature, templates
from numba.extending import intrinsic, lower_builtin, models, register_model

Lanes = Any


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, item: Any, count: int) -> None:
        self.item, self.count = item, count
        super().__init__(f"lanes({item} x {count})")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(manager.lookup(vector.item).get_value_type(), vector.count))


def _shuffle(builder: Any, first: Any, second: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(ir.IntType(32), len(picks)), picks))


def _as_vector(context: Any, builder: Any, value: Any, given: Any, vector: _Vector) -> Any:
    if given == vector:
        return value
    empty = ir.Constant(context.get_value_type(vector), None)
    one = builder.insert_element(empty, context.cast(builder, value, given, vector.item), ir.IntType(32)(0))
    return _shuffle(builder, one, empty, [0] * vector.count)


def _operands(context: Any, builder: Any, called: Any, arguments: Any) -> list[Any]:
    return [
        _as_vector(context, builder, *pair, called.return_type) for pair in zip(arguments, called.args, strict=True)
    ]


def _define(function: Any, for_integers: str, for_floats: str = "") -> None:
    @templates.infer_global(function)
    class Template(templates.AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, keywords: Any) -> Any:
            return signature(arguments[0], *arguments) if isinstance(arguments[0], _Vector) else None

    @lower_builtin(function, _Vector, _Vector)
    @lower_builtin(function, _Vector, types.Number)
    def emit(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
        name = for_floats if isinstance(called.return_type.item, types.Float) else for_integers
        return getattr(builder, name)(*_operands(context, builder, called, arguments))


for _name, _instructions in {
    "and": ("and_",),
    "or": ("or_",),
    "xor": ("xor",),
    "lshift": ("shl",),
    "rshift": ("lshr",),  # zeros come in from the left
    "add": ("add", "fadd"),
    "sub": ("sub", "fsub"),
    "mul": ("mul", "fmul"),
    "truediv": ("", "fdiv"),
}.items():
    for _prefix in ("", "i"):
        _define(getattr(operator, f"__{_prefix}{_name}__"), *_instructions)


def _address(context: Any, builder: Any, array: Any, value: Any, index_types: Any, index: Any) -> Any:
    given = zip(cgutils.unpack_tuple(builder, index), index_types, strict=True)
    indices = [*(context.cast(builder, *pair, types.intp) for pair in given), context.get_constant(types.intp, 0)]
    view = context.make_array(array)(context, builder, value)
    item = cgutils.get_item_pointer(context, builder, array, view, indices, boundscheck=context.enable_boundscheck)
    return builder.bitcast(item, context.get_value_type(_Vector(array.dtype, array.shape[-1])).as_pointer())


@intrinsic
def load(_: Any, array: Any, *index: Any) -> Any:
    """`array[*index]`, which must leave only the last axis."""

    def emit(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, array, arguments[0], index, arguments[1]), align=1)

    return signature(_Vector(array.dtype, array.shape[-1]), array, types.StarArgTuple.from_types(index)), emit


@intrinsic
def store(_: Any, lanes: Any, array: Any, *index: Any) -> Any:
    """`array[*index] = lanes`"""

    def emit(context: Any, builder: Any, called: Any, arguments: Any) -> None:
        builder.store(arguments[0], _address(context, builder, array, arguments[1], index, arguments[2]), align=1)

    return signature(types.void, lanes, array, types.StarArgTuple.from_types(index)), emit


@intrinsic
def four(_: Any, first: Any, second: Any, third: Any, fourth: Any) -> Any:
    def emit(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
        vector = ir.Constant(context.get_value_type(called.return_type), None)
        for lane, value in enumerate(arguments):
            vector = builder.insert_element(vector, value, ir.IntType(32)(lane))
        return vector

    return signature(_Vector(types.int64, 4), *[types.int64] * 4), emit


def _compare(builder: Any, vector: _Vector, symbol: str, left: Any, right: Any) -> Any:
    return (builder.fcmp_ordered if isinstance(vector.item, types.Float) else builder.icmp_signed)(symbol, left, right)


def _lane_by_lane(combine: Callable[[Any, _Vector, Any, Any], Any]) -> Any:
    def typer(_: Any, lanes: Any, other: Any) -> Any:
        def emit(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
            return combine(builder, lanes, *_operands(context, builder, called, arguments))

        return signature(lanes, lanes, other), emit

    return intrinsic(typer)


at_most = _lane_by_lane(lambda builder, kind, a, b: builder.select(_compare(builder, kind, "<", a, b), a, b))
at_least = _lane_by_lane(lambda builder, kind, a, b: builder.select(_compare(builder, kind, ">", a, b), a, b))
without = _lane_by_lane(lambda builder, _, a, b: builder.and_(a, builder.xor(b, ir.Constant(b.type, -1))))
# The second where the first is not zero, and zero elsewhere.
where = _lane_by_lane(
    lambda builder, kind, a, b: builder.select(_compare(builder, kind, "!=", a, a.type(None)), b, a.type(None))
)


@intrinsic
def one_lane_up(_: Any, lanes: Any) -> Any:
    """The first lane becomes zero, and the last is lost."""

    def emit(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
        return _shuffle(builder, arguments[0], arguments[0].type(None), [lanes.count, *range(lanes.count - 1)])

    return signature(lanes, lanes), emit


def _of_llvm(name: str) -> Any:
    def typer(_: Any, lanes: Any) -> Any:
        def emit(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
            kind, letter = arguments[0].type, "f" if isinstance(lanes.item, types.Float) else "i"
            full_name = f"llvm.{name}.v{lanes.count}{letter}{lanes.item.bitwidth}"
            function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(kind, [kind]), full_name)
            return builder.call(function, arguments)

        return signature(lanes, lanes), emit

    return intrinsic(typer)


count_each = _of_llvm("ctpop")  # the bits that are set in each lane
root = _of_llvm("sqrt")


@intrinsic
def widened(_: Any, lanes: Any) -> Any:
    """From 16 bits a lane to 32."""

    def emit(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
        return builder.sext(arguments[0], context.get_value_type(called.return_type))

    return signature(_Vector(types.int32, lanes.count), lanes), emit


def _folding(for_integers: str, for_floats: str = "") -> Any:
    def typer(_: Any, lanes: Any) -> Any:
        def emit(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
            combine = getattr(builder, for_floats if isinstance(lanes.item, types.Float) else for_integers)
            value, count = arguments[0], lanes.count
            while count > 1:
                count //= 2
                halves = (_shuffle(builder, value, value, list(range(start, start + count))) for start in (0, count))
                value = combine(*halves)
            return builder.extract_element(value, ir.IntType(32)(0))

        return signature(lanes.item, lanes), emit

    return intrinsic(typer)


# For a power of two lanes.
union = _folding("or_")
total = _folding("add", "fadd")
