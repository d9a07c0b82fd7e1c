"""Race many openings for the least totals: the good ones are totalled, and the rest only refuted.

Each word that enters is decided in turn, against the best openings so far. It may stand for one
opening, as an opener does, or for many, as the first word of a pair does.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

from guesstree.building.checkpoint import Checkpoint
from guesstree.building.crew import Task, run_tasks
from guesstree.building.work import Work
from guesstree.engine.engine import planner_for
from guesstree.engine.limit import Limit, Stopped
from guesstree.engine.planner import Planner, guesses_in
from guesstree.engine.pool import Opening, Pool
from guesstree.engine.strategies import Strategy

_BRIEF_WORK = 500_000_000  # entrants times patterns: up to here, starting workers does not pay


class Entrant(NamedTuple):
    #: The word's place in the order of entry, which has the most promising first.
    place: int
    word: str
    #: What its openings are known to cost at least.
    floor: int = 0


class Finisher(NamedTuple):
    """An opening with its total. The least is the best."""

    total: int
    #: What settles equal totals, before the words do.
    place: int
    opening: Opening


@dataclass(frozen=True)
class Race(ABC):
    #: What the progress bar calls the entrants.
    entrants_are: ClassVar[str]

    pool: Pool
    strategy: Strategy
    #: How many of the best openings are wanted; None for all.
    top: int | None

    @abstractmethod
    def decide(self, entrant: Entrant, leaders: list[Finisher], planner: Planner) -> Any:
        """Return, as JSON, the entrant's openings that may be among the `top` with the leaders."""

    @abstractmethod
    def finishers(self, entrant: Entrant, decided: Any) -> list[Finisher]:
        """Return the openings in what `decide` returned."""

    def best(self, finishers: Iterable[Finisher]) -> list[Finisher]:
        """Return the `top` openings in order. Of two with the same words, the better counts."""
        by_words: dict[frozenset[int], Finisher] = {}
        for finisher in sorted(finishers):
            by_words.setdefault(frozenset(finisher.opening), finisher)
        return list(by_words.values())[: self.top]

    def _race(
        self, entrants: Sequence[Entrant], batch: int, kept: Checkpoint, work: Work, limit: Limit
    ) -> tuple[list[Finisher], bool]:
        """Return the best openings in order, and whether every entrant was decided in time.

        Up to `batch` entrants make one task. What is decided goes into `kept`, by the word.
        """
        pool, game = self.pool, self.pool.game
        planner, by_word = planner_for(self.strategy, pool), {each.word: each for each in entrants}

        def found_in(results: dict[str, Any]) -> list[Finisher]:
            return [x for word in results for x in self.finishers(by_word[word], results[word])]

        def tasks() -> Iterator[Task[dict[str, Any]]]:
            sent = replace(self, pool=replace(pool, rows=None))
            for some in self._batches(entrants, batch):
                waiting = [each for each in some if each.word not in kept.results]
                if waiting and time.time() < limit.deadline:
                    yield partial(sent._decide_each, waiting, leaders)

        def report() -> None:
            best = ""
            for total, _, opening in leaders[:1]:
                words = ",".join(pool.lexicon.words[word] for word in opening)
                mean = guesses_in(total) / pool.weight
                best = f"best so far {words} at {mean:.4f}"
            work.report(self.entrants_are, len(kept.results), len(entrants), best)

        leaders = self._leading(found_in(kept.results))
        report()
        brief = len(entrants) * len(game.answers) * len(game.guesses) <= _BRIEF_WORK
        # With no `top`, nothing is refuted, and the moves of every opening take Python too.
        in_kernels = planner.refutes_in_kernels and self.top is not None
        results = run_tasks(self.strategy, pool, tasks(), work, limit, brief, in_kernels)
        with closing(results):
            for decided in results:
                kept.add(decided)
                leaders = self._leading([*leaders, *found_in(decided)])
                report()
        return self.best(found_in(kept.results)), len(kept.results) == len(entrants)

    def _leading(self, finishers: Iterable[Finisher]) -> list[Finisher]:
        """Return the openings that set the total to beat, or else the best, for the report."""
        return self.best(finishers)[: self.top or 1]

    def _batches(self, entrants: Sequence[Entrant], most: int) -> Iterator[Sequence[Entrant]]:
        """Yield early entrants singly, to set a tight budget soon, and later ones in batches.

        The later ones are refuted much faster.
        """
        start = 0
        while start < len(entrants):
            size = min(1 + max(0, start - (self.top or 0)) // 16, most)
            yield entrants[start : start + size]
            start += size

    def _decide_each(
        self, entrants: list[Entrant], leaders: list[Finisher], planner: Planner
    ) -> dict[str, Any]:
        """Decide the entrants that there is time for."""
        results: dict[str, Any] = {}
        with suppress(Stopped):
            for entrant in entrants:
                results[entrant.word] = decided = self.decide(entrant, leaders, planner)
                if found := self.finishers(entrant, decided):
                    leaders = self._leading([*leaders, *found])
        return results
