"""Results drawn from the peer's tables of every opener, each found again by our search."""

import random
import time
from functools import partial
from pathlib import Path

from benchmarks.bench import Bench, show
from guesstree.building.crew import Crew
from guesstree.building.work import Work
from guesstree.engine.limit import NO_LIMIT
from guesstree.engine.planner import Planner
from guesstree.engine.pool import Pool
from guesstree.engine.score import NEVER
from guesstree.engine.strategies import OPTIMAL
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.rules.position import Position

#: The date in a table's name, and the file of its guesses.
GUESSES = {
    "20220215": "wordlist_nyt20220215_all",
    "20220316": "wordlist_nyt20220316_all",
    "20220830": "wordlist_nyt20220830_all",
    "20230701": "wordlist_all",
}
MODES = {"easy": "normal", "hard": "hard"}
FROM_EACH = 250
#: The total that the tables give to an opener that has no tree.
NO_TREE = 1_000_000_000


def run(bench: Bench) -> None:
    if not bench.tables:
        print("No tables were given (make bench TABLES=path/to/a/clone/of/alex1770/wordle).")
        return
    for date, guesses in GUESSES.items():
        lists = bench.tables / f"wordlist_nyt{date}_hidden", bench.tables / guesses
        for kind, mode in MODES.items():
            pool = Pool.of(Position.of(set_up(Options(*lists, mode=mode)).game))
            _check(bench, bench.tables / f"results_{kind}_nyt{date}", pool)


def _check(bench: Bench, table: Path, pool: Pool) -> None:
    rows, start, wrong = table.read_text().splitlines(), time.perf_counter(), bench.wrong
    drawn = {
        opener: NEVER if int(total) == NO_TREE else int(total)
        for opener, _, total in map(str.split, random.Random(table.name).sample(rows, FROM_EACH))
    }
    tasks = (partial(_total, opener, published) for opener, published in drawn.items())
    totals = Crew(OPTIMAL, pool, Work(), NO_LIMIT, brief=False, in_kernels=True).run(tasks)
    for opener, total in totals:
        bench.expect(f"{opener} in {table.name}", total, drawn[opener])
    right, without_tree = len(drawn) - (bench.wrong - wrong), [*drawn.values()].count(NEVER)
    figure = f"{right} of {len(drawn)} agree, {without_tree} of them with no tree"
    show(table.name, f"{figure}, {time.perf_counter() - start:.0f} s")


def _total(opener: str, published: int, planner: Planner) -> tuple[str, int]:
    """A total below the budget is exact, and any other result is above the published one."""
    pool, budget = planner.root, min(published + 1, NEVER)
    return opener, planner.total(pool, (pool.lexicon.place[opener],), budget)
