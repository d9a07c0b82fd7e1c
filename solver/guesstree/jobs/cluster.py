"""Running joblib's jobs on a Dask cluster, and noticing when it can no longer run them.

Dask gives a dead worker's jobs to another. But joblib waits for ever once the last worker or the
scheduler is gone, so it waits in a thread of its own while the caller's thread keeps watch.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from guesstree.errors import BadInput, needs_extra, quoted

Result = TypeVar("Result")

_SECONDS_TO_ANSWER = 5
_SECONDS_BETWEEN_LOOKS = 0.5
#: These would each tell of a lost connection, with a traceback.
_TALKATIVE = ("asyncio", "distributed", "distributed.client", "tornado", "tornado.application")


class Stalled(Exception):
    """The cluster runs no job any more. The message says why."""


def on_cluster(address: str, results: Callable[[int], Iterator[Result]]) -> Iterator[Result]:
    """What `results` yields, given the number of slots, with joblib pointed at the cluster."""
    from joblib import parallel_config

    client = _connect(address)
    inbox: SimpleQueue[tuple[Result] | BaseException | None] = SimpleQueue()

    def collect() -> None:
        try:
            while not (threads := sum(client.nthreads().values())):
                time.sleep(_SECONDS_BETWEEN_LOOKS)
            slots = max(2, threads)  # with one, joblib would run the jobs on this machine
            with parallel_config("dask", client=client) as config:
                config["backend"].effective_n_jobs = lambda _: slots
                for result in results(slots):
                    inbox.put((result,))
            inbox.put(None)
        except BaseException as error:
            inbox.put(error)

    threading.Thread(target=collect, daemon=True).start()
    try:
        while (message := _next_message(inbox, client)) is not None:
            if isinstance(message, BaseException):
                lost = isinstance(message, OSError | CancelledError) or client.status != "running"
                raise Stalled("lost its scheduler") if lost else message
            yield message[0]
    finally:
        with suppress(OSError, CancelledError):
            client.close(timeout=_SECONDS_TO_ANSWER)


def _connect(address: str) -> Any:
    with needs_extra("cluster", "--scheduler"):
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
    """One that has paused for lack of memory keeps its jobs, and starts none."""
    running = worker.get("metrics", {}).get("task_counts", {}).get("executing")
    return worker.get("status") == "paused" and not running


def _next_message(inbox: SimpleQueue[Result], client: Any) -> Result:
    """Wait as long as some worker is busy, and otherwise as long as Dask waits for a peer."""
    import dask.config
    from dask.utils import parse_timedelta

    patience = parse_timedelta(dask.config.get("distributed.comm.timeouts.connect"))
    busy_at = time.monotonic()
    while True:
        with suppress(Empty):
            return inbox.get(timeout=_SECONDS_BETWEEN_LOOKS)
        try:
            jobs_of = client.sync(client.scheduler.processing, callback_timeout=patience)
            workers = client.sync(client.scheduler.identity, callback_timeout=patience)["workers"]
        except (OSError, CancelledError, RuntimeError, AttributeError):  # a closed client has none
            raise Stalled("lost its scheduler") from None
        if any(jobs and not _is_stuck(workers.get(name, {})) for name, jobs in jobs_of.items()):
            busy_at = time.monotonic()
        elif time.monotonic() - busy_at > patience:
            raise Stalled(
                "cannot run the jobs: check that each of its machines has guesstree and free memory"
                if jobs_of
                else "has no worker: start one with `dask worker`"
            )
