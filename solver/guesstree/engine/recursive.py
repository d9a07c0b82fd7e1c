"""The `recursive` strategy is the search, cut down to a few guesses in each large position.

Without a loss cost it is like the one-turn strategies: it minds the limit on the last turn only,
where it plays the likeliest candidate, and counts every guess until the answer is found.
"""

import hashlib
from dataclasses import replace
from functools import cached_property

import numpy as np

from guesstree.engine.order import scores
from guesstree.engine.planner import Planner, total_in_stages
from guesstree.engine.pool import Opening, Pool
from guesstree.engine.score import NEVER
from guesstree.engine.searcher import Searcher
from guesstree.engine.strategies import MIXED

#: With this few candidates, trying every guess is quicker than drawing up a shortlist.
SMALL = 20


class Recursive(Planner):
    brief = False

    def choose(self, pool: Pool) -> int:
        if len(pool.candidates) <= 2 or pool.turns == 1:
            return int(pool.candidates[0])
        total = self.total(pool)
        hopefuls = self.hopefuls(pool, total + 1)
        return next(g for g in hopefuls if self.total(pool, (g,), total + 1) == total)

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

    def total(self, pool: Pool, opening: Opening = (), budget: int = NEVER) -> int:
        if opening:
            return total_in_stages(self, pool, opening, budget, self._lower_bound)
        if len(pool.candidates) <= SMALL or (pool.turns < 2 and self.price < NEVER):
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
                    best = min(best, self.total(pool, (guess,), best))
            self._known[key] = best, best < budget
        return best

    def _shortlist(self, pool: Pool) -> list[int]:
        """Return the best `width` guesses of each mixed strategy, in order of their ranks."""
        keys = list(dict.fromkeys(key for mixed in MIXED for key in mixed.keys))
        values = scores(pool, pool.playable, keys, self.strategy.bonus, self.limit)
        score = dict(zip(keys, values, strict=True))
        orders = [np.lexsort([score[key] for key in reversed(mixed.keys)]) for mixed in MIXED]
        best = pool.playable[np.column_stack(orders)[: self.strategy.width]]
        return list(dict.fromkeys(best.ravel().tolist()))

    def _limit_bites(self, pool: Pool) -> bool:
        """Whether the last turn may come with a choice that the search did not know of."""
        if self.price < NEVER or pool.turns < 1 or len(pool.candidates) <= pool.turns + 1:
            return False
        enough = self._searcher.total(self._as_searched(pool)) + 1
        return self._searcher.total(pool, enough) >= enough

    def _lower_bound(self, pool: Pool, enough: int) -> int:
        return self._searcher.lower_bound(self._as_searched(pool), enough)

    def _as_searched(self, pool: Pool) -> Pool:
        """Return the position with turns to spare, unless there is a loss cost to count."""
        return pool if self.price < NEVER else replace(pool, turns=SMALL + 1)

    @cached_property
    def _known(self) -> dict[bytes, tuple[int, bool]]:
        """The total or a bound of each position met, and whether it is the total."""
        return self._table("known", dict)

    @cached_property
    def _searcher(self) -> Searcher:
        def new() -> Searcher:
            root = self._as_searched(self.root)
            return Searcher(root, self.price, self.memory, self.many_openers)

        return self._table("searcher", new).within(self.limit)
