"""Compare many openers: the good ones are totalled, and the rest only refuted."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from guesstree.building.checkpoint import checkpoint
from guesstree.building.crew import Task, run_tasks
from guesstree.building.work import Work
from guesstree.engine.engine import planner_for
from guesstree.engine.limit import Limit, Stopped
from guesstree.engine.planner import Planner, guesses_in
from guesstree.engine.pool import Opening, Pool
from guesstree.engine.score import NEVER
from guesstree.engine.strategies import Method, Strategy
from guesstree.rules.moves import Moves

#: An opener's total and what was kept of its moves, or None if it is out of the running.
Decided = tuple[int, Any] | None

_BRIEF_WORK = 500_000_000  # openers times patterns: up to here, starting workers does not pay


class _Entrant(NamedTuple):
    #: The opener's place in the order of entry, which settles equal totals.
    place: int
    word: str
    #: What the opener is known to cost at least.
    floor: int


@dataclass(frozen=True)
class OpenerSearch:
    pool: Pool
    strategy: Strategy
    #: How many of the best openers are wanted; None for all.
    top: int | None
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
        brief = len(openers) * len(game.answers) * len(game.guesses) <= _BRIEF_WORK
        planner = planner_for(strategy, self.pool)
        entrants = [_Entrant(place, *entry) for place, entry in enumerate(openers.items())]
        place_of = {word: place for place, word, _ in entrants}
        job = (game.digest, strategy.name, strategy.settings, self.top, not self.digest, [*openers])
        with checkpoint(work.target, "openers", *job, *self.after) as kept:
            kept.add(known or {})

            def leaders() -> list[tuple[int, int]]:
                totalled = ((o[0], place_of[word]) for word, o in kept.results.items() if o)
                return sorted(totalled)[: self.top]

            def tasks() -> Iterator[Task[dict[str, Decided]]]:
                sent = replace(self, pool=replace(self.pool, rows=None))
                for some in self._batches(entrants, kept.results, planner):
                    if time.time() < limit.deadline:
                        yield partial(sent._decide, some, leaders() if self.top else [])

            def report() -> None:
                best = ""
                for total, place in leaders()[:1]:
                    mean = guesses_in(total) / planner.counted(self.pool).weight
                    best = f"best so far {entrants[place].word} at {mean:.4f}"
                work.report("openers", len(kept.results), len(openers), best)

            report()
            # To refute an opener takes only the kernels, while its moves take Python too.
            in_kernels = strategy.method == Method.EXACT and self.top is not None
            results = run_tasks(strategy, self.pool, tasks(), work, limit, brief, in_kernels)
            with closing(results):
                for decided in results:
                    kept.add(decided)
                    report()

        best = (entrants[place].word for _, place in leaders())
        return {word: kept.results[word] for word in best}, len(kept.results) == len(openers)

    def _batches(
        self, entrants: Sequence[_Entrant], done: dict[str, Any], planner: Planner
    ) -> Iterator[list[_Entrant]]:
        """Yield early openers singly, to set a tight budget soon, and later ones in batches.

        The later ones are refuted much faster.
        """
        largest = planner.batch if self.top else Planner.batch
        start = 0
        while start < len(entrants):
            size = min(1 + max(0, start - (self.top or 0)) // 16, largest)
            if batch := [each for each in entrants[start : start + size] if each.word not in done]:
                yield batch
            start += size

    def _decide(
        self, entrants: list[_Entrant], leaders: list[tuple[int, int]], planner: Planner
    ) -> dict[str, Decided]:
        """Decide the openers that there is time for. A leader is a total and a place."""
        pool = planner.root
        decided: dict[str, Decided] = {}
        with suppress(Stopped):
            for place, word, floor in entrants:
                opening, budget = (*self.after, pool.lexicon.place[word]), NEVER
                if self.top and len(leaders) >= self.top:
                    last, its_place = leaders[self.top - 1]
                    budget = last + (place < its_place)
                total = planner.total(pool, opening, budget) if floor < budget else floor
                outcome: Decided = None
                if total < budget:
                    moves = planner.moves(pool, opening)
                    outcome = total, self.digest(moves) if self.digest else moves
                    leaders = sorted([*leaders, (total, place)])
                decided[word] = outcome
        return decided
