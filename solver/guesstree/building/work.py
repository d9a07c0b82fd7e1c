"""Spread a long job over threads or processes with joblib, or over a Dask cluster."""

import marshal
import math
import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from guesstree.engine.limit import Limit
from guesstree.engine.memory import DEFAULT_MEMORY
from guesstree.errors import BadInput, GuesstreeError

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
    elif (processes := work.workers(brief)) > 1:
        with _local_workers(processes):
            flattened = (partial(_flattened, job) for job in jobs)
            yield from map(marshal.loads, _in_parallel(flattened, processes))
    else:
        yield from (job() for job in jobs)


def in_threads(jobs: Iterable[Callable[[], Result]], count: int) -> Generator[Result, None, None]:
    """As `run_jobs`, on threads. A job that is under way outlasts the closing of the generator."""
    from joblib import parallel_config

    with _quiet(), parallel_config("threading"):
        yield from _in_parallel(jobs, count)


def _in_parallel(jobs: Iterable[Callable[[], Result]], slots: int) -> Iterator[Result]:
    from joblib import Parallel, delayed

    parallel = Parallel(
        slots,
        return_as="generator_unordered",
        batch_size=1,
        pre_dispatch=slots + 1,
        max_nbytes=None,
    )
    yield from parallel(delayed(job)() for job in jobs)


def _flattened(job: Callable[[], Any]) -> bytes:
    """Run a job and marshal its result, which is plain data and may be too deep to pickle."""
    return marshal.dumps(job())


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C and SIGTERM, which would leave a half-started worker to fail aloud."""
    if (
        not hasattr(signal, "pthread_sigmask")
        or threading.current_thread() != threading.main_thread()
    ):
        yield
        return
    held: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: held.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})  # workers inherit this
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if held:
            signal.raise_signal(held[0])


@contextmanager
def _local_workers(processes: int) -> Iterator[None]:
    """Have joblib's jobs run in other processes, which are started now.

    joblib replaces a worker that has grown by 300 MB, and its successor starts with an empty table.
    """
    from concurrent.futures.process import BrokenProcessPool
    from multiprocessing import get_context

    from joblib import Parallel, delayed, parallel_config

    try:
        with _quiet(), parallel_config("loky", initializer=_serve, initargs=(os.getpid(),)):
            # A first lock and a first pool each start a process that tidies up after them. That
            # lifts any block on interrupts, so both come before ours.
            get_context("spawn").Lock()
            with Parallel(processes, max_nbytes=None) as parallel, _interrupts_held():
                parallel([delayed(int)()])
            yield
    except BrokenProcessPool:
        raise LostWorker(
            f"a worker process died, perhaps for lack of memory. {_KEPT}.",
            "If it happens again, use fewer {jobs} or less {memory}.",
        ) from None


def _serve(parent: int) -> None:
    """Make a worker leave Ctrl-C to the parent, and never outlive it."""
    import psutil

    def follow_parent() -> None:
        while os.getppid() == parent and psutil.pid_exists(parent):
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def _quiet() -> Iterator[None]:
    """Silence the libraries' own accounts of cancelled jobs and lost workers."""
    import logging
    import warnings

    logging.getLogger("concurrent.futures").setLevel(logging.CRITICAL)
    # The process that tidies up after a killed run reads its filters from the environment.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="joblib|distributed")
        yield
