"""A folder on a static host, and Chromium to visit it."""

import gzip
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright


class Hosted(NamedTuple):
    folder: Path
    address: str
    browser: Browser
    #: The paths that the host has sent.
    sent: list[str]

    def visit(self, path: str = "", **options: Any) -> Page:
        """Open a page as on a first visit, with nothing cached."""
        page = self.browser.new_page(base_url=self.address, **options)
        page.goto(path)
        return page

    def bytes_sent(self) -> int:
        """As a host that compresses would have sent them."""
        files = filter(Path.is_file, map(self.folder.joinpath, set(self.sent)))
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


@contextmanager
def hosted(folder: Path) -> Iterator[Hosted]:
    sent = list[str]()

    class Counting(SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            sent.append(self.path.partition("?")[0].lstrip("/") or "index.html")

    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Counting, directory=str(folder)))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield Hosted(folder, f"http://127.0.0.1:{host.server_port}/", browser, sent)
    host.shutdown()
