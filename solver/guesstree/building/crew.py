"""Run tasks that each need a planner. A worker keeps its planner, since positions recur."""

import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from queue import SimpleQueue
from typing import TypeVar

from guesstree.building.work import Work, in_threads, run_jobs
from guesstree.engine.engine import planner_for
from guesstree.engine.limit import Limit
from guesstree.engine.memory import check_matrix_fits
from guesstree.engine.planner import Planner
from guesstree.engine.pool import Pool
from guesstree.engine.strategies import Strategy

Result = TypeVar("Result")
Task = Callable[[Planner], Result]

_worker = threading.local()


@dataclass(frozen=True)
class Crew:
    """The workers of one job, whose tasks are about the `pool` and the positions that follow it.

    Tasks that spend their time `in_kernels` hold no lock of Python's. So on this machine they run
    as threads, which share one matrix and one table. Other tasks need a process each.
    """

    strategy: Strategy
    pool: Pool
    work: Work
    limit: Limit
    brief: bool
    in_kernels: bool

    def run(self, tasks: Iterable[Task[Result]]) -> Generator[Result, None, None]:
        """Yield each task's result as it finishes."""
        if self._recipe:
            jobs = (partial(_in_worker, task, *self._recipe, self.limit) for task in tasks)
            return run_jobs(self.work, jobs, self.brief, self.limit.deadline)
        if len(self._planners) == 1:
            return (task(self._planners[0].within(self.limit)) for task in tasks)
        return _by_threads(self._planners, tasks, self.limit)

    @cached_property
    def _recipe(self) -> tuple[Strategy, Pool, int] | None:
        """What a worker makes its planner from, if the workers are in other processes."""
        game, workers = self.pool.game, self.work.workers(self.brief)
        if not self.work.scheduler and (workers == 1 or self.in_kernels):
            return None
        check_matrix_fits(len(self.pool.candidates), len(game.guesses), game, workers)
        return self.strategy, replace(self.pool, rows=None), self.work.memory

    @cached_property
    def _planners(self) -> list[Planner]:
        planner = planner_for(self.strategy, self.pool, self.work.memory, many_openers=True)
        workers = self.work.workers(self.brief)
        return [planner] if workers == 1 else planner.crew(workers)


def _by_threads(
    crew: list[Planner], tasks: Iterable[Task[Result]], limit: Limit
) -> Generator[Result, None, None]:
    idle, unwanted = SimpleQueue[Planner](), threading.Event()
    for planner in crew:
        idle.put(planner.within(replace(limit, cancelled=unwanted.is_set)))

    def with_planner(task: Task[Result]) -> Result:
        planner = idle.get()
        try:
            return task(planner)
        finally:
            idle.put(planner)

    try:
        with closing(in_threads((partial(with_planner, t) for t in tasks), len(crew))) as results:
            yield from results
    finally:  # a thread cannot be killed, so each is told to stop, and is waited for
        unwanted.set()
        for planner in [idle.get() for _ in crew]:
            idle.put(planner)


def _in_worker(
    task: Task[Result], strategy: Strategy, pool: Pool, memory: int, limit: Limit
) -> Result:
    key = (pool.game, pool.lexicon.words, pool.candidates.tobytes(), strategy, memory)
    if getattr(_worker, "key", None) != key:
        vars(_worker).clear()
        _worker.planner = planner_for(strategy, pool, memory, many_openers=True)
        _worker.key = key
    return task(_worker.planner.within(limit))
