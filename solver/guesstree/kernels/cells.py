"""Reading patterns out of a frame, one guess at a time."""

from guesstree.kernels.jit import inlined
from guesstree.kernels.state import LANES, Node, Search


@inlined
def heaviest(search: Search, node: Node) -> int:
    return search.members[node.depth, node.start]


@inlined
def column_of(search: Search, node: Node, candidate: int) -> int:
    return search.column[node.level, search.word_of[candidate]] + 0


@inlined
def first_cell(search: Search, level: int, column: int) -> int:
    """Where a column's pattern for the frame's first row lies."""
    return search.frames[level].start + (column >> 6) * search.row_bytes + (column & LANES - 1)


@inlined
def read_column(search: Search, node: Node, column: int) -> None:
    """Put one guess's pattern for each candidate in `search.shown`.

    Reading them all first lets the cache misses overlap.
    """
    members, row = search.members[node.depth, node.start :], search.row[node.level]
    cells, shown = search.cells[first_cell(search, node.level, column) :], search.shown
    for i in range(node.size):
        shown[i] = cells[row[members[i]]]
    if search.row_bytes > LANES:
        for i in range(node.size):
            shown[i] += 256 * cells[row[members[i]] + LANES]


@inlined
def new_stamp(search: Search) -> int:
    """A number that is nowhere in `seen`, which saves clearing it."""
    search.counters[0].stamp += 1
    return search.counters[0].stamp


@inlined
def line_up(search: Search, node: Node) -> None:
    """Set out the candidates' rows and weights, for a scan."""
    members, row = search.members[node.depth], search.row[node.level]
    offsets, weights, weight = search.offsets, search.weights, search.weight
    for i in range(node.size):
        offsets[i], weights[i] = row[members[node.start + i]], weight[members[node.start + i]]


@inlined
def part_of(node: Node, start: int, size: int, weight: int, turns: int) -> Node:
    """A position under the same rules, with other candidates from the same row of `members`."""
    return Node(node.depth, start, size, weight, turns, *node[5:])


@inlined
def with_most_groups(node: Node, most_groups: int) -> Node:
    return Node(*node[:-1], most_groups)
