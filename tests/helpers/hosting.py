"""A static host on loopback, with the site in a subfolder. It can misbehave as real ones do.

Like GitHub Pages, it compresses text and gives no ranges. It speaks HTTP/1.1, over one link that
can be slow or lost. The benchmark uses it too.
"""

import gzip
import hashlib
import mimetypes
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SUBFOLDER = "/any/path/"

_PACKET = 8192
_COMPRESSED = (".html", ".css", ".js", ".json", ".svg", ".txt", ".wasm")


@lru_cache(256)
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, 6)


def _never(_: str) -> bool:
    return False


class Host(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder = folder
        self.address = f"http://127.0.0.1:{self.server_port}{SUBFOLDER}"
        #: The paths that were asked for, from the site's folder, and the bytes of all bodies sent.
        self.asked = list[str]()
        self.sent = 0
        #: The bytes a second that all connections share, and the seconds before each reply.
        self.rate, self.delay = float("inf"), 0.0
        self.redirects_index = False
        #: What the host makes of a file's content.
        self.edits: Callable[[str, bytes], bytes] = lambda _, content: content
        #: Tests of a path: whether it gets a 404, whether it gets no answer until `released`, and
        #: whether the link is lost halfway through it.
        self.lacks = self.stalls = self.cuts = _never
        self.released = threading.Event()
        #: A lost link breaks each connection or, if it `is_silent`, leaves it hanging for good.
        self.is_lost = self.is_silent = False
        self.closed = threading.Event()
        self._link, self._free_at = threading.Lock(), 0.0

    def restore(self) -> None:
        self.cuts, self.is_lost = _never, False

    def check_link(self) -> None:
        if self.is_lost:
            if self.is_silent:
                self.closed.wait()
            raise ConnectionError

    def take_link(self, size: int) -> None:
        """Wait until the link has carried so many bytes."""
        self.check_link()
        with self._link:
            self._free_at = until = max(self._free_at, time.monotonic() - 0.02) + size / self.rate
            self.sent += size
        time.sleep(max(until - time.monotonic(), 0))


class _Files(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Host

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        host = self.server
        asked = self.path.partition("?")[0].removeprefix(SUBFOLDER)
        path = asked or "index.html"
        host.check_link()
        host.asked.append(path)
        if host.stalls(path):
            host.released.wait()
        time.sleep(host.delay)
        if host.redirects_index and asked == "index.html":
            self._send(path, 308, b"", {"Location": SUBFOLDER})
        elif host.lacks(path) or path.startswith("/") or not (host.folder / path).is_file():
            self._send(path, 404, b"<p>There is no such file.", {"Content-Type": "text/html"})
        else:
            self._send_file(path, host.edits(path, (host.folder / path).read_bytes()))

    def do_POST(self) -> None:
        self.server.asked.append(f"POST {self.path}")
        self.send_error(405)

    def _send_file(self, path: str, content: bytes) -> None:
        tag = f'"{hashlib.sha256(content).hexdigest()}"'
        headers = {"ETag": tag, "Cache-Control": "no-cache"}
        if self.headers["If-None-Match"] == tag:
            return self._send(path, 304, b"", headers)
        headers["Content-Type"] = mimetypes.guess_type(path)[0] or "application/octet-stream"
        if path.endswith(_COMPRESSED):
            content, headers["Content-Encoding"] = _compressed(content), "gzip"
        return self._send(path, 200, content, headers)

    def _send(self, path: str, status: int, body: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        length = {} if status == 304 else {"Content-Length": str(len(body))}
        for name, value in (headers | length).items():
            self.send_header(name, value)
        self.end_headers()
        for start in range(0, len(body), _PACKET):
            packet = body[start : start + _PACKET]
            if 2 * (start + len(packet)) > len(body) and self.server.cuts(path):
                self.server.is_lost = True
            self.server.take_link(len(packet))
            self.wfile.write(packet)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def hosting(folder: Path) -> Iterator[Host]:
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.01]).start()
        try:
            yield host
        finally:
            host.is_lost = True  # for the connections that are kept alive
            host.released.set()
            host.closed.set()
            host.shutdown()
