"""The inner loop of a scan: which of a block's guesses split the candidates well enough."""

from typing import Any

import numpy as np

from guesstree.kernels.cells import first_cell
from guesstree.kernels.jit import inlined
from guesstree.kernels.lanes import (
    add_where_zero,
    below,
    differ,
    either,
    fill,
    least,
    load,
    prefetch,
    store,
    subtract,
)
from guesstree.kernels.state import LANES, Array, Node, Search

BYTE = 255
_CARRY = 64
_ONE, _TWO, _THREE = map(np.uint64, (1, 2, 3))  # an unsigned index needs no test for its sign


@inlined
def sift(search: Search, node: Node, block: int, hopeful: int, room: int) -> int:
    """The lanes of `hopeful` whose coarse excess is below `room`.

    `lane_sums` has their excess, if `room` fits a byte.
    """
    at = first_cell(search, node.level, block * LANES)
    if search.row_bytes == LANES:  # spelled out so that each width gets its own loop
        return _compare_rows(search, node, at, 0, hopeful, room)
    return _compare_rows(search, node, at, LANES, hopeful, room)


@inlined
def _compare_rows(search: Search, node: Node, at: int, high: int, hopeful: int, room: int) -> int:
    """Compare each row with all before it, three rows at a time, until no lane has room left."""
    cells, offsets, coarse = search.cells, search.offsets, search.coarse
    block = search.frames[node.level].height * search.row_bytes
    sums, limit, done = fill(0), fill(min(room, BYTE)), _ONE
    _new_row(cells, at + offsets[0], high, block)
    while done < node.size and hopeful:
        a = _new_row(cells, at + offsets[done], high, block)
        b = _new_row(cells, at + offsets[done + _ONE], high, block)
        c = _new_row(cells, at + offsets[done + _TWO], high, block)
        a_new, b_new, c_new = fill(BYTE), _gap(a, b), least(_gap(a, c), _gap(b, c))
        for j in range(done):
            earlier = _row(cells, at + offsets[j], high)
            a_new = least(a_new, _gap(a, earlier))
            b_new = least(b_new, _gap(b, earlier))
            c_new = least(c_new, _gap(c, earlier))
        sums = add_where_zero(sums, fill(coarse[done]), a_new)
        sums = add_where_zero(sums, fill(coarse[done + _ONE]), b_new)
        sums = add_where_zero(sums, fill(coarse[done + _TWO]), c_new)
        if room <= BYTE:
            hopeful &= below(sums, limit)
        elif not hopeful & below(sums, fill(_CARRY)):  # all have so much, so take it off the room
            sums, room = subtract(sums, fill(_CARRY)), room - _CARRY
            limit = fill(min(room, BYTE))
        done += _THREE
    search.counters[0].work += np.int64(done) * (np.int64(done) + 8) // 2
    store(search.lane_sums, 0, sums)
    return hopeful


@inlined
def _new_row(cells: Array, at: int, high: int, block: int) -> Any:
    """As `_row`. A frame is larger than the cache, so it asks for that row of the next block."""
    prefetch(cells, at + block)
    if high:
        prefetch(cells, at + block + high)
    return _row(cells, at, high)


@inlined
def _row(cells: Array, at: int, high: int) -> Any:
    """A row's low and high bytes. With `high` zero they are one load, and LLVM drops the other."""
    return load(cells, at), load(cells, at + high)


@inlined
def _gap(a: Any, b: Any) -> Any:
    """Zero in the lanes where two rows have the same pattern."""
    return either(differ(a[0], b[0]), differ(a[1], b[1]))
