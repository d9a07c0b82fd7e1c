"""Crowds: a deeper bound, and a better order, for rules under which a guess makes few groups.

If no guess makes more than k groups of a position, at most k words of a group are found within two
more turns, and k² within three. The scan charges each word for three guesses at most, so a group's
*crowd*, the weight beyond its k heaviest words, adds to the scan's bound.

The groups of a whole block of guesses are weighed at once, in a coarse unit and rounded down.
"""

from typing import Any

from guesstree.kernels.cells import column_of, first_cell, line_up, with_most_groups
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.lanes import (
    add_where_equal,
    add_wide,
    beyond,
    fill,
    load,
    load_wide,
    lowest_bit,
    store_wide,
    wide_below,
    widen,
)
from guesstree.kernels.scan import BEST, excess_of, scan_groups
from guesstree.kernels.sift import BYTE
from guesstree.kernels.state import AT_ONCE, INFINITE, LANES, Node, Search

#: With fewer candidates, a good guess leaves no crowd.
_FEWEST = 32
#: The heaviest candidate weighs at most so many coarse units. If it can, so do all together.
_MOST_UNITS, _MOST_IN_ALL = 16, 8192
_WIDE = 0xFFFF
#: A rule of thumb for ranks: from so many words on, each time that a group doubles, a further word
#: in it takes one part in so many of a guess more.
_FIRST_DOUBT, _PARTS = 4, 3
#: Nearly every group has one part in so many of the weight, so smaller sizes tell nothing.
_LEAST_SHARE = 128


@inlined
def has_crowds(search: Search, node: Node) -> bool:
    """Whether crowds are worth weighing. With fewer turns, a fourth guess is never played."""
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
    """A bound on the position's total. It is the scan's, with crowds, but in coarse weights."""
    most = _most_groups(search, node)
    unit, counted = _coarsen(search, node)
    heaviest, least = search.coarse[0] + 0, min(3 * node.weight // unit, _WIDE)
    within_two, within_three = _found_soon(search, node, most)
    for block in range(search.frames[node.level].blocks):
        _weigh_groups(search, node, block, counted)
        excess = add_wide(_beyond(search, heaviest), _crowds(search, within_two, within_three))
        store_wide(search.crowd, block * LANES, excess)
        better = search.legal[node.legal, block] & wide_below(excess, least)
        while better:
            least = min(least, search.crowd[block * LANES + lowest_bit(better)] + 0)
            better &= better - 1
    bound = 2 * node.weight + unit * least
    for i in range(node.size):
        column = column_of(search, node, search.members[node.depth, node.start + i])
        bound = min(bound, 2 * node.weight - search.weights[i] + unit * search.crowd[column])
    return bound


@kernel
def rank_by_crowds(search: Search, node: Node, listed: int, limit: int) -> int:
    """Keep the guesses in a scan's list that their crowds leave below `limit`. Return how many.

    Each bound gives way to a *rank*, which is no bound: it adds a *doubt* for the large groups.
    """
    unit, counted = _coarsen(search, node)
    within_two, within_three = _found_soon(search, node, node.most_groups)
    total = search.coarse[: node.size].sum()
    for block in range(search.frames[node.level].blocks):
        _weigh_groups(search, node, block, counted)
        store_wide(search.crowd, block * LANES, _crowds(search, within_two, within_three))
        size = max(_FIRST_DOUBT, total // _LEAST_SHARE)
        doubt = _beyond(search, size)
        while 4 * size < total:
            size *= 2
            doubt = add_wide(doubt, _beyond(search, size))
        store_wide(search.doubt, block * LANES, doubt)
    bounds, columns, kept = search.bounds, search.columns, 0
    for i in range(listed):
        bound, column = bounds[i], columns[i]
        bounds[kept] = _PARTS * bound + unit * search.doubt[column]
        columns[kept] = column
        kept += bound + unit * search.crowd[column] < limit
    search.counters[0].thinned += kept < listed
    search.counters[0].work += 4 * listed
    return kept


@inlined
def _coarsen(search: Search, node: Node) -> tuple[int, int]:
    """Line the candidates up, with coarse weights. Return the unit, and how many weigh anything."""
    line_up(search, node)
    weights = search.weights
    unit = max(weights[node.size - 1], (weights[0] + _MOST_UNITS - 1) // _MOST_UNITS)
    unit = max(unit, min(node.weight // _MOST_IN_ALL, weights[0]))
    counted = 0
    for i in range(node.size):
        search.coarse[i] = 1 if weights[i] == unit else weights[i] // unit
        counted += weights[i] >= unit
    return unit, counted


@inlined
def _found_soon(search: Search, node: Node, most_groups: int) -> tuple[int, int]:
    """The most coarse weight of a group that two more turns can find, and that three can."""
    squared = most_groups * most_groups
    within_three = _WIDE
    if node.turns > 4 and squared < node.size:
        within_three = search.coarse[:squared].sum()
    return search.coarse[: min(most_groups, node.size)].sum(), within_three


@inlined
def _crowds(search: Search, within_two: int, within_three: int) -> Any:
    crowds = _beyond(search, within_two)
    return crowds if within_three == _WIDE else add_wide(crowds, _beyond(search, within_three))


@inlined
def _beyond(search: Search, size: int) -> Any:
    """For each guess that was weighed, the sum of what each of its groups has beyond `size`."""
    total = widen(fill(0))
    for at in range(0, len(search.masses), LANES):
        total = add_wide(total, beyond(load_wide(search.masses, at), min(size, _WIDE)))
    return total


@inlined
def _weigh_groups(search: Search, node: Node, block: int, counted: int) -> None:
    """Put the weight of each group of a block's guesses in `search.masses`.

    It sums in bytes, over as many rows as cannot fill one, and for five patterns at once.
    """
    at, patterns = first_cell(search, node.level, block * LANES), search.patterns
    rows, coarse, offsets = BYTE // search.coarse[0], search.coarse, search.offsets
    for start in range(0, counted, rows):
        for first in range(0, len(patterns), AT_ONCE):
            a = b = c = d = e = fill(0)
            for i in range(start, min(start + rows, counted)):
                row, weight = load(search.cells, at + offsets[i]), fill(coarse[i])
                a = add_where_equal(a, weight, row, patterns[first])
                b = add_where_equal(b, weight, row, patterns[first + 1])
                c = add_where_equal(c, weight, row, patterns[first + 2])
                d = add_where_equal(d, weight, row, patterns[first + 3])
                e = add_where_equal(e, weight, row, patterns[first + 4])
            _add_mass(search, first, a, start)
            _add_mass(search, first + 1, b, start)
            _add_mass(search, first + 2, c, start)
            _add_mass(search, first + 3, d, start)
            _add_mass(search, first + 4, e, start)
    search.counters[0].work += len(patterns) * (counted + 10) // 2


@inlined
def _add_mass(search: Search, pattern: int, sums: Any, start: int) -> None:
    mass = widen(sums)
    if start:
        mass = add_wide(mass, load_wide(search.masses, pattern * LANES))
    store_wide(search.masses, pattern * LANES, mass)
