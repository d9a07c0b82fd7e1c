"""The static site in Chromium: what it loads, how soon it is ready, its speed and its memory."""

import io
import math
import random
import statistics
import tarfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.bench import GUESSTREE, Bench, show, timed
from benchmarks.hosted import Hosted, hosted
from guesstree.files import MEGABYTE
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.web.catalogue import Catalogue
from guesstree.web.routes import ROUTES
from guesstree.web.runtime import load_runtime

#: A slow link's bytes a second, and its seconds to the host and back.
SLOW_RATE, ROUND_TRIP = 200_000, 0.1
LONGEST_VISIT = 120
MOST_HEAP = 256 * MEGABYTE
READY_TIMES, MOVE_TIMES = 1.3, 4
STARTS, MOVES = 5, 30

REVIEWS = [
    {"guess": "crane moist abide", "answer": "abide"},
    {"guess": "fuzzy mamma queue vivid kayak abide", "answer": "abide"},
    {"guess": "adieu stomp clown brown", "answer": "brown", "mode": "hard"},
    {"guess": "planet school public", "answer": "public"},
    {"guess": "stare cloud pinky wimpy geode aspic loose", "answer": "wimpy,geode,aspic,loose"},
]

_ADVISED = "document.querySelector('.move')"
_SEARCHED = "/Proved|best found/.test(document.querySelector('#solve-outlook')?.textContent)"
_SAYS_READY = "document.querySelector('#loading')?.dataset.state === 'ready'"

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
    _first_visits(bench, folder)
    with hosted(folder) as site:
        _starts(site)
        _second_moves(site)
        _heaps(site)


class _Reached(NamedTuple):
    seconds: float
    sent: int

    def __str__(self) -> str:
        if math.isinf(self.seconds):
            return f"not within {LONGEST_VISIT} s and {self.sent / 1e6:.2f} MB"
        return f"{self.sent / 1e6:.2f} MB, {self.seconds:.1f} s"


def _first_visits(bench: Bench, folder: Path) -> None:
    """The release's site says nothing of offline use, so its service worker is watched for."""
    ours, theirs = _first_visit(folder, _SAYS_READY), None
    if bench.release:
        timed([bench.release.with_name(GUESSTREE.name), "site", "--out", bench.scratch / "release"])
        theirs = _first_visit(bench.scratch / "release", "navigator.serviceWorker.controller")
    for stage, reached in ours.items():
        what, figure = f"at {SLOW_RATE // 1000} kB/s, to {stage}", str(reached)
        if theirs:
            figure += f", against the release's {theirs[stage]}"
            show(what, figure, "no later", reached.seconds <= theirs[stage].seconds)
        else:
            show(what, figure)


def _first_visit(folder: Path, is_kept: str) -> dict[str, _Reached]:
    """Open the site over a slow link, and play an opener that no tree has."""
    awaited = {"the first advice": _ADVISED, "the first searched move": _SEARCHED}
    awaited['"Ready offline"'] = is_kept
    reached = dict[str, _Reached]()
    with hosted(folder) as site, site.browser.new_page() as page:
        site.host.rate, site.host.delay = SLOW_RATE, ROUND_TRIP
        start = time.perf_counter()
        page.goto(site.host.address, wait_until="commit")
        while awaited.keys() - reached and time.perf_counter() < start + LONGEST_VISIT:
            for stage, script in awaited.items():
                if stage not in reached and page.evaluate(f"Boolean({script})"):
                    reached[stage] = _Reached(time.perf_counter() - start, site.host.sent)
                    if script == _ADVISED:
                        page.keyboard.type("audio")
                        page.get_by_role("button", name="All grey").click()
            time.sleep(0.1 if reached else 0.01)
        return {stage: reached.get(stage, _Reached(math.inf, site.host.sent)) for stage in awaited}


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
