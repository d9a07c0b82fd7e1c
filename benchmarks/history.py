"""A history of 5,000 games, opened in the terminal and in the page."""

import datetime
import json
import random
import statistics
from collections.abc import Iterator

from benchmarks.bench import GUESSTREE, Bench, medians, show, timed
from benchmarks.hosted import hosted
from guesstree.history.file import history_file
from guesstree.play.options import Options
from guesstree.play.setup import set_up

GAMES, MOST_SECONDS = 5000, 1


def run(bench: Bench) -> None:
    timed([GUESSTREE, "review", "crane", "moist", "chord", "abide", "--answer", "abide", "--keep"])
    kept = json.loads(history_file().read_bytes())
    folder = bench.scratch / "site"
    timed([GUESSTREE, "site", "--out", folder])
    for title, past in ((f"{GAMES:,} games", 0), ("  each with 1,400 past answers", 1400)):
        history_file().write_text("".join(_lines(kept, past)))
        (seconds,) = medians([GUESSTREE, "history"])
        show(f"{title}, in the terminal", f"{seconds:.2f} s", "1 s", seconds <= MOST_SECONDS)
        with hosted(folder) as site, site.visit("?view=history") as page:
            page.get_by_text("No games are kept yet").wait_for()
            page.locator("#history-file").set_input_files(history_file())
            page.get_by_text(f"Added {GAMES:,} games").wait_for()
            page.wait_for_function("() => navigator.serviceWorker.controller")
            taken = []
            for _ in range(5):
                page.reload()
                drawn = "() => document.querySelector('.headline') && performance.now() / 1000"
                taken.append(page.wait_for_function(drawn).json_value())
        seconds = statistics.median(taken)
        show("  in the page, from its reload", f"{seconds:.2f} s", "1 s", seconds <= MOST_SECONDS)
    history_file().unlink()


def _lines(kept: dict[str, object], past: int) -> Iterator[str]:
    """One real game's figures, for other words on each day."""
    chance, words = random.Random(0), set_up(Options()).game.answers
    options = {"answers": "likely"} | ({"used": ",".join(words[:past])} if past else {})
    for day in range(GAMES):
        date = datetime.date(2013, 1, 1) + datetime.timedelta(day)
        guesses = chance.sample(words, 4)
        own = {"id": f"{day:010x}", "date": str(date), "guesses": guesses, "answer": guesses[-1]}
        yield json.dumps(kept | own | {"options": options}) + "\n"
