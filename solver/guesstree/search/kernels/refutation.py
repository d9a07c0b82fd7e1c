"""One group that has no tree refutes many guesses at once.

Any other guess is no better if it leaves that group whole, and leaves no more guesses legal after
it. It then lacks every trait that tells the group's words apart and, in hard mode, has every trait
that the refuted guess bound. Such guesses are *struck*, a block at a time.
"""

from guesstree.search.kernels.jit import inlined, kernel
from guesstree.search.kernels.state import HARD, LANES, NORMAL, STRICT, Node, Search


@inlined
def clear_struck(search: Search, node: Node) -> None:
    search.struck[node.depth, : search.frames[node.level].blocks] = 0


@inlined
def is_struck(search: Search, node: Node, column: int) -> bool:
    return search.struck[node.depth, column // LANES] >> column % LANES & 1 != 0


@kernel
def strike_like(search: Search, node: Node, index: int) -> None:
    """Strike the guesses that are no better than the one under trial, which this group refutes.

    Where a candidate is in reserve a larger group may have more moves, so none is struck.
    """
    group, blocks = search.groups[node.depth, index], search.frames[node.level].blocks
    if search.mode == STRICT or (search.mode == NORMAL and node.level == 0):
        return
    for i in range(node.start, node.start + node.size):
        if search.reserve[search.members[node.depth, i]]:
            return
    members, holders, alike = (
        search.members[node.depth + 1, group.start :],
        search.holders,
        search.alike,
    )
    having, slots = search.having[node.level], search.traits.shape[1]
    holders[:] = 0
    for i in range(group.size):
        for slot in range(slots):
            holders[search.traits[search.word_of[members[i]], slot]] += 1
    legal = search.legal[node.legal]
    for block in range(blocks):
        alike[block] = legal[block]
    for slot in range(slots if search.mode == HARD else 0):
        trait = search.traits[search.played[node.depth], slot]
        if holders[trait]:
            for block in range(blocks):
                alike[block] &= having[trait, block]
    for i in range(group.size):
        for slot in range(slots):
            trait = search.traits[search.word_of[members[i]], slot]
            if 0 < holders[trait] < group.size:
                holders[trait] = 0
                for block in range(blocks):
                    alike[block] &= ~having[trait, block]
    for block in range(blocks):
        search.struck[node.depth, block] |= alike[block]
    search.counters[0].work += 40 * group.size + 40 * blocks
