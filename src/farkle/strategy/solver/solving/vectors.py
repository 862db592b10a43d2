"""Arithmetic on 32 numbers at once, for Numba.

These are LLVM's portable vectors, which it splits to fit whatever the processor has. Numba's
automatic vectorising does not keep a sum in registers across the solver's irregular loops.
"""

# mypy: disable-error-code="no-untyped-def,no-untyped-call,untyped-decorator"

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numpy.typing import NDArray

WIDTH = 32

Singles = NDArray[np.float32]

intrinsic: Callable[[Any], Callable[..., Any]] = extending.intrinsic
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)


class _Vector(types.Type):
    def __init__(self):
        super().__init__(name="Vector")


@extending.register_model(_Vector)
class _Model(extending.models.PrimitiveModel):
    def __init__(self, manager, kind):
        super().__init__(manager, kind, _VECTOR)


_vector = _Vector()


def aligned(*shape: int) -> Singles:
    """Zeros that begin on a cache line, so that no vector straddles two."""
    size, line = int(np.prod(shape)), 64
    spare = np.zeros(size + line, np.float32)
    start = -spare.ctypes.data % line // spare.itemsize
    return spare[start : start + size].reshape(shape)


def _address(context, builder, kind, array, index):
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), _VECTOR.as_pointer())


def _is_floats(array):
    return isinstance(array, types.Array) and array.dtype == types.float32 and array.layout == "C"


@intrinsic
def load(_, array, index):
    """The vector that begins at this flat index, which is not checked."""

    def emit(context, builder, signature, args):
        return builder.load(_address(context, builder, array, *args), align=4)

    return (_vector(array, types.intp), emit) if _is_floats(array) else None


@intrinsic
def store(_, array, index, value):
    def emit(context, builder, signature, args):
        builder.store(args[2], _address(context, builder, array, *args[:2]), align=4)

    return (types.void(array, types.intp, _vector), emit) if _is_floats(array) else None


@intrinsic
def spread(_, number):
    """A vector of one number throughout."""

    def emit(context, builder, signature, args):
        empty = ir.Constant(_VECTOR, ir.Undefined)
        first = builder.insert_element(empty, args[0], _INDEX(0))
        return builder.shuffle_vector(first, empty, ir.Constant(ir.VectorType(_INDEX, WIDTH), None))

    return _vector(types.float32), emit


@intrinsic
def add(_, one, other):
    return _vector(_vector, _vector), lambda context, builder, signature, args: builder.fadd(*args)


@intrinsic
def subtract(_, one, other):
    return _vector(_vector, _vector), lambda context, builder, signature, args: builder.fsub(*args)


@intrinsic
def multiply(_, one, other):
    return _vector(_vector, _vector), lambda context, builder, signature, args: builder.fmul(*args)


def _choosing(comparison):
    def emit(context, builder, signature, args):
        flags = ("nnan", "nsz")  # which let ARM use its own instruction for this
        test = builder.fcmp_ordered(comparison, *args, flags=flags)
        return builder.select(test, *args, flags=flags)

    return _vector(_vector, _vector), emit


@intrinsic
def larger(_, one, other):
    return _choosing(">")


@intrinsic
def smaller(_, one, other):
    return _choosing("<")


@intrinsic
def any_above(_, one, other):
    def emit(context, builder, signature, args):
        bits = builder.bitcast(builder.fcmp_ordered(">", *args), ir.IntType(WIDTH))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(_vector, _vector), emit


@intrinsic
def if_above(_, one, other, value):
    """The value where `one` is above `other`, and elsewhere 0."""

    def emit(context, builder, signature, args):
        above = builder.fcmp_ordered(">", *args[:2])
        return builder.select(above, args[2], ir.Constant(_VECTOR, None))

    return _vector(_vector, _vector, _vector), emit
