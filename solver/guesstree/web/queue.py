"""Live work waits in this queue, and runs on threads so that lookups never wait for it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from functools import partial, wraps
from typing import ParamSpec, TypeVar

from starlette.types import Receive

from guesstree.errors import GuesstreeError
from guesstree.web.memory import Tidier
from guesstree.web.quotas import LONGEST_WAIT_SECONDS, MOST_WAITING, RANKINGS_AT_ONCE

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

#: What the client of the request in hand sends next.
CLIENT: ContextVar[Receive] = ContextVar("client")


class Busy(GuesstreeError):
    """The service cannot take the request now."""

    kind = "busy"


_TOO_MANY = "the service has too many rankings waiting. Try again in a moment."


class Abandoned(Exception):
    """The client left before its turn came."""


class Queue:
    """A queue that serves the first comer first. It belongs to one event loop."""

    def __init__(self, most_waiting: int = MOST_WAITING) -> None:
        self._turns = asyncio.Semaphore(RANKINGS_AT_ONCE)
        self._room = RANKINGS_AT_ONCE + most_waiting
        self._tidier = Tidier()

    async def run(self, work: Callable[[], Result]) -> Result:
        """Do the work in its turn. Raises Busy if the queue is full or the turn is long coming."""
        if not self._room:
            raise Busy(_TOO_MANY)
        self._room -= 1
        try:
            await self._await_turn()
            try:
                return await asyncio.to_thread(self._tidier.after, work)
            finally:
                self._turns.release()
        finally:
            self._room += 1

    async def _await_turn(self) -> None:
        if not self._turns.locked():
            await self._turns.acquire()
            return
        turn, leaving = asyncio.create_task(self._turns.acquire()), asyncio.create_task(_leaving())
        try:
            await asyncio.wait(
                [turn, leaving], timeout=LONGEST_WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED
            )
            if not turn.done():
                raise Abandoned if leaving.done() else Busy(_TOO_MANY)
        finally:
            turn.cancel()
            leaving.cancel()

    def runs(self, work: Callable[Arguments, Result]) -> Callable[Arguments, Awaitable[Result]]:
        """Decorate a route so that all of it waits its turn."""

        @wraps(work)
        async def queued(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            return await self.run(partial(work, *args, **kwargs))

        return queued


async def _leaving() -> None:
    """Return once the client has gone, which a caller outside any request never has."""
    receive = CLIENT.get(asyncio.Future)
    while (await receive())["type"] != "http.disconnect":
        pass
