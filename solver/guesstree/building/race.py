"""Race many openings for the least totals: the good ones are totalled, and the rest only refuted.

Each word that enters is decided in turn, against the best openings so far. It may stand for one
opening, as an opener does, or for many, as the first word of a pair does.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

from guesstree.building.checkpoint import Checkpoint
from guesstree.building.crew import Crew
from guesstree.building.division import Answers, Division, in_batches, task_work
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
        self,
        entrants: Sequence[Entrant],
        batch: int,
        kept: Checkpoint,
        work: Work,
        limit: Limit,
        divide: Callable[[Entrant, list[Finisher], Division], Any] | None = None,
    ) -> tuple[list[Finisher], bool]:
        """Return the best openings in order, and whether every entrant was decided in time.

        Up to `batch` entrants make one task. What is decided goes into `kept`, by the word.
        `divide` does what `decide` does, with all the workers, for an entrant that proves long.
        """
        pool, game = self.pool, self.pool.game
        planner, by_word = planner_for(self.strategy, pool), {each.word: each for each in entrants}
        sent = replace(self, pool=replace(pool, rows=None))

        def found_in(results: dict[str, Any]) -> list[Finisher]:
            return [x for word in results for x in self.finishers(by_word[word], results[word])]

        leaders = self._leading(found_in(kept.results))

        def is_open(word: str) -> bool:
            return word not in kept.results

        def ask(words: list[str]) -> Answers:
            return partial(sent._decide_each, [by_word[word] for word in words], leaders)

        def take(decided: dict[str, Any]) -> None:
            nonlocal leaders
            kept.add(decided)
            leaders = self._leading([*leaders, *found_in(decided)])
            report()

        def take_divided(word: str) -> None:
            assert divide
            take({word: divide(by_word[word], leaders, division)})
            kept.save()
            division.forget(word)

        def report() -> None:
            best = ""
            for total, _, opening in leaders[:1]:
                words = ",".join(pool.lexicon.words[word] for word in opening)
                mean = guesses_in(total) / pool.weight
                best = f"best so far {words} at {mean:.4f}"
            work.report(self.entrants_are, len(kept.results), len(entrants), best)

        report()
        brief = len(entrants) * len(game.answers) * len(game.guesses) <= _BRIEF_WORK
        # With no `top`, nothing is refuted, and the moves of every opening take Python too.
        in_kernels = planner.refutes_in_kernels and self.top is not None
        crew = Crew(self.strategy, pool, work, limit, brief, in_kernels)
        with kept.of_parts() as parts, suppress(Stopped):
            division = Division(crew, parts, task_work(self.strategy) if divide else None)
            batches = in_batches(list(by_word), batch, singly=self.top or 0)
            division.share(batches, is_open, ask, take, take_divided)
        return self.best(found_in(kept.results)), len(kept.results) == len(entrants)

    def _leading(self, finishers: Iterable[Finisher]) -> list[Finisher]:
        """Return the openings that set the total to beat, or else the best, for the report."""
        return self.best(finishers)[: self.top or 1]

    def _decide_each(
        self, entrants: list[Entrant], leaders: list[Finisher], planner: Planner
    ) -> Iterator[Any]:
        for entrant in entrants:
            yield (decided := self.decide(entrant, leaders, planner))
            if found := self.finishers(entrant, decided):
                leaders = self._leading([*leaders, *found])
