"""Arithmetic on 32 numbers at once, for Numba.

These are LLVM's portable vectors, which it splits to fit whatever the processor has. Numba's
automatic vectorising does not keep a sum in registers across the solver's irregular loops.
"""

# mypy: disable-error-code="no-untyped-def,no-untyped-call,untyped-decorator"

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core.datamodel.models import PrimitiveModel

LANES = 32

intrinsic: Callable[[Any], Callable[..., Any]] = extending.intrinsic
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INDEX = ir.IntType(32)


class _Lanes(types.Type):
    def __init__(self):
        super().__init__(name="Lanes")


@extending.register_model(_Lanes)
class _Model(PrimitiveModel):
    def __init__(self, manager, kind):
        super().__init__(manager, kind, _VECTOR)


_lanes = _Lanes()


def _address(context, builder, kind, array, index):
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), _VECTOR.as_pointer())


def _is_floats(array):
    return isinstance(array, types.Array) and array.dtype == types.float32 and array.layout == "C"


@intrinsic
def load(_, array, index):
    """The lanes that begin at this flat index, which is not checked."""

    def emit(context, builder, signature, args):
        return builder.load(_address(context, builder, array, *args), align=4)

    return (_lanes(array, types.intp), emit) if _is_floats(array) else None


@intrinsic
def store(_, array, index, value):
    def emit(context, builder, signature, args):
        builder.store(args[2], _address(context, builder, array, *args[:2]), align=4)

    return (types.void(array, types.intp, _lanes), emit) if _is_floats(array) else None


@intrinsic
def spread(_, number):
    """One number in every lane."""

    def emit(context, builder, signature, args):
        empty = ir.Constant(_VECTOR, ir.Undefined)
        first = builder.insert_element(empty, args[0], _INDEX(0))
        return builder.shuffle_vector(first, empty, ir.Constant(ir.VectorType(_INDEX, LANES), None))

    return _lanes(types.float32), emit


@intrinsic
def add(_, one, other):
    return _lanes(_lanes, _lanes), lambda context, builder, signature, args: builder.fadd(*args)


@intrinsic
def subtract(_, one, other):
    return _lanes(_lanes, _lanes), lambda context, builder, signature, args: builder.fsub(*args)


@intrinsic
def multiply(_, one, other):
    return _lanes(_lanes, _lanes), lambda context, builder, signature, args: builder.fmul(*args)


@intrinsic
def larger(_, one, other):
    def emit(context, builder, signature, args):
        flags = ("nnan", "nsz")  # which let ARM use its own instruction for this
        return builder.select(builder.fcmp_ordered(">", *args, flags=flags), *args, flags=flags)

    return _lanes(_lanes, _lanes), emit


@intrinsic
def any_above(_, one, other):
    def emit(context, builder, signature, args):
        bits = builder.bitcast(builder.fcmp_ordered(">", *args), ir.IntType(LANES))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(_lanes, _lanes), emit
