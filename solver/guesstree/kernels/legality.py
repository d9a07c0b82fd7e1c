"""Hard and strict mode, in terms of traits.

A clue shows which of the guess's traits the answer has. In hard mode later guesses must have
those; in strict mode they must also lack the others.

Where a pattern does not go by traits there is only strict mode, and a table says which words fit.
"""

from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.lanes import lowest_bit
from guesstree.kernels.state import LANES, NONE, STRICT, Node, Search


@inlined
def has_trait(search: Search, word: int, trait: int) -> bool:
    return search.having[0, trait, word >> 6] >> (word & LANES - 1) & 1 != 0


@kernel
def rules_after(search: Search, node: Node, answer: int) -> tuple[int, int]:
    """The hash of the rules once the word under trial is played and `answer` is the answer.

    It sums over the traits that bind, each once. Whether one is demanded or banned follows from
    the candidates, which the table's key holds too.
    """
    rules0, rules1, word = node.rules0, node.rules1, search.played[node.depth]
    if not search.by_traits:
        return rules0 + search.word_key[word, 0], rules1 + search.word_key[word, 1]
    for slot in range(search.traits.shape[1]):
        trait = search.traits[word, slot]
        binds = search.mode == STRICT or has_trait(search, search.word_of[answer], trait)
        for depth in range(node.depth):
            binds = binds and not has_trait(search, search.played[depth], trait)
        if binds:
            rules0 += search.trait_key[trait, 0]
            rules1 += search.trait_key[trait, 1]
    return rules0, rules1


@inlined
def with_legal_guesses(search: Search, node: Node) -> Node:
    """The same position with its legal guesses worked out. Most positions never need them."""
    if node.pending == NONE:
        return node
    if search.by_traits:
        _restrict(search, node)
    else:
        _restrict_by_table(search, node)
    return on_frame(node, node.level)


@inlined
def on_frame(node: Node, level: int) -> Node:
    """The same position on the frame at `level`, with its legal guesses in its own row."""
    return Node(*node[:5], level, node.depth, NONE, *node[8:])


@kernel
def _restrict(search: Search, node: Node) -> None:
    blocks = search.frames[node.level].blocks
    before, legal = search.legal[node.legal], search.legal[node.depth]
    for block in range(blocks):
        legal[block] = before[block]
    candidate = search.word_of[search.members[node.depth, node.start]]
    for slot in range(search.traits.shape[1]):
        trait = search.traits[node.pending, slot]
        shared = has_trait(search, candidate, trait)
        if shared or search.mode == STRICT:
            having, flip = search.having[node.level, trait], 0 if shared else -1
            for block in range(blocks):
                legal[block] &= having[block] ^ flip
    search.counters[0].work += 2 * blocks


@kernel
def _restrict_by_table(search: Search, node: Node) -> None:
    """Keep the words that would have given the clue which the candidates give."""
    before, legal = search.legal[node.legal], search.legal[node.depth]
    clues, words = search.clue[node.pending], search.word[node.level]
    own = search.clue_place[search.word_of[search.members[node.depth, node.start]]]
    high = search.row_bytes // LANES - 1  # the place of a pattern's second byte, if it has one
    for block in range(search.frames[node.level].blocks):
        left, fitting = before[block], 0
        while left:
            lane, left = lowest_bit(left), left & left - 1
            at = search.clue_place[words[block * LANES + lane]]
            fitting |= (clues[at] == clues[own] and clues[at + high] == clues[own + high]) << lane
            search.counters[0].work += 4
        legal[block] = fitting
