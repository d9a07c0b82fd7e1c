"""The search itself: the least total of a position, by branch and bound."""

from guesstree.search.kernels.estimate import estimate
from guesstree.search.kernels.heap import fill_queue, pop
from guesstree.search.kernels.jit import inlined, kernel
from guesstree.search.kernels.lanes import LANES
from guesstree.search.kernels.legality import with_legal_guesses
from guesstree.search.kernels.narrow import cost_of_narrowing, narrow
from guesstree.search.kernels.state import EXACT, NONE, SCANNED, Node, Search
from guesstree.search.kernels.table import key_of, remember
from guesstree.search.kernels.trial import child_of, start_trial
from guesstree.search.limits import NEVER

#: With this many candidates, a position on the first frame is narrowed at once.
_MANY = 64
_UNLISTED = -1


@kernel
def solve(search: Search, node: Node, budget: int) -> int:
    """The position's least total if that is below `budget`; else a bound of `budget` or more."""
    counters = search.counters[0]
    ceiling = node.weight * node.turns + 1  # no tree within the turns left costs this much

    # 1. One scan, or the table, settles most positions.
    best = budget = min(budget, ceiling)
    floor, exact, hint = estimate(search, node, budget)
    if exact or floor >= budget:
        return floor if floor < ceiling else NEVER
    counters.nodes += 1
    node = with_legal_guesses(search, node)
    narrow_at = _when_to_narrow(search, node)

    queued = _UNLISTED
    while best > floor:
        # 2. Move to a smaller frame once the work done here would have paid for it.
        if counters.work >= narrow_at:
            node, narrow_at, queued = narrow(search, node), NEVER, _UNLISTED

        # 3. Try the scan's favourite, then the others by their bounds, while one can still win.
        column, hint = _legal_column(search, node, hint), NONE
        if column == NONE:
            if queued == _UNLISTED:
                queued = fill_queue(search, node, best)
            if queued == 0:
                break
            bound, column = pop(search, node, queued)
            queued -= 1
            if bound >= best:
                break

        # 4. Bound the guess's groups, then solve them, each within what the others leave.
        total, open_groups = start_trial(search, node, column, best)
        for index in range(open_groups - 1, -1, -1):
            group = search.groups[node.depth, index]
            if group.size == node.size:  # the guess told nothing
                total = NEVER
            if total < best and not group.exact:
                others = total - group.bound
                total = others + solve(search, child_of(search, node, index), best - others)
        if counters.work > counters.stop_at:
            return NEVER
        best = min(best, total)

    # 5. Remember the total, or that there is none below the budget.
    kind = EXACT if best < budget or best == ceiling else SCANNED
    best = best if best < ceiling else NEVER
    remember(search, key_of(search, node), node.size, best, kind, NONE)
    return best


@kernel
def solve_after(search: Search, node: Node, column: int, budget: int) -> int:
    """As `solve`, with the first guess given."""
    total, open_groups = start_trial(search, node, column, budget)
    for index in range(open_groups - 1, -1, -1):
        group = search.groups[node.depth, index]
        if total < budget and not group.exact:
            others = total - group.bound
            total = others + solve(search, child_of(search, node, index), budget - others)
    return total


@inlined
def _when_to_narrow(search: Search, node: Node) -> int:
    """The work at which to narrow. Waiting for its own cost wastes at most that much."""
    cost = cost_of_narrowing(search, node)
    if cost != NEVER and (search.eager or (node.level == 0 and node.size >= _MANY)):
        return 0
    return search.counters[0].work + cost


@inlined
def _legal_column(search: Search, node: Node, word: int) -> int:
    """The word's column, or NONE if the frame lacks it or it may not be played."""
    if word == NONE:
        return NONE
    column = search.column[node.level, word] + 0
    if (
        column >= search.frames[node.level].blocks * LANES
        or search.word[node.level, column] != word
    ):
        return NONE
    return column if search.legal[node.legal, column // LANES] >> column % LANES & 1 else NONE
