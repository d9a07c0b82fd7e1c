"""The groups of the guess under trial, and the positions in them."""

from guesstree.kernels.cells import new_stamp, read_column
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.legality import rules_after
from guesstree.kernels.state import INFINITE, NONE, NORMAL, Node, Search


@inlined
def child_of(search: Search, node: Node, index: int) -> Node:
    """The position in one group of the guess under trial."""
    group, depth = search.groups[node.depth, index], node.depth + 1
    pending, rules = NONE, (node.rules0, node.rules1)
    if search.mode != NORMAL:
        pending = search.played[node.depth]
        rules = rules_after(search, node, search.members[depth, group.start])
    # A guess that is worth playing removes a candidate, so more turns than those are no use.
    turns = min(node.turns - 1, group.size)
    place = depth, group.start, group.size, group.weight, turns, node.level, node.legal
    return Node(*place, pending, *rules, group.lost, node.loose, node.most_groups)


@kernel
def split(search: Search, node: Node, column: int) -> tuple[int, int]:
    """Count the groups of a guess. Returns a first bound on its total, and their number.

    In a group, one word at best is hit at once. No guess makes more than k groups, so
    at most k words are found within two turns, k² within three, and so on. A lost game takes the
    turns left, and unless it goes uncharged, costs the price.
    """
    members, groups = search.members[node.depth, node.start :], search.groups[node.depth]
    read_column(search, node, column)
    shown, seen, slot = search.shown, search.seen, search.slot
    weights, win = search.weight, search.win
    most_groups, stamp = node.most_groups, new_stamp(search)
    search.counters[0].work += 20 * node.size
    search.played[node.depth] = search.word[node.level, column]
    turns, squared = node.turns - 1, most_groups * most_groups
    found_in_time = _found_within(turns, most_groups, node.size) if not node.lost else node.size
    total, count, lost = node.weight, 0, 0
    for i in range(node.size):
        pattern, weight = shown[i], weights[members[i]]
        if pattern == win:
            continue
        if seen[pattern] != stamp:
            seen[pattern], slot[pattern] = stamp, count
            groups[count].size = groups[count].weight = groups[count].bound = 0
            count += 1
        group = groups[slot[pattern]]
        rank = group.size
        cost = weight * min(1 + (rank > 0) + (rank >= most_groups) + (rank >= squared), turns)
        if rank >= found_in_time:
            lost += weight
            cost += weight * search.price if search.price < INFINITE else 0
        group.size += 1
        group.weight += weight
        group.bound += cost
        total += cost
    search.counters[0].crowded += lost > 0
    return INFINITE if lost and search.price == INFINITE else total, count


@inlined
def _found_within(turns: int, most_groups: int, words: int) -> int:
    """The most of so many words that the turns can find."""
    found = min(turns, 1)
    for _ in range(turns - 1):
        found = min(found * most_groups, words)
        if found == words:
            break
    return found


@kernel
def set_out(search: Search, node: Node, count: int, least: int) -> int:
    """Copy each group's members together, and keep the groups of `least` words or more.

    They come largest first. Returns how many are kept.
    """
    members, groups = search.members[node.depth, node.start :], search.groups[node.depth]
    shown, slot, sorted_members = search.shown, search.slot, search.members[node.depth + 1]
    end = 0
    for index in range(count):
        end += groups[index].size
        groups[index].start, groups[index].exact, groups[index].lost = end, False, 0
    for i in range(node.size - 1, -1, -1):
        if shown[i] != search.win:
            group = groups[slot[shown[i]]]
            group.start -= 1
            sorted_members[group.start] = members[i]

    kept, spare = 0, len(groups) - 1
    for index in range(count):
        if groups[index].size >= least:
            groups[spare], place = groups[index], kept
            while place > 0 and groups[place - 1].size < groups[spare].size:
                groups[place] = groups[place - 1]
                place -= 1
            groups[place] = groups[spare]
            kept += 1
    return kept
