"""One trap refutes many guesses at once.

A guess that leaves some words together loses whatever they must lose alone. So once those losses
refute one guess, they refute any other that leaves the same words together and, in hard mode, has
every trait that the refuted guess bound. Such guesses are *struck*, a block at a time.
"""

from guesstree.kernels.cells import first_cell, line_up
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.lanes import below, either, fill
from guesstree.kernels.legality import has_trait
from guesstree.kernels.sift import gap, row_at
from guesstree.kernels.state import HARD, LANES, STRICT, Node, Search


@inlined
def clear_struck(search: Search, node: Node) -> None:
    search.struck[node.depth, : search.frames[node.level].blocks] = 0


@inlined
def is_struck(search: Search, node: Node, column: int) -> bool:
    return search.struck[node.depth, column // LANES] >> column % LANES & 1 != 0


@kernel
def strike_like(search: Search, node: Node, trap: Node) -> None:
    """Strike the guesses that leave a trap together, as the guess under trial does.

    None is struck in strict mode, where any trait binds.
    """
    if search.mode == STRICT:
        return
    line_up(search, trap)
    blocks, high = search.frames[node.level].blocks, search.row_bytes - LANES
    alike, offsets = search.alike, search.offsets
    for block in range(blocks):
        at, gaps = first_cell(search, node.level, block * LANES), fill(0)
        first = row_at(search, at + offsets[0], high)
        for i in range(1, trap.size):
            gaps = either(gaps, gap(first, row_at(search, at + offsets[i], high)))
        alike[block] = below(gaps, fill(1))
    word = search.word_of[search.members[trap.depth, trap.start]]
    for trait in search.traits[search.played[node.depth]]:
        if search.mode == HARD and has_trait(search, word, trait):
            for block in range(blocks):
                alike[block] &= search.having[node.level, trait, block]
    for block in range(blocks):
        search.struck[node.depth, block] |= alike[block]
    search.counters[0].work += 2 * blocks * (trap.size + 4)
