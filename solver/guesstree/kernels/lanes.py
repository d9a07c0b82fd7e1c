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
_WIDE = ir.VectorType(ir.IntType(16), LANES)
_QUARTER = ir.VectorType(ir.IntType(32), LANES // 4)
_SETS = ir.ArrayType(_QUARTER, 4)
_ZEROS = ir.Constant(_VECTOR, None)


class _Lanes(types.Type):
    def __init__(self, name: str, held_as: Any) -> None:
        self.held_as = held_as
        super().__init__(name)


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, lanes.held_as)


_lanes, _wide, _sets = _Lanes("Lanes", _VECTOR), _Lanes("Wide", _WIDE), _Lanes("Sets", _SETS)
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


def _address(builder: Any, array: Any, at: Any, vector: Any = _VECTOR) -> Any:
    data = builder.extract_value(array, 4)  # after meminfo, parent, nitems and itemsize
    return builder.bitcast(builder.gep(data, [at]), vector.as_pointer())


def _spread(builder: Any, value: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), builder.trunc(value, vector.element), _MASK(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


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
    return _spread(builder, value, _VECTOR)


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


@_operation(_lanes(_lanes, _lanes, types.int64))
def count_where_equal(builder: Any, counts: Any, row: Any, pattern: Any) -> Any:
    """Add one in the lanes where `row` has the pattern. No count may pass 255."""
    is_equal = builder.icmp_unsigned("==", row, _spread(builder, pattern, _VECTOR))
    return builder.select(is_equal, builder.add(counts, _VECTOR([1] * LANES)), counts)


# Wide lanes have 16 bits.


@_operation(_wide(_lanes))
def widen(builder: Any, lanes: Any) -> Any:
    return builder.zext(lanes, _WIDE)


@_operation(_wide(types.uint16[::1], types.int64))
def load_wide(builder: Any, array: Any, at: Any) -> Any:
    return builder.load(_address(builder, array, at, _WIDE), align=1)


@_operation(types.void(types.uint16[::1], types.int64, _wide))
def store_wide(builder: Any, array: Any, at: Any, lanes: Any) -> None:
    builder.store(lanes, _address(builder, array, at, _WIDE), align=1)


@_operation(_wide(_wide, _wide))
def add_wide(builder: Any, a: Any, b: Any) -> Any:
    """A sum stops at 65,535."""
    return _call(builder, f"llvm.uadd.sat.v{LANES}i16", a, b)


@_operation(_wide(_wide, types.int64))
def times(builder: Any, lanes: Any, factor: Any) -> Any:
    """A product keeps only its low 16 bits, so it is never too high."""
    return builder.mul(lanes, _spread(builder, factor, _WIDE))


@_operation(_wide(_wide, types.int64))
def beyond(builder: Any, lanes: Any, size: Any) -> Any:
    """What each lane has more than `size`, or zero."""
    return _call(builder, f"llvm.usub.sat.v{LANES}i16", lanes, _spread(builder, size, _WIDE))


@_operation(types.int64(_wide, types.int64))
def wide_below(builder: Any, lanes: Any, size: Any) -> Any:
    return builder.bitcast(builder.icmp_unsigned("<", lanes, _spread(builder, size, _WIDE)), _MASK)


# A set of patterns below 32 has a bit for each. It lies in one of four vectors of 16 sets, by its
# lane's place among the four bytes of a number.


@_operation(_sets(types.int64))
def no_patterns(builder: Any, _: Any) -> Any:
    return ir.Constant(_SETS, None)


@_operation(_sets(_sets, _lanes))
def with_patterns(builder: Any, sets: Any, row: Any) -> Any:
    fours, one = builder.bitcast(row, _QUARTER), _QUARTER([1] * 16)
    for byte in range(4):
        pattern = builder.lshr(fours, _QUARTER([8 * byte] * 16))
        bit = _call(builder, "llvm.fshl.v16i32", one, one, pattern)
        sets = builder.insert_value(sets, builder.or_(builder.extract_value(sets, byte), bit), byte)
    return sets


@_operation(_lanes(_sets))
def count_patterns(builder: Any, sets: Any) -> Any:
    fours = _QUARTER(None)
    for byte in range(4):
        count = _call(builder, "llvm.ctpop.v16i32", builder.extract_value(sets, byte))
        fours = builder.or_(fours, builder.shl(count, _QUARTER([8 * byte] * 16)))
    return builder.bitcast(fours, _VECTOR)
