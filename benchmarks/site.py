"""The static site in Chromium: what it loads, how soon it is ready, its speed and its memory."""

import io
import random
import statistics
import tarfile
import time

from benchmarks.bench import GUESSTREE, Bench, show, timed
from benchmarks.hosted import Hosted, hosted
from guesstree.files import MEGABYTE
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.web.catalogue import Catalogue
from guesstree.web.routes import ROUTES
from guesstree.web.runtime import load_runtime

FIRST_BYTES, ENGINE_BYTES, MOST_HEAP = 200_000, 9_000_000, 256 * MEGABYTE
READY_TIMES, MOVE_TIMES = 1.3, 4
STARTS, MOVES = 5, 30

REVIEWS = [
    {"guess": "crane moist abide", "answer": "abide"},
    {"guess": "fuzzy mamma queue vivid kayak abide", "answer": "abide"},
    {"guess": "adieu stomp clown brown", "answer": "brown", "mode": "hard"},
    {"guess": "planet school public", "answer": "public"},
    {"guess": "stare cloud pinky wimpy geode aspic loose", "answer": "wimpy,geode,aspic,loose"},
]

#: The seconds that a question takes, its reply, and the heap after it.
_ASK = """async ([route, fields]) => {
  const start = performance.now();
  const { ask, status } = await import(new URL("static/engine.js", location));
  const reply = await ask(route, fields);
  return [(performance.now() - start) / 1000, reply, status.heap];
}"""
_STOCK_WORKER = """import { loadPyodide } from "./package/pyodide.mjs";
loadPyodide().then(() => postMessage(null));"""
_STOCK_START = """async () => {
  const [start, worker] = [performance.now(), new Worker("stock.js", { type: "module" })];
  await new Promise((resolve) => (worker.onmessage = resolve));
  return (performance.now() - start) / 1000;
}"""


def run(bench: Bench) -> None:
    folder = bench.scratch / "site"
    timed([GUESSTREE, "site", "--out", folder])
    with tarfile.open(fileobj=io.BytesIO(load_runtime(None, print).pyodide)) as stock:
        stock.extractall(folder, filter="data")
    (folder / "stock.js").write_text(_STOCK_WORKER)
    with hosted(folder) as site:
        _sizes(site)
        _starts(site)
        _second_moves(site)
        _heaps(site)


def _sizes(site: Hosted) -> None:
    page = site.visit()
    page.locator(".move").wait_for()
    first = site.bytes_sent()
    show("before the first advice", f"{first / 1000:.0f} kB", "200 kB", first <= FIRST_BYTES)
    page.close()

    site.sent.clear()
    page = site.visit("options.json")
    page.evaluate(_ASK, ["health", {}])
    engine = site.bytes_sent()
    show("the engine", f"{engine / 1e6:.2f} MB", "9 MB", engine <= ENGINE_BYTES)
    page.goto("")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    show("the whole site, kept for offline use", f"{site.bytes_sent() / 1e6:.2f} MB")
    page.close()


def _starts(site: Hosted) -> None:
    """Ready is the first reply that takes numpy and the kernels."""
    ours, stock = [], []
    for _ in range(STARTS):
        with site.visit("options.json") as page:
            stock.append(page.evaluate(_STOCK_START))
        with site.visit("options.json") as page:
            ours.append(page.evaluate(_ASK, ["next", {"clue": "night:bgggg"}])[0])
    ready, own = map(statistics.median, (ours, stock))
    figure = f"{ready:.2f} s, {ready / own:.2f} times Pyodide's own start of {own:.2f} s"
    show(
        "ready, to a first searched move",
        figure,
        f"{READY_TIMES} times",
        ready / own <= READY_TIMES,
    )


def _second_moves(site: Hosted) -> None:
    """A common word for an opener, and another for the answer."""
    game, chance, catalogue = set_up(Options()).game, random.Random(0), Catalogue({})
    clues = [str(game.clue_for(*chance.sample(game.answers, 2))) for _ in range(MOVES + 1)]
    pairs = []
    with site.visit("options.json") as page:
        for clue in clues:
            start = time.perf_counter()
            _, native = ROUTES["next"].reply(catalogue, {"clue": clue})
            seconds = time.perf_counter() - start
            in_browser, reply, _ = page.evaluate(_ASK, ["next", {"clue": clue}])
            assert (reply["guess"], reply["proved"]) == (native["guess"], native["proved"])
            pairs.append((in_browser, seconds))
    browser, native_seconds = zip(*pairs[1:], strict=True)  # the first has the start in it
    times = sum(browser) / sum(native_seconds)
    show(
        f"{MOVES} second moves on `likely`",
        f"{times:.1f} times native in all, and {max(a / b for a, b in pairs[1:]):.1f} at the most; "
        f"median {statistics.median(browser):.2f} s, slowest {max(browser):.2f} s",
        f"{MOVE_TIMES} times",
        times <= MOVE_TIMES,
    )


def _heaps(site: Hosted) -> None:
    for game in REVIEWS:
        with site.visit("options.json") as page:
            page.evaluate(_ASK, ["health", {}])
            seconds, _, heap = page.evaluate(_ASK, ["review", game])
        figure = f"{seconds:.1f} s, a heap of {heap / MEGABYTE:.0f} MB"
        show(f"the review of {game['guess']}", figure, "under 256 MB", heap < MOST_HEAP)
