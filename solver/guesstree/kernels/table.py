"""What is known of positions already met: a bound or a total, under a 128-bit key.

Entries may be lost at any time, which costs work but never changes a result.
"""

from typing import Any

from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.state import NONE, Node, Search

BUCKET = 4

Key = tuple[int, int]


@inlined
def key_of(search: Search, node: Node) -> Key:
    """The key of the position's total."""
    return _key(search, node, node.lost)


@inlined
def key_of_losses(search: Search, node: Node) -> Key:
    return _key(search, node, -1)


@inlined
def _key(search: Search, node: Node, question: int) -> Key:
    """The sum of a random number for each candidate and each rule, and the turns left."""
    key0, key1 = node.rules0 + question, node.rules1 + node.turns
    members, answer_key = search.members[node.depth], search.answer_key
    for i in range(node.start, node.start + node.size):
        key0 += answer_key[members[i], 0]
        key1 += answer_key[members[i], 1]
    return key0, key1


@inlined
def _bucket(search: Search, key0: int) -> int:
    return key0 & (search.counters[0].table_size - BUCKET)


@inlined
def find(search: Search, key: Key) -> int:
    """The place of the key's entry, or NONE."""
    first = _bucket(search, key[0])
    for place in range(first, first + BUCKET):
        entry = search.table[place]
        if entry.key0 == key[0] and entry.key1 == key[1]:
            return place
    return NONE


@kernel
def remember(search: Search, key: Key, size: int, bound: int, kind: int, hint: int) -> None:
    """Write over the key's own entry, or else over the smallest position in its bucket."""
    table, counters = search.table, search.counters[0]
    if 2 * counters.table_count > counters.table_size and counters.table_size < len(table):
        _double(search)
    place = find(search, key)
    if place == NONE:
        place = first = _bucket(search, key[0])
        for other in range(first + 1, first + BUCKET):
            if table[other].size < table[place].size:
                place = other
        counters.table_count += table[place].size == 0
    entry: Any = table[place]
    entry.key0, entry.key1 = key
    entry.bound, entry.kind, entry.hint, entry.size = bound, kind, hint, min(size, 0xFFFF)


@kernel
def _double(search: Search) -> None:
    """Use twice as much of the table. It starts small so that short searches stay in the cache."""
    table, half = search.table, search.counters[0].table_size
    for place in range(half):
        if table[place].key0 & half:
            table[place + half] = table[place]
            table[place].key0 = table[place].key1 = table[place].size = 0
    search.counters[0].table_size = 2 * half
