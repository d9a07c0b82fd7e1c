"""The strategies that look one turn ahead: each plays the first guess in its order."""

from collections.abc import Sequence
from dataclasses import replace

from guesstree.planning.planner import Move, Planner
from guesstree.ranking.order import best_guess, in_order
from guesstree.ranking.pool import Opening, Pool
from guesstree.rules.moves import Moves
from guesstree.search.limits import NEVER


class OneTurn(Planner):
    def choose(self, pool: Pool) -> int:
        if len(pool.candidates) <= 2:
            return int(pool.candidates[0])
        return best_guess(pool, self._order(pool))

    def hopefuls(self, pool: Pool) -> list[int]:
        return in_order(pool, self._order(pool), pool.playable).tolist()

    def total_after(self, pool: Pool, opening: Opening, budget: int = NEVER) -> int:
        if budget < NEVER and self._minds_reserve(pool, opening):
            groups = (replace(group, turns=3) for _, group in pool.groups(opening[0]))
            if (bound := pool.weight + sum(map(self._bounds.lower_bound, groups))) >= budget:
                return bound
        return self._total_of(self.moves(pool, opening), pool)

    def contenders(self) -> list[int]:
        return [self.choose(self.root)]

    def move(self, words: Sequence[str] = ()) -> Move:
        """It knows how the game will go only where few words or no turns are left."""
        pool = self.root
        if words:
            return Move(words[0])
        size, likeliest = len(pool.candidates), int(pool.weights[0]) / pool.weight
        chance = 0.0 if pool.turns < 1 else likeliest if pool.turns == 1 else None
        guess = pool.lexicon.words[self.choose(pool)]
        return Move(
            guess, 2 - likeliest if size <= 2 else None, 1.0 if size <= pool.turns else chance
        )

    def moves(self, pool: Pool, opening: Opening = ()) -> Moves:
        return super().moves(pool.with_rows() if len(pool.candidates) > 2 else pool, opening)

    def _minds_reserve(self, pool: Pool, opening: Opening) -> bool:
        """Whether every later move is one that the search may make, as its bounds assume."""
        return not pool.lexicon.reserve[list(opening[1:])].any()

    def _total_of(self, moves: Moves, pool: Pool) -> int:
        groups = pool.groups(pool.lexicon.place[moves["guess"]])
        return pool.weight + sum(self._total_of(moves["then"][c.spelled], g) for c, g in groups)
