"""`optimal` and `safest`: the exact search, over every legal guess."""

from guesstree.planning.searching import Searching
from guesstree.ranking.pool import Opening, Pool
from guesstree.rules.moves import Moves, depth_of
from guesstree.search.limits import DEAREST, NEVER


class Exact(Searching):
    batch = 200

    def choose(self, pool: Pool) -> int:
        if (guess := self._searcher.choose(pool)) is None:
            raise self._no_play()
        return guess

    def hopefuls(self, pool: Pool) -> list[int]:
        if pool.turns == 1:
            return [guess for guess in pool.playable.tolist() if pool.possible[guess]]
        return self._searcher.hopefuls(pool)

    def total(self, pool: Pool, budget: int = NEVER) -> int:
        return self._searcher.total(pool, budget)

    def total_after(self, pool: Pool, opening: Opening, budget: int = NEVER) -> int:
        if len(opening) > 1:
            return super().total_after(pool, opening, budget)
        return self._searcher.total(pool, budget, opening[0])

    def moves(self, pool: Pool, opening: Opening = ()) -> Moves:
        """The kernels give them all at once where no game is lost."""
        at_once = pool.turns > 0 and len(opening) < 2 and self._searcher.moves(pool, *opening)
        return at_once or super().moves(pool, opening)

    def rule_out(self, opening: Opening) -> None:
        if self._price == NEVER and self._searcher.soon_loses(
            self._as_searched(self.root), opening[0]
        ):
            raise self._no_play()

    def accepts(self, moves: Moves, pool: Pool) -> bool:
        return self._price < NEVER or depth_of(moves) <= pool.turns

    def _lost(self, pool: Pool, opening: Opening, total: int) -> int:
        return total // DEAREST if self._price >= DEAREST else super()._lost(pool, opening, total)
