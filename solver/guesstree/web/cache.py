"""Cache whole replies in front of the routes, and answer revalidations."""

import hashlib
from collections import OrderedDict
from typing import NamedTuple

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from guesstree.web.quotas import CACHE_BYTES

#: The Cache-Control of a reply that depends on its URL and the trees alone. Other caches may keep
#: it, but must ask each time whether it still holds, since a restart may bring other trees.
CACHEABLE = "public, no-cache"

_OVERHEAD = 1000  # bytes of headers and of Python's objects around an entry


class _Reply(NamedTuple):
    headers: list[tuple[bytes, bytes]]
    body: bytes
    tag: bytes

    async def send_to(self, scope: Scope, send: Send) -> None:
        known = self.tag in dict(scope["headers"]).get(b"if-none-match", b"")
        headers = [(b"cache-control", CACHEABLE.encode())] if known else self.headers
        start = {"status": 304 if known else 200, "headers": [*headers, (b"etag", self.tag)]}
        await send({"type": "http.response.start", **start})
        await send({"type": "http.response.body", "body": b"" if known else self.body})


class ReplyCache:
    """A cache of the cacheable replies that were last asked for, up to `most_bytes` in all."""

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
            await reply.send_to(scope, send)
            return
        headers: list[tuple[bytes, bytes]] = []

        async def send_and_keep(message: Message) -> None:
            if (b"cache-control", CACHEABLE.encode()) in message.get("headers", ()):
                headers.extend(message["headers"])
            elif headers:
                tag = f'"{hashlib.sha256(message["body"]).hexdigest()[:20]}"'
                self._keep(url, reply := _Reply(headers, message["body"], tag.encode()))
                await reply.send_to(scope, send)
            else:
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
