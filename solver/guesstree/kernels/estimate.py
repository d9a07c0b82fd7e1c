"""A position's lower bound from the table or from one scan. For small ones it is the total."""

from typing import NamedTuple

from guesstree.kernels.cells import heaviest, line_up
from guesstree.kernels.crowds import crowded_bound, has_crowds
from guesstree.kernels.ending import charge, lost_at_once, total_in_two
from guesstree.kernels.jit import kernel
from guesstree.kernels.legality import with_legal_guesses
from guesstree.kernels.scan import leaves_only_pairs, scan, scan_candidates
from guesstree.kernels.state import EXACT, INFINITE, NONE, PARTIAL, SCANNED, Node, Search
from guesstree.kernels.table import find, key_of, remember

#: Up to this many candidates, trying each of them is quicker than a look in the table.
TINY = 7


class Estimate(NamedTuple):
    bound: int
    exact: bool
    #: A good word to try first, or NONE.
    hint: int


@kernel
def estimate(search: Search, node: Node, enough: int) -> Estimate:
    """A lower bound on the position's total. It is not worked out past `enough`."""
    if node.size <= min(node.turns, 2):  # play the heavier, then the other
        return Estimate(2 * node.weight - search.weight[heaviest(search, node)], True, NONE)
    if node.turns < 2:
        lost = charge(search, node, lost_at_once(search, node))
        return Estimate(node.turns * node.weight + lost, True, NONE)

    # A guess that cannot win costs 2W or more, so a candidate that costs no more is the best.
    if node.size <= TINY and node.turns > 2:
        line_up(search, node)
        if scan_candidates(search, node, 2 * node.weight + 1, True) and leaves_only_pairs(
            search, node, search.columns[0]
        ):
            return Estimate(search.bounds[0], True, NONE)

    key = key_of(search, node)
    known = find(search, key)
    if known.kind >= SCANNED or (known.kind == PARTIAL and known.bound >= enough):
        return Estimate(known.bound, known.kind == EXACT, known.hint)

    node = with_legal_guesses(search, node)
    bound, kind, hint = enough, PARTIAL, NONE
    if node.turns == 2:
        bound = total_in_two(search, node, INFINITE if search.price == INFINITE else enough)
        kind = EXACT if bound < enough or search.price == INFINITE else PARTIAL
    elif scan(search, node, enough, True):
        bound, column = search.bounds[0], search.columns[0]
        kind = EXACT if leaves_only_pairs(search, node, column) else SCANNED
        hint = search.word[node.level, column] + 0
        if kind == SCANNED and has_crowds(search, node):  # the most groups are then a poor guide
            bound, hint = max(bound, crowded_bound(search, node)), NONE
    remember(search, key, node.size, bound, kind, hint)
    return Estimate(bound, kind == EXACT, hint)
