"""Run jobs in other processes of this machine.

The pool is Python's own, since joblib's replaces a worker that has grown by 300 MB, as one with a
table does. Its processes are started by joblib's loky, which does not run the user's script again.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from joblib import wrap_non_picklable_objects
from joblib.externals.loky.backend import get_context

Job = Callable[[], bytes]

_IDLE_SECONDS = 60  # for which workers and their tables are kept, in case more jobs follow

#: Idle workers by the process that started them, which may since have forked, and their number.
_idle: dict[tuple[int, int], tuple["_Workers", threading.Timer]] = {}
#: A worker holds this while it takes a job or sends a result, which it must not leave half sent.
_between_jobs = threading.Lock()


class _Workers:
    """A pool whose workers end when its lifeline is closed, as it is if this process is killed."""

    def __init__(self, count: int) -> None:
        # A first lock and a first pool each start a process that tidies up after them. That lifts
        # any block on interrupts, so both come before ours.
        multiprocessing.get_context("spawn").Lock()
        theirs, self._lifeline = multiprocessing.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(count, get_context("loky"), _serve, (theirs,))

    def submit(self, job: Job) -> Future[bytes]:
        with _interrupts_held():  # since this may start a worker
            return self._pool.submit(_run, wrap_non_picklable_objects(job))

    def end(self) -> None:
        self._pool.shutdown(wait=False)
        self._lifeline.close()


@contextmanager
def local_workers(count: int) -> Iterator[Callable[[Job], Future[bytes]]]:
    """Yield a function that gives a job to the workers. An exception ends them, and their jobs."""
    key = os.getpid(), count
    workers, timer = _idle.pop(key, None) or (_Workers(count), None)
    if timer:
        timer.cancel()
    try:
        yield workers.submit
    except BaseException:
        workers.end()
        raise
    timer = threading.Timer(_IDLE_SECONDS, _idle.pop, (key, None))
    timer.daemon = True
    _idle[key] = workers, timer
    timer.start()


def _serve(lifeline: Connection) -> None:
    """Make a worker leave Ctrl-C to the parent, and never outlive it."""

    def follow_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        _between_jobs.acquire(timeout=1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _between_jobs.acquire()
    threading.Thread(target=follow_parent, daemon=True).start()


def _run(job: Job) -> bytes:
    _between_jobs.release()
    try:
        return job()
    finally:
        _between_jobs.acquire()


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
