"""The `recursive` strategy: the search, cut down to a few guesses in each large position.

Without a loss cost it is like the one-turn strategies: it minds the limit on the last turn only,
where it plays the likeliest candidate, and counts every guess until the answer is found.
"""

import hashlib
from dataclasses import replace
from functools import cached_property

import numpy as np

from guesstree.planning.searching import Searching
from guesstree.planning.strategies import MIXED
from guesstree.ranking.order import scores
from guesstree.ranking.pool import Pool
from guesstree.search.limits import NEVER

#: With this few candidates, trying every guess is quicker than drawing up a shortlist.
SMALL = 20


class Recursive(Searching):
    brief = False

    def choose(self, pool: Pool) -> int:
        if len(pool.candidates) <= 2 or pool.turns == 1:
            return int(pool.candidates[0])
        total = self.total(pool)
        hopefuls = self.hopefuls(pool, total + 1)
        return next(g for g in hopefuls if self.total_after(pool, (g,), total + 1) == total)

    def hopefuls(self, pool: Pool, budget: int = NEVER) -> list[int]:
        if pool.turns == 1:
            return [int(pool.candidates[0])]
        if len(pool.candidates) > SMALL:
            return self._shortlist(pool)
        if not self._limit_bites(pool):
            return self._searcher.hopefuls(self._as_searched(pool), budget)
        # Only the guess that would be best with no limit, or this could take very long.
        guess = self._searcher.choose(self._as_searched(pool))
        assert guess is not None
        return [guess]

    def total(self, pool: Pool, budget: int = NEVER) -> int:
        if len(pool.candidates) <= SMALL or (pool.turns < 2 and self._price < NEVER):
            total = self._searcher.total(self._as_searched(pool), budget)
            if total >= budget or not self._limit_bites(pool):
                return total
        parts = pool.candidates.tobytes(), pool.legal.tobytes(), b"%d" % max(pool.turns, 0)
        key = hashlib.blake2b(b"|".join(parts)).digest()
        best, exact = self._known.get(key, (0, False))
        if not exact and best < budget:
            best = budget
            for guess in self.hopefuls(pool):
                shown = pool.patterns(np.array([guess]))
                if shown.min() < shown.max():
                    best = min(best, self.total_after(pool, (guess,), best))
            self._known[key] = best, best < budget
        return best

    def _shortlist(self, pool: Pool) -> list[int]:
        """The best `width` guesses of each mixed strategy: all their firsts, their seconds..."""
        keys = list(dict.fromkeys(key for mixed in MIXED for key in mixed.keys))
        score = dict(zip(keys, scores(pool, pool.playable, keys, self.strategy.bonus), strict=True))
        orders = [np.lexsort([score[key] for key in reversed(mixed.keys)]) for mixed in MIXED]
        best = pool.playable[np.column_stack(orders)[: self.strategy.width]]
        return list(dict.fromkeys(best.ravel().tolist()))

    def _limit_bites(self, pool: Pool) -> bool:
        """Whether the last turn may come with a choice that the search did not know of."""
        if self._price < NEVER or pool.turns < 1 or len(pool.candidates) <= pool.turns + 1:
            return False
        enough = self._searcher.total(self._as_searched(pool)) + 1
        return self._searcher.total(pool, enough) >= enough

    def _as_searched(self, pool: Pool) -> Pool:
        return pool if self._price < NEVER else replace(pool, turns=SMALL + 1)

    @cached_property
    def _known(self) -> dict[bytes, tuple[int, bool]]:
        """For each position met: its total or a bound, and whether it is the total."""
        return {}
