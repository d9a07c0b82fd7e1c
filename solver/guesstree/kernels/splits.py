"""Guesses that split the candidates alike, under any rule.

They split every part of the candidates alike too. So in normal mode one of them is enough, apart
from a candidate's chance to win.
"""

from guesstree.kernels.cells import read_column
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.state import NONE, Node, Search


@inlined
def forget_splits(search: Search) -> None:
    search.splits[:] = NONE


@kernel
def is_known_split(search: Search, node: Node, column: int) -> bool:
    """Whether an earlier guess made the same groups as this one. If not, this one is noted."""
    splits, digest = search.splits, _number_groups(search, node, column)
    place, own = digest & len(splits) - 1, search.own_split
    for i in range(node.size):
        own[i] = search.shown[i]
    while splits[place, 0] != NONE:
        if splits[place, 1] == digest:
            _number_groups(search, node, splits[place, 0])
            differences = 0
            for i in range(node.size):
                differences |= own[i] ^ search.shown[i]
            if not differences:
                search.counters[0].repeated += 1
                return True
        place = place + 1 & len(splits) - 1
    splits[place, 0], splits[place, 1] = column, digest
    return False


@kernel
def _number_groups(search: Search, node: Node, column: int) -> int:
    """Put the last member of each candidate's group in `search.shown`, and return their hash."""
    read_column(search, node, column)
    shown, last, digest = search.shown, search.slot, 0
    for i in range(node.size):
        last[shown[i]] = i
    for i in range(node.size):
        shown[i] = last[shown[i]]
        digest += shown[i] * (search.answer_key[i, 0] >> 33)
    search.counters[0].work += 4 * node.size
    return digest
