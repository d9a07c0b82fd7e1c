"""One group that has no tree refutes many guesses at once.

Any other guess is no better if it leaves that group whole, and leaves no more guesses legal after
it. It then lacks every trait that tells the group's words apart and, in hard mode, has every trait
that the refuted guess bound. Such guesses are *struck*, a block at a time.
"""

from guesstree.kernels.frames import count_holders
from guesstree.kernels.groups import child_of
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.state import HARD, LANES, NORMAL, STRICT, Node, Search


@inlined
def clear_struck(search: Search, node: Node) -> None:
    search.struck[node.depth, : search.frames[node.level].blocks] = 0


@inlined
def is_struck(search: Search, node: Node, column: int) -> bool:
    return search.struck[node.depth, column // LANES] >> column % LANES & 1 != 0


@kernel
def strike_like(search: Search, node: Node, index: int) -> None:
    """Strike the guesses that are no better than the one under trial, which this group refutes.

    None is struck in strict mode, where any trait binds; nor on normal mode's first frame, which
    has no record of traits; nor beside a word in reserve, which could give a larger group moves.
    """
    if search.mode == STRICT or (search.mode == NORMAL and node.level == 0):
        return
    for i in range(node.start, node.start + node.size):
        if search.reserve[search.members[node.depth, i]]:
            return
    group, blocks = child_of(search, node, index), search.frames[node.level].blocks
    members, holders, traits = search.members[group.depth], search.holders, search.traits
    count_holders(search, group)
    for block in range(blocks):
        search.alike[block] = search.legal[node.legal, block]
    for trait in traits[search.played[node.depth]]:
        if search.mode == HARD and holders[trait]:
            _keep_alike(search, node, trait, 0)
    for i in range(group.start, group.start + group.size):
        for trait in traits[search.word_of[members[i]]]:
            if 0 < holders[trait] < group.size:
                _keep_alike(search, node, trait, -1)
                holders[trait] = 0
    for block in range(blocks):
        search.struck[node.depth, block] |= search.alike[block]
    search.counters[0].work += 40 * (group.size + blocks)


@inlined
def _keep_alike(search: Search, node: Node, trait: int, flip: int) -> None:
    """Keep the columns that have the trait, or with every bit flipped, those that lack it."""
    alike, having = search.alike, search.having[node.level, trait]
    for block in range(search.frames[node.level].blocks):
        alike[block] &= having[block] ^ flip
