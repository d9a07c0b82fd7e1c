"""A guess under trial: its groups, and a bound on its total that is tightened in stages."""

from guesstree.search.kernels.estimate import TINY, estimate
from guesstree.search.kernels.jit import inlined, kernel
from guesstree.search.kernels.modes import rules_after
from guesstree.search.kernels.scan import first_cell, new_stamp, pattern_at
from guesstree.search.kernels.state import EXACT, NONE, NORMAL, Node, Search
from guesstree.search.kernels.table import find, key_of
from guesstree.search.limits import NEVER


@inlined
def child_of(search: Search, node: Node, index: int) -> Node:
    """The position in one group of the guess under trial."""
    group, depth = search.groups[node.depth, index], node.depth + 1
    pending, rules = NONE, (node.rules0, node.rules1)
    if search.mode != NORMAL:
        pending = search.played[node.depth]
        rules = rules_after(search, node, search.members[depth, group.start])
    # A guess that is worth playing removes a candidate, so more turns than those are no use.
    turns = min(node.turns - 1, group.size)
    return Node(
        depth, group.start, group.size, group.weight, turns, node.level, node.legal, pending, *rules
    )


@kernel
def start_trial(search: Search, node: Node, column: int, budget: int) -> tuple[int, int]:
    """Bound a guess's total, stopping at `budget`. Returns the bound and the groups to solve.

    Those groups are the first of `search.groups[node.depth]`, largest first.
    """
    search.played[node.depth] = search.word[node.level, column]
    total, count = _split(search, node, column)
    if total >= budget:
        return total, 0
    count = _set_out(search, node, column, count)
    groups = search.groups[node.depth]

    for index in range(count):  # what the table knows is free
        group = groups[index]
        if group.size <= TINY:
            break
        place = find(search, key_of(search, child_of(search, node, index)))
        if place != NONE and search.table[place].bound >= group.bound:
            total += search.table[place].bound - group.bound
            group.bound, group.exact = search.table[place].bound, search.table[place].kind == EXACT
            if total >= budget:
                return total, 0

    for index in range(count):  # then one scan for each group, where the most is to be gained
        group = groups[index]
        if not group.exact:
            found = estimate(search, child_of(search, node, index), budget - total + group.bound)
            total += max(found.bound - group.bound, 0)
            group.bound, group.exact = max(found.bound, group.bound), found.exact
            if total >= budget:
                return total, 0
    return total, count


@inlined
def _split(search: Search, node: Node, column: int) -> tuple[int, int]:
    """Count the groups of a guess. Returns a first bound on its total, and their number.

    In a group, one word at best is hit at once. The turn after hits one word for each further
    group of that guess, and no guess of the frame makes more than `most_groups`.
    """
    members, groups, row = (
        search.members[node.depth],
        search.groups[node.depth],
        search.row[node.level],
    )
    cells, seen, slot, weights = search.cells, search.seen, search.slot, search.weight
    at, row_bytes, win = first_cell(search, node.level, column), search.row_bytes, search.win
    most_groups, stamp = search.frames[node.level].most_groups, new_stamp(search)
    search.counters[0].work += 20 * node.size
    total, count, largest = node.weight, 0, 0
    for i in range(node.start, node.start + node.size):
        pattern, weight = pattern_at(cells, at + row[members[i]], row_bytes), weights[members[i]]
        if pattern == win:
            continue
        if seen[pattern] != stamp:
            seen[pattern], slot[pattern] = stamp, count
            groups[count].size = groups[count].weight = groups[count].bound = 0
            count += 1
        group = groups[slot[pattern]]
        cost = weight * (1 + (group.size > 0) + (group.size >= most_groups))
        group.size += 1
        group.weight += weight
        group.bound += cost
        total += cost
        largest = max(largest, group.size)
    return (total if node.turns > min(largest, 2) else NEVER), count


@inlined
def _set_out(search: Search, node: Node, column: int, count: int) -> int:
    """Copy each group's members together, and keep the groups of three or more, largest first.

    The first bound of a smaller group is already its total. Returns how many are kept.
    """
    members, groups, row = (
        search.members[node.depth],
        search.groups[node.depth],
        search.row[node.level],
    )
    cells, slot, sorted_members = search.cells, search.slot, search.members[node.depth + 1]
    at, row_bytes, win = first_cell(search, node.level, column), search.row_bytes, search.win
    end = 0
    for index in range(count):
        end += groups[index].size
        groups[index].start, groups[index].exact = end, False
    for i in range(node.start + node.size - 1, node.start - 1, -1):
        pattern = pattern_at(cells, at + row[members[i]], row_bytes)
        if pattern != win:
            group = groups[slot[pattern]]
            group.start -= 1
            sorted_members[group.start] = members[i]

    kept, spare = 0, len(groups) - 1
    for index in range(count):
        if groups[index].size > 2:
            groups[spare], place = groups[index], kept
            while place > 0 and groups[place - 1].size < groups[spare].size:
                groups[place] = groups[place - 1]
                place -= 1
            groups[place] = groups[spare]
            kept += 1
    return kept
