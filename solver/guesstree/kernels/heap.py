"""The guesses still to try in a position: a heap, with the least bound on top.

An item is one integer: the bound above the position's least, then the column.
"""

from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.scan import scan
from guesstree.kernels.state import Array, Node, Search

#: In place of the length of a queue that has yet to be filled.
UNLISTED = -1

_COLUMN_BITS = 20
_HIGHEST = 1 << 62 - _COLUMN_BITS  # a higher bound is cut down to this, and is still a bound


@kernel
def fill_queue(search: Search, node: Node, budget: int) -> int:
    """Queue every guess that might cost less than `budget`, and return how many."""
    queue, count = search.queue[node.depth], scan(search, node, budget, False)
    for i in range(count):
        queue[i] = min(search.bounds[i] - node.weight, _HIGHEST) << _COLUMN_BITS | search.columns[i]
    for i in range(count // 2 - 1, -1, -1):
        _sink(queue, count, i, queue[i])
    search.counters[0].work += 20 * count
    return count


@inlined
def pop(search: Search, node: Node, count: int) -> tuple[int, int]:
    """Take the first of `count` guesses off the queue: its bound and its column."""
    queue = search.queue[node.depth]
    first = queue[0]
    _sink(queue, count - 1, 0, queue[count - 1])
    return (first >> _COLUMN_BITS) + node.weight, first & (1 << _COLUMN_BITS) - 1


@inlined
def _sink(queue: Array, count: int, place: int, item: int) -> None:
    while 2 * place + 1 < count:
        child = 2 * place + 1
        child += child + 1 < count and queue[child + 1] < queue[child]
        if item <= queue[child]:
            break
        queue[place], place = queue[child], child
    queue[place] = item
