"""The static site in Chromium: what it loads before its first advice, and a slow phone's move."""

import gzip
import random
import shutil
import statistics
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.bench import GUESSTREE, Bench, show, timed
from guesstree.play.options import Options
from guesstree.play.setup import set_up

MOST_BYTES, MOST_MILLISECONDS, SLOWED, MOVES = 200_000, 300, 4, 200

#: Chromium slows only the page's own thread, so the worker's module is timed there.
_MOVES = """async (positions) => {
  const { Solver } = await import(new URL("static/solver.js", location));
  const { lists } = await (await fetch("options.json")).json();
  const { file } = lists.find(({ name, length }) => name === "likely" && length === 5);
  const solver = new Solver(await (await fetch(file)).json());
  solver.lists("crane"); // as the page does while the row is being coloured
  return positions.map((clue) => {
    const start = performance.now();
    solver.advise([clue]);
    return performance.now() - start;
  });
}"""


def run(bench: Bench) -> None:
    folder, sent = bench.scratch / "site", list[str]()
    timed([GUESSTREE, "site", "--out", folder])

    class Counting(SimpleHTTPRequestHandler):
        def log_request(self, *_: object) -> None:
            sent.append(self.path.partition("?")[0].lstrip("/") or "index.html")

    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Counting, directory=str(folder)))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(service_workers="block")
        page.goto(f"http://127.0.0.1:{host.server_port}/")
        page.locator(".move").wait_for()
        size = _compressed(folder, sent)
        show("before the first advice", f"{size / 1000:.0f} kB", "200 kB", size <= MOST_BYTES)
        for name in ("I played this", "All grey"):
            page.get_by_role("button", name=name).click()
        page.locator(".move").wait_for()
        show("before the second", f"{_compressed(folder, sent) / 1000:.0f} kB")

        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        taken = page.evaluate(_MOVES, _second_moves())
    host.shutdown()
    show(
        f"a live second move on `likely`, slowed {SLOWED} times, over {MOVES} games",
        f"median {statistics.median(taken):.0f} ms, first {taken[0]:.0f} ms, "
        f"{sum(ms > MOST_MILLISECONDS for ms in taken)} over, slowest {max(taken):.0f} ms",
        f"{MOST_MILLISECONDS} ms",
        max(taken) <= MOST_MILLISECONDS,
    )


def _compressed(folder: Path, paths: list[str]) -> int:
    files = filter(Path.is_file, map(folder.joinpath, set(paths)))
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def _second_moves() -> list[str]:
    """A common word for an opener, and another for the answer."""
    game, chance = set_up(Options()).game, random.Random(0)
    return [str(game.clue_for(*chance.sample(game.answers, 2))) for _ in range(MOVES)]
