"""The search itself: the least total of a position, by branch and bound."""

from guesstree.kernels.crowds import has_crowds, with_own_groups
from guesstree.kernels.ending import charge, too_many
from guesstree.kernels.estimate import estimate
from guesstree.kernels.families import is_family, largest_family, peel, shared_losses
from guesstree.kernels.frames import narrow, when_to_narrow
from guesstree.kernels.groups import child_of
from guesstree.kernels.heap import UNLISTED, fill_queue, pop
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.legality import with_legal_guesses
from guesstree.kernels.light import heavy_part, light_bound
from guesstree.kernels.losses import least_lost, strike_by_losses
from guesstree.kernels.state import EXACT, INFINITE, LANES, NONE, SCANNED, Node, Search
from guesstree.kernels.strikes import clear_struck, is_struck
from guesstree.kernels.table import find, key_of, remember
from guesstree.kernels.trial import start_trial

#: With so few candidates every guess is tried, whatever the width: it takes no longer.
_ALWAYS_IN_FULL = 10
#: With so many heavy words and no budget, their own total is not worth a search.
_MANY_HEAVY = 100
#: With no more turns than these, it pays to ask of any refuted guess whether a trap refuted it.
_TURNS_OF_TRAPS = 3
#: With a group of so many words, each group is first asked for only a part of what is missing.
_DEEP = 1024
#: The same where patterns are few, since such a game is far deeper for its size.
_DEEP_WITH_FEW = 24


@kernel
def solve(search: Search, node: Node, budget: int) -> int:
    """The position's least total if that is below `budget`; else a bound of `budget` or more."""
    counters, groups = search.counters[0], search.groups[node.depth]
    most = node.turns + (search.price if search.price < INFINITE else 0)
    ceiling = node.weight * most + 1  # no tree that is allowed costs this much

    # 1. One scan, or the table, settles most positions.
    best = budget = min(budget, ceiling)
    floor, exact, hint = estimate(search, node, budget)
    if exact or floor >= budget:
        return floor if floor < ceiling else INFINITE
    counters.nodes += 1

    # 2. The heavy words alone may raise that bound, and their best guess is worth trying first.
    heavy = heavy_part(search, node)
    light = light_bound(search, node, heavy) if heavy.size else 0
    if heavy.size and (budget < ceiling or heavy.size < _MANY_HEAVY):
        floor = max(floor, light + solve(search, heavy, budget - light))
        counters.parted += floor >= budget
        favourite = find(search, key_of(search, heavy)).hint
        hint = hint if favourite == NONE else favourite

    # 3. So may a trap, and playing the candidates in turn is a total to beat.
    doomed = _sure_losses(search, node, budget) if floor < budget else 0
    node = with_own_groups(search, with_legal_guesses(search, node))
    floor = max(floor, _fewest_guesses(search, node, floor) + doomed)
    best = min(best, _in_turn(search, node))

    queued, narrow_at, tried, move = UNLISTED, when_to_narrow(search, node), 0, NONE
    while best > floor and tried < counters.width and counters.work <= counters.stop_at:
        # 4. Move to a smaller frame once the work done here would have paid for it.
        if counters.work >= narrow_at:
            node, narrow_at, queued = narrow(search, node), INFINITE, UNLISTED

        # 5. Try the favourite, then the others by their ranks, while one can still win.
        column, hint, bound = _legal_column(search, node, hint), NONE, 0
        if column == NONE:
            if queued == UNLISTED:
                queued = fill_queue(search, node, best - doomed)
                clear_struck(search, node)
            if queued == 0:
                break
            bound, column = pop(search, node, queued)
            queued -= 1
            if has_crowds(search, node):  # a rank is then no bound
                bound = 0
            if bound + doomed >= best:
                break
            if is_struck(search, node, column):
                counters.struck += 1
                continue
        tried += node.size > _ALWAYS_IN_FULL

        # 6. Try the guess on the heavy words, and unless they refute it, on all. Bound its groups,
        # then solve them, each within what the others leave.
        for in_full in range(heavy.size == 0, 2):
            part, room = (node, best) if in_full else (heavy_part(search, node), best - light)
            total, open_groups, culprit = start_trial(search, part, column, room)
            if open_groups and groups[0].size == node.size:  # the guess told nothing
                total = INFINITE
            may_share = len(search.patterns) > 0 and room < ceiling
            for sharing in range(may_share and _is_deep(search, part, open_groups), -1, -1):
                for index in range(open_groups - 1, -1, -1):
                    if total < room and not groups[index].exact:
                        asked = _asked(search, part, index, room - total, sharing)
                        found = solve(search, child_of(search, part, index), asked)
                        total, culprit = total + _raise(search, part, index, found, asked), index
            if total >= room:
                if culprit != NONE and queued > 0 and _may_be_trap(search, node, culprit):
                    strike_by_losses(search, part, culprit, best - bound)
                break
            if in_full:
                best, move = total, search.word[node.level, column] + 0
    if counters.work > counters.stop_at:
        return INFINITE

    # 7. Remember the total, or that there is none below the budget.
    best = max(best, floor)
    kind = EXACT if best < budget or best >= ceiling else SCANNED
    best = best if best < ceiling else INFINITE
    remember(search, key_of(search, node), node.size, best, kind, move)
    return best


@kernel
def solve_after(search: Search, node: Node, column: int, budget: int) -> int:
    """As `solve`, with the first guess given."""
    heavy = heavy_part(search, node)
    if heavy.size and budget < INFINITE:
        light = light_bound(search, node, heavy)
        bound = light + _solve_groups(search, heavy, column, budget - light)
        if bound >= budget:
            return bound
    return _solve_groups(search, node, column, budget)


@kernel
def _solve_groups(search: Search, node: Node, column: int, budget: int) -> int:
    """Solve a guess's groups, smallest first.

    A large group gives a little far sooner than it gives its total. So in a deep game each is first
    asked for its part of what is missing, which refutes a guess that is far from the best.
    """
    groups = search.groups[node.depth]
    total, open_groups, _ = start_trial(search, node, column, budget)
    for sharing in range(budget < INFINITE and _is_deep(search, node, open_groups), -1, -1):
        for index in range(open_groups - 1, -1, -1):
            if total < budget and not groups[index].exact:
                asked = _asked(search, node, index, budget - total, sharing)
                found = solve(search, child_of(search, node, index), asked)
                total += _raise(search, node, index, found, asked)
    return total


@inlined
def _is_deep(search: Search, node: Node, open_groups: int) -> bool:
    deep = _DEEP_WITH_FEW if len(search.patterns) else _DEEP
    return open_groups > 0 and (search.groups[node.depth, 0].size >= deep or search.eager != 0)


@inlined
def _asked(search: Search, node: Node, index: int, missing: int, sharing: int) -> int:
    """The budget of a group that is to give all that is `missing`, or if `sharing`, its part."""
    gain = _part(search, node, index, missing) if sharing else missing
    return search.groups[node.depth, index].bound + gain


@inlined
def _raise(search: Search, node: Node, index: int, found: int, asked: int) -> int:
    """Give a group the bound that was found within the budget `asked`, and return the gain."""
    group = search.groups[node.depth, index]
    gain = max(found - group.bound, 0)
    group.bound, group.exact = group.bound + gain, group.bound + gain < asked
    return gain


@inlined
def _part(search: Search, node: Node, index: int, missing: int) -> int:
    """A group's part of what is `missing`, beside the larger groups.

    This is a rule of thumb, which changes no result: a scan's bound for each word falls short by
    about the logarithm of the group's size.
    """
    promised, own = 1.0, 0.0
    for other in range(index + 1):
        group = search.groups[node.depth, other]
        if not group.exact:
            own = group.weight * _shortfall(group.size)
            promised += own
    return min(missing, 1 + int(missing * own / promised))


@inlined
def _shortfall(size: int) -> float:
    """About the logarithm of `size` / 8. The kernels call no library, since a browser has none."""
    halvings, rest = 0, size / 8
    while rest >= 2:
        halvings, rest = halvings + 1, rest / 2
    return max(0.07, halvings + rest - 1)


@inlined
def _may_be_trap(search: Search, node: Node, index: int) -> bool:
    has_no_tree = search.groups[node.depth, index].bound >= INFINITE
    return not node.lost and (has_no_tree or node.turns <= _TURNS_OF_TRAPS)


@kernel
def _sure_losses(search: Search, node: Node, budget: int) -> int:
    """What the losses of the largest family add to the cost of every guess, as far as `budget`."""
    if node.lost or node.size <= node.turns:
        return 0
    enough = too_many(search, node, budget - node.weight)
    family = largest_family(search, node)
    lost = shared_losses(search, node, family, least_lost(search, family, enough))
    return charge(search, node, min(lost, node.weight))


@inlined
def _fewest_guesses(search: Search, node: Node, floor: int) -> int:
    """A bound that leaves losses out. For a family it is far above the scan's `floor`."""
    guesses = peel(search, node)[1] if is_family(search, node) else node.weight
    search.counters[0].lined += guesses > floor
    return guesses


@inlined
def _in_turn(search: Search, node: Node) -> int:
    """The most that it can cost to play the heaviest candidate each time."""
    if node.size > node.turns:
        return INFINITE
    total = 0
    for i in range(node.size):
        total += (i + 1) * search.weight[search.members[node.depth, node.start + i]]
    return total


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
