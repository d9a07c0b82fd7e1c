"""Close connections that do nothing. uvicorn itself times out only those between requests."""

import asyncio
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.auto import AutoHTTPProtocol

from guesstree.web.quotas import IDLE_SECONDS


class Impatient(AutoHTTPProtocol):  # type: ignore[misc, valid-type]
    def connection_made(self, transport: asyncio.Transport) -> None:
        super().connection_made(transport)
        self._timer = self.loop.call_later(IDLE_SECONDS, self._look, None)

    def connection_lost(self, reason: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(reason)

    def _look(self, request: Any) -> None:
        """Close the connection if no request has followed `request` and that one is not at work.

        `request` was the latest one at the last look.
        """
        at_work = request and not (request.response_complete or self.flow.write_paused)
        if self.cycle is request and not at_work:
            self.transport.abort()
        else:
            self._timer = self.loop.call_later(IDLE_SECONDS, self._look, self.cycle)


def allow_many() -> None:
    """Raise the limit on open files, which is often 1,024, as far as is of any use."""
    with suppress(ImportError, OSError, ValueError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
