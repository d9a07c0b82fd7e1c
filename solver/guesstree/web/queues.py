"""Routes run on threads, with a queue for each effort, so that no lookup waits for a search."""

import threading
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import TypeVar

import anyio

from guesstree.engine.limit import Limit, Stopped
from guesstree.web.asking import Effort, NeedsMore
from guesstree.web.memory import Tidier
from guesstree.web.quotas import LONGEST_WAIT_SECONDS, MOST_WAITING

Result = TypeVar("Result")

#: How many run at once. Two searches do, so that one long one does not stop the short ones. More
#: setups would only take the interpreter from the lookups.
AT_ONCE = {Effort.LOOKUP: 2, Effort.SETUP: 1, Effort.SEARCH: 2}

#: It is set once the client of the request in hand has left.
_left: ContextVar[threading.Event] = ContextVar("left")

#: The limit that stops a search when its client leaves.
WHILE_WANTED = Limit(cancelled=lambda: _left.get().is_set())


class Busy(Exception):
    """The queue is full, or the request's turn was too long in coming."""


class Queues:
    """Each queue serves the first comer first."""

    def __init__(self, most_waiting: int = MOST_WAITING) -> None:
        self._turns = {effort: anyio.CapacityLimiter(most) for effort, most in AT_ONCE.items()}
        self._most_waiting = most_waiting
        self._tidier = Tidier()

    async def run(
        self,
        work: Callable[[Effort], Result],
        effort: Effort,
        leaving: Callable[[], Awaitable[object]],
    ) -> Result:
        """Do the work in its turn, and again in a slower queue if it needs more effort.

        `leaving` returns once the client has gone. The work then ends with Stopped.
        """
        if effort == Effort.NONE:
            return work(effort)
        _left.set(left := threading.Event())
        outcome: Result | Exception = Stopped()

        async def watch() -> None:
            try:
                await leaving()
            finally:  # also when the service stops
                left.set()
            tasks.cancel_scope.cancel()

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(watch)
            try:
                outcome = await self._in_turn(work, effort)
            except Exception as failure:  # the group would wrap it in an ExceptionGroup
                outcome = failure
            tasks.cancel_scope.cancel()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _in_turn(self, work: Callable[[Effort], Result], effort: Effort) -> Result:
        turns = self._turns[effort]
        if not turns.available_tokens and turns.statistics().tasks_waiting >= self._most_waiting:
            raise Busy
        with anyio.move_on_after(LONGEST_WAIT_SECONDS) as patience:
            await turns.acquire()
        if patience.cancelled_caught:
            raise Busy
        try:
            return await anyio.to_thread.run_sync(self._tidily, work, effort)
        except NeedsMore as need:
            effort = need.effort
        finally:
            turns.release()
        return await self._in_turn(work, effort)

    def _tidily(self, work: Callable[[Effort], Result], effort: Effort) -> Result:
        try:
            return work(effort)
        finally:
            if effort > Effort.LOOKUP:
                self._tidier.tidy()
