"""Find the best openers, or the best words to follow some fixed ones."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from guesstree.building.checkpoint import checkpoint
from guesstree.building.division import Division, Part
from guesstree.building.race import Entrant, Finisher, Race
from guesstree.building.work import Work
from guesstree.engine.engine import planner_for
from guesstree.engine.limit import Limit
from guesstree.engine.planner import Planner
from guesstree.engine.pool import Opening
from guesstree.engine.score import NEVER
from guesstree.rules.moves import Moves

#: An opener's total and what was kept of its moves, or None if it is out of the running.
Decided = tuple[int, Any] | None


@dataclass(frozen=True)
class OpenerSearch(Race):
    """Of openers with equal totals, the one that entered first is the better."""

    entrants_are = "openers"

    #: What to keep of an opener's moves, as JSON; by default, the moves themselves.
    digest: Callable[[Moves], Any] | None = None
    #: The fixed words that each opener follows.
    after: Opening = ()

    def run(
        self,
        openers: dict[str, int],
        work: Work,
        limit: Limit,
        known: dict[str, Decided] | None = None,
    ) -> tuple[dict[str, tuple[int, Any]], bool]:
        """Return the best results in order, and whether every opener was decided in time.

        `openers` has a floor for each, the most promising first. Some may be `known` already.
        """
        game, strategy = self.pool.game, self.strategy
        entrants = [Entrant(place, *entry) for place, entry in enumerate(openers.items())]
        batch = planner_for(strategy, self.pool).batch if self.top else Planner.batch
        job = (game.digest, strategy.name, strategy.settings, self.top, not self.digest, [*openers])
        with checkpoint(work.target, "openers", *job, *self.after) as kept:
            kept.add(known or {})
            best, complete = self._race(entrants, batch, kept, work, limit, self._divide)
        words = (entrants[finisher.place].word for finisher in best)
        return {word: kept.results[word] for word in words}, complete

    def decide(self, entrant: Entrant, leaders: list[Finisher], planner: Planner) -> Decided:
        pool, opening, budget = planner.root, self._opening(entrant), self._budget(entrant, leaders)
        if entrant.floor >= budget or (total := planner.total(pool, opening, budget)) >= budget:
            return None
        return total, self._digested(planner.moves(pool, opening))

    def finishers(self, entrant: Entrant, decided: Decided) -> list[Finisher]:
        return [Finisher(decided[0], entrant.place, self._opening(entrant))] if decided else []

    def _divide(self, entrant: Entrant, leaders: list[Finisher], division: Division) -> Decided:
        part = Part(entrant.word, replace(self.pool, rows=None), self._opening(entrant))
        budget = self._budget(entrant, leaders)
        if (total := division.total(part, budget)) >= budget:
            return None
        return total, self._digested(division.moves(part))

    def _opening(self, entrant: Entrant) -> Opening:
        return (*self.after, self.pool.lexicon.place[entrant.word])

    def _budget(self, entrant: Entrant, leaders: list[Finisher]) -> int:
        if len(leaders) != self.top:
            return NEVER
        return leaders[-1].total + (entrant.place < leaders[-1].place)

    def _digested(self, moves: Moves) -> Any:
        return self.digest(moves) if self.digest else moves
