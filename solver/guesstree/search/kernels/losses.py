"""The least weight of games that a position must lose: the same search, with guesses free.

It stops at the first tree that loses no more than it must, so it is far quicker than a total.
"""

from guesstree.search.kernels.cells import line_up
from guesstree.search.kernels.ending import lost_at_once, lost_in_two
from guesstree.search.kernels.families import is_family, largest_family, peel
from guesstree.search.kernels.groups import child_of, set_out, split
from guesstree.search.kernels.heap import UNLISTED, fill_queue, pop
from guesstree.search.kernels.jit import inlined, kernel
from guesstree.search.kernels.legality import with_legal_guesses
from guesstree.search.kernels.narrow import narrow, when_to_narrow
from guesstree.search.kernels.scan import scan_candidates
from guesstree.search.kernels.state import EXACT, NEVER, NONE, SCANNED, Node, Search
from guesstree.search.kernels.table import find, key_of_losses, remember


@kernel
def least_lost(search: Search, node: Node, budget: int) -> int:
    """The least weight lost if that is below `budget`; else a bound of `budget` or more."""
    counters = search.counters[0]

    # 1. The turns left, the table or a family's bound settle most positions.
    floor, exact = _known(search, node)
    if exact or floor >= budget:
        return floor
    best = budget = min(budget, node.weight)
    node = with_legal_guesses(search, node)
    if node.turns == 2:
        best = floor = lost_in_two(search, node, budget)
    elif is_family(search, node):
        floor = max(floor, peel(search, node)[0])
        counters.peeled += floor > 0
    narrow_at = when_to_narrow(search, node) if best > floor else NEVER

    # 2. Try the candidate that splits best, then every guess, until one loses only what it must.
    queued, column = UNLISTED, _best_candidate(search, node) if best > floor else NONE
    while best > floor:
        if column == NONE:
            if counters.work >= narrow_at:
                node, narrow_at, queued = narrow(search, node), NEVER, UNLISTED
            if queued == UNLISTED:
                queued = fill_queue(search, node, NEVER)
            if queued == 0:
                break
            column, queued = pop(search, node, queued)[1], queued - 1

        # 3. As `lost_in_groups`, which may not call back.
        count, column = set_out(search, node, split(search, node, column)[1], node.turns), NONE
        lost = _known_in_groups(search, node, count)
        if count and search.groups[node.depth, 0].size == node.size:  # the guess told nothing
            continue
        for step in range(2 * count):
            if lost < best:
                question, others = _question(search, node, step, count, lost)
                found = least_lost(search, question, best - others)
                lost = others + _settle(search, node, step, count, found)
        if counters.work > counters.stop_at:
            return NEVER
        best = min(best, lost)

    # 4. Remember the losses, or that they are not below the budget.
    counters.nodes += 1
    kind = EXACT if best < budget else SCANNED
    remember(search, key_of_losses(search, node), node.size, max(best, floor), kind, NONE)
    return max(best, floor)


@kernel
def lost_in_groups(search: Search, node: Node, count: int, budget: int) -> int:
    """As `least_lost`, for the guess under trial. Below `budget`, each group is given its own.

    Each group's largest family is asked first, since it is small and one loss may be enough.
    """
    lost = _known_in_groups(search, node, count)
    for step in range(2 * count):
        if lost < budget:
            question, others = _question(search, node, step, count, lost)
            found = least_lost(search, question, budget - others)
            lost = others + _settle(search, node, step, count, found)
    return lost


@kernel
def _known(search: Search, node: Node) -> tuple[int, bool]:
    """A bound on the losses that takes no scan, and whether it is exact."""
    if node.size <= node.turns:  # the candidates can be played in turn
        return 0, True
    if node.turns < 2:
        return lost_at_once(search, node), True
    place = find(search, key_of_losses(search, node))
    if place == NONE:
        return 0, False
    return search.table[place].bound, search.table[place].kind == EXACT


@kernel
def _known_in_groups(search: Search, node: Node, count: int) -> int:
    lost = 0
    for index in range(count):
        group = search.groups[node.depth, index]
        group.lost = _known(search, child_of(search, node, index))[0]
        lost += group.lost
    return lost


@kernel
def _question(search: Search, node: Node, step: int, count: int, lost: int) -> tuple[Node, int]:
    """A group's family in the first round and the group in the second; and what the others lose."""
    child = child_of(search, node, step % count)
    others = lost - search.groups[node.depth, step % count].lost
    if step >= count:
        return child, others
    if child.turns > 2:
        return largest_family(search, child), others
    return Node(0, 0, 0, 0, 0, 0, 0, NONE, 0, 0, 0), others  # one scan will settle the group


@inlined
def _settle(search: Search, node: Node, step: int, count: int, found: int) -> int:
    group = search.groups[node.depth, step % count]
    search.counters[0].trapped += step < count and found > group.lost
    group.lost = max(group.lost, found)
    return group.lost


@inlined
def _best_candidate(search: Search, node: Node) -> int:
    line_up(search, node)
    scan_candidates(search, node, NEVER, True)
    return search.columns[0]
