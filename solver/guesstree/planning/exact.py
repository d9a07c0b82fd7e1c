"""The `optimal` strategy: the exact search, over every legal guess."""

from guesstree.planning.searching import Searching
from guesstree.ranking.pool import Pool
from guesstree.rules.moves import Moves, depth_of
from guesstree.search.limits import NEVER


class Exact(Searching):
    batch = 200

    def total(self, pool: Pool, budget: int = NEVER) -> int:
        return self._searcher.total(pool, budget)

    def hopefuls(self, pool: Pool, budget: int = NEVER) -> list[int]:
        return self._searcher.hopefuls(pool, budget)

    def total_after(self, pool: Pool, guess: int, budget: int = NEVER) -> int:
        return self._searcher.total_after(pool, guess, budget)

    def accepts(self, moves: Moves, pool: Pool) -> bool:
        return depth_of(moves) <= pool.turns
