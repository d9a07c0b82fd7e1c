"""Fixed pairs: two words that are played in turn, whatever the colours of the first."""

from guesstree.kernels.cells import line_up, part_of
from guesstree.kernels.groups import child_of, set_out, split
from guesstree.kernels.jit import inlined, kernel
from guesstree.kernels.legality import with_legal_guesses
from guesstree.kernels.neighbours import find_neighbours
from guesstree.kernels.sift import BYTE, coarsen, sift
from guesstree.kernels.solve import solve, solve_after
from guesstree.kernels.state import LANES, Node, Search


@kernel
def joint_excess(search: Search, node: Node, first: int, enough: int) -> None:
    """For each column after `first`, bound the excess that the two leave, in `search.bounds`.

    That is the column's excess summed over the groups of `first`. A part of a group has no more
    than its share of the excess, so groups are cut into parts whose sums fit a byte. A block is
    left alone once all its columns have `enough`.
    """
    blocks, excess, is_open = search.frames[0].blocks, search.bounds, search.alike
    excess[: blocks * LANES], is_open[:blocks] = 0, 1
    for index in range(set_out(search, node, split(search, node, first)[1], 2)):
        group = child_of(search, node, index)
        for start in range(group.start, group.start + group.size, BYTE):
            size = min(BYTE, group.start + group.size - start)
            part = part_of(group, start, size, group.weight, group.turns)
            line_up(search, part)
            unit = coarsen(search, part, search.weights[: part.size].sum())
            find_neighbours(search, part)
            for block in range(first // LANES, blocks):
                if is_open[block]:
                    sift(search, part, block, -1, BYTE, True)
                    own, least = excess[block * LANES :], enough
                    for lane in range(LANES):
                        own[lane] += search.lane_sums[lane] * unit
                        least = min(least, own[lane])
                    is_open[block] = least < enough


@kernel
def solve_after_both(search: Search, node: Node, first: int, second: int, budget: int) -> int:
    """As `solve_after`, with the second guess given too, wherever the mode allows it."""
    count, total = set_out(search, node, split(search, node, first)[1], 1), node.weight
    for solving in (False, True):
        for index in range(count):
            group, child = (
                search.groups[node.depth, index],
                _with_turn_to_waste(search, node, index),
            )
            others = total - group.bound if solving else total
            is_legal = search.legal[child.legal, second // LANES] >> second % LANES & 1
            if not (is_legal and child.turns):
                group.bound = solve(search, child, budget - others) if solving else group.bound
            elif solving:
                group.bound = solve_after(search, child, second, budget - others)
            else:
                group.bound = split(search, child, second)[0]
            total = others + group.bound
            if total >= budget:
                return total
    return total


@inlined
def _with_turn_to_waste(search: Search, node: Node, index: int) -> Node:
    """The position in a group, with its legal guesses. Its next guess may rule nothing out."""
    child = child_of(search, node, index)
    turns = min(node.turns - 1, child.size + 1)
    return with_legal_guesses(search, part_of(child, child.start, child.size, child.weight, turns))
