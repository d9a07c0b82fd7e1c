"""Find the best fixed pairs: two words that are played in turn, whatever the colours."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import chain

from guesstree.building.checkpoint import checkpoint
from guesstree.building.crew import Task, run_tasks
from guesstree.building.work import Work
from guesstree.engine.exact import Exact
from guesstree.engine.limit import Limit, Stopped
from guesstree.engine.planner import Planner
from guesstree.engine.score import NEVER
from guesstree.kernels import bitcode, native

#: A pair's total, and its words by their places in the lexicon. The least is the best.
Pair = tuple[int, int, int]

_BRIEF_WORK = 500_000_000  # pairs times answers: up to here, more workers do not pay
_MOST_IN_A_JOB = 50


def best_pairs(planner: Exact, top: int, work: Work, limit: Limit) -> tuple[list[Pair], bool]:
    """Return the best pairs in order, and whether every pair was decided in time."""
    pool, strategy = planner.root, planner.strategy
    game, words = pool.game, pool.lexicon.words
    in_order = dict.fromkeys([*planner.hopefuls(pool), *pool.legal.tolist()])
    firsts = [first for first in in_order if not pool.lexicon.reserve[first]]
    brief = len(firsts) ** 2 * len(game.answers) <= _BRIEF_WORK
    native.load(bitcode.PROVE)
    with checkpoint(work.target, "pairs", game.digest, strategy.settings, top) as kept:
        leaders = _best(list(chain.from_iterable(kept.results.values())), top)

        def tasks() -> Iterator[Task[dict[str, list[Pair]]]]:
            """Early words go singly, to set a tight budget soon."""
            waiting, start = [first for first in firsts if words[first] not in kept.results], 0
            while start < len(waiting) and time.time() < limit.deadline:
                size = min(1 + start // 16, _MOST_IN_A_JOB)
                yield partial(_decide, waiting[start : start + size], leaders, top)
                start += size

        def report() -> None:
            best = [
                f"best so far {words[first]},{words[second]} at {total / pool.weight:.4f}"
                for total, first, second in leaders[:1]
            ]
            work.report("first words", len(kept.results), len(firsts), "".join(best))

        report()
        with closing(run_tasks(strategy, pool, tasks(), work, limit, brief, True)) as results:
            for decided in results:
                kept.add(decided)
                leaders = _best([*leaders, *chain.from_iterable(decided.values())], top)
                report()
    return leaders, len(kept.results) == len(firsts)


def _decide(
    firsts: list[int], leaders: list[Pair], top: int, planner: Planner
) -> dict[str, list[Pair]]:
    """For each word that there is time for, return its pairs that may be among the best."""
    assert isinstance(planner, Exact)
    pool, prover, decided = planner.root, planner.prover, {}

    def budget() -> int:
        return leaders[-1][0] + 1 if len(leaders) == top else NEVER

    with suppress(Stopped):
        for first in firsts:
            before = set(leaders)
            for floor, one, other in prover.pairs_with(pool, first, budget()):
                if floor >= budget():
                    break
                if (total := prover.total_of_pair(pool, one, other, budget())) < budget():
                    leaders = _best([*leaders, (total, one, other)], top)
            decided[pool.lexicon.words[first]] = [each for each in leaders if each not in before]
    return decided


def _best(pairs: Sequence[Sequence[int]], top: int) -> list[Pair]:
    """Return the best of some pairs, each in the better of its two orders."""
    by_words: dict[frozenset[int], Pair] = {}
    for total, first, second in sorted(map(tuple, pairs)):
        by_words.setdefault(frozenset((first, second)), (total, first, second))
    return list(by_words.values())[:top]
