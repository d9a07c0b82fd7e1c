"""The inner loop of a scan: which of a block's guesses split the candidates well enough."""

from typing import Any

from guesstree.search.kernels.cells import first_cell
from guesstree.search.kernels.jit import inlined
from guesstree.search.kernels.lanes import (
    add_where_zero,
    below,
    differ,
    either,
    fill,
    least,
    load,
    prefetch,
    store,
)
from guesstree.search.kernels.state import LANES, Array, Node, Search

BYTE = 255


@inlined
def sift(search: Search, node: Node, block: int, hopeful: int, room: int) -> int:
    """The lanes of `hopeful` whose coarse excess is below `room`; `lane_sums` has their excess."""
    at = first_cell(search, node.level, block * LANES)
    _fetch_next(search, node, block)
    if search.row_bytes == LANES:  # spelled out so that each width gets its own loop
        return _compare_rows(search, node.size, at, 0, hopeful, room)
    return _compare_rows(search, node.size, at, LANES, hopeful, room)


@inlined
def _compare_rows(search: Search, size: int, at: int, high: int, hopeful: int, room: int) -> int:
    """Compare each row with all before it, three rows at a time, until no lane has room left."""
    cells, offsets, coarse = search.cells, search.offsets, search.coarse
    sums, limit = fill(0), fill(room)
    done = 1
    while done < size and hopeful:
        last = size - 1
        a = _row(cells, at + offsets[done], high)
        b = _row(cells, at + offsets[min(done + 1, last)], high)
        c = _row(cells, at + offsets[min(done + 2, last)], high)
        a_new, b_new, c_new = fill(BYTE), _gap(a, b), least(_gap(a, c), _gap(b, c))
        for j in range(done):
            earlier = _row(cells, at + offsets[j], high)
            a_new = least(a_new, _gap(a, earlier))
            b_new = least(b_new, _gap(b, earlier))
            c_new = least(c_new, _gap(c, earlier))
        sums = add_where_zero(sums, fill(coarse[done]), a_new)
        sums = add_where_zero(sums, fill(coarse[done + 1] * (done + 1 < size)), b_new)
        sums = add_where_zero(sums, fill(coarse[done + 2] * (done + 2 < size)), c_new)
        hopeful &= below(sums, limit)
        done += 3
    search.counters[0].work += done * (done + 8) // 2
    store(search.lane_sums, 0, sums)
    return hopeful


@inlined
def _row(cells: Array, at: int, high: int) -> Any:
    """A row's low and high bytes. With `high` zero they are one load, and LLVM drops the other."""
    return load(cells, at), load(cells, at + high)


@inlined
def _gap(a: Any, b: Any) -> Any:
    """Zero in the lanes where two rows have the same pattern."""
    return either(differ(a[0], b[0]), differ(a[1], b[1]))


@inlined
def _fetch_next(search: Search, node: Node, block: int) -> None:
    """The first frame is far larger than the cache, so ask early for the block after this one."""
    if node.level == 0:
        cells, offsets = search.cells, search.offsets
        ahead = first_cell(search, 0, (block + 1) * LANES)
        for i in range(node.size):
            prefetch(cells, ahead + offsets[i])
