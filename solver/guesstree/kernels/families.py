"""Families: where players lose, and where the scan's bound says next to nothing.

Two words of a family get the same pattern unless the guess has the letter of one of them, and that
letter colours a tile of its own. So a guess only *peels* words off a family, one to each group,
and leaves the rest together. If none peels more than c, then t turns find at most c(t − 1) + 1.
"""

from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.scan import BEST, scan_groups
from guesstree.kernels.state import Node, Search


@kernel
def largest_family(search: Search, node: Node) -> Node:
    """The position with only its largest family for candidates, under the same rules.

    Any tree for the position is one for that family, which therefore loses no more. Words from
    the first in reserve on are left out, since they could bring moves that the family lacks.
    """
    members, family, kin = search.members[node.depth], search.family, search.kin
    end = node.start
    while end < node.start + node.size and not search.reserve[members[end]]:
        end += 1
    most = largest = where = 0
    for place in range(family.shape[1]):
        for i in range(node.start, end):
            own = family[members[i], place]
            kin[own] += 1
            if kin[own] > most:
                most, largest, where = kin[own] + 0, own + 0, place
        for i in range(node.start, end):
            kin[family[members[i], place]] = 0
    search.counters[0].work += 15 * node.size
    if most == node.size:
        return node

    start, size, weight = len(members) // 2, 0, 0
    for i in range(node.start, end):
        if family[members[i], where] == largest:
            members[start + size] = members[i]
            size, weight = size + 1, weight + search.weight[members[i]]
    depth, _, _, _, turns, level, legal, pending, rules0, rules1, _ = node
    return Node(depth, start, size, weight, turns, level, legal, pending, rules0, rules1, 0)


@inlined
def is_family(search: Search, node: Node) -> bool:
    """Whether the candidates are all of one family, and none is in reserve."""
    members, family = search.members[node.depth, node.start :], search.family
    for place in range(family.shape[1]):
        same = 0
        while same < node.size and not search.reserve[members[same]]:
            if family[members[same], place] != family[members[0], place]:
                break
            same += 1
        if same == node.size:
            return True
    return False


@kernel
def peel(search: Search, node: Node) -> tuple[int, int]:
    """For a family: the least weight lost, and the fewest guesses, if the heaviest come first."""
    scan_groups(search, node, BEST)
    peeled, lost, guesses = node.size - 1 - search.bounds[0], 0, 0
    for i in range(node.size):
        weight, turn = search.weight[search.members[node.depth, node.start + i]], 1
        turn += (i + peeled - 1) // peeled
        lost += weight * (turn > node.turns)
        guesses += weight * min(turn, node.turns)
    return lost, guesses
