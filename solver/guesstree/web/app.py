"""Put the service together: the API, the page, and what stands in front of them."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Response
from fastapi.middleware.cors import CORSMiddleware

from guesstree import __version__
from guesstree.web import routes
from guesstree.web.cache import CACHEABLE, ReplyCache
from guesstree.web.catalogue import Catalogue
from guesstree.web.door import Door
from guesstree.web.page import POLICY, TYPES, page_files
from guesstree.web.queue import Queue
from guesstree.web.refusals import STATUSES, explain_refusals
from guesstree.web.schema import Refusal, model_of
from guesstree.web.tokens import Tokens

API = "/api/v1"

_PAGE_HEADERS = {
    "Cache-Control": CACHEABLE,
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
}


def create_app(catalogue: Catalogue, secret: bytes, origins: Sequence[str] = ()) -> FastAPI:
    """Return the service, which pages on `origins` may call.

    Apps with the same trees and secret give the same replies.
    """
    app = FastAPI(
        title="guesstree",
        summary="The best next guess in a Wordle-style puzzle, and why.",
        version=__version__,
        openapi_url=f"{API}/openapi.json",
        docs_url=None,  # both viewers load from another host
        redoc_url=None,
        redirect_slashes=False,  # a redirect would lose the path that a proxy serves it under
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
    for name, content in page_files().items():
        path = "/" if name == "index.html" else f"/static/{name}"
        app.add_route(path, _sender(content, TYPES[Path(name).suffix]))
    explain_refusals(app)
    app.add_middleware(ReplyCache)
    app.add_middleware(Door, catalogue.offer.edition)
    if origins:
        shared: dict[str, Any] = {"allow_headers": ["*"], "expose_headers": ["ETag", "Retry-After"]}
        app.add_middleware(CORSMiddleware, origins, allow_methods=["GET", "HEAD"], **shared)
    return app


def _sender(content: bytes, media_type: str) -> Callable[[object], Awaitable[Response]]:
    async def send(_request: object) -> Response:
        return Response(content, headers=_PAGE_HEADERS, media_type=media_type)

    return send
