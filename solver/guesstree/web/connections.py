"""Close connections that do nothing. uvicorn itself times out only those between requests.

A connection is watched from two sides: asyncio tells its protocol whether the client reads, and
ASGI tells the app about its requests. Both know the connection by the addresses of its ends.
"""

import asyncio
from contextlib import suppress
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from guesstree.web.quotas import IDLE_SECONDS


class _Watch:
    """A watch looks at a connection now and then, and ends it if it has stood still."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        #: Whether a request, or a part of its body, has come since the last look.
        self.has_moved = False
        #: The requests that the app has in hand, without any that waits for its body.
        self.at_work = 0
        self.client_reads = True
        self._look_later()

    def stop(self) -> None:
        self._timer.cancel()

    def _look_later(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._look)

    def _look(self) -> None:
        if self.has_moved or (self.at_work and self.client_reads):
            self.has_moved = False
            self._look_later()
        else:
            self._transport.abort()


#: The watch on each open connection, by the host and port of its client and then of its server.
_watches: dict[tuple[Any, ...], _Watch] = {}


class Impatient(AutoHTTPProtocol):  # type: ignore[misc, valid-type]
    """This is uvicorn's protocol under a watch. It uses only the methods of `asyncio.Protocol`."""

    def connection_made(self, transport: asyncio.Transport) -> None:
        super().connection_made(transport)
        client, server = (transport.get_extra_info(end) or () for end in ("peername", "sockname"))
        self.__ends = (*client[:2], *server[:2])
        self.__watch = _watches[self.__ends] = _Watch(transport)

    def connection_lost(self, reason: Exception | None) -> None:
        self.__watch.stop()
        if _watches.get(self.__ends) is self.__watch:
            del _watches[self.__ends]
        super().connection_lost(reason)

    def pause_writing(self) -> None:
        self.__watch.client_reads = False
        super().pause_writing()

    def resume_writing(self) -> None:
        self.__watch.client_reads = True
        super().resume_writing()


def watched(app: ASGIApp) -> ASGIApp:
    """Return the app, made to tell the watch on each connection about its requests."""

    async def telling(scope: Scope, receive: Receive, send: Send) -> None:
        watch = _watches.get((*(scope["client"] or ()), *(scope["server"] or ())))
        if watch is None:  # the client has left already
            return await app(scope, receive, send)
        has_more_body = True

        async def receive_told() -> Message:
            nonlocal has_more_body
            if not has_more_body:
                return await receive()
            watch.at_work -= 1
            try:
                message = await receive()
            finally:
                watch.at_work += 1
            watch.has_moved, has_more_body = True, message.get("more_body", False)
            return message

        watch.has_moved = True
        watch.at_work += 1
        try:
            await app(scope, receive_told, send)
        finally:
            watch.at_work -= 1

    return telling


def allow_many() -> None:
    """Raise the limit on open files, which is often 1,024, as far as is of any use."""
    with suppress(ImportError, OSError, ValueError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
