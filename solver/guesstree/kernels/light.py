"""Light words: the many candidates that weigh next to nothing, and take most of the work.

A tree for some candidates is a tree for each part of them. So a position costs at least what its
heavy words cost alone, plus what its light words do, and the same holds for each guess. The heavy
words are few, and refute nearly every guess by themselves.

The heavy part ends before the first word in reserve. A tree plays such a word only once every
earlier one is ruled out, and then the light part may play it too.
"""

from guesstree.kernels.cells import heaviest, part_of
from guesstree.kernels.estimate import TINY, estimate
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.state import INFINITE, Node, Search
from guesstree.kernels.table import find, key_of

#: A word is light if the likeliest weighs so many times as much.
_ODDS = 32


@inlined
def heavy_part(search: Search, node: Node) -> Node:
    """The position with only its heavy words, or with none if it does not pay to set them apart.

    It pays if one scan cannot settle them, and many words that weigh little are left out.
    """
    members = search.members[node.depth, node.start :]
    least = search.weight[heaviest(search, node)] // _ODDS
    size = weight = 0
    if search.weight[members[node.size - 1]] <= least and not node.lost:
        while search.weight[members[size]] > least and not search.reserve[members[size]]:
            size, weight = size + 1, weight + search.weight[members[size]]
    pays = size > TINY and 4 * size <= 3 * node.size and 4 * weight >= 3 * node.weight
    return _part(node, 0, size, weight) if pays or search.eager else _part(node, 0, 0, 0)


@inlined
def by_parts(search: Search, node: Node) -> int:
    """A bound from what the table knows of the position's heavy words, or zero."""
    heavy = heavy_part(search, node)
    bound = find(search, key_of(search, heavy)).bound if heavy.size else 0
    return min(bound + light_bound(search, node, heavy), INFINITE) if bound else 0


@kernel
def light_bound(search: Search, node: Node, heavy: Node) -> int:
    """A bound on what the words outside the heavy part cost, whatever is played."""
    light = _part(node, heavy.size, node.size - heavy.size, node.weight - heavy.weight)
    return estimate(search, light, INFINITE).bound


@inlined
def _part(node: Node, first: int, size: int, weight: int) -> Node:
    """A part keeps a turn to waste, since a guess for the whole may tell nothing about it."""
    return part_of(node, node.start + first, size, weight, min(node.turns, size + 1))
