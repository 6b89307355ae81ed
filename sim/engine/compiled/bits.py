"""Sets of spaces as bits.

Spaces are numbered row by row from a1. A set is an array of 64-bit words, and a board uses only as many as it
needs, so one compiled engine serves every size and a small board pays for one word.
"""

from typing import Any

from numba import types
from numba.extending import intrinsic

from sim.config.limits import MAX_SIDE
from sim.engine.compiled.jit import inline

WORD_BITS = 64
MAX_WORDS = -(-MAX_SIDE * MAX_SIDE // WORD_BITS)


@intrinsic
def _trailing_zeros(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


@intrinsic
def count_bits(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


@inline
def locate(space: int) -> tuple[int, int]:
    """The word that holds a space, and its bit in that word."""
    # The mask changes no space; it tells the compiler that the word is never a negative index.
    return (space >> 6) & 15, 1 << (space & 63)


@inline
def pop(word: int, bits: int) -> tuple[int, int]:
    """The lowest space among a word's bits, and the bits without it. With no bits, the space is meaningless."""
    return word * WORD_BITS + _trailing_zeros(bits), bits & (bits - 1)
