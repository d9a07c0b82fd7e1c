"""Words in reserve may be played only as candidates, once the likeliest is one of them too.

So a larger group may have moves that a smaller one lacks, and most cuts need care beside them. A
*loose* position may play any of its candidates. It costs no more, so it gives bounds.
"""

from guesstree.kernels.cells import heaviest
from guesstree.kernels.jit import inlined
from guesstree.kernels.state import Node, Search


@inlined
def plays_reserve(search: Search, node: Node) -> bool:
    """Whether the candidates that are in reserve may be played."""
    return node.loose != 0 or search.reserve[heaviest(search, node)]


@inlined
def is_held(search: Search, node: Node, answer: int) -> bool:
    return search.reserve[answer] and not plays_reserve(search, node)


@inlined
def first_in_reserve(search: Search, node: Node) -> int:
    """The first candidate that is in reserve, or else a number beyond every answer."""
    for i in range(node.start, node.start + node.size):
        if search.reserve[search.members[node.depth, i]]:
            return search.members[node.depth, i] + 0
    return len(search.reserve)


@inlined
def keeps_its_candidates(search: Search, node: Node) -> bool:
    """Whether a candidate that a group may play can be played in each part of it that has it.

    That fails only where a free word comes between two that are in reserve.
    """
    changes, in_reserve = 0, False
    for i in range(node.start, node.start + node.size):
        changes += search.reserve[search.members[node.depth, i]] != in_reserve
        in_reserve = search.reserve[search.members[node.depth, i]]
    return node.loose != 0 or changes < 3


@inlined
def loosened(search: Search, node: Node) -> Node:
    """The position as a loose one, with every loss charged. With no reserve, it need not be."""
    loose = int(first_in_reserve(search, node) < len(search.reserve))
    return Node(*node[:-3], 0, loose, node.most_groups)
