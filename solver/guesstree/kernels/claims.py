"""Write claims that a checker can follow with one rule, and none of the search's other cuts.

A *claim* says that a position costs at least some bound. By the rule, a guess costs what the scan
says, and more for each *step*, which points to a claim about one of its groups. Each claim's bound
is the highest that the rule gives it. docs/certificates.md has the whole argument.

The search itself is only asked how much each group has to give, so a fault in it makes a
certificate fail, and never makes a false one pass.
"""

from typing import Any

import numpy as np

from guesstree.kernels.cells import heaviest
from guesstree.kernels.ending import charge, lost_at_once, total_in_two
from guesstree.kernels.groups import child_of, set_out, split
from guesstree.kernels.heap import pop, queue_up
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.legality import with_legal_guesses
from guesstree.kernels.scan import scan
from guesstree.kernels.solve import solve
from guesstree.kernels.state import INFINITE, LANES, NONE, Node, Search
from guesstree.kernels.strikes import clear_struck, is_struck
from guesstree.kernels.symmetry import drop_twins, note_symmetries
from guesstree.kernels.table import key_of

#: A smaller group costs just what the scan charges it.
_SMALLEST_CLAIMED = 3
#: NONE as no constant, which numba cannot pass to a function from within itself.
_ANY: Any = np.int64(NONE)


@kernel
def claim(search: Search, node: Node, only: int, target: int) -> int:
    """Return a claim that the position costs `target` or more, which must be true.

    Unless `only` is NONE, the claim is for that first guess alone.
    """
    counters, groups = search.counters[0], search.groups[node.depth]
    if only == NONE:
        known = _scanned(search, node)
        if search.claims[known].bound >= target or node.turns < 3:
            return known
    node, own, bound = with_legal_guesses(search, node), _new_claim(search, node), INFINITE
    clear_struck(search, node)
    note_symmetries(search, node, own)

    # The first round takes each guess up to the target. The second finds the least of the others.
    for is_first in (True, False):
        queued = _fill_queue(search, node, target if is_first else bound) if only == NONE else 1
        while queued and counters.work <= counters.stop_at:
            floor, column = pop(search, node, queued) if only == NONE else (0, only)
            queued -= 1
            if floor >= bound:
                break
            if is_struck(search, node, column):
                continue
            search.struck[node.depth, column // LANES] |= 1 << column % LANES
            total, count = _scan_groups(search, node, column, target)
            if count and groups[0].size == node.size and only == NONE:  # it told nothing
                continue
            for index in range(count - 1, -1, -1):
                if total < target:
                    child, asked = (
                        child_of(search, node, index),
                        groups[index].bound + target - total,
                    )
                    asked = min(solve(search, child, asked), asked)
                    if asked > groups[index].bound:
                        total += _cite(search, node, index, claim(search, child, _ANY, asked))
            _add_steps(search, node, own, column, count)
            bound = min(bound, total)
    search.claims[own].bound = bound
    if only == NONE:
        search.claim_index[_place_of(search, node)] = own
    return own


@inlined
def _fill_queue(search: Search, node: Node, budget: int) -> int:
    """Queue by the scan's bound alone, and leave out only what a symmetry excuses."""
    listed = scan(search, node, budget, False)
    return queue_up(search, node, drop_twins(search, node, listed, False))


@kernel
def _scan_groups(search: Search, node: Node, column: int, target: int) -> tuple[int, int]:
    """Bound a guess by the claims that exist, and then by scans, as far as `target`.

    Returns that bound, and the number of groups that may have a claim. They come largest first.
    """
    count = set_out(search, node, split(search, node, column)[1], 1)
    groups, total, large = search.groups[node.depth], node.weight, 0
    for index in range(count):
        group = groups[index]
        group.bound = 2 * group.weight - search.weight[search.members[node.depth + 1, group.start]]
        group.claim = 0
        total, large = total + group.bound, large + (group.size >= _SMALLEST_CLAIMED)
    for may_scan in (False, True):
        for index in range(large):
            if total < target:
                child = child_of(search, node, index)
                cited = _scanned(search, child) if may_scan else _latest(search, child)
                total += _cite(search, node, index, cited)
    return total, large


@kernel
def _scanned(search: Search, node: Node) -> int:
    """The latest claim about a position. If there is none, it makes one that has no steps."""
    known = _latest(search, node)
    if known:
        return known
    node, own = with_legal_guesses(search, node), _new_claim(search, node)
    if node.turns < 2:
        bound = node.turns * node.weight + charge(search, node, lost_at_once(search, node))
    elif node.turns == 2:
        bound = total_in_two(search, node, INFINITE)
    else:
        scan(search, node, 3 * node.weight, True)
        bound = search.bounds[0]
    search.claims[own].bound = min(bound, INFINITE)
    search.claim_index[_place_of(search, node)] = own
    return own


@inlined
def _cite(search: Search, node: Node, index: int, cited: int) -> int:
    """Let a claim bound a group if that is a gain, and return the gain."""
    group = search.groups[node.depth, index]
    gain = search.claims[cited].bound - group.bound
    if gain <= 0:
        return 0
    group.bound, group.claim = group.bound + gain, cited
    return gain


@kernel
def _add_steps(search: Search, node: Node, own: int, column: int, count: int) -> None:
    counters = search.counters[0]
    for index in range(count):
        cited = search.groups[node.depth, index].claim
        if cited:
            step = search.steps[_next_row(search, counters.steps, len(search.steps))]
            step[0], step[1] = own, column
            step[2], step[3] = heaviest(search, child_of(search, node, index)), cited
            counters.steps += 1


@kernel
def _new_claim(search: Search, node: Node) -> int:
    """Claims are numbered from one. Claim zero stands for none, and its bound stays zero."""
    counters = search.counters[0]
    counters.claims += 1
    own = _next_row(search, counters.claims, len(search.claims))
    row: Any = search.claims[own]
    row.key0, row.key1 = key_of(search, node)
    row.depth = node.depth
    return own


@inlined
def _next_row(search: Search, used: int, rows: int) -> int:
    """Where rows run out, the last is used again and the search stops, for Python to find more."""
    if used < rows - 1:
        return used
    search.counters[0].stop_at = 0
    return rows - 1


@inlined
def _latest(search: Search, node: Node) -> int:
    return search.claim_index[_place_of(search, node)]


@kernel
def _place_of(search: Search, node: Node) -> int:
    """The place in the index that has the position's latest claim, or else is free for it.

    The search caps the turns of a small position, and the checker does not, so the depth counts.
    """
    key0, key1 = key_of(search, node)
    index = search.claim_index
    place = key0 & len(index) - 1
    while index[place]:
        row = search.claims[index[place]]
        if row.key0 == key0 and row.key1 == key1 and row.depth == node.depth:
            break
        place = place + 1 & len(index) - 1
    return place
