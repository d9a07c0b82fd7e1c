"""The inner loop of a scan: which of a block's guesses split the candidates well enough."""

from typing import Any

from guesstree.kernels.cells import first_cell
from guesstree.kernels.jit import inlined
from guesstree.kernels.lanes import (
    add_where_zero,
    below,
    count_patterns,
    differ,
    either,
    fill,
    least,
    load,
    no_patterns,
    prefetch,
    store,
    subtract,
    with_patterns,
)
from guesstree.kernels.state import LANES, NEIGHBOURS, Node, Search

BYTE = 255
_CARRY = 64
_BLOCKS_AHEAD = 4


@inlined
def coarsen(search: Search, node: Node, room: int) -> int:
    """Round the weights down to a unit in which `room` fits a byte, if they allow. Returns it."""
    unit, coarse, weights = (room + BYTE - 1) // BYTE, search.coarse, search.weights
    unit = min(unit, weights[0])
    for i in range(node.size):
        coarse[i] = min(weights[i] if unit == 1 else weights[i] // unit, BYTE)
    for i in range(node.size, node.size + 2):  # what a sift reads past the end counts for nothing
        coarse[i], search.offsets[i] = 0, search.offsets[0]
    return unit


@inlined
def sift(search: Search, node: Node, block: int, hopeful: int, room: int, roughly: bool) -> int:
    """The lanes of `hopeful` whose coarse excess is below `room`.

    `lane_sums` has their excess, if `room` fits a byte. A sift that goes `roughly` compares only
    neighbours, so it misses some excess, and lets some other lanes through as well.
    """
    at = first_cell(search, node.level, block * LANES)
    if search.row_bytes == LANES:  # spelled out so that each width gets its own loop
        return _sum_excess(search, node, at, 0, hopeful, room, roughly)
    return _sum_excess(search, node, at, LANES, hopeful, room, roughly)


@inlined
def sift_by_groups(search: Search, node: Node, block: int, hopeful: int, needed: int) -> int:
    """The lanes of `hopeful` that make the `needed` groups, where patterns are few.

    `lane_sums` has the groups that each makes.
    """
    at, shown = first_cell(search, node.level, block * LANES), no_patterns(0)
    for i in range(node.size):
        shown = with_patterns(shown, _new_row(search, at, 0, i)[0])
    groups = count_patterns(shown)
    search.counters[0].work += 4 * node.size + 10
    store(search.lane_sums, 0, groups)
    return hopeful & ~below(groups, fill(min(needed, BYTE)))


@inlined
def _sum_excess(
    search: Search, node: Node, at: int, high: int, hopeful: int, room: int, roughly: bool
) -> int:
    """Take three rows at a time, until no lane has room left."""
    coarse, sums, limit, done = search.coarse, fill(0), fill(min(room, BYTE)), 1
    first = _new_row(search, at, high, 0)
    while done < node.size and hopeful:
        if roughly:
            a_new = _among_neighbours(search, at, high, done)
            b_new = _among_neighbours(search, at, high, done + 1)
            c_new = _among_neighbours(search, at, high, done + 2)
        else:
            a_new, b_new, c_new = _among_all(search, at, high, done, first)
        sums = add_where_zero(sums, fill(coarse[done]), a_new)
        sums = add_where_zero(sums, fill(coarse[done + 1]), b_new)
        sums = add_where_zero(sums, fill(coarse[done + 2]), c_new)
        if room <= BYTE:
            hopeful &= below(sums, limit)
        elif not hopeful & below(sums, fill(_CARRY)):  # all have so much, so take it off the room
            sums, room = subtract(sums, fill(_CARRY)), room - _CARRY
            limit = fill(min(room, BYTE))
        done += 3
    search.counters[0].work += 8 * done if roughly else done * (done + 8) // 2
    store(search.lane_sums, 0, sums)
    return hopeful


@inlined
def _among_neighbours(search: Search, at: int, high: int, member: int) -> Any:
    """Zero in the lanes where a candidate has the pattern of one of its neighbours."""
    row, new = _new_row(search, at, high, member), fill(BYTE)
    for hand in range(NEIGHBOURS):
        new = least(new, gap(row, row_at(search, at + search.neighbours[member, hand], high)))
    return new


@inlined
def _among_all(search: Search, at: int, high: int, member: int, first: Any) -> Any:
    """For three candidates in a row: zero where each has the pattern of any earlier one."""
    a = _new_row(search, at, high, member)
    b = _new_row(search, at, high, member + 1)
    c = _new_row(search, at, high, member + 2)
    # Had they started from a constant, LLVM would take the vectors apart bit by bit on AVX2.
    a_new, b_new = gap(a, first), least(gap(b, first), gap(b, a))
    c_new = least(gap(c, first), least(gap(c, a), gap(c, b)))
    for j in range(1, member):
        earlier = row_at(search, at + search.offsets[j], high)
        a_new = least(a_new, gap(a, earlier))
        b_new = least(b_new, gap(b, earlier))
        c_new = least(c_new, gap(c, earlier))
    return a_new, b_new, c_new


@inlined
def _new_row(search: Search, at: int, high: int, member: int) -> Any:
    """A candidate's row. A frame is larger than the cache, so it asks for a later block's too."""
    at += search.offsets[member]
    prefetch(search.cells, at + _BLOCKS_AHEAD * (LANES + high))
    if high:
        prefetch(search.cells, at + _BLOCKS_AHEAD * (LANES + high) + high)
    return row_at(search, at, high)


@inlined
def row_at(search: Search, at: int, high: int) -> Any:
    """A row's low and high bytes. With `high` zero they are one load, and LLVM drops the other."""
    return load(search.cells, at), load(search.cells, at + high)


@inlined
def gap(a: Any, b: Any) -> Any:
    """Zero in the lanes where two rows have the same pattern."""
    return either(differ(a[0], b[0]), differ(a[1], b[1]))
