"""The guesses still to try in a position: a heap, with the least rank on top.

An item is one integer: the rank above the position's weight, then the column.
"""

from guesstree.kernels.crowds import has_crowds, scan_crowds
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.scan import scan
from guesstree.kernels.state import Array, Node, Search
from guesstree.kernels.symmetry import drop_twins

#: In place of the length of a queue that has yet to be filled.
UNLISTED = -1

_COLUMN_BITS = 20
_HIGHEST = 1 << 62 - _COLUMN_BITS  # a higher bound is cut down to this, and is still a bound
#: From this weight on, ranks that are no bounds drop their low bits, so that they keep their order.
_HEAVY, _DROPPED_BITS = 1 << 36, 16


@kernel
def list_ranked(search: Search, node: Node, budget: int) -> int:
    """List the guesses that might cost less than `budget`, each with its rank. Return how many.

    The least rank is the most promising. Unless the position has crowds, it is the scan's bound.
    """
    if has_crowds(search, node):
        return scan_crowds(search, node, budget)
    return scan(search, node, budget, False)


@inlined
def fill_queue(search: Search, node: Node, budget: int) -> int:
    """Queue the guesses that are worth a trial, by their ranks, and return how many."""
    count = drop_twins(search, node, list_ranked(search, node, budget), True)
    if has_crowds(search, node) and node.weight >= _HEAVY:
        for i in range(count):
            search.bounds[i] = node.weight + (search.bounds[i] >> _DROPPED_BITS)
    return queue_up(search, node, count)


@kernel
def queue_up(search: Search, node: Node, count: int) -> int:
    """Queue a list of so many guesses, and return that number."""
    queue = search.queue[node.depth]
    for i in range(count):
        queue[i] = min(search.bounds[i] - node.weight, _HIGHEST) << _COLUMN_BITS | search.columns[i]
    for i in range(count // 2 - 1, -1, -1):
        _sink(queue, count, i, queue[i])
    search.counters[0].work += 20 * count
    return count


@inlined
def pop(search: Search, node: Node, count: int) -> tuple[int, int]:
    """Take the first of `count` guesses off the queue: its rank and its column."""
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
