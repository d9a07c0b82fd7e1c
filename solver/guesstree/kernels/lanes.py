"""Sixty-four bytes at a time: one lane for each guess of a block.

These are plain LLVM vector operations, which LLVM lowers to whatever the machine has: one
AVX-512 register, two of AVX2, or four of SSE2 or NEON.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from guesstree.kernels.state import LANES

_BYTE, _MASK = ir.IntType(8), ir.IntType(LANES)
_VECTOR = ir.VectorType(_BYTE, LANES)
_ZEROS = ir.Constant(_VECTOR, None)


class _Lanes(types.Type):
    pass


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, _VECTOR)


_lanes = _Lanes("Lanes")
_bytes = types.uint8[::1]


def _operation(signature: Any) -> Callable[[Callable[..., Any]], Any]:
    """Turn a function that emits LLVM instructions into one that kernels can call."""

    def define(emit: Callable[..., Any]) -> Any:
        def typed(*_: Any) -> Any:
            return signature, lambda context, builder, _, values: emit(builder, *values)

        by_arity = {
            1: lambda typing_context, a: typed(),
            2: lambda typing_context, a, b: typed(),
            3: lambda typing_context, a, b, c: typed(),
        }
        return intrinsic(by_arity[len(signature.args)])

    return define


def _call(builder: Any, name: str, *values: Any) -> Any:
    kind = ir.FunctionType(values[0].type, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _address(builder: Any, array: Any, at: Any) -> Any:
    data = builder.extract_value(array, 4)  # after meminfo, parent, nitems and itemsize
    return builder.bitcast(builder.gep(data, [at]), _VECTOR.as_pointer())


@_operation(_lanes(_bytes, types.int64))
def load(builder: Any, array: Any, at: Any) -> Any:
    return builder.load(_address(builder, array, at), align=1)


@_operation(_lanes(types.int64[::1], types.int64))
def load_bits(builder: Any, array: Any, at: Any) -> Any:
    """Eight masks of 64 bits."""
    return builder.load(_address(builder, array, at), align=1)


@_operation(types.void(_bytes, types.int64))
def prefetch(builder: Any, array: Any, at: Any) -> None:
    """Start fetching what `load` will soon want. Any address is safe."""
    address, flag = _address(builder, array, at), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
    hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(hint, [address, flag(0), flag(3), flag(1)])  # to read, to keep close, as data


@_operation(types.void(_bytes, types.int64, _lanes))
def store(builder: Any, array: Any, at: Any, lanes: Any) -> None:
    builder.store(lanes, _address(builder, array, at), align=1)


@_operation(_lanes(types.int64))
def fill(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_ZEROS, builder.trunc(value, _BYTE), _MASK(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


@_operation(_lanes(_lanes, _lanes))
def differ(builder: Any, a: Any, b: Any) -> Any:
    """Zero in the lanes where `a` equals `b`."""
    return builder.xor(a, b)


@_operation(_lanes(_lanes, _lanes))
def either(builder: Any, a: Any, b: Any) -> Any:
    return builder.or_(a, b)


@_operation(_lanes(_lanes, _lanes))
def both(builder: Any, a: Any, b: Any) -> Any:
    return builder.and_(a, b)


@_operation(_lanes(_lanes, _lanes))
def least(builder: Any, a: Any, b: Any) -> Any:
    return _call(builder, f"llvm.umin.v{LANES}i8", a, b)


@_operation(_lanes(_lanes, _lanes))
def subtract(builder: Any, a: Any, b: Any) -> Any:
    return builder.sub(a, b)


@_operation(_lanes(_lanes, _lanes, _lanes))
def add_where_zero(builder: Any, sums: Any, amounts: Any, test: Any) -> Any:
    """Add `amounts` in the lanes where `test` is zero. A sum stops at 255."""
    added = builder.select(builder.icmp_unsigned("==", test, _ZEROS), amounts, _ZEROS)
    return _call(builder, f"llvm.uadd.sat.v{LANES}i8", sums, added)


@_operation(types.int64(_lanes, _lanes))
def below(builder: Any, a: Any, b: Any) -> Any:
    """A bit for each lane where `a` is less than `b`."""
    return builder.bitcast(builder.icmp_unsigned("<", a, b), _MASK)


@_operation(types.int64(types.int64))
def count_bits(builder: Any, mask: Any) -> Any:
    return _call(builder, "llvm.ctpop.i64", mask)


@_operation(types.int64(types.int64))
def lowest_bit(builder: Any, mask: Any) -> Any:
    return builder.cttz(mask, cgutils.true_bit)
