"""What is known of positions already met: a bound or a total, under a 128-bit key.

Entries may be lost at any time, which costs work but never changes a result.

Threads share one table, and take no lock. So a reader may see parts of several entries, in any
mixture if its processor reorders reads and writes. Two things make such a *torn* entry harmless.

- An entry's value, which is its bound and kind, is stored as a hash that can be undone, and each
  half of the key is XORed with that hash. Under another entry's value, the halves give a key that
  no position has. The value itself would not do, since keys too may differ by a small number.
- The second half depends on all that the first does. So halves from two entries with one value give
  no third key.

A stray hint or size does no harm.
"""

from typing import Any, NamedTuple

import numpy as np

from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.state import ABSENT, INFINITE, NONE, Node, Search

BUCKET = 4
_KIND_BITS = 2
_TURN_BITS = 10  # the layout allows 1,000 turns at most
#: A product with the first, in 64 bits, is a value's hash. A product with the second undoes it.
_HASH = 0x2545F4914F6CDD1D
_UNHASH = pow(_HASH, -1, 2**64)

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
    """The sum of a random number for each candidate and each rule, the question and the turns."""
    question = 2 * question + node.loose
    key0, key1 = node.rules0 + question, node.rules1 + (question << _TURN_BITS) + node.turns
    members, answer_key = search.members[node.depth], search.answer_key
    for i in range(node.start, node.start + node.size):
        key0 += answer_key[members[i], 0]
        key1 += answer_key[members[i], 1]
    return key0, key1


@inlined
def _times(number: int, factor: int) -> Any:
    """The low 64 bits of a product. It is unsigned, since LLVM takes a signed one not to wrap."""
    return np.int64(np.uint64(number) * np.uint64(factor))


@inlined
def _bucket(search: Search, key: Key) -> int:
    return key[0] & (search.table_use[0].size - BUCKET)


@inlined
def find(search: Search, key: Key) -> Known:
    """What the table has under a key. If it has nothing, the bound is zero and the kind ABSENT."""
    first = _bucket(search, key)
    for place in range(first, first + BUCKET):
        entry = search.table[place]
        hashed = entry.value
        if entry.key0 ^ hashed == key[0] and entry.key1 ^ hashed == key[1]:
            value = _times(hashed, _UNHASH)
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
    hashed = _times(min(bound, INFINITE) << _KIND_BITS | kind, _HASH)
    entry.key0, entry.key1, entry.value = key[0] ^ hashed, key[1] ^ hashed, hashed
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
