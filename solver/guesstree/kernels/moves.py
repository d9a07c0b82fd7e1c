"""The moves of a position whose total is known.

A move is picked on the first frame, from all legal guesses, so it depends on the position alone.
"""

from guesstree.kernels.cells import column_of, heaviest
from guesstree.kernels.crowds import with_own_groups
from guesstree.kernels.groups import child_of, set_out, split
from guesstree.kernels.heap import list_ranked
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.legality import with_legal_guesses
from guesstree.kernels.solve import solve, solve_after
from guesstree.kernels.state import INFINITE, NONE, Node, Search
from guesstree.kernels.symmetry import drop_twins


@kernel
def choose(search: Search, node: Node) -> int:
    """The column that reaches the least total, or NONE if there is no tree.

    Of several it is the one with the least rank, and then the commoner word.
    """
    total = solve(search, node, INFINITE)
    if total >= INFINITE or node.turns == 0:
        return NONE
    if node.size <= 2 or node.turns == 1:
        return _likeliest(search, node)
    node = with_own_groups(search, with_legal_guesses(search, node))
    # The scan takes every miss to cost a third guess, which an uncharged loss does not.
    count = list_ranked(search, node, INFINITE if node.lost and node.turns == 2 else total + 1)
    count = drop_twins(search, node, count, True)
    bounds, columns = search.choices[node.depth, 0], search.choices[node.depth, 1]
    for i in range(count):
        bounds[i], columns[i] = search.bounds[i], search.columns[i]
    for left in range(count, 0, -1):
        column = _take_first(search, node, left)
        if solve_after(search, node, column, total + 1) == total:
            return column
        if search.counters[0].work > search.counters[0].stop_at:
            break
    return NONE


@kernel
def record(search: Search, node: Node, column: int) -> bool:
    """Add `column` and the best moves after it to `search.record`. False if a game is lost."""
    if column == NONE:
        return False
    counters = search.counters[0]
    move = search.record[counters.recorded]
    move[0], move[1], move[2] = node.depth, heaviest(search, node), column
    counters.recorded += 1
    node = with_legal_guesses(search, node)
    for index in range(set_out(search, node, split(search, node, column)[1], 1)):
        child = child_of(search, node, index)
        if not record(search, child, choose(search, child)):
            return False
    return True


@inlined
def _likeliest(search: Search, node: Node) -> int:
    """The column of the heaviest candidate, and of equals, the commonest."""
    likeliest = column_of(search, node, heaviest(search, node))
    for i in range(node.start, node.start + node.size):
        column = column_of(search, node, search.members[node.depth, i])
        if search.commonness[column] < search.commonness[likeliest]:
            likeliest = column
    return likeliest


@inlined
def _take_first(search: Search, node: Node, count: int) -> int:
    bounds, columns = search.choices[node.depth, 0], search.choices[node.depth, 1]
    first, commonness = 0, search.commonness
    for i in range(1, count):
        if (bounds[i], commonness[columns[i]]) < (bounds[first], commonness[columns[first]]):
            first = i
    column = columns[first]
    bounds[first], columns[first] = bounds[count - 1], columns[count - 1]
    return column
