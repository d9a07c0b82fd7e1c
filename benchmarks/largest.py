"""All 12,972 guesses as answers: one opener's tree, and what a proof over all would take."""

import sys

from benchmarks.bench import Bench, show, timed, watched

TOTAL = 52896
OPENERS = "crane moist fuzzy tares dwarf gumbo oxide jumpy pilot abbey"
#: Prints the seconds that each opener takes to hold to the total, up to a minute.
_REFUTE = """import contextlib, json, sys, time, guesstree
from guesstree.engine.limit import Limit, Stopped
from guesstree.engine.pool import Pool
from guesstree.engine.searcher import Searcher
from guesstree.rules.position import Position
pool, seconds = Pool.of(Position.of(guesstree.load_game(sys.argv[1]))), {}
searcher, total = Searcher(pool, many_openers=True), int(sys.argv[2])
for word in sys.argv[3].split():
    start = time.time()
    with contextlib.suppress(Stopped):
        within = searcher.within(Limit(deadline=start + 60))
        assert within.total(pool, total, pool.lexicon.place[word]) >= total
    seconds[word] = time.time() - start
print(json.dumps(seconds))"""


def run(bench: Bench) -> None:
    built = watched(bench.tree(*bench.flags(12972), "--opener", "lants", "--jobs", 1))
    bench.expect("lants, 12972", built.fields["total"], TOTAL)
    figure = f"{built.seconds:.0f} s, {built.largest:.0f} MB"
    show("the tree from lants, one core", figure, "1 GB a worker", built.largest <= 1024)

    job = ["-c", _REFUTE, bench.lists(12972)[0], TOTAL, OPENERS]
    ours = timed([sys.executable, *job]).fields
    each = ", ".join(f"{word} {seconds:.1f}" for word, seconds in ours.items())
    show("holding ten openers to that total", f"{sum(ours.values()):.0f} s: {each}")
    hours = sum(ours.values()) / len(ours) * 12972 / 2 / 3600
    show("  all openers at that pace, on two cores", f"{hours:.1f} h")
    if bench.release:
        theirs = sum(timed([bench.release.with_name("python"), *job]).fields.values())
        gain = theirs / sum(ours.values())
        show(
            "  the release", f"{theirs:.0f} s, which we beat {gain:.1f} times", "5 times", gain >= 5
        )
