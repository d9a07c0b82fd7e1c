"""Many openers against each other: the good ones are totalled, and the rest only refuted."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from guesstree.jobs.checkpoint import checkpoint
from guesstree.jobs.work import Work, run_jobs
from guesstree.planning.planner import Planner, planner_for
from guesstree.planning.strategies import Strategy
from guesstree.ranking.pool import Pool
from guesstree.rules.moves import Moves
from guesstree.search.limits import OutOfTime, budget_for, check_matrix_fits, on_own_clock

#: What is known of an opener: its total and perhaps its moves, or None if it is out of the running.
Outcome = tuple[int, Moves | None] | None

_BRIEF_WORK = 500_000_000  # openers times patterns: up to here, starting workers does not pay

_worker = threading.local()


@dataclass(frozen=True)
class Totals:
    #: Openers and their totals, best first. Equal totals are in the order of entry.
    totals: dict[str, int]
    #: The moves of the first, if they were asked for.
    moves: Moves | None
    #: Whether every opener was decided in time.
    complete: bool


@dataclass(frozen=True)
class OpenerSearch:
    pool: Pool
    strategy: Strategy
    #: How many of the best openers are wanted; None for all.
    top: int | None
    with_moves: bool = False

    def run(
        self, openers: Sequence[str], work: Work, deadline: float, known: dict[str, Outcome]
    ) -> Totals:
        """Decide `openers`, the most promising first. `known` has those already decided."""
        game, strategy = self.pool.game, self.strategy
        brief = len(openers) * len(game.answers) * len(game.guesses) <= _BRIEF_WORK
        check_matrix_fits(len(game.answers), len(game.guesses), game.length, work.processes(brief))
        job = (game.digest, strategy.name, strategy.settings, self.top, self.with_moves, openers)
        with checkpoint(work.target, "openers", *job) as kept:
            kept.add(known)

            def jobs() -> Iterator[partial[dict[str, Outcome]]]:
                sent = replace(self, pool=replace(self.pool, rows=None))
                search = sent if work.leaves_this_process(brief) else self
                for some in self._batches(openers, kept.results):
                    if time.time() < deadline:
                        leaders = sorted(_totals(kept.results).values())[: self.top or 0]
                        yield partial(search._decide, some, leaders, work.memory, deadline)

            def report() -> None:
                totals, weight = _totals(kept.results), self.pool.weight
                leader = min(totals, key=totals.__getitem__, default="")
                best = leader and f"best so far {leader} at {totals[leader] / weight:.4f}"
                work.report("openers", len(kept.results), len(openers), best)

            report()
            try:
                with closing(run_jobs(work, jobs(), brief)) as results:
                    for decided in results:
                        kept.add(decided)
                        report()
            finally:
                vars(_worker).clear()

        totals = _totals(kept.results)
        order = sorted((w for w in openers if w in totals), key=totals.__getitem__)[: self.top]
        moves = kept.results[order[0]][1] if order else None
        return Totals({w: totals[w] for w in order}, moves, len(kept.results) == len(openers))

    def _batches(self, openers: Sequence[str], done: dict[str, Any]) -> Iterator[list[str]]:
        """Early openers go singly, to set a tight budget soon. Later ones fall much faster."""
        largest = planner_for(self.strategy, self.pool).batch if self.top else Planner.batch
        start = 0
        while start < len(openers):
            size = min(1 + max(0, start - (self.top or 0)) // 16, largest)
            if batch := [word for word in openers[start : start + size] if word not in done]:
                yield batch
            start += size

    def _decide(
        self, openers: list[str], leaders: list[int], memory: int, deadline: float
    ) -> dict[str, Outcome]:
        """One job: the outcomes of those of `openers` that there is time for."""
        pool, planner = self.pool, self._planner(memory)
        planner.deadline = on_own_clock(deadline)
        decided: dict[str, Outcome] = {}
        with suppress(OutOfTime):
            for word in openers:
                opener, budget = pool.lexicon.place[word], budget_for(leaders, self.top)
                total = planner.total_after(pool, opener, budget)
                if total < budget:
                    moves = planner.moves(pool, opener) if self.with_moves else None
                    decided[word], leaders = (total, moves), [*leaders, total]
                else:
                    decided[word] = None
        return decided

    def _planner(self, memory: int) -> Planner:
        """A worker keeps its planner from job to job, since groups recur among openers."""
        key = (self.pool.game, self.strategy, memory)
        if getattr(_worker, "key", None) != key:
            vars(_worker).clear()
            _worker.planner = planner_for(self.strategy, self.pool, memory, many_openers=True)
            _worker.key = key
        return _worker.planner


def _totals(outcomes: dict[str, Outcome]) -> dict[str, int]:
    return {word: outcome[0] for word, outcome in outcomes.items() if outcome}
