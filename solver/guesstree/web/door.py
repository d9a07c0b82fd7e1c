"""Every request passes these checks first, and every response gets these headers."""

import asyncio
import ipaddress
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from guesstree.errors import quoted
from guesstree.web.page import POLICY
from guesstree.web.quotas import MOST_QUERY_BYTES
from guesstree.web.replies import Refusal

#: Other caches may keep a response, but must ask each time whether it still holds, since a restart
#: may bring other trees or another page.
_CACHEABLE = (b"cache-control", b"public, no-cache")


def refusal(
    status: int, message: str, kind: str = "bad_request", headers: Mapping[str, str] | None = None
) -> JSONResponse:
    """Refuse a request before the solver has seen it."""
    not_kept = {"Cache-Control": "no-store", **(headers or {})}
    return JSONResponse(Refusal(message, kind).as_json(), status, not_kept)


class Door:
    def __init__(self, app: ASGIApp, edition: str, hosts: Collection[str]) -> None:
        """`hosts` are the names to answer to, besides this machine's own. `*` stands for any."""
        self._app, self._hosts = app, {host.lower() for host in hosts}
        self._is_allowed = lru_cache(maxsize=64)(self._allows)
        self._headers = [
            (b"guesstree-edition", edition.encode()),
            (b"content-security-policy", f"{POLICY}; frame-ancestors 'self'".encode()),
            (b"x-content-type-options", b"nosniff"),
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = message["headers"]
                caching = [] if _CACHEABLE[0] in dict(own) else [_CACHEABLE]
                message = {**message, "headers": [*own, *caching, *self._headers]}
            await send(message)

        reply = (scope["type"] == "http" and self._refusal(scope)) or self._app
        with suppress(asyncio.CancelledError):  # a forced stop cancels requests
            await reply(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        headers = dict(scope["headers"])
        host = headers.get(b"host", b"localhost").decode("latin-1")
        if not self._is_allowed(host):
            name = quoted(re.sub(r":\d*$", "", host))
            way_out = "Start it with --allow-host and that name."
            return refusal(403, f"the service does not answer to {name}. {way_out}")
        if len(scope["query_string"]) > MOST_QUERY_BYTES:
            return refusal(414, f"the query is over {MOST_QUERY_BYTES:,} bytes. Send it by POST.")
        has_body = headers.get(b"content-length", b"0") != b"0" or b"transfer-encoding" in headers
        if has_body and scope["method"] in ("GET", "HEAD"):
            return refusal(413, "a GET takes no body. Put the fields in the query, or use POST.")
        return None

    def _allows(self, host: str) -> bool:
        """Whether a Host header is ours. Any other name may be one that a web page has rebound."""
        with suppress(ValueError):
            name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
            if not self._hosts.isdisjoint({"*", name}) or name.rpartition(".")[2] == "localhost":
                return True
            return bool(ipaddress.ip_address(name))
        return False
