"""Families: where players lose, and where the scan's bound says next to nothing.

Two words of a family get the same pattern unless the guess has the letter of one of them, and that
letter colours a tile of its own. So a guess only *peels* words off a family, one to each group,
and leaves the rest together. If none peels more than c, then t turns find at most c(t − 1) + 1.
"""

from guesstree.kernels.cells import column_of, line_up, part_of
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.reserve import first_in_reserve, loosened
from guesstree.kernels.scan import BEST, excess_of, scan_groups
from guesstree.kernels.state import INFINITE, NORMAL, Node, Search


@kernel
def largest_family(search: Search, node: Node) -> Node:
    """The position with only its largest family for candidates, and loose."""
    if is_family(search, node):
        return loosened(search, node)
    members, family, kin = search.members[node.depth], search.family, search.kin
    end = node.start + node.size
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

    start, size, weight = len(members) // 2, 0, 0
    for i in range(node.start, end):
        if family[members[i], where] == largest:
            members[start + size] = members[i]
            size, weight = size + 1, weight + search.weight[members[i]]
    return loosened(search, part_of(node, start, size, weight, node.turns))


@inlined
def is_family(search: Search, node: Node) -> bool:
    """Whether the candidates are all of one family."""
    members, family = search.members[node.depth, node.start :], search.family
    for place in range(family.shape[1]):
        same = 0
        while same < node.size:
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
    peeled, lost, guesses = max(1, node.size - 1 - search.bounds[0]), 0, 0
    for i in range(node.size):
        weight, turn = search.weight[search.members[node.depth, node.start + i]], 1
        turn += (i + peeled - 1) // peeled
        lost += weight * (turn > node.turns)
        guesses += weight * min(turn, node.turns)
    return lost, guesses


@kernel
def shared_losses(search: Search, whole: Node, part: Node, lost: int) -> int:
    """Of the weight that a part must lose alone, what it must among any more of the candidates.

    Any tree for more words is one for the part, unless it plays a word in reserve that the part may
    not. It cannot while a word before the first of those is left. Otherwise the part must be loose,
    and the other words in reserve of no use to it. With two turns left, each is simply tried. In a
    family, one that peels a single word does no more than playing that word, if the mode is normal.
    """
    members = search.members[whole.depth]
    first, last = first_in_reserve(search, whole), part.start + part.size - 1
    if lost == 0 or search.members[part.depth, last] < first:
        return lost
    if first_in_reserve(search, part) < len(search.reserve) and not part.loose:
        return 0
    if part.turns > 2 and not is_family(search, part):
        return 0
    line_up(search, part)
    if part.turns > 2:
        search.weights[: part.size] = 1
    least_excess = part.size - 1 - (search.mode == NORMAL)
    for i in range(whole.start, whole.start + whole.size):
        if search.reserve[members[i]] and part.turns > 1:
            excess = excess_of(search, part, column_of(search, part, members[i]), INFINITE)
            if part.turns == 2:
                lost = min(lost, excess)
            elif excess < least_excess and not _is_among(search, part, members[i]):
                return 0
    return lost


@inlined
def _is_among(search: Search, node: Node, answer: int) -> bool:
    for i in range(node.start, node.start + node.size):
        if search.members[node.depth, i] == answer:
            return True
    return False
