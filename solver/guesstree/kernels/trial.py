"""A guess under trial: its groups, and a bound on its total that is tightened in stages."""

from guesstree.kernels.ending import charge, too_many
from guesstree.kernels.estimate import TINY, estimate
from guesstree.kernels.groups import child_of, set_out, split
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.light import by_parts
from guesstree.kernels.losses import lost_in_groups
from guesstree.kernels.state import EXACT, NONE, Node, Search
from guesstree.kernels.table import find, key_of


@kernel
def start_trial(search: Search, node: Node, column: int, budget: int) -> tuple[int, int, int]:
    """Bound a guess's total, stopping at `budget`.

    Returns the bound, how many groups are to be solved, and the group that took the bound to the
    budget, or NONE. Those to solve are the first of `search.groups[node.depth]`, largest first.
    """
    total, count = split(search, node, column)
    if total >= budget:
        return total, 0, NONE
    count = set_out(search, node, count, min(node.turns, 3))  # a smaller one's bound is its total
    groups = search.groups[node.depth]
    if node.lost:  # each group goes uncharged for its own, and the guess pays for any it adds
        lost = lost_in_groups(search, node, count, too_many(search, node, budget - total))
        total += charge(search, node, lost)
        if total >= budget:
            return total, 0, NONE

    for index in range(count):  # what the table knows of a group or of its heavy words is cheap
        group, child = groups[index], child_of(search, node, index)
        if group.size <= TINY:
            break
        known = find(search, key_of(search, child))
        bound = known.bound if known.kind == EXACT else max(known.bound, by_parts(search, child))
        if bound >= group.bound:
            total += bound - group.bound
            group.bound, group.exact = bound, known.kind == EXACT
            if total >= budget:
                return total, 0, index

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
                    return total, 0, index
    return total, count, NONE


@inlined
def _share(search: Search, node: Node, index: int, count: int, missing: int) -> int:
    """A group's part of what is `missing`, by the gain that it and the smaller groups promise.

    This is a rule of thumb, which only decides how far a scan goes: m words are taken to make
    mk / (0.7m + k) groups, where no guess makes more than k.
    """
    promised, own, most = 1.0, 0.0, node.most_groups
    for other in range(count - 1, index - 1, -1):
        group = search.groups[node.depth, other]
        if not group.exact:
            likely = group.weight * (3 - 1 / group.size - most / (most + 0.7 * group.size))
            own = max(likely - group.bound, 0.0)
            promised += own
    return min(missing, 1 + int(missing * own / promised))
