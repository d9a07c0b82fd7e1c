"""The service, put together: the API, the page, and what stands in front of them."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Response

from guesstree import __version__
from guesstree.web import routes
from guesstree.web.cache import ReplyCache
from guesstree.web.catalogue import Catalogue
from guesstree.web.queue import Queue
from guesstree.web.refusals import STATUSES, SizeLimits, explain_refusals
from guesstree.web.schema import Refusal, model_of
from guesstree.web.tokens import Tokens

API = "/api/v1"

_STATIC = Path(__file__).with_name("static")
#: Not from `mimetypes`, which on some systems calls a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_PAGE_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
}


def create_app(catalogue: Catalogue, secret: bytes) -> FastAPI:
    """Apps with the same trees and secret give the same replies."""
    app = FastAPI(
        title="guesstree",
        summary="The best next guess in a Wordle-style puzzle, and why.",
        version=__version__,
        openapi_url=f"{API}/openapi.json",
        docs_url=None,  # both viewers load from another host
        redoc_url=None,
        generate_unique_id_function=lambda route: route.path.rpartition("/")[2],
    )
    queue = Queue()
    refusals: dict[int | str, dict[str, Any]] = {
        status: {"model": model_of(Refusal), "description": meaning}
        for status, meaning in STATUSES.items()
    }
    for router in (
        routes.service_routes(catalogue),
        routes.advice_routes(catalogue, queue),
        routes.practice_routes(catalogue, Tokens(secret)),
        routes.tree_routes(catalogue, queue),
    ):
        app.include_router(router, prefix=API, responses=refusals)
    for file in _STATIC.iterdir():
        if file.suffix in _TYPES:
            app.add_route("/" if file.stem == "index" else f"/static/{file.name}", _sender(file))
    explain_refusals(app)
    app.add_middleware(ReplyCache)
    app.add_middleware(SizeLimits)
    return app


def _sender(file: Path) -> Callable[[object], Awaitable[Response]]:
    """A route for one of the page's files, read now."""
    content = file.read_bytes()

    async def send(_request: object) -> Response:
        return Response(content, headers=_PAGE_HEADERS, media_type=_TYPES[file.suffix])

    return send
