"""Run jobs on a Dask cluster, and notice when it can no longer run them."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from guesstree.errors import BadInput, needs_extra, quoted

Result = TypeVar("Result")

_SECONDS_TO_ANSWER = 5
_SECONDS_BETWEEN_LOOKS = 0.5
#: These loggers would each tell of a lost connection, with a traceback.
_TALKATIVE = ("asyncio", "distributed", "distributed.client", "tornado", "tornado.application")


class Stalled(Exception):
    """The cluster runs no job any more. The message says why."""


def on_cluster(
    address: str, jobs: Iterator[Callable[[], Result]], deadline: float
) -> Iterator[Result]:
    """Yield each job's result as it finishes. A job is drawn only when a worker is nearly free.

    Dask gives a dead worker's jobs to another, but waits for ever once there is none. Soon
    after the `deadline`, the jobs that have not come back are given up.
    """
    client = _connect(address)
    running: set[Any] = set()
    try:
        while True:
            room = sum(client.nthreads().values()) + 1 - len(running)
            running |= {client.submit(job, pure=False) for job in islice(jobs, max(room, 0))}
            if not running:
                return
            finished, running = _some_finished(running, client, deadline + _SECONDS_TO_ANSWER)
            if not finished:
                return
            yield from (future.result() for future in finished)
    except Exception as error:
        if isinstance(error, OSError | CancelledError) or client.status != "running":
            raise Stalled("lost its scheduler") from None
        raise
    finally:
        with suppress(OSError, CancelledError):
            client.close(timeout=_SECONDS_TO_ANSWER)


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
                "cannot run the jobs: check that each of its machines has guesstree and free memory"
                if jobs_of
                else "has no worker: start one with `dask worker`"
            )
