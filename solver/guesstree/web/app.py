"""Put the service together: the routes over HTTP, the page, and what stands in front of them."""

import hashlib
import json
import mimetypes
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

import anyio
from cachetools import LRUCache
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount
from starlette.routing import Route as Path
from starlette.staticfiles import StaticFiles

from guesstree.engine.limit import Stopped
from guesstree.errors import quoted
from guesstree.formats import MALFORMED, require
from guesstree.web.asking import Effort, Route
from guesstree.web.catalogue import Catalogue
from guesstree.web.door import Door, refusal
from guesstree.web.fields import SEE_DESCRIPTION
from guesstree.web.page import FOLDER
from guesstree.web.queues import Busy, Queues
from guesstree.web.quotas import (
    CACHE_BYTES,
    LONG_BODIES_AT_ONCE,
    LONGEST_BODY_SECONDS,
    MOST_BODY_BYTES,
)
from guesstree.web.routes import ROUTES
from guesstree.web.schema import API, description

_METHODS = ("GET", "HEAD", "POST")
_NOT_KEPT = {"Cache-Control": "no-store"}
#: The bytes of Python's own objects around a cached reply.
_OVERHEAD = 500


def create_app(
    catalogue: Catalogue, origins: Sequence[str] = (), hosts: Collection[str] = ()
) -> Starlette:
    """Return the service, which pages on `origins` may call, and which answers to `hosts`.

    Apps with the same trees and secret give the same replies.
    """
    mimetypes.add_type("text/javascript", ".js")  # some systems call a script plain text
    api, described = _Api(catalogue), description()

    async def describe(_: Request) -> Response:
        return JSONResponse(described)

    async def page(_: Request) -> Response:
        return FileResponse(FOLDER / "index.html")

    paths = [
        *(Path(f"{API}/{name}", partial(api.answer, name), methods=_METHODS) for name in ROUTES),
        Path(f"{API}/openapi.json", describe),
        Path("/", page),
        Mount("/static", StaticFiles(directory=FOLDER)),
    ]
    middleware = [Middleware(Door, catalogue.offer.edition, hosts)]
    if origins:
        shared: dict[str, Any] = {"allow_headers": ["*"], "expose_headers": ["ETag", "Retry-After"]}
        middleware.insert(0, Middleware(CORSMiddleware, origins, _METHODS, **shared))
    app = Starlette(
        routes=paths, middleware=middleware, exception_handlers={HTTPException: _refuse}
    )
    app.router.redirect_slashes = False  # a redirect would lose the path that a proxy serves under
    return app


class _Cached(NamedTuple):
    body: bytes
    tag: str


class _Api:
    """The routes, behind a cache of the replies that were last asked for."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._queues = catalogue, Queues()
        self._cache = LRUCache[bytes, _Cached](CACHE_BYTES, lambda kept: len(kept.body) + _OVERHEAD)
        self._long_bodies = anyio.Semaphore(LONG_BODIES_AT_ONCE)

    async def answer(self, name: str, request: Request) -> Response:
        if ROUTES[name].most_bytes <= MOST_BODY_BYTES:
            return await self._answer(name, request)
        async with self._long_bodies:
            return await self._answer(name, request)

    async def _answer(self, name: str, request: Request) -> Response:
        try:
            body = await _body_of(request, ROUTES[name].most_bytes)
            key = hashlib.sha256(b"\0".join([name.encode(), request.scope["query_string"], body]))
            if (cached := self._cache.get(key.digest())) is None:
                route = ROUTES[name]
                work = partial(self._reply, route, request, body)
                status, content = await self._queues.run(
                    work, route.effort, partial(_left, request)
                )
                if status != 200 or not route.is_cacheable:
                    return Response(content, status, _NOT_KEPT, "application/json")
                cached = _Cached(content, f'"{hashlib.sha256(content).hexdigest()[:20]}"')
                if self._cache.getsizeof(cached) <= CACHE_BYTES:
                    self._cache[key.digest()] = cached
        except Busy:
            waiting = "the service has too many requests waiting. Try again in a moment."
            return refusal(429, waiting, "busy", {"Retry-After": "1"})
        except (Stopped, ClientDisconnect):
            return Response(status_code=499)  # which nobody is left to read
        if request.method != "POST" and cached.tag in request.headers.get("if-none-match", ""):
            return Response(None, 304, {"ETag": cached.tag})
        return Response(cached.body, 200, {"ETag": cached.tag}, "application/json")

    def _reply(
        self, route: Route, request: Request, body: bytes, allowed: Effort
    ) -> tuple[int, bytes]:
        fields: dict[str, object] = {
            n: request.query_params.getlist(n) for n in request.query_params
        }
        status, reply = route.reply(self._catalogue, fields | _fields_in(body), allowed)
        return status, json.dumps(reply, separators=(",", ":"), ensure_ascii=False).encode(
            errors="replace"
        )


async def _body_of(request: Request, most_bytes: int) -> bytes:
    body = bytearray()
    if request.method != "POST":
        return b""
    with anyio.move_on_after(LONGEST_BODY_SECONDS):
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                raise HTTPException(413, f"the body is over {most_bytes:,} bytes. Shorten it.")
        return bytes(body)
    raise Busy


def _fields_in(body: bytes) -> dict[str, object]:
    try:
        fields = json.loads(body or "{}")
        require(isinstance(fields, dict))
    except MALFORMED:
        raise HTTPException(400, "the body is not a JSON object. Send the fields as one.") from None
    return fields


async def _left(request: Request) -> None:
    """Return once the client has gone."""
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def _refuse(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if error.status_code == 404:
        path = quoted(request.scope["path"])
        return refusal(404, f"there is nothing at {path}. {SEE_DESCRIPTION}")
    if error.status_code == 405:
        message = "this takes only GET and HEAD, or for a route POST. Use one."
        return refusal(405, message, headers=error.headers)
    return refusal(error.status_code, error.detail)
