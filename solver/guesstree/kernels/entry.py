"""The two compiled functions that Python calls.

Each is compiled apart, so that a player never waits for what only a proof needs.
"""

from guesstree.kernels.claims import claim
from guesstree.kernels.crowds import with_own_groups
from guesstree.kernels.estimate import estimate
from guesstree.kernels.groups import set_out, split
from guesstree.kernels.heap import list_ranked
from guesstree.kernels.jit import kernel
from guesstree.kernels.losses import least_lost, lost_in_groups
from guesstree.kernels.moves import choose, record
from guesstree.kernels.pairs import joint_excess, solve_after_both
from guesstree.kernels.scan import scan
from guesstree.kernels.solve import solve, solve_after
from guesstree.kernels.state import (
    CHOOSE,
    CLAIM,
    ESTIMATE,
    JOINT_EXCESS,
    LIST,
    LOST,
    NONE,
    RANK,
    TOTAL,
    TWINS,
    Node,
    Search,
)
from guesstree.kernels.symmetry import name_twins


@kernel
def run(search: Search, node: Node, task: int, word: int, budget: int) -> int:
    """Do a task in a position on the first frame, after `word` unless that is NONE."""
    if task == TOTAL and word == NONE:
        return solve(search, node, budget)
    if task == TOTAL:
        return solve_after(search, node, word, budget)
    if task == LOST and word == NONE:
        return least_lost(search, node, budget)
    if task == LOST:
        count = set_out(search, node, split(search, node, word)[1], node.turns)
        return lost_in_groups(search, node, count, budget)
    if task == ESTIMATE:
        return estimate(search, node, budget).bound
    if task == LIST:
        return scan(search, node, budget, False)
    if task == RANK:
        return list_ranked(search, with_own_groups(search, node), budget)
    if task == TWINS:
        return name_twins(search, node, budget != 0)
    word = choose(search, node) if word == NONE else word
    if task == CHOOSE:
        return word
    search.counters[0].recorded = 0
    return search.counters[0].recorded if record(search, node, word) else 0


@kernel
def prove(search: Search, node: Node, task: int, word: int, budget: int) -> int:
    """As `run`, for the tasks of certificates and of pairs."""
    if task == CLAIM:
        return claim(search, node, word, budget)
    if task == JOINT_EXCESS:
        joint_excess(search, node, word, budget)
        return 0
    return solve_after_both(search, node, word, search.counters[0].second, budget)
