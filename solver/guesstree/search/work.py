"""Spreading a long job over processes or a cluster, through joblib."""

import math
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from guesstree.errors import BadInput, GuesstreeError, needs_extra, quoted
from guesstree.search.limits import DEFAULT_MEMORY

Result = TypeVar("Result")

#: Told what is being worked through, how much is done, out of how much, and the best so far.
Report = Callable[[str, int, int, str], None]

_KEPT = "Finished work is kept: run the same command again to resume"


class LostWorker(GuesstreeError):
    """A worker, or the cluster, went away in the middle of a job."""


@dataclass(frozen=True)
class Work:
    """How a job is run. Only the time limit can change its result."""

    #: Worker processes. None is every core, or just this process for a job that is brief.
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

    def processes(self, brief: bool) -> int:
        """How many processes of this machine do the work."""
        if self.scheduler or self.jobs == 1 or (self.jobs is None and brief):
            return 1
        from joblib import effective_n_jobs

        return int(effective_n_jobs(self.jobs or -1))


def run_jobs(work: Work, jobs: Iterable[Callable[[], Result]], brief: bool) -> Iterator[Result]:
    """Each job's result as it finishes. Jobs are drawn only just before they are needed."""
    if work.scheduler:
        with _cluster(work.scheduler) as slots:
            yield from _in_parallel(jobs, slots)
    elif (processes := work.processes(brief)) > 1:
        with _local_workers():
            yield from _in_parallel(jobs, processes)
    else:
        yield from (job() for job in jobs)


def _in_parallel(jobs: Iterable[Callable[[], Result]], slots: int) -> Iterator[Result]:
    from joblib import Parallel, delayed

    parallel = Parallel(
        slots,
        return_as="generator_unordered",
        batch_size=1,
        pre_dispatch=slots + 1,
        max_nbytes=None,
    )
    with _interrupts_held():  # workers inherit this, so that Ctrl-C is ours alone to handle
        results = parallel(delayed(job)() for job in jobs)
    yield from results


@contextmanager
def _interrupts_held() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _local_workers() -> Iterator[None]:
    from joblib import parallel_config
    from joblib.externals.loky import BrokenProcessPool

    try:
        with _quiet(), parallel_config("loky", initializer=_serve, initargs=(os.getpid(),)):
            yield
    except BrokenProcessPool:
        raise LostWorker(
            f"a worker process died, perhaps for lack of memory. {_KEPT}, "
            "with fewer --jobs or less --memory if it happens again."
        ) from None


def _serve(parent: int) -> None:
    """In a worker: leave Ctrl-C to the parent, and never outlive it."""
    import psutil

    def follow_parent() -> None:
        while os.getppid() == parent and psutil.pid_exists(parent):
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[int]:
    """Point joblib at a Dask cluster, which runs a dead worker's jobs again on another."""
    with needs_extra("cluster", "--scheduler"):
        import distributed
    from concurrent.futures import CancelledError

    from joblib import parallel_config

    with _quiet():
        try:
            client: Any = distributed.Client(address, timeout=5)
        except (OSError, ValueError):
            raise BadInput(
                f"no Dask scheduler answers at {quoted(address, 80)}. "
                "Start one with `dask scheduler`, and give the address that it prints."
            ) from None
        try:
            with client, parallel_config("dask", wait_for_workers_timeout=30):
                client.wait_for_workers(1, timeout=30)
                yield max(2, sum(client.nthreads().values()))
        except (distributed.KilledWorker, CancelledError, OSError):
            raise LostWorker(f"the cluster at {address} has no worker to go on. {_KEPT}.") from None


@contextmanager
def _quiet() -> Iterator[None]:
    """Silence the libraries' own accounts of cancelled jobs and lost workers."""
    import logging
    import warnings

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="joblib|distributed")
        for library in ("distributed", "concurrent.futures"):
            logging.getLogger(library).setLevel(logging.CRITICAL)
        yield
