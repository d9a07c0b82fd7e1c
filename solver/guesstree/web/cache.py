"""A cache of whole replies, in front of the routes."""

from collections import OrderedDict
from typing import NamedTuple

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from guesstree.web.quotas import CACHE_BYTES

#: The Cache-Control of a reply that depends on its URL alone, for this cache and any other.
CACHEABLE = "public, max-age=300"

_OVERHEAD = 1000  # bytes of headers and of Python's objects around an entry


class _Reply(NamedTuple):
    headers: list[tuple[bytes, bytes]]
    body: bytes


class ReplyCache:
    """Keeps the cacheable replies that were last asked for, up to `most_bytes` in all."""

    def __init__(self, app: ASGIApp, most_bytes: int = CACHE_BYTES) -> None:
        self._app = app
        self._room = most_bytes
        self._replies: OrderedDict[bytes, _Reply] = OrderedDict()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET":
            await self._app(scope, receive, send)
            return
        url = scope["raw_path"] + b"?" + scope["query_string"]
        if reply := self._replies.get(url):
            self._replies.move_to_end(url)
            await send({"type": "http.response.start", "status": 200, "headers": reply.headers})
            await send({"type": "http.response.body", "body": reply.body})
            return
        headers: list[tuple[bytes, bytes]] = []

        async def send_and_keep(message: Message) -> None:
            headers.extend(message.get("headers", ()))
            if "body" in message and (b"cache-control", CACHEABLE.encode()) in headers:
                self._keep(url, _Reply(headers, message["body"]))
            await send(message)

        await self._app(scope, receive, send_and_keep)

    def _keep(self, url: bytes, reply: _Reply) -> None:
        if url not in self._replies:  # two requests for it may have been under way
            self._replies[url] = reply
            self._room -= _size(url, reply)
        while self._room < 0:
            self._room += _size(*self._replies.popitem(last=False))


def _size(url: bytes, reply: _Reply) -> int:
    return len(url) + len(reply.body) + _OVERHEAD
