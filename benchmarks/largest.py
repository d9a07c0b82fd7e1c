"""All 12,972 guesses as answers: one opener's tree, and what a proof over all would take."""

import random
import statistics
import time

from benchmarks.bench import Bench, show, watched
from guesstree.engine.limit import Limit, Stopped
from guesstree.engine.pool import Pool
from guesstree.engine.searcher import Searcher
from guesstree.rules.position import Position

TOTAL = 52896
SAMPLE, MOST_SECONDS = 12, 10


def run(bench: Bench) -> None:
    built = watched(bench.tree(*bench.flags(12972), "--opener", "lants", "--jobs", 1))
    bench.expect("lants, 12972", built.fields["total"], TOTAL)
    figure = f"{built.seconds:.0f} s, {built.largest:.0f} MB"
    show("the tree from lants, one core", figure, "1 GB a worker", built.largest <= 1024)

    pool, seconds = Pool.of(Position.of(bench.game(12972))), []
    searcher = Searcher(pool, many_openers=True)
    for word in random.Random(0).sample(pool.game.guesses, SAMPLE):
        start = time.monotonic()
        limit = Limit(deadline=time.time() + MOST_SECONDS)
        try:
            searcher.within(limit).total(pool, TOTAL, pool.lexicon.place[word])
        except Stopped:
            print(f"{word} was not refuted within {MOST_SECONDS} s")
        seconds.append(time.monotonic() - start)
    hours = statistics.mean(seconds) * len(pool.game.guesses) / 2 / 3600
    figure = (
        f"{statistics.mean(seconds):.1f} s each, so at least {hours:.1f} h on two cores for all"
    )
    show(f"holding {SAMPLE} drawn openers to that total", figure)
