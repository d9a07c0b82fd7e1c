"""A position's lower bound from the table or from one scan. For small ones it is the total."""

from typing import NamedTuple

from guesstree.search.kernels.cells import line_up
from guesstree.search.kernels.jit import kernel
from guesstree.search.kernels.legality import with_legal_guesses
from guesstree.search.kernels.scan import leaves_only_pairs, scan, scan_candidates
from guesstree.search.kernels.state import EXACT, NONE, PARTIAL, SCANNED, Node, Search
from guesstree.search.kernels.table import find, key_of, remember
from guesstree.search.limits import NEVER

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
    if node.turns < min(node.size, 2):
        return Estimate(NEVER, True, NONE)
    if node.size <= 2:  # play the heavier, then the other
        heavier = search.weight[search.members[node.depth, node.start]]
        return Estimate(2 * node.weight - heavier, True, NONE)

    # A guess that cannot win costs 2W or more, so a candidate that costs no more is the best.
    if node.size <= TINY:
        line_up(search, node)
        if scan_candidates(search, node, 2 * node.weight + 1, True) and leaves_only_pairs(
            search, node, search.columns[0]
        ):
            return Estimate(search.bounds[0], True, NONE)

    key = key_of(search, node)
    place = find(search, key)
    if place != NONE:
        entry = search.table[place]
        if entry.kind != PARTIAL or entry.bound >= enough:
            return Estimate(entry.bound, entry.kind == EXACT, entry.hint + 0)

    node = with_legal_guesses(search, node)
    if scan(search, node, enough if node.turns > 2 else NEVER, True):
        bound, column = search.bounds[0], search.columns[0]
        kind = EXACT if leaves_only_pairs(search, node, column) else SCANNED
        hint = search.word[node.level, column] + 0
    elif node.turns > 2:
        bound, kind, hint = enough, PARTIAL, NONE
    else:
        bound, kind, hint = NEVER, EXACT, NONE
    remember(search, key, node.size, bound, kind, hint)
    return Estimate(bound, kind == EXACT, hint)
