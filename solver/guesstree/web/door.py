"""Every request passes these checks first."""

import asyncio
from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from guesstree.web.queue import CLIENT, Abandoned
from guesstree.web.quotas import MOST_QUERY_BYTES
from guesstree.web.refusals import refusal


class Door:
    """The door refuses a long query or any body, treats HEAD as GET, and drops abandoned work."""

    def __init__(self, app: ASGIApp, edition: str) -> None:
        self._app, self._edition = app, (b"guesstree-edition", edition.encode())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope.get("headers", ()))
        reply: ASGIApp = self._app
        if len(scope.get("query_string", b"")) > MOST_QUERY_BYTES:
            reply = refusal(414, f"the query is over {MOST_QUERY_BYTES:,} bytes. Shorten it.")
        elif headers.get(b"content-length", b"0") != b"0" or b"transfer-encoding" in headers:
            reply = refusal(413, "no route takes a body. Use GET, with the fields in the query.")
        if scope.get("method") == "HEAD":  # the server leaves the body out
            scope = {**scope, "method": "GET"}

        async def send_with_edition(message: Message) -> None:
            if message["type"] == "http.response.start":
                message = {**message, "headers": [*message["headers"], self._edition]}
            await send(message)

        CLIENT.set(receive)
        with suppress(Abandoned, asyncio.CancelledError):  # a forced stop cancels requests
            await reply(scope, receive, send_with_edition)
