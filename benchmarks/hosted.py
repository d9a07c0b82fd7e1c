"""A folder on the tests' static host, and Chromium to visit it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from tests.helpers.hosting import Host, hosting


class Hosted(NamedTuple):
    host: Host
    browser: Browser

    def visit(self, path: str = "", **options: Any) -> Page:
        """Open a page as on a first visit, with nothing cached."""
        page = self.browser.new_page(base_url=self.host.address, **options)
        page.goto(path)
        return page


@contextmanager
def hosted(folder: Path) -> Iterator[Hosted]:
    with hosting(folder) as host, sync_playwright() as playwright:
        yield Hosted(host, playwright.chromium.launch(executable_path=shutil.which("chromium")))
