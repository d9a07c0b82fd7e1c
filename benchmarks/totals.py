"""The published totals of the reference folder, each from a tree that the referee has replayed."""

import csv
import time
from itertools import groupby

from benchmarks.bench import Bench, show
from guesstree.engine.engine import planner_for
from guesstree.engine.pool import Pool
from guesstree.engine.strategies import OPTIMAL
from guesstree.rules.position import Position
from guesstree.trees.referee import verify
from guesstree.trees.tree import Proof, Tree


def run(bench: Bench) -> None:
    with (bench.reference / "optimal-totals.csv").open() as file:
        table = list(csv.DictReader(file))
    for (answers, mode), block in groupby(table, lambda row: (row["answers"], row["mode"])):
        rows, start, wrong = list(block), time.perf_counter(), bench.wrong
        game = bench.game(int("".join(filter(str.isdigit, answers))), mode)
        pool = Pool.of(Position.of(game))
        planner = planner_for(OPTIMAL, pool, many_openers=True)
        for row in rows:
            moves = planner.moves(pool, (pool.lexicon.place[row["opener"]],))
            total = verify(Tree(game, moves, "optimal", proof=Proof.OPENER)).total
            bench.expect(f"{row['opener']}, {answers}, {mode}", total, int(row["total"]))
        right, seconds = len(rows) - (bench.wrong - wrong), time.perf_counter() - start
        figure = f"{right} of {len(rows)} agree, {seconds:.0f} s"
        show(f"{answers}, {mode}", figure)
