"""Search every legal guess exactly, for `optimal`, `safest`, and the proofs of `search`.

A list may have a long *tail* of words that are too light to be worth a guess, and too many to
search. A strategy that puts the *core* first counts only that while any of it is left, and after
that the words that remain. The core and the tail each have a table of their own.
"""

from dataclasses import replace
from functools import cached_property

from guesstree.engine.planner import Planner, no_play, total_in_stages
from guesstree.engine.pool import Opening, Pool
from guesstree.engine.prover import Prover
from guesstree.engine.score import DEAREST, NEVER
from guesstree.engine.searcher import Searcher
from guesstree.rules.moves import Moves, depth_of


class Exact(Planner):
    batch = 200
    refutes_in_kernels = True

    def choose(self, pool: Pool) -> int:
        if (guess := self._searcher(pool).choose(self.counted(pool))) is None:
            raise no_play(pool)
        return guess

    def hopefuls(self, pool: Pool) -> list[int]:
        pool = self.counted(pool)
        if pool.turns == 1:
            return [guess for guess in pool.playable.tolist() if pool.possible[guess]]
        return self._searcher(pool).hopefuls(pool)

    def total(self, pool: Pool, opening: Opening = (), budget: int = NEVER) -> int:
        pool, searcher = self.counted(pool), self._searcher(pool)
        if not self._takes_whole(opening):
            return total_in_stages(self, pool, opening, budget, searcher.lower_bound)
        return searcher.total(pool, budget, *opening)

    def counted(self, pool: Pool) -> Pool:
        return pool.core if self.strategy.core_first else pool

    def moves(self, pool: Pool, opening: Opening = ()) -> Moves:
        """Return the moves. The kernels give them at once if every word counts and none is lost."""
        is_simple = pool.turns > 0 and self._takes_whole(opening) and self.counted(pool) is pool
        at_once = self._searcher(pool).moves(pool, *opening) if is_simple else None
        return at_once or super().moves(pool, opening)

    def lost(self, pool: Pool, opening: Opening, total: int) -> int:
        return (
            total // DEAREST if self.price >= DEAREST else self._lost(self.counted(pool), opening)
        )

    def rule_out(self, pool: Pool, opening: Opening) -> None:
        if self.price == NEVER and self._searcher(pool).soon_loses(self.counted(pool), opening[0]):
            raise no_play(pool)

    def accepts(self, moves: Moves, pool: Pool) -> bool:
        return self.price < NEVER or depth_of(moves) <= pool.turns

    def crew(self, threads: int) -> list[Planner]:
        first = self._new_core(threads)
        searchers = [first, *map(first.for_thread, range(1, threads))]
        return [replace(self, tables={"core": searcher}) for searcher in searchers]

    @cached_property
    def prover(self) -> Prover:
        """The searcher of the words that count."""
        return self._table("core", self._new_core).within(self.limit)

    def _new_core(self, threads: int = 1) -> Prover:
        counted = self.counted(self.root)
        return Prover(counted, self.price, self.memory, self.many_openers, threads=threads)

    def _takes_whole(self, opening: Opening) -> bool:
        """Whether the kernels can play the opening: one word at most, that the root laid out."""
        return len(opening) < 2 and all(word < len(self.root.lexicon.words) for word in opening)

    def _lost(self, pool: Pool, opening: Opening) -> int:
        """Return the weight that the moves lose. It follows only the branches that lose some."""
        if pool.turns < 1:
            return pool.weight
        # Each of the search's guesses rules a word out, so as many turns as words are enough.
        if not opening and len(pool.candidates) <= pool.turns:
            return 0
        if self._takes_whole(opening) and self._searcher(pool).wins_all(pool, *opening):
            return 0
        steps = pool.steps(opening or (self.choose(pool),))
        return sum(self._lost(group, rest) for _, group, rest in steps)

    def _searcher(self, pool: Pool) -> Searcher:
        """Return the tail's searcher if the root has words of the core and `pool` has none."""
        is_behind = pool.weights[0] < pool.game.core_weight <= self.root.weights[0]
        return self._tail if self.strategy.core_first and is_behind else self.prover

    @cached_property
    def _tail(self) -> Searcher:
        def new() -> Searcher:
            words = self.root.candidates[self.root.weights < self.root.game.core_weight]
            return Searcher(self.root.among(words), self.price, self.memory)

        return self._table("tail", new).within(self.limit)
