"""Run jobs on a Dask cluster, and notice when it can no longer run them."""

import asyncio
import logging
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from guesstree.errors import BadInput, needs_extra, quoted
from guesstree.rules.game import digest

_SECONDS_TO_ANSWER = 5
_SECONDS_BETWEEN_LOOKS = 0.5
_INSTALL = "install the one that is here on each machine, and start the workers again"
#: These loggers would each tell of a lost connection, with a traceback.
_TALKATIVE = ("asyncio", "distributed", "distributed.client", "tornado", "tornado.application")


class Stalled(Exception):
    """The cluster cannot go on with the jobs. The message says why."""


@dataclass(frozen=True)
class _Parcel:
    """A job that runs where it is unpickled, if the guesstree there is the one that packed it.

    Dask is given only its bytes and `pickle.loads`. So a worker that lacks any of our names fails
    the job, where it would otherwise drop its connection and leave us waiting.
    """

    edition: str
    job: bytes

    def __reduce__(self) -> tuple[object, ...]:
        return _run_if_same, (self.edition, self.job)


def on_cluster(
    address: str, jobs: Iterator[Callable[[], bytes]], deadline: float
) -> Iterator[bytes]:
    """Yield each job's result as it finishes. A job is drawn only when a worker is nearly free.

    Dask gives a dead worker's jobs to another, but waits for ever once there is none. Soon
    after the `deadline`, the jobs that have not come back are given up.
    """
    client = _connect(address)
    running: set[Any] = set()
    try:
        while True:
            room = sum(client.nthreads().values()) + 1 - len(running)
            running |= {_submit(client, job) for job in islice(jobs, max(room, 0))}
            if not running:
                return
            finished, running = _some_finished(running, client, deadline + _SECONDS_TO_ANSWER)
            if not finished:
                return
            yield from map(_result_of, finished)
    except Exception as error:
        if isinstance(error, OSError | CancelledError) or client.status != "running":
            raise Stalled("lost its scheduler") from None
        raise
    finally:
        with suppress(OSError, CancelledError):
            client.close(timeout=_SECONDS_TO_ANSWER)


def _submit(client: Any, job: Callable[[], bytes]) -> Any:
    parcel = pickle.dumps(_Parcel(_edition(), pickle.dumps(job)))
    return client.submit(pickle.loads, parcel, pure=False)


def _run_if_same(edition: str, job: bytes) -> bytes | str:
    """Return the job's result, or this worker's address if it has another guesstree.

    Other releases call this function, so its name and its contract must stay as they are.
    """
    from distributed import get_worker

    return pickle.loads(job)() if edition == _edition() else get_worker().address


def _result_of(future: Any) -> bytes:
    try:
        result = future.result()
    except (ImportError, AttributeError):  # it could not even find `_run_if_same`
        raise Stalled(f"has a worker with another guesstree, or none: {_INSTALL}") from None
    if isinstance(result, str):
        raise Stalled(f"has a worker with another guesstree, at {quoted(result, 80)}: {_INSTALL}")
    return result


@cache
def _edition() -> str:
    """Return a digest of guesstree's source, which may change while its version does not."""
    sources = (path.read_text("utf-8") for path in Path(__file__).parents[1].rglob("*.py"))
    return digest(sorted(sources))


def _connect(address: str) -> Any:
    with needs_extra("cluster", "a cluster"):
        import distributed

    for logger in _TALKATIVE:  # only now, since the import sets their levels
        logging.getLogger(logger).setLevel(logging.CRITICAL)

    async def knock() -> None:
        """Try the address first, since a client that failed to start may fail again at exit."""
        security = distributed.Security().get_connection_args("client")
        await (await distributed.comm.core.connect(address, _SECONDS_TO_ANSWER, **security)).close()

    try:
        with ThreadPoolExecutor(1) as apart:  # this thread may have a loop, as a notebook's has
            apart.submit(asyncio.run, knock()).result()
        return distributed.Client(address, timeout=_SECONDS_TO_ANSWER, set_as_default=False)
    except (OSError, ValueError, RuntimeError, OverflowError, TypeError):
        raise BadInput(
            f"no Dask scheduler answers at {quoted(address, 80)}. "
            "Start one with `dask scheduler`, and give the address that it prints."
        ) from None


def _is_stuck(worker: dict[str, Any]) -> bool:
    """Whether a worker has paused for lack of memory, so that it keeps its jobs and starts none."""
    running = worker.get("metrics", {}).get("task_counts", {}).get("executing")
    return worker.get("status") == "paused" and not running


def _some_finished(running: set[Any], client: Any, end: float) -> tuple[set[Any], set[Any]]:
    """Return the futures that are done and the others, as soon as any is done or time is up.

    It waits as long as some worker is busy, and otherwise as long as Dask waits for a peer.
    """
    import dask.config
    from dask.utils import parse_timedelta
    from distributed import wait

    patience = parse_timedelta(dask.config.get("distributed.comm.timeouts.connect"))
    busy_at = time.monotonic()
    while True:
        with suppress(TimeoutError), client.as_current():
            return wait(running, _SECONDS_BETWEEN_LOOKS, return_when="FIRST_COMPLETED")
        if time.time() > end:
            return set(), running
        jobs_of = client.sync(client.scheduler.processing, callback_timeout=patience)
        workers = client.sync(client.scheduler.identity, callback_timeout=patience)["workers"]
        if any(jobs and not _is_stuck(workers.get(name, {})) for name, jobs in jobs_of.items()):
            busy_at = time.monotonic()
        elif time.monotonic() - busy_at > patience:
            raise Stalled(
                "cannot run the jobs: check that each of its machines has free memory"
                if jobs_of
                else "has no worker: start one with `dask worker`"
            )
