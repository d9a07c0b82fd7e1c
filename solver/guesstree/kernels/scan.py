"""The scan: a lower bound on the total of every guess in a position.

Every candidate pays for this guess. At best the heaviest of each group is hit next and the others
on the turn after, and the guess itself, if it wins, needs neither. So with W the candidates'
weight, a guess costs at least

    2W + excess − (its own weight, if it is a candidate)

where its *excess* is the weight of the candidates that share a pattern with a heavier one.
"""

from guesstree.kernels.cells import column_of, line_up, new_stamp, read_column
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.lanes import count_bits, lowest_bit
from guesstree.kernels.neighbours import find_neighbours, neighbours_pay
from guesstree.kernels.reserve import is_held, plays_reserve
from guesstree.kernels.sift import BYTE, coarsen, sift, sift_by_groups
from guesstree.kernels.state import LANES, NONE, Node, Search

#: What a scan lists: the best guess, all within the room, or all with a bound that may be low.
BEST, ALL, ROUGHLY_ALL = range(3)

#: From so many candidates on, none splits them perfectly, and trying each of them is slow.
_MANY = 16
#: From so many on, counting the groups of few patterns is quicker than comparing every pair.
_COUNTED = 10


@inlined
def excess_of(search: Search, node: Node, column: int, limit: int) -> int:
    """One guess's excess if that is below `limit`; otherwise `limit` or more."""
    read_column(search, node, column)
    shown, weights, seen = search.shown, search.weights, search.seen
    search.counters[0].work += 3 * node.size
    stamp, excess = new_stamp(search), 0
    for i in range(node.size):
        pattern = shown[i]
        excess += weights[i] * (seen[pattern] == stamp)
        seen[pattern] = stamp
        if excess >= limit:
            break
    return excess


@kernel
def leaves_only_pairs(search: Search, node: Node, column: int) -> bool:
    """Whether no group has three words. Given three turns, such a guess meets its bound."""
    read_column(search, node, column)
    shown, seen = search.shown, search.seen
    once, twice = new_stamp(search), new_stamp(search)
    for i in range(node.size):
        pattern = shown[i]
        if seen[pattern] == twice:
            return False
        seen[pattern] = twice if seen[pattern] == once else once
    return True


@inlined
def _groups_needed(search: Search, node: Node, limit: int) -> int:
    """The fewest groups that leave an excess below `limit`: at best it is the lightest words."""
    groups, excess = node.size, 0
    while groups > 0 and excess + search.weights[groups - 1] < limit:
        groups -= 1
        excess += search.weights[groups]
    return groups


@inlined
def _list(search: Search, listed: int, bound: int, column: int) -> int:
    search.bounds[listed], search.columns[listed] = bound, column
    return listed + 1


@kernel
def scan_candidates(search: Search, node: Node, limit: int, only_best: bool) -> int:
    """List the candidates whose bound is below `limit`, and return how many there are.

    The list is `search.bounds` and `search.columns`. With `only_best` it holds one at most.
    """
    members, listed = search.members[node.depth], 0
    needed = _groups_needed(search, node, limit - 2 * node.weight + search.weights[0])
    for i in range(node.size):
        answer, no_excess = members[node.start + i], 2 * node.weight - search.weights[i]
        if no_excess >= limit:  # and the others are lighter still
            break
        column = column_of(search, node, answer)
        if search.groups_cap[node.level, column] < needed:
            continue
        if is_held(search, node, answer):
            continue
        room = limit - no_excess
        excess = excess_of(search, node, column, room)
        if excess < room:
            if only_best:
                limit, listed = no_excess + excess, 0
            listed = _list(search, listed, no_excess + excess, column)
    return listed


@kernel
def scan_guesses(search: Search, node: Node, base: int, room: int, wanted: int, listed: int) -> int:
    """Add the legal guesses whose excess is below `room` to a list of `listed`, as base + excess.

    Candidates are listed as if they could not win. Where the BEST is wanted, each find replaces
    the list.
    """
    is_even = search.weights[0] == search.weights[node.size - 1]
    if len(search.patterns) and is_even and (node.size >= _COUNTED or search.eager):
        return _scan_by_groups(search, node, base, room, wanted, listed)
    frame, legal = search.frames[node.level], search.legal[node.legal]
    blocks, caps = frame.leading if wanted == BEST else frame.blocks, search.block_cap[node.level]
    search.counters[0].scans += 1
    needed, unit = _groups_needed(search, node, room), coarsen(search, node, room)
    by_neighbours = neighbours_pay(search, node, blocks, needed, room)
    if by_neighbours:
        find_neighbours(search, node)
    for block in range(blocks):
        hopeful = legal[block]
        if not hopeful or caps[block] < needed:
            continue
        coarse_room, room_before = (room + unit - 1) // unit, room
        sums_fit, is_summed = unit == 1 and room <= BYTE, False
        if by_neighbours and count_bits(hopeful) > 2:
            hopeful = sift(search, node, block, hopeful, coarse_room, True)
            is_summed = sums_fit and wanted == ROUGHLY_ALL
        # Comparing every pair pays where the lanes are well filled for so many candidates.
        if not is_summed and node.size <= 8 * count_bits(hopeful):
            hopeful, is_summed = sift(search, node, block, hopeful, coarse_room, False), sums_fit
        while hopeful:
            lane, hopeful = lowest_bit(hopeful), hopeful & hopeful - 1
            column, excess = block * LANES + lane, search.lane_sums[lane] + 0
            if not is_summed:
                excess = excess_of(search, node, column, room)
            if excess < room:
                if wanted == BEST:
                    room, listed = excess, 0
                listed = _list(search, listed, base + excess, column)
        if room == 0:
            break
        if room < room_before:
            needed, unit = _groups_needed(search, node, room), coarsen(search, node, room)
    return listed


@kernel
def _scan_by_groups(
    search: Search, node: Node, base: int, room: int, wanted: int, listed: int
) -> int:
    """As `scan_guesses`, for few patterns and equal weights. The groups then give the excess."""
    legal, caps, weight = search.legal[node.legal], search.block_cap[node.level], search.weights[0]
    search.counters[0].scans += 1
    needed = max(0, node.size - (room - 1) // weight)
    for block in range(search.frames[node.level].blocks):
        if needed > node.most_groups:
            break
        if not legal[block] or caps[block] < needed:
            continue
        hopeful = sift_by_groups(search, node, block, legal[block], needed)
        while hopeful:
            lane, hopeful = lowest_bit(hopeful), hopeful & hopeful - 1
            groups = search.lane_sums[lane] + 0
            if groups >= needed:
                if wanted == BEST:
                    needed, listed = groups + 1, 0
                excess = (node.size - groups) * weight
                listed = _list(search, listed, base + excess, block * LANES + lane)
    return listed


@inlined
def scan_groups(search: Search, node: Node, wanted: int) -> int:
    """As `scan_guesses` with every weight 1, so that a bound is the candidates less the groups."""
    line_up(search, node)
    search.weights[: node.size] = 1
    return scan_guesses(search, node, 0, node.size, wanted, 0)


@kernel
def _scan_many(search: Search, node: Node, limit: int) -> int:
    """The best guess, where candidates are too many to try one by one for nothing.

    A candidate has no less excess than the best of the legal guesses, unless it is in reserve. So
    if none of those comes within the heaviest weight of the limit, neither does a candidate.
    """
    base, heaviest_wins = 2 * node.weight, search.weights[0]
    room = min(limit - base + heaviest_wins, node.weight)
    if room <= 0:
        return 0
    bound, column = base + room, NONE
    if scan_guesses(search, node, base, room, BEST, 0):
        bound, column = search.bounds[0], search.columns[0]
    elif not plays_reserve(search, node):
        return 0
    if scan_candidates(search, node, min(bound, limit), True):
        return 1
    return _list(search, 0, bound, column) if column != NONE and bound < limit else 0


@inlined
def scan(search: Search, node: Node, limit: int, only_best: bool) -> int:
    """List every playable guess whose bound is below `limit`, or with `only_best` the least."""
    line_up(search, node)
    if only_best and node.size >= _MANY:
        return _scan_many(search, node, limit)
    listed = scan_candidates(search, node, limit, only_best)
    if only_best and listed:
        limit = search.bounds[0]
    room = min(limit - 2 * node.weight, node.weight)
    if room <= 0:
        return listed
    return scan_guesses(search, node, 2 * node.weight, room, BEST if only_best else ALL, listed)
