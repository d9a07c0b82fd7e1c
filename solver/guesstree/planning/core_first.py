"""The exact search for the core of a list, with its long tail behind.

The tail is too light to be worth a guess, and too long to search. So while a word of the core is
left, totals count the core alone. Once none is, they count the words that remain.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from guesstree.planning.exact import Exact
from guesstree.planning.outlook import Outlook
from guesstree.planning.searching import Outcome, Searching
from guesstree.ranking.pool import Opening, Pool
from guesstree.rules.moves import Moves
from guesstree.search.limits import NEVER


class CoreFirst(Exact):
    _tail_work = NEVER

    def choose(self, pool: Pool) -> int:
        return self._tail.choose(pool) if self._is_behind(pool) else super().choose(pool.core)

    def hopefuls(self, pool: Pool) -> list[int]:
        return super().hopefuls(pool.core)

    def total_after(self, pool: Pool, opening: Opening, budget: int = NEVER) -> int:
        return super().total_after(pool.core, opening, budget)

    def floors(self, pool: Pool, opening: Opening) -> NDArray[np.int64]:
        return super().floors(pool.core, opening)

    def moves(self, pool: Pool, opening: Opening = ()) -> Moves:
        if self._is_behind(pool):
            return self._tail.moves(pool, opening)
        if pool.core is pool:
            return super().moves(pool, opening)
        return Searching.moves(self, pool, opening)

    def outlook(self, word: str | None = None) -> Outlook | None:
        core = self.root.core
        opening = (core.lexicon.place[word],) if word else ()
        if opening:
            self.rule_out(opening)
        played, lost = self.outcome(core, opening)
        return Outlook(lost / core.weight, played / core.weight)

    def allow(self, work: int) -> None:
        """The tail gets as much again, once it is needed."""
        super().allow(work)
        self._tail_work = work

    @property
    def weight(self) -> int:
        return self.root.core.weight

    def _played_out(self, pool: Pool) -> Outcome:
        """That of its moves with the tail counted too."""
        if pool.turns < 1:
            return 0, pool.weight
        if pool.core is pool:
            return (self._tail if self._is_behind(pool) else self).outcome(pool)
        later = [self._played_out(group) for _, group in pool.groups(self.choose(pool))]
        return pool.weight + sum(played for played, _ in later), sum(lost for _, lost in later)

    def _as_searched(self, pool: Pool) -> Pool:
        return pool.core

    def _is_behind(self, pool: Pool) -> bool:
        """Whether the root has words of the core, and none of them is left."""
        return bool(pool.weights[0] < pool.game.core_weight <= self.root.weights[0])

    @property
    def _tail(self) -> Exact:
        self._kept_tail.deadline = self.deadline
        return self._kept_tail

    @cached_property
    def _kept_tail(self) -> Exact:
        root = self.root
        words = root.candidates[root.weights < root.game.core_weight]
        tail = Exact(self.strategy, root.among(words), self._memory)
        tail.allow(self._tail_work)
        return tail
