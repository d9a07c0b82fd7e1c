"""What is known of positions already met: a bound or a total, under a 128-bit key.

Entries may be lost at any time, which costs work but never changes a result.

Threads share one table, and take no lock. So a reader may see parts of two entries. To notice that,
an entry holds its bound and kind in one number, and each half of its key XORed with that number: a
mixture then matches no key. A stray hint or size does no harm.
"""

from typing import Any, NamedTuple

from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.state import ABSENT, INFINITE, NONE, Node, Search

BUCKET = 4
_KIND_BITS = 2

Key = tuple[int, int]


class Known(NamedTuple):
    bound: int
    kind: int
    #: A good word to try first, or NONE.
    hint: int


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
def _bucket(search: Search, key: Key) -> int:
    return key[0] & (search.table_use[0].size - BUCKET)


@inlined
def find(search: Search, key: Key) -> Known:
    """What the table has under a key. If it has nothing, the bound is zero and the kind ABSENT."""
    first = _bucket(search, key)
    for place in range(first, first + BUCKET):
        entry = search.table[place]
        value = entry.value
        if entry.key0 ^ value == key[0] and entry.key1 ^ value == key[1]:
            return Known(value >> _KIND_BITS, value & (1 << _KIND_BITS) - 1, entry.hint + 0)
    return Known(0, ABSENT, NONE)


@kernel
def remember(search: Search, key: Key, size: int, bound: int, kind: int, hint: int) -> None:
    """Write over the key's own entry, or else over the smallest position in its bucket."""
    table, use = search.table, search.table_use[0]
    if 2 * use.count > use.size:
        _double(search)
    place = first = _bucket(search, key)
    for other in range(first, first + BUCKET):
        if table[other].key0 ^ table[other].value == key[0]:
            place = other
            break
        if table[other].size < table[place].size:
            place = other
    entry: Any = table[place]
    use.count += entry.size == 0
    value = min(bound, INFINITE) << _KIND_BITS | kind
    entry.key0, entry.key1, entry.value = key[0] ^ value, key[1] ^ value, value
    entry.hint, entry.size = hint, min(size, 0xFFFF)


@kernel
def _double(search: Search) -> None:
    """Use twice as much of the table. It starts small so that short searches stay in the cache."""
    table, half = search.table, search.table_use[0].size
    if half == len(table):
        return
    search.table_use[0].size = 2 * half  # first, so that no other thread doubles it too
    for place in range(half):
        entry: Any = table[place]
        if (entry.key0 ^ entry.value) & half:
            table[place + half] = entry
            entry.key0 = entry.key1 = entry.value = entry.size = 0
