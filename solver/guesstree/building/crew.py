"""Run tasks that each need a planner. A worker keeps its planner, since positions recur."""

import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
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


def run_tasks(
    strategy: Strategy,
    pool: Pool,
    tasks: Iterable[Task[Result]],
    work: Work,
    limit: Limit,
    brief: bool,
    in_kernels: bool,
) -> Generator[Result, None, None]:
    """Yield each task's result as it finishes.

    Tasks that spend their time `in_kernels` hold no lock of Python's. So on this machine they run
    as threads, which share one matrix and one table. Other tasks need a process each.
    """
    game, workers = pool.game, work.workers(brief)
    if work.scheduler or (workers > 1 and not in_kernels):
        check_matrix_fits(len(game.answers), len(game.guesses), game.length, workers)
        recipe = strategy, replace(pool, rows=None), work.memory
        jobs = (partial(_in_worker, task, *recipe, limit) for task in tasks)
        return run_jobs(work, jobs, brief, limit.deadline)
    planner = planner_for(strategy, pool, work.memory, many_openers=True)
    if workers == 1:
        return (task(planner.within(limit)) for task in tasks)
    return _by_threads(planner.crew(workers), tasks, limit)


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
    key = (pool.game, pool.lexicon.words, strategy, memory)
    if getattr(_worker, "key", None) != key:
        vars(_worker).clear()
        _worker.planner = planner_for(strategy, pool, memory, many_openers=True)
        _worker.key = key
    return task(_worker.planner.within(limit))
