"""Spread a long job over threads or processes, or over a Dask cluster."""

import marshal
import math
import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from guesstree.engine.limit import Limit
from guesstree.engine.memory import DEFAULT_MEMORY
from guesstree.errors import BadInput, GuesstreeError

if TYPE_CHECKING:
    from concurrent.futures import Future

Result = TypeVar("Result")

#: A function that is told what is being counted, how many are done of how many, and the best yet.
Report = Callable[[str, int, int, str], None]

_JOBS_A_CORE = 4  # at most, since more would only fill the memory
_KEPT = "Finished work is kept: run the same command again to resume"


class LostWorker(GuesstreeError):
    """A worker, or the cluster, went away in the middle of a job."""


@dataclass(frozen=True)
class Work:
    """How a job is run. Only the time limit can change its result."""

    #: The workers on this machine. None is every core, or just one for a job that is brief.
    jobs: int | None = None
    #: The address of a Dask scheduler, whose workers then take the jobs.
    scheduler: str | None = None
    #: Bytes for each worker's table.
    memory: int = DEFAULT_MEMORY
    time_limit: float = math.inf
    #: The file that is being built. Finished work is kept beside it until it is written.
    target: Path | None = None
    report: Report = lambda *_: None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1 and self.jobs != -1:
            raise BadInput(
                f"{self.jobs} jobs can do no work. Give 1 or more, or -1 for every core."
            )
        if not self.time_limit >= 0:
            raise BadInput(f"the time limit {self.time_limit} is not a time. Give seconds.")

    def limit_from_now(self) -> Limit:
        return Limit(deadline=time.time() + self.time_limit)

    def workers(self, brief: bool) -> int:
        """Return how many threads or processes of this machine do the work."""
        if self.scheduler or self.jobs == 1 or (self.jobs is None and brief):
            return 1
        from joblib import cpu_count

        cores = int(cpu_count())
        return cores if self.jobs is None or self.jobs < 0 else min(self.jobs, _JOBS_A_CORE * cores)

    def leaves_this_process(self, brief: bool) -> bool:
        """Whether jobs go to workers, which work patterns out faster than they receive them."""
        return bool(self.scheduler) or self.workers(brief) > 1


def run_jobs(
    work: Work, jobs: Iterable[Callable[[], Result]], brief: bool, deadline: float = math.inf
) -> Generator[Result, None, None]:
    """Yield each job's result as it finishes. Jobs are drawn only just before they are needed.

    The jobs stop by themselves at the `deadline`, so a cluster is not waited for long after it.
    """
    waiting = iter(jobs)
    if (first := next(waiting, None)) is None:
        return
    jobs = chain([first], waiting)
    if work.scheduler:
        from guesstree.building.cluster import Stalled, on_cluster

        try:
            with _quiet():
                flattened = (partial(_flattened, job) for job in jobs)
                yield from map(marshal.loads, on_cluster(work.scheduler, flattened, deadline))
        except Stalled as cause:
            raise LostWorker(f"the cluster at {work.scheduler} {cause}. {_KEPT}.") from None
    elif (processes := work.workers(brief)) > 1 and _may_start_processes():
        from concurrent.futures.process import BrokenProcessPool

        from guesstree.building.processes import local_workers

        try:
            with _quiet(), local_workers(processes) as submit:
                flattened = (partial(_flattened, job) for job in jobs)
                yield from map(marshal.loads, _as_finished(map(submit, flattened), processes + 1))
        except BrokenProcessPool:
            raise LostWorker(
                f"a worker process died, perhaps for lack of memory. {_KEPT}.",
                "If it happens again, use fewer {jobs} or less {memory}.",
            ) from None
    else:
        yield from (job() for job in jobs)


def in_threads(jobs: Iterable[Callable[[], Result]], count: int) -> Generator[Result, None, None]:
    """As `run_jobs`, on threads. A job that is under way outlasts the closing of the generator."""
    from concurrent.futures import ThreadPoolExecutor

    threads = ThreadPoolExecutor(count)
    try:
        yield from _as_finished(map(threads.submit, jobs), count)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _as_finished(futures: "Iterator[Future[Result]]", most: int) -> Iterator[Result]:
    """Yield each result as it comes, and draw no more futures than keep `most` under way."""
    from concurrent.futures import FIRST_COMPLETED, wait

    running: set[Future[Result]] = set()
    while running := running | set(islice(futures, most - len(running))):
        # On Windows, Ctrl-C does not end a wait.
        finished, running = wait(running, timeout=0.2, return_when=FIRST_COMPLETED)
        yield from (future.result() for future in finished)


def _may_start_processes() -> bool:
    """Whether this is not itself a worker of a `multiprocessing.Pool`, which may have none."""
    from multiprocessing import current_process

    return not current_process().daemon


def _flattened(job: Callable[[], Any]) -> bytes:
    """Run a job and marshal its result, which is plain data and may be too deep to pickle."""
    return marshal.dumps(job())


@contextmanager
def _quiet() -> Iterator[None]:
    """Silence the libraries' own accounts of cancelled jobs and lost workers."""
    import logging
    import warnings

    logging.getLogger("concurrent.futures").setLevel(logging.CRITICAL)
    # The process that tidies up after a killed run reads its filters from the environment.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="distributed")
        yield
