"""Symmetry: guesses that are the same but for the order of places and the names of symbols.

This is for games in which any guess, with its places in another order or its symbols renamed, is a
guess too. A *symmetry* of a position is such a change that turns each candidate into one of the
same weight. It turns every tree into one with the same total, so a guess and its image are *twins*,
and only one of them need be tried.

Symmetries are found from the candidates alone, and each is checked on all of them. One that is
missed costs work, and changes no result. They are set out in two parts.

- Symbols are of one *kind* if swapping any two of them is a symmetry, as it is for those that no
  guess has tried.
- A *shuffle* puts the places in another order, and renames the symbols to match.
"""

from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.state import INFINITE, NONE, Node, Search


@kernel
def drop_twins(search: Search, node: Node, listed: int, by_split: bool) -> int:
    """Keep one of each set of twins in a scan's list, and return how many guesses are left.

    That is the one with the least bound or rank, and then the commonest. With `by_split`, guesses
    also count as twins if they differ only in symbols that no candidate has.
    """
    shuffles = find_symmetries(search, node, by_split) if listed > 1 else 0
    if not shuffles:
        return listed
    bounds, columns, words = search.bounds, search.columns, search.word[node.level]
    place_of, codes, kept = search.by_code, search.codes, 0
    for i in range(listed):
        code = least_twin(search, words[columns[i]], shuffles)
        if not place_of[code]:
            bounds[kept], columns[kept], codes[kept] = bounds[i], columns[i], code
            place_of[code] = kept = kept + 1
        at = place_of[code] - 1
        own, other = search.commonness[words[columns[i]]], search.commonness[words[columns[at]]]
        if (bounds[i], own) < (bounds[at], other):
            bounds[at], columns[at] = bounds[i], columns[i]
    for i in range(kept):
        place_of[codes[i]] = 0
    search.counters[0].twinned += kept < listed
    search.counters[0].work += 80 * listed * shuffles
    return kept


@kernel
def name_twins(search: Search, node: Node, by_split: bool) -> int:
    """Put each word's `least_twin` in `search.codes`, or return 0 if there is no symmetry."""
    shuffles = find_symmetries(search, node, by_split)
    for word in range(len(search.symbols) if shuffles else 0):
        search.codes[word] = least_twin(search, word, shuffles)
    return shuffles


@kernel
def note_symmetries(search: Search, node: Node, claim: int) -> None:
    """Add rows to `search.symmetries` from which all those of the claim's position follow."""
    counters, rows = search.counters[0], search.symmetries
    shuffles, symbols = find_symmetries(search, node, False), len(search.kind)
    for made in range(1, shuffles + symbols if shuffles else 0):
        shuffle, symbol = (made, 0) if made < shuffles else (0, made - shuffles)
        if shuffle or search.kind[symbol] != symbol:
            row = rows[min(counters.symmetries, len(rows) - 1)]
            counters.symmetries += 1
            row[0], row[1] = claim, search.shuffle_order[shuffle]
            for each in range(symbols):
                row[2 + each] = search.renaming[shuffle, each]
            if not shuffle:
                row[2 + symbol], row[2 + search.kind[symbol]] = search.kind[symbol], symbol


@kernel
def find_symmetries(search: Search, node: Node, by_split: bool) -> int:
    """Set out the position's kinds and shuffles. Return how many shuffles, or 0 for no symmetry.

    The first shuffle changes nothing.
    """
    if not search.counters[0].symmetric:
        return 0
    held, weight_of = search.held, search.by_code
    held[:] = 0
    _rename_nothing(search)
    for i in range(node.start, node.start + node.size):
        answer = search.members[node.depth, i]
        word, weight = search.word_of[answer], search.weight[answer]
        weight_of[_image(search, word, 0)] = weight
        for place in range(held.shape[1]):
            held[search.symbols[word, place], place] += weight

    has_kinds, shuffles = _find_kinds(search, node, by_split), 1
    for order in range(1, len(search.orders)):
        search.shuffle_order[shuffles] = order
        shuffles += _match_symbols(search, shuffles) and _is_symmetry(search, node, shuffles)

    for i in range(node.start, node.start + node.size):
        weight_of[_image(search, search.word_of[search.members[node.depth, i]], 0)] = 0
    search.counters[0].work += 30 * (len(search.orders) + node.size * (shuffles + 2))
    return shuffles if has_kinds or shuffles > 1 else 0


@kernel
def least_twin(search: Search, word: int, shuffles: int) -> int:
    """A code that only twins share: the least that the symmetries turn the word into.

    Within a kind, the symbols are renamed in the order in which they come.
    """
    kind, next_of_kind, (shuffled, renamed) = search.kind, search.next_of_kind, search.spelling
    least = INFINITE
    for shuffle in range(shuffles):
        order, code = search.orders[search.shuffle_order[shuffle]], 0
        for place in range(len(order)):
            symbol = search.renaming[shuffle, search.symbols[word, order[place]]]
            name = kind[symbol]
            for earlier in range(place):
                if shuffled[earlier] == symbol:
                    name = renamed[earlier]
                    break
                if kind[shuffled[earlier]] == kind[symbol]:
                    name = max(name, next_of_kind[renamed[earlier]])
            shuffled[place], renamed[place] = symbol, name
            code = code * len(kind) + name
        least = min(least, code)
    return least


@inlined
def _rename_nothing(search: Search) -> None:
    for symbol in range(len(search.kind)):
        search.renaming[0, symbol] = search.kind[symbol] = search.next_of_kind[symbol] = symbol


@inlined
def _find_kinds(search: Search, node: Node, by_split: bool) -> bool:
    """Name each symbol's kind by its first symbol, and return whether any kind has two.

    With `by_split`, symbols that no candidate has are not linked, so all get one name.
    """
    kind, swap, has_kinds = search.kind, search.renaming[0], False
    for symbol in range(len(kind)):
        for other in range(symbol - 1, -1, -1):
            if _is_held_alike(search, symbol, other, 0):
                swap[symbol], swap[other] = other, symbol
                is_alike = _is_symmetry(search, node, 0)
                swap[symbol], swap[other] = symbol, other
                if is_alike:
                    kind[symbol], has_kinds = kind[other], True
                    if not by_split or search.held[symbol].sum():
                        search.next_of_kind[other] = symbol
                    break
    return has_kinds


@inlined
def _match_symbols(search: Search, shuffle: int) -> bool:
    """Give each symbol the first free name that may suit the shuffle's order, if all have one."""
    renaming, order = search.renaming[shuffle], search.shuffle_order[shuffle]
    taken = search.name_taken
    taken[:] = 0
    for symbol in range(len(renaming)):
        found = NONE
        for name in range(len(renaming)):
            if not taken[name] and _is_held_alike(search, symbol, name, order):
                found = name
                break
        if found == NONE:
            return False
        renaming[symbol], taken[found] = found, 1
    return True


@inlined
def _is_held_alike(search: Search, symbol: int, name: int, order: int) -> bool:
    """Whether as much weight has the one in each place, once reordered, as has the other."""
    for place in range(search.held.shape[1]):
        if search.held[symbol, search.orders[order, place]] != search.held[name, place]:
            return False
    return True


@kernel
def _is_symmetry(search: Search, node: Node, shuffle: int) -> bool:
    """Whether each candidate's image is one of the same weight, by what `by_code` holds for now."""
    for i in range(node.start, node.start + node.size):
        answer = search.members[node.depth, i]
        if search.by_code[_image(search, search.word_of[answer], shuffle)] != search.weight[answer]:
            return False
    return True


@inlined
def _image(search: Search, word: int, shuffle: int) -> int:
    """The code of a word after a shuffle. Its digits are the symbols."""
    code = 0
    for place in search.orders[search.shuffle_order[shuffle]]:
        code = code * len(search.kind) + search.renaming[shuffle, search.symbols[word, place]]
    return code
