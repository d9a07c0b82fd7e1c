"""The table that threads share, with the torn entries that a reader may see planted in it."""

from dataclasses import replace
from itertools import product

import numpy as np

from exhaustive import Exhaustive, trap_game
from guesstree.engine.pool import Pool
from guesstree.engine.score import DEAREST
from guesstree.engine.searcher import Searcher
from guesstree.kernels.state import INFINITE
from guesstree.rules.position import Position


def test_no_mixture_of_two_entries_changes_a_total():
    """Entries for the same words with other turns or losses have keys that are nearly alike."""
    planted = 0
    for seed in range(20):
        game = replace(trap_game(seed), weights=None, max_guesses=4)
        start = Pool.of(Position.of(game))
        pools = [replace(start, turns=turns) for turns in (2, 3, 4)]
        games = [replace(game, max_guesses=pool.turns) for pool in pools]
        totals = [Exhaustive(each, price=DEAREST).total() for each in games]
        searcher = Searcher(start, DEAREST, memory=0)
        table, entries = searcher._search.table, []
        for pool in pools:
            searcher.restart(INFINITE)
            searcher.total(pool)
            entries += table[table["size"] == len(game.answers)].tolist()

        for first, second, value in product(entries, repeat=3):
            for pool, total in zip(pools, totals, strict=True):
                table[:] = np.array((first[0], second[1], *value[2:]), table.dtype)
                assert searcher.total(pool) == total, seed
                planted += 1
    assert planted > 2000
