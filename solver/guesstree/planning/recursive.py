"""The `recursive` strategy: the search, cut down to a few guesses in each large position.

Like the one-turn strategies it minds the limit on the last turn only, where it plays the likeliest
candidate, and goes on until every answer is found.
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
from guesstree.search.searcher import Searcher

#: With this few candidates, trying every guess is quicker than drawing up a shortlist.
SMALL = 20


class Recursive(Searching):
    brief = False

    def hopefuls(self, pool: Pool, budget: int = NEVER) -> list[int]:
        if pool.turns == 1:
            return [int(pool.candidates[0])]
        if len(pool.candidates) > SMALL:
            return self._shortlist(pool)
        free = _unlimited(pool)
        if not self._limit_bites(pool):
            return self._searcher.hopefuls(free, budget)
        # Only the guesses that would be best with no limit, or this could take very long.
        enough = self._searcher.total(free) + 1
        hopefuls = self._searcher.hopefuls(free, enough)
        return [next(g for g in hopefuls if self._searcher.total_after(free, g, enough) < enough)]

    def total(self, pool: Pool, budget: int = NEVER) -> int:
        if len(pool.candidates) <= SMALL:
            total = self._searcher.total(_unlimited(pool), budget)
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
                    best = min(best, self.total_after(pool, guess, best))
            self._known[key] = best, best < budget
        return best

    def total_after(self, pool: Pool, guess: int, budget: int = NEVER) -> int:
        """The same stages as the exact search: bound every group, then solve each in turn."""
        groups = sorted((group for _, group in pool.groups(guess)), key=lambda g: len(g.candidates))
        bounds = [2 * group.weight - int(group.weights[0]) for group in groups]
        total = pool.weight + sum(bounds)
        open_groups = [i for i, group in enumerate(groups) if len(group.candidates) > 2]
        for stage, indexes in ((self._bound, open_groups[::-1]), (self.total, open_groups)):
            for i in indexes:
                if total >= budget:
                    return total
                others = total - bounds[i]
                bounds[i] = max(bounds[i], stage(groups[i], budget - others))
                total = others + bounds[i]
        return total

    def _shortlist(self, pool: Pool) -> list[int]:
        """The best `width` guesses of each mixed strategy: all their firsts, their seconds..."""
        keys = list(dict.fromkeys(key for mixed in MIXED for key in mixed.keys))
        score = dict(zip(keys, scores(pool, pool.playable, keys, self.strategy.bonus), strict=True))
        orders = [np.lexsort([score[key] for key in reversed(mixed.keys)]) for mixed in MIXED]
        best = pool.playable[np.column_stack(orders)[: self.strategy.width]]
        return list(dict.fromkeys(best.ravel().tolist()))

    def _limit_bites(self, pool: Pool) -> bool:
        """Whether the last turn may come with a choice to make, in a small position's best play."""
        if pool.turns < 1 or len(pool.candidates) <= pool.turns + 1:
            return False
        enough = self._searcher.total(_unlimited(pool)) + 1
        return self._searcher.total(pool, enough) >= enough

    def _bound(self, pool: Pool, enough: int) -> int:
        return self._searcher.lower_bound(_unlimited(pool), enough)

    @cached_property
    def _kept(self) -> Searcher:
        return Searcher(_unlimited(self.root), self._memory)

    @cached_property
    def _known(self) -> dict[bytes, tuple[int, bool]]:
        """For each position met: its total or a bound, and whether it is the total."""
        return {}


def _unlimited(pool: Pool) -> Pool:
    return replace(pool, turns=SMALL + 1)
