"""The strategies that search: each plays the first of its hopefuls that has the least total."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from guesstree.planning.planner import Move, Planner
from guesstree.planning.strategies import MIXED
from guesstree.ranking.appraisal import Appraisal
from guesstree.ranking.lexicon import Words
from guesstree.ranking.pool import Pool
from guesstree.search.limits import NEVER, NoTree, budget_for
from guesstree.search.searcher import Searcher, compile_kernels


class Searching(Planner):
    stand_ins = MIXED

    @abstractmethod
    def total(self, pool: Pool, budget: int = NEVER) -> int:
        """The least total of any hopeful."""

    def choose(self, pool: Pool) -> int:
        if len(pool.candidates) <= min(2, pool.turns):
            return int(pool.candidates[0])
        total = self.total(pool)
        if total == NEVER:
            raise self._no_play()
        hopefuls = self.hopefuls(pool, total + 1)
        return next(g for g in hopefuls if self.total_after(pool, g, total + 1) == total)

    def contenders(self) -> list[int]:
        return self.hopefuls(self.root)

    def move(self, word: str | None = None) -> Move:
        pool = self.root
        guess = self.choose(pool) if word is None else pool.lexicon.place[word]
        total = self.total_after(pool, guess)
        if total == NEVER:
            raise self._no_play()
        return Move(pool.lexicon.words[guess], total / pool.weight)

    def appraise(self, words: Sequence[str]) -> list[Appraisal]:
        with suppress(NoTree):  # and then the order is the only standard
            words = [*words, self.move().guess]
        return super().appraise(words)

    def warm_up(self) -> None:
        compile_kernels()

    def _ranking(self, top: int, asked: Words) -> Words:
        """By total among the hopefuls, which the rest follow in the order of their splits."""
        pool, hopefuls = self.root, self.hopefuls(self.root)
        entrants = [*hopefuls, *np.setdiff1d(asked, pool.playable).tolist()]
        own = [self.total_after(pool, g) if g in entrants else NEVER for g in asked.tolist()]
        least_budget = min(max(own, default=-1) + 1, NEVER)
        totals: dict[int, int] = {}
        budget = NEVER if top else least_budget
        for guess in entrants:
            if (total := self.total_after(pool, guess, budget)) < budget:
                totals[guess] = total
                if top and len(totals) >= top:  # a later guess must do better, since it loses ties
                    budget = max(least_budget, budget_for(totals.values(), top) - 1)
        if top and not totals:
            raise self._no_play()
        by_split = super()._ranking(top, asked).tolist()
        return np.array(list(dict.fromkeys(sorted(totals, key=totals.__getitem__) + by_split)))

    def _no_play(self) -> NoTree:
        return NoTree(
            f"no play is sure to find the answer within {self.root.game.max_guesses} guesses "
            "from here. Raise --max-guesses, or leave out --strategy for the best try."
        )

    @property
    def _searcher(self) -> Searcher:
        self._kept.deadline = self.deadline
        return self._kept

    @cached_property
    def _kept(self) -> Searcher:
        return Searcher(self.root, self._memory, self._many_openers)
