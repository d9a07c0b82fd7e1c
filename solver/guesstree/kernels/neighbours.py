"""A candidate's neighbours: some earlier candidates that are much like it.

A guess that fails to tell a word from some earlier one has nearly always failed on a word much like
it. So comparing each row with its neighbours alone finds most of the excess, for a small part of
the work. The choice of neighbours changes the work, and never a result.
"""

from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.lanes import count_bits
from guesstree.kernels.state import INFINITE, NEIGHBOURS, Node, Search

#: With fewer candidates, comparing every pair is as quick.
_FEWEST = 16
#: A candidate's neighbours are sought among so many before it.
_WINDOW = 96
#: A letter that only one of two words has parts them so much more often than a place does.
_LETTER_COUNTS = 4
_PLACE_BITS = 20


@inlined
def neighbours_pay(search: Search, node: Node, blocks: int, needed: int, room: int) -> bool:
    """Whether finding them should take well under the work that they save in a scan.

    A scan compares about three rows for each candidate that `room` has space for.
    """
    if node.size < _FEWEST:
        return False
    legal, caps, saved = search.legal[node.legal], search.block_cap[node.level], 0
    rows = min(node.size, 10 + 3 * min(room // search.weights[0], node.size))
    for block in range(blocks):
        comparisons = min(rows // 2, 3 * count_bits(legal[block]))
        saved += max(comparisons - NEIGHBOURS, 0) * (caps[block] >= needed)
    return saved * rows > 2 * _cost(node)


@kernel
def find_neighbours(search: Search, node: Node) -> None:
    """Put the rows of each candidate's neighbours in `search.neighbours`. Some may be the same.

    The earlier candidates are dealt out in turn, and each hand gives its nearest. That is nearly
    as good as sorting them.
    """
    members, looks = search.members[node.depth, node.start :], search.looks
    for i in range(node.size):
        looks[i, 0], looks[i, 1] = search.look[members[i], 0], search.look[members[i], 1]
    for i in range(1, node.size):
        letters, places = looks[i, 0], looks[i, 1]
        for hand in range(NEIGHBOURS):
            nearest, j = INFINITE | i - 1, i - 1 - hand
            while j >= max(0, i - _WINDOW):
                distance = _LETTER_COUNTS * count_bits(letters ^ looks[j, 0])
                distance += count_bits(places ^ looks[j, 1])
                nearest, j = min(nearest, distance << _PLACE_BITS | j), j - NEIGHBOURS
            search.neighbours[i, hand] = search.offsets[nearest & (1 << _PLACE_BITS) - 1]
    for i in range(node.size, node.size + 2):  # a sift reads past the end
        for hand in range(NEIGHBOURS):
            search.neighbours[i, hand] = search.offsets[0]
    search.counters[0].work += _cost(node)


@inlined
def _cost(node: Node) -> int:
    return node.size * (60 + min(node.size, 2 * _WINDOW))
