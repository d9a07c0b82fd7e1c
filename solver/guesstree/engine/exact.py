"""Search every legal guess exactly, for `optimal`, `safest`, and the proofs of `search`."""

from dataclasses import replace
from functools import cached_property

from guesstree.engine.planner import Planner, no_play, total_in_stages
from guesstree.engine.pool import Opening, Pool
from guesstree.engine.prover import Prover
from guesstree.engine.score import DEAREST, NEVER
from guesstree.rules.moves import Moves, depth_of


class Exact(Planner):
    batch = 200
    refutes_in_kernels = True

    def choose(self, pool: Pool) -> int:
        if (guess := self.prover.choose(pool)) is None:
            raise no_play(pool)
        return guess

    def hopefuls(self, pool: Pool) -> list[int]:
        if pool.turns == 1:
            return [guess for guess in pool.playable.tolist() if pool.possible[guess]]
        return self.prover.hopefuls(pool)

    def contenders(self, pool: Pool) -> list[int]:
        return self.prover.without_twins(pool, self.hopefuls(pool))

    def total(self, pool: Pool, opening: Opening = (), budget: int = NEVER) -> int:
        if not self._takes_whole(opening):
            return total_in_stages(self, pool, opening, budget, self.prover.lower_bound)
        return self.prover.total(pool, budget, *opening)

    def moves(self, pool: Pool, opening: Opening = ()) -> Moves:
        """Return the moves. The kernels give them at once if no game is lost."""
        is_simple = pool.turns > 0 and self._takes_whole(opening)
        at_once = self.prover.moves(pool, *opening) if is_simple else None
        return at_once or super().moves(pool, opening)

    def lost(self, pool: Pool, opening: Opening, total: int) -> int:
        return total // DEAREST if self.price >= DEAREST else self._lost(pool, opening)

    def rule_out(self, pool: Pool, opening: Opening) -> None:
        if self.price == NEVER and self.prover.soon_loses(pool, opening[0]):
            raise no_play(pool)

    def accepts(self, moves: Moves, pool: Pool) -> bool:
        return self.price < NEVER or depth_of(moves) <= pool.turns

    def crew(self, threads: int) -> list[Planner]:
        first = self._new_prover(threads)
        searchers = [first, *map(first.for_thread, range(1, threads))]
        return [replace(self, tables={"prover": searcher}) for searcher in searchers]

    @cached_property
    def prover(self) -> Prover:
        return self._table("prover", self._new_prover).within(self.limit)

    def _new_prover(self, threads: int = 1) -> Prover:
        return Prover(self.root, self.price, self.memory, self.many_openers, threads=threads)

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
        if self._takes_whole(opening) and self.prover.wins_all(pool, *opening):
            return 0
        steps = pool.steps(opening or (self.choose(pool),))
        return sum(self._lost(group, rest) for _, group, rest in steps)
