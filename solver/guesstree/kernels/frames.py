"""A smaller frame for one position: only its candidates, and only the guesses that it can need.

A guess splits the candidates by its traits, and a trait that all or none of them have tells
nothing. A guess *covers* another when it has all of the other's telling traits. It then splits
these candidates, and any group of them, at least as finely.

- Normal mode: a covered guess is dropped. Playing its cover instead never costs more. Traits that
  part the candidates alike count as one, as "B first" and "at least one B" do in a family.
- Hard mode: a finer split may leave fewer legal guesses, so a covered guess stays, behind the
  leading blocks that bounds are taken from. Every trait of any candidate counts as telling, so a
  cover is legal whenever the covered guess is, and of guesses with equal traits one is enough.
- Strict mode: any trait can make a guess illegal, so all are telling and nothing is covered.

A candidate is always kept, since it can win. One in reserve is playable only while it is a
candidate, so where a finer split could take that move away, covered guesses stay as in hard mode.

Where patterns do not go by traits, none is telling. In normal mode a guess is then dropped only if
another makes the same groups.
"""

from guesstree.kernels.cells import first_cell, new_stamp, with_most_groups
from guesstree.kernels.families import is_family
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.lanes import below, both, count_bits, fill, load_bits
from guesstree.kernels.legality import on_frame
from guesstree.kernels.reserve import first_in_reserve, keeps_its_candidates
from guesstree.kernels.scan import ROUGHLY_ALL, excess_of, scan_groups
from guesstree.kernels.splits import forget_splits, is_known_split
from guesstree.kernels.state import HARD, INFINITE, LANES, NORMAL, STRICT, Node, Search

#: With this many candidates, a position on the first frame is narrowed at once.
_MANY = 96
#: Without covers a frame drops few guesses, so it waits for so many times its cost.
_PATIENCE = 8
_RANKED_GROUPS = 64  # guesses are sorted on so many steps of their number of groups


@inlined
def when_to_narrow(search: Search, node: Node) -> int:
    """The work at which to narrow. Waiting for its own cost wastes at most that much."""
    cost = _cost_of_narrowing(search, node)
    if cost != INFINITE and not (search.by_traits or search.eager):
        cost *= _PATIENCE
    elif cost != INFINITE and (search.eager or (node.level == 0 and node.size >= _MANY)):
        return 0
    return search.counters[0].work + cost


@kernel
def _cost_of_narrowing(search: Search, node: Node) -> int:
    """The work that `narrow` would take, or INFINITE if there is no room for another frame."""
    frame, legal, columns = search.frames[node.level], search.legal[node.legal], 0
    for block in range(frame.blocks):
        columns += count_bits(legal[block])
    most_cells = node.size * (columns + node.size + 2 * LANES) * search.row_bytes // LANES
    if node.level + 1 == len(search.frames) or frame.end + most_cells > search.frames[0].last:
        return INFINITE
    return 20_000 + columns * (_work_for_a_guess(search) + node.size)


@inlined
def _work_for_a_guess(search: Search) -> int:
    """Outside normal mode most guesses are kept, and each is compared with the others twice."""
    return 150 if search.mode == NORMAL else 300


@kernel
def narrow(search: Search, node: Node) -> Node:
    """The position on a frame of its own, with the guesses that make most groups first."""
    level = node.level + 1
    _find_telling(search, node)
    count = _sort_guesses(search, node)
    order = search.queue[node.depth]
    most_blocks = min(search.legal.shape[1], (count + node.size) // LANES + 2)
    search.having[level, :, : most_blocks + 8] = 0
    search.legal[node.depth, :most_blocks] = 0

    forget_splits(search)
    kept = covered = 0
    for i in range(count):
        word = search.word[node.level, search.columns[order[i]]]
        if search.by_traits:
            is_needless = _has_rival(search, level, kept, _telling_traits(search, node, word))
        else:
            column = search.columns[order[i]]
            is_needless = search.mode == NORMAL and is_known_split(search, node, column)
        if is_needless:
            order[covered], covered = order[i], covered + 1
        else:
            kept = _keep(search, node, kept, word, search.bounds[order[i]], True)
    leading = (kept + LANES - 1) // LANES

    for i in range(covered if search.by_traits and _finer_can_cost_more(search, node) else 0):
        word = search.word[node.level, search.columns[order[i]]]
        if not _has_rival(search, level, kept, _telling_traits(search, node, word) + 1):
            kept = _keep(search, node, kept, word, search.bounds[order[i]], True)

    for i in range(node.start, node.start + node.size):
        word = search.word_of[search.members[node.depth, i]]
        column = search.column[level, word]
        if column >= kept or search.word[level, column] != word:
            groups = node.size - excess_of(search, node, search.column[node.level, word], INFINITE)
            kept = _keep(search, node, kept, word, groups, False)

    frame = search.frames[level]
    frame.blocks, frame.leading = (kept + LANES - 1) // LANES, leading
    most_groups = _copy_cells(search, node, kept)
    search.counters[0].frames += 1
    search.counters[0].work += _work_for_a_guess(search) * count + node.size * kept
    return with_most_groups(on_frame(node, level), most_groups)


@inlined
def _finer_can_cost_more(search: Search, node: Node) -> bool:
    """Whether a smaller group can lose a move, to the mode or to the reserve.

    A word of a family tells nothing about the others, so it is no loss to a group that lacks it.
    """
    if search.mode == HARD or first_in_reserve(search, node) == len(search.reserve):
        return search.mode == HARD
    return not (is_family(search, node) and keeps_its_candidates(search, node))


@kernel
def _find_telling(search: Search, node: Node) -> None:
    """Note in `search.stands_for` which traits tell, and which of those tell the same."""
    holders, keys, stands_for = search.holders, search.holder_key, search.stands_for
    if not search.by_traits:
        stands_for[:] = len(holders)
        return
    holders[:], keys[:] = 0, 0
    all0 = all1 = 0
    for i in range(node.start, node.start + node.size):
        answer = search.members[node.depth, i]
        key0, key1 = search.answer_key[answer, 0], search.answer_key[answer, 1]
        all0, all1 = all0 + key0, all1 + key1
        for trait in search.traits[search.word_of[answer]]:
            holders[trait] += 1
            keys[trait, 0] += key0
            keys[trait, 1] += key1
    fewest = 0 if search.mode == STRICT else 1
    most = node.size - 1 if search.mode == NORMAL else node.size
    for trait in range(len(holders)):
        stands_for[trait] = trait if fewest <= holders[trait] <= most else len(holders)
        if search.mode == NORMAL and stands_for[trait] == trait:
            for other in range(trait):
                same = keys[other, 0] == keys[trait, 0] and keys[other, 1] == keys[trait, 1]
                opposite = keys[other, 0] + keys[trait, 0] == all0
                if same or (opposite and keys[other, 1] + keys[trait, 1] == all1):
                    stands_for[trait] = other
                    search.counters[0].merged += 1
                    break


@inlined
def _telling_traits(search: Search, node: Node, word: int) -> int:
    """Put a word's telling traits in `search.telling`, each once, and return how many there are.

    After them comes a made-up trait for that number. A cover that has it too is an equal.
    """
    traits, telling, count = search.traits, search.telling, 0
    seen, stamp = search.trait_seen, new_stamp(search)
    seen[len(search.holders)] = stamp  # a branch for silent traits would slow every long search
    for slot in range(traits.shape[1]):
        trait = search.stands_for[traits[word, slot]]
        telling[count] = trait
        count += seen[trait] != stamp
        seen[trait] = stamp
    telling[count] = len(search.holders) + count
    return count


@kernel
def _sort_guesses(search: Search, node: Node) -> int:
    """List the legal guesses with the most groups that each can make, and return their number.

    The queue gets their order: most groups first, then most telling traits, so that a cover
    comes before what it covers.
    """
    count = scan_groups(search, node, ROUGHLY_ALL)
    most_groups = 1
    for i in range(count):
        search.bounds[i] = node.size - search.bounds[i]
        most_groups = max(most_groups, search.bounds[i])

    order, ranks, starts = search.queue[node.depth], search.queue[node.depth + 1], search.slot
    steps, width = min(most_groups, _RANKED_GROUPS), len(search.telling)
    starts[: (steps + 1) * width + 1] = 0
    for i in range(count):
        telling = _telling_traits(search, node, search.word[node.level, search.columns[i]])
        ranks[i] = (steps - search.bounds[i] * steps // most_groups + 1) * width - 1 - telling
        starts[ranks[i] + 1] += 1
    for rank in range((steps + 1) * width):
        starts[rank + 1] += starts[rank]
    for i in range(count):
        order[starts[ranks[i]]] = i
        starts[ranks[i]] += 1
    return count


@inlined
def _has_rival(search: Search, level: int, kept: int, traits: int) -> bool:
    """Whether one of the columns kept so far has the first `traits` of `search.telling`."""
    having, telling = search.having[level], search.telling
    for block in range(0, (kept + LANES - 1) // LANES, 8):
        rivals = fill(255)
        for i in range(traits):
            rivals = both(rivals, load_bits(having[telling[i]], block))
        if below(fill(0), rivals):
            return True
    return False


@kernel
def _keep(search: Search, node: Node, column: int, word: int, groups: int, legal: bool) -> int:
    """Give a word the next column of the new frame, and return the column after it.

    A word that is not marked `legal` is played only as a candidate.
    """
    level, block, bit = node.level + 1, column // LANES, 1 << column % LANES
    search.word[level, column], search.column[level, word] = word, column
    search.groups_cap[level, column] = groups
    if column % LANES == 0:
        search.block_cap[level, block] = 0
    if legal:
        search.block_cap[level, block] = max(search.block_cap[level, block], groups)
        search.legal[node.depth, block] |= bit
        for i in range(_telling_traits(search, node, word) + 1):
            search.having[level, search.telling[i], block] |= bit
    return column + 1


@kernel
def _copy_cells(search: Search, node: Node, columns: int) -> int:
    """Fill the new frame, and return the most groups that any of its guesses makes."""
    level, cells, sources = node.level + 1, search.cells, search.columns
    frame, most_groups = search.frames[level], 1
    for column in range(columns):
        old = search.column[node.level, search.word[level, column]]
        sources[column] = first_cell(search, node.level, old + 0)
        most_groups = max(most_groups, search.groups_cap[level, column])
    frame.start = search.frames[node.level].end
    width = (frame.blocks | 1) * search.row_bytes  # so that rows do not crowd one part of the cache
    frame.end = frame.start + node.size * width

    for i in range(node.size):
        answer = search.members[node.depth, node.start + i]
        search.row[level, answer] = i * width
        for first in range(0, columns, LANES):
            for high in range(0, search.row_bytes, LANES):
                read = cells[search.row[node.level, answer] + high :]
                written = cells[first_cell(search, level, first) + i * width + high :]
                wanted = sources[first:]
                for lane in range(min(LANES, columns - first)):
                    written[lane] = read[wanted[lane]]
    return most_groups
