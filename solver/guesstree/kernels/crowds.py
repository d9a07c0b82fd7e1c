"""Crowds: a deeper bound, and a better order, for rules under which a guess makes few groups.

If no guess makes more than k groups of a position, at most k words of a group are found within two
more turns, and k² within three. The scan charges each word for three guesses at most, so a group's
*crowd*, the weight beyond its k heaviest words, adds to its excess.

The groups of a whole block of guesses are counted at once. Weights are taken as a stack of
*layers*, in each of which the first so many candidates weigh the same, and the others nothing. The
stack may fall short of the true weights, so what it gives is still a bound.
"""

from typing import Any

from guesstree.kernels.cells import column_of, first_cell, line_up, with_most_groups
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.lanes import (
    add_wide,
    beyond,
    count_where_equal,
    fill,
    load,
    load_wide,
    lowest_bit,
    store_wide,
    times,
    wide_below,
    widen,
)
from guesstree.kernels.reserve import is_held
from guesstree.kernels.scan import BEST, excess_of, scan_groups
from guesstree.kernels.sift import BYTE
from guesstree.kernels.state import AT_ONCE, INFINITE, LANES, Node, Search

#: With fewer candidates, a good guess seldom leaves a crowd.
_FEWEST = 32
#: Unequal weights are counted in a unit of which the position has so many, so that sums fit.
_UNITS, _WIDE = 8192, 0xFFFF
#: A layer has one part in so many of the weight at least, and so many more words than the next.
_THINNEST, _FEWEST_MORE = 128, 4
#: A rule of thumb for ranks: from so many words on, each time that a group doubles, a further word
#: in it takes one part in so many of a guess more.
_FIRST_DOUBT, _PARTS = 4, 3


@inlined
def has_crowds(search: Search, node: Node) -> bool:
    """Whether crowds are worth counting. With fewer turns, a fourth guess is never played."""
    fewest = 4 if search.eager else _FEWEST
    return len(search.patterns) > 0 and node.size >= fewest and node.turns > 3


@inlined
def with_own_groups(search: Search, node: Node) -> Node:
    """The position with the most groups that it has itself, if that bounds its crowds."""
    return with_most_groups(node, _most_groups(search, node)) if has_crowds(search, node) else node


@kernel
def _most_groups(search: Search, node: Node) -> int:
    """The most groups that a guess makes of the candidates, and so of any part of them."""
    most = node.size - search.bounds[0] if scan_groups(search, node, BEST) else 1
    for i in range(node.start, node.start + node.size):
        answer = search.members[node.depth, i]
        if search.reserve[answer]:  # which the scan passes over
            excess = excess_of(search, node, column_of(search, node, answer), INFINITE)
            most = max(most, node.size - excess)
    return most


@kernel
def crowded_bound(search: Search, node: Node) -> int:
    """The least bound of any guess, with its crowds."""
    unit = _weigh(search, with_own_groups(search, node), False)
    legal, least = search.legal[node.legal], min(3 * node.weight // unit, _WIDE)
    for block in range(search.frames[node.level].blocks):
        better = legal[block] & wide_below(load_wide(search.excess, block * LANES), least)
        while better:
            least = min(least, search.excess[block * LANES + lowest_bit(better)] + 0)
            better &= better - 1
    bound = 2 * node.weight + unit * least
    for i in range(node.size):
        column = column_of(search, node, search.members[node.depth, node.start + i])
        bound = min(bound, 2 * node.weight - search.weights[i] + unit * search.excess[column])
    return bound


@kernel
def scan_crowds(search: Search, node: Node, limit: int) -> int:
    """List every playable guess whose bound, with its crowds, is below `limit`. Return how many.

    Each is listed with its *rank*, which is no bound: it adds a *doubt* for the large groups.
    """
    unit, listed = _weigh(search, node, True), 0
    for i in range(node.size):
        answer = search.members[node.depth, node.start + i]
        if not is_held(search, node, answer):
            base, column = 2 * node.weight - search.weights[i], column_of(search, node, answer)
            listed = _list(search, listed, column, base, unit, limit)
    for block in range(search.frames[node.level].blocks):
        legal = search.legal[node.legal, block]
        while legal:
            column, legal = block * LANES + lowest_bit(legal), legal & legal - 1
            listed = _list(search, listed, column, 2 * node.weight, unit, limit)
        search.counters[0].work += 4 * LANES
    return listed


@inlined
def _list(search: Search, listed: int, column: int, base: int, unit: int, limit: int) -> int:
    bound = base + unit * search.excess[column]
    search.bounds[listed] = _PARTS * bound + unit * search.doubt[column]
    search.columns[listed] = column
    return listed + (bound < limit)


@kernel
def _weigh(search: Search, node: Node, with_doubt: bool) -> int:
    """Fill in `search.excess`, with the crowds, and perhaps `search.doubt`. Return their unit."""
    unit, layers = _stack_layers(search, node)
    search.counters[0].scans += 1
    search.counters[0].weighed += 1
    for block in range(search.frames[node.level].blocks):
        excess = doubt = widen(fill(0))
        for layer in range(layers - 1, -1, -1):
            _count_groups(search, node, block, layer, layers)
            size, height = search.layers[layer]
            excess = add_wide(excess, times(_later_guesses(search, node), height))
            if with_doubt:
                doubt = add_wide(doubt, times(_doubts(search, size), height))
        store_wide(search.excess, block * LANES, excess)
        store_wide(search.doubt, block * LANES, doubt)
    return unit


@kernel
def _stack_layers(search: Search, node: Node) -> tuple[int, int]:
    """Put each layer's size and height in `search.layers`, lowest first.

    Returns the unit of the heights, and the number of layers.
    """
    line_up(search, node)
    weights, layers = search.weights, search.layers
    unit = weights[0]
    if weights[node.size - 1] < unit:
        unit = min(unit, node.weight // _UNITS + 1)
    count, stacked, most = 0, 0, node.size
    for size in range(node.size, 0, -1):
        gap = weights[size - 1] - stacked
        if size <= most and gap >= unit and gap * size >= node.weight // _THINNEST:
            layers[count, 0], layers[count, 1] = size, gap // unit
            count, stacked, most = count + 1, stacked + gap // unit * unit, size - _FEWEST_MORE
    return unit, count


@inlined
def _later_guesses(search: Search, node: Node) -> Any:
    """For each guess, the third and fourth guesses that its groups need, and any fifth in time."""
    later = add_wide(_beyond(search, 1), _beyond(search, node.most_groups))
    squared = node.most_groups * node.most_groups
    if node.turns > 4 and squared < node.size:
        later = add_wide(later, _beyond(search, squared))
    return later


@inlined
def _doubts(search: Search, words: int) -> Any:
    """For each guess, the doubt about its groups. Few groups are under 1% of the `words`."""
    size = max(_FIRST_DOUBT, words // 100)
    doubts = _beyond(search, size)
    while 4 * size < words:
        size *= 2
        doubts = add_wide(doubts, _beyond(search, size))
    return doubts


@inlined
def _beyond(search: Search, size: int) -> Any:
    """For each guess, the sum of what each of its groups has beyond `size` words."""
    total = widen(fill(0))
    for at in range(0, len(search.sizes), LANES):
        total = add_wide(total, beyond(load_wide(search.sizes, at), size))
    search.counters[0].work += len(search.patterns)
    return total


@inlined
def _count_groups(search: Search, node: Node, block: int, layer: int, layers: int) -> None:
    """Bring `search.sizes` from the groups of the layer above to those of this one.

    It counts in bytes, over as many rows as cannot fill one, and for five patterns at once.
    """
    at, patterns = first_cell(search, node.level, block * LANES), search.patterns
    done, size = search.layers[layer + 1, 0] if layer + 1 < layers else 0, search.layers[layer, 0]
    for start in range(done, size, BYTE):
        for first in range(0, len(patterns), AT_ONCE):
            a = b = c = d = e = fill(0)
            for i in range(start, min(start + BYTE, size)):
                row = load(search.cells, at + search.offsets[i])
                a = count_where_equal(a, row, patterns[first])
                b = count_where_equal(b, row, patterns[first + 1])
                c = count_where_equal(c, row, patterns[first + 2])
                d = count_where_equal(d, row, patterns[first + 3])
                e = count_where_equal(e, row, patterns[first + 4])
            _add_size(search, first, a, start)
            _add_size(search, first + 1, b, start)
            _add_size(search, first + 2, c, start)
            _add_size(search, first + 3, d, start)
            _add_size(search, first + 4, e, start)
    search.counters[0].work += len(patterns) * (size - done + 4) // 2


@inlined
def _add_size(search: Search, pattern: int, counts: Any, start: int) -> None:
    size = widen(counts)
    if start:
        size = add_wide(size, load_wide(search.sizes, pattern * LANES))
    store_wide(search.sizes, pattern * LANES, size)
