"""Find the best fixed pairs: two words that are played in turn, whatever the colours."""

from collections.abc import Sequence

from guesstree.building.checkpoint import checkpoint
from guesstree.building.race import Entrant, Finisher, Race
from guesstree.building.work import Work
from guesstree.engine.exact import Exact
from guesstree.engine.limit import Limit
from guesstree.engine.planner import Planner
from guesstree.engine.score import NEVER
from guesstree.kernels import bitcode, native

#: A pair's total, and its words by their places in the lexicon.
Pair = tuple[int, int, int]

_MOST_IN_A_JOB = 50


class PairSearch(Race):
    """Each word enters with its pairs. Of pairs with equal totals, the commoner is the better."""

    entrants_are = "first words"

    def run(self, planner: Planner, work: Work, limit: Limit) -> tuple[list[Finisher], bool]:
        """Return the best pairs in order, and whether every pair was decided in time."""
        pool, lexicon = self.pool, self.pool.lexicon
        in_order = dict.fromkeys([*planner.hopefuls(pool), *pool.legal.tolist()])
        firsts = (lexicon.words[first] for first in in_order if not lexicon.reserve[first])
        entrants = [Entrant(place, word) for place, word in enumerate(firsts)]
        native.load(bitcode.PROVE)
        job = pool.game.digest, self.strategy.settings, self.top
        with checkpoint(work.target, "pairs", *job) as kept:
            return self._race(entrants, _MOST_IN_A_JOB, kept, work, limit)

    def decide(self, entrant: Entrant, leaders: list[Finisher], planner: Planner) -> list[Pair]:
        assert isinstance(planner, Exact)
        pool, prover, before = planner.root, planner.prover, set(leaders)

        def budget() -> int:
            return leaders[-1].total + 1 if len(leaders) == self.top else NEVER

        first = pool.lexicon.place[entrant.word]
        for floor, one, other in prover.pairs_with(pool, first, budget()):
            if floor >= budget():
                break
            if (total := prover.total_of_pair(pool, one, other, budget())) < budget():
                leaders = self.best([*leaders, *self.finishers(entrant, [(total, one, other)])])
        return [(new.total, new.opening[0], new.opening[1]) for new in leaders if new not in before]

    def finishers(self, entrant: Entrant, decided: Sequence[Pair]) -> list[Finisher]:
        return [Finisher(total, 0, (one, other)) for total, one, other in decided]
