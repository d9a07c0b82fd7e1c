"""A guess under trial: its groups, and a bound on its total that is tightened in stages."""

from guesstree.search.kernels.cells import new_stamp, read_column
from guesstree.search.kernels.estimate import TINY, estimate
from guesstree.search.kernels.jit import inlined, kernel
from guesstree.search.kernels.legality import rules_after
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
    count = _set_out(search, node, count)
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

    # Then scan each group. Asking a little of each is far cheaper than asking it all of one.
    for sharing in (True, False):
        for index in range(count):
            group, missing = groups[index], budget - total
            if not group.exact:
                asked = _share(search, node, index, count, missing) if sharing else missing
                found = estimate(search, child_of(search, node, index), group.bound + asked)
                total += max(found.bound - group.bound, 0)
                group.bound, group.exact = max(found.bound, group.bound), found.exact
                if total >= budget:
                    return total, 0
    return total, count


@inlined
def _share(search: Search, node: Node, index: int, count: int, missing: int) -> int:
    """A group's part of what is `missing`, by the gain that it and the smaller groups promise.

    This is a rule of thumb, which only decides how far a scan goes: m words are taken to make
    mk / (m + k) groups, where the whole frame makes k. A fifth more is asked, to be safe.
    """
    promised, own, most = 1.0, 0.0, search.frames[node.level].most_groups
    for other in range(count - 1, index - 1, -1):
        group = search.groups[node.depth, other]
        if not group.exact:
            likely = group.weight * (3 - 1 / group.size - most / (most + group.size))
            own = max(likely - group.bound, 0.0)
            promised += own
    return min(missing, 1 + int(1.2 * missing * own / promised))


@inlined
def _split(search: Search, node: Node, column: int) -> tuple[int, int]:
    """Count the groups of a guess. Returns a first bound on its total, and their number.

    In a group, one word at best is hit at once. The turn after hits one word for each further
    group of that guess, and no guess of the frame makes more than `most_groups`.
    """
    members, groups = search.members[node.depth, node.start :], search.groups[node.depth]
    read_column(search, node, column)
    shown, seen, slot = search.shown, search.seen, search.slot
    weights, win = search.weight, search.win
    most_groups, stamp = search.frames[node.level].most_groups, new_stamp(search)
    search.counters[0].work += 20 * node.size
    total, count, largest = node.weight, 0, 0
    for i in range(node.size):
        pattern, weight = shown[i], weights[members[i]]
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
def _set_out(search: Search, node: Node, count: int) -> int:
    """Copy each group's members together, and keep the groups of three or more, largest first.

    The first bound of a smaller group is already its total. Returns how many are kept.
    """
    members, groups = search.members[node.depth, node.start :], search.groups[node.depth]
    shown, slot, sorted_members = search.shown, search.slot, search.members[node.depth + 1]
    end = 0
    for index in range(count):
        end += groups[index].size
        groups[index].start, groups[index].exact = end, False
    for i in range(node.size - 1, -1, -1):
        if shown[i] != search.win:
            group = groups[slot[shown[i]]]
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
