"""The queue for live work, which runs on threads so that lookups never wait for it."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import ParamSpec, TypeVar

from guesstree.errors import GuesstreeError
from guesstree.web.quotas import LONGEST_WAIT_SECONDS, MOST_WAITING, RANKINGS_AT_ONCE

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Busy(GuesstreeError):
    def __init__(self) -> None:
        super().__init__("the service has too many rankings waiting. Try again in a moment.")


class Queue:
    """First come, first served. It belongs to one event loop."""

    def __init__(self, most_waiting: int = MOST_WAITING) -> None:
        self._turns = asyncio.Semaphore(RANKINGS_AT_ONCE)
        self._room = RANKINGS_AT_ONCE + most_waiting

    async def run(self, work: Callable[[], Result]) -> Result:
        """Do the work in its turn. Raises Busy if the queue is full or the turn is long coming."""
        if not self._room:
            raise Busy
        self._room -= 1
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS) as patience, self._turns:
                patience.reschedule(None)
                return await asyncio.to_thread(work)
        except TimeoutError:
            raise Busy from None
        finally:
            self._room += 1

    def runs(self, work: Callable[Arguments, Result]) -> Callable[Arguments, Awaitable[Result]]:
        """Decorate a route so that all of it waits its turn."""

        @wraps(work)
        async def queued(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            return await self.run(partial(work, *args, **kwargs))

        return queued
