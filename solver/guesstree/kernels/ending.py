"""The last two turns, which need no search, and what a loss costs.

With one turn left the heaviest candidate wins. With two, the heaviest of each group does, so a
guess loses just its excess.
"""

from guesstree.kernels.cells import column_of, heaviest, line_up
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.reserve import is_held, plays_reserve
from guesstree.kernels.scan import BEST, excess_of, scan_guesses
from guesstree.kernels.state import INFINITE, Node, Search


@inlined
def charge(search: Search, node: Node, lost: int) -> int:
    """What it costs to lose that weight, beyond the guesses that the lost games took."""
    if lost <= node.lost:
        return 0
    return INFINITE if search.price == INFINITE else (lost - node.lost) * search.price


@inlined
def too_many(search: Search, node: Node, spare: int) -> int:
    """The least weight whose loss would cost `spare` or more."""
    return node.lost + (spare + search.price - 1) // search.price


@inlined
def lost_at_once(search: Search, node: Node) -> int:
    """The weight that is lost with one turn left, or none."""
    return node.weight - node.turns * search.weight[heaviest(search, node)]


@kernel
def lost_in_two(search: Search, node: Node, budget: int) -> int:
    """The least weight lost with two turns left, or `budget` if that is less."""
    line_up(search, node)
    if scan_guesses(search, node, 0, min(budget, node.weight), BEST, 0):
        budget = search.bounds[0]
    if plays_reserve(search, node):  # then there are moves that the scan passed over
        for i in range(node.start, node.start + node.size):
            column = column_of(search, node, search.members[node.depth, i])
            budget = min(budget, excess_of(search, node, column, budget))
    return budget


@kernel
def total_in_two(search: Search, node: Node, budget: int) -> int:
    """The least total with two turns left, or `budget` if that is less."""
    line_up(search, node)
    for i in range(node.size):
        answer, played = search.members[node.depth, node.start + i], 2 * node.weight
        played -= search.weights[i]
        if played >= budget:  # and the others are lighter still
            break
        if not is_held(search, node, answer):
            room = too_many(search, node, budget - played)
            lost = excess_of(search, node, column_of(search, node, answer), room)
            budget = played + charge(search, node, lost) if lost < room else budget
    if budget > 2 * node.weight:
        room = min(too_many(search, node, budget - 2 * node.weight), node.weight)
        if scan_guesses(search, node, 0, room, BEST, 0):
            budget = 2 * node.weight + charge(search, node, search.bounds[0])
    return budget
