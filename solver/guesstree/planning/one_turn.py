"""The strategies that look one turn ahead: each plays the first guess in its order."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from guesstree.planning.planner import Move, Planner
from guesstree.ranking.order import best_guess, in_order
from guesstree.ranking.pool import Pool
from guesstree.rules.moves import Moves
from guesstree.search.limits import NEVER

if TYPE_CHECKING:
    from guesstree.search.searcher import Searcher


class OneTurn(Planner):
    def choose(self, pool: Pool) -> int:
        if len(pool.candidates) <= 2:
            return int(pool.candidates[0])
        return best_guess(pool, self._order(pool))

    def hopefuls(self, pool: Pool, budget: int = NEVER) -> list[int]:
        return in_order(pool, self._order(pool), pool.playable).tolist()

    def total_after(self, pool: Pool, guess: int, budget: int = NEVER) -> int:
        """No strategy beats the search's bounds, which rule most guesses out far more cheaply."""
        if budget < NEVER:
            groups = (replace(group, turns=3) for _, group in pool.groups(guess))
            if (bound := pool.weight + sum(map(self._bounds.lower_bound, groups))) >= budget:
                return bound
        return self._total_of(self.moves(pool, guess), pool)

    def contenders(self) -> list[int]:
        return [self.choose(self.root)]

    def move(self, word: str | None = None) -> Move:
        pool = self.root
        if word or len(pool.candidates) > 2:
            return Move(word or pool.lexicon.words[self.choose(pool)], None)
        return Move(pool.lexicon.words[self.choose(pool)], 2 - int(pool.weights[0]) / pool.weight)

    def moves(self, pool: Pool, guess: int | None = None) -> Moves:
        return super().moves(pool.with_rows() if len(pool.candidates) > 2 else pool, guess)

    def _total_of(self, moves: Moves, pool: Pool) -> int:
        groups = pool.groups(pool.lexicon.place[moves["guess"]])
        return pool.weight + sum(self._total_of(moves["then"][c.spelled], g) for c, g in groups)

    @cached_property
    def _bounds(self) -> "Searcher":
        from guesstree.search.searcher import Searcher

        return Searcher(replace(self.root, turns=3), many_openers=True)
