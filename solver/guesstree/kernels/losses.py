"""The least weight of games that a position must lose: the same search, with guesses free.

It stops at the first tree that loses no more than it must, so it is far quicker than a total.
"""

from guesstree.kernels.cells import line_up
from guesstree.kernels.ending import lost_at_once, lost_in_two, too_many
from guesstree.kernels.families import is_family, largest_family, peel, shared_losses
from guesstree.kernels.frames import narrow, when_to_narrow
from guesstree.kernels.groups import child_of, set_out, split
from guesstree.kernels.heap import UNLISTED, fill_queue, pop
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.legality import with_legal_guesses
from guesstree.kernels.reserve import loosened
from guesstree.kernels.scan import scan_candidates
from guesstree.kernels.state import EXACT, INFINITE, NONE, SCANNED, Node, Search
from guesstree.kernels.strikes import clear_struck, is_struck, strike_like
from guesstree.kernels.table import find, key_of_losses, remember


@kernel
def least_lost(search: Search, node: Node, budget: int) -> int:
    """The least weight lost if that is below `budget`; else a bound of `budget` or more."""
    counters, groups = search.counters[0], search.groups[node.depth]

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
    narrow_at = when_to_narrow(search, node) if best > floor else INFINITE

    # 2. Try the candidate that splits best, then every guess, until one loses only what it must.
    queued, column = UNLISTED, _best_candidate(search, node) if best > floor else NONE
    while best > floor:
        if column == NONE:
            if counters.work >= narrow_at:
                node, narrow_at, queued = narrow(search, node), INFINITE, UNLISTED
            if queued == UNLISTED:
                queued = fill_queue(search, node, INFINITE)
                clear_struck(search, node)
            if queued == 0:
                break
            column, queued = pop(search, node, queued)[1], queued - 1
            if is_struck(search, node, column):
                counters.struck, column = counters.struck + 1, NONE
                continue

        # 3. As `lost_in_groups`, which may not call back.
        count, column = set_out(search, node, split(search, node, column)[1], node.turns), NONE
        if count and groups[0].size == node.size:  # the guess told nothing
            continue
        lost = 0
        for step in range(_first_step(node, count), 2 * count):
            if lost < best:
                index, question = _question(search, node, step, count)
                found = least_lost(search, question, best - lost + groups[index].lost)
                lost += _settle(search, node, index, question, found, step < count)
                if found >= best and shared_losses(search, node, question, found) >= best:
                    strike_like(search, node, question)
        if counters.work > counters.stop_at:
            return INFINITE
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
    lost, groups = 0, search.groups[node.depth]
    for step in range(_first_step(node, count), 2 * count):
        if lost < budget:
            index, question = _question(search, node, step, count)
            found = least_lost(search, question, budget - lost + groups[index].lost)
            lost += _settle(search, node, index, question, found, step < count)
    return lost


@inlined
def _known(search: Search, node: Node) -> tuple[int, bool]:
    """A bound on the losses that takes no scan, and whether it is exact."""
    if node.size <= node.turns:  # the candidates can be played in turn
        return 0, True
    if node.turns < 2:
        return lost_at_once(search, node), True
    known = find(search, key_of_losses(search, node))
    return known.bound, known.kind == EXACT


@kernel
def _question(search: Search, node: Node, step: int, count: int) -> tuple[int, Node]:
    """A group, and what to ask of it: its largest family in the first round, then all of it.

    With few turns left the largest group is the likeliest to lose. With more, a small one is as
    likely, since in hard mode it has the fewest guesses, and is far sooner settled.
    """
    index = step if step < count else step - count if node.turns <= 4 else 2 * count - 1 - step
    child = child_of(search, node, index)
    return index, largest_family(search, child) if step < count else child


@inlined
def _first_step(node: Node, count: int) -> int:
    """With three turns left, one scan settles a group as soon as it would a family."""
    return 0 if node.turns > 3 else count


@inlined
def _settle(
    search: Search, node: Node, index: int, question: Node, found: int, of_family: bool
) -> int:
    """Raise a group's bound to what was found, and return by how much."""
    group = search.groups[node.depth, index]
    if of_family:
        found = shared_losses(search, child_of(search, node, index), question, found)
    gain = max(found - group.lost, 0)
    search.counters[0].trapped += of_family and gain > 0
    group.lost += gain
    return gain


@inlined
def _best_candidate(search: Search, node: Node) -> int:
    line_up(search, node)
    scan_candidates(search, node, INFINITE, True)
    return search.columns[0]


@kernel
def strike_by_losses(search: Search, node: Node, index: int, spare: int) -> None:
    """Strike every guess that shares a trap with this group, if its losses cost `spare` or more.

    The smaller the trap, the more guesses share it, so the group's largest family is tried first.
    """
    group, enough = child_of(search, node, index), too_many(search, node, spare)
    for in_full in range(2):
        trap = loosened(search, group) if in_full else largest_family(search, group)
        is_quick = group.turns < 3 or not in_full
        if is_quick and trap.size > trap.turns and trap.weight > enough:
            lost = least_lost(search, trap, enough)
            if shared_losses(search, node, trap, lost) >= enough:
                strike_like(search, node, trap)
                return
    if search.groups[node.depth, index].bound >= INFINITE and shared_losses(search, node, group, 1):
        strike_like(search, node, group)
