"""Share out work that comes in parts, and divide any part that proves too long for one worker.

A task may do a fixed amount of the exact search's work. An opening that needs more is divided into
its groups, and a group that needs more into its guesses, each of which is an opening again. So all
the workers have a hand in a long part, and little is lost when they are stopped.

Where a part is divided depends on what the workers' tables held at the time. Its total and its
moves do not.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from guesstree.building.checkpoint import Checkpoint
from guesstree.building.crew import Crew, Task
from guesstree.engine.exact import Exact
from guesstree.engine.limit import OutOfWork, Stopped
from guesstree.engine.planner import Planner, no_play
from guesstree.engine.pool import Opening, Pool
from guesstree.engine.score import NEVER
from guesstree.engine.strategies import Strategy
from guesstree.rules.moves import Moves, new_moves

Item = TypeVar("Item")
#: Yields an answer, as JSON, for each of some parts in turn.
Answers = Callable[[Planner], Iterator[Any]]

#: The work that one task may take: about twenty seconds on one processor core. That is twice what
#: a very poor opener takes with 3,000 answers, and a hundred times what a good one does.
TASK_WORK = 50_000_000_000


class Part(NamedTuple):
    """A position, and the words that are played first in it."""

    #: The name of what it is a part of, a slash, and its own pattern or guess.
    name: str
    pool: Pool
    opening: Opening = ()

    @property
    def is_plain(self) -> bool:
        """Whether it leaves so little choice that there is nothing to divide."""
        return self.pool.turns < 2 or len(self.pool.candidates) < 3

    def groups(self) -> list["Part"]:
        """Return the groups of its opening, the smallest first."""
        steps = sorted(self.pool.steps(self.opening), key=lambda step: len(step[1].candidates))
        return [Part(f"{self.name}/{clue.spelled}", group, rest) for clue, group, rest in steps]

    def playing(self, guess: int) -> "Part":
        return Part(f"{self.name}/{self.pool.lexicon.words[guess]}", self.pool, (guess,))


def task_work(strategy: Strategy) -> int | None:
    """Return the work that a task may take, or None if the strategy's work cannot be divided."""
    return TASK_WORK if strategy.proves and not strategy.makes_do else None


def in_batches(items: Sequence[Item], most: int, singly: int = 0) -> Iterator[Sequence[Item]]:
    """Yield the early entrants of a race singly, to set a tight budget soon, and then batches.

    The later ones are refuted much faster.
    """
    start = 0
    while start < len(items):
        size = min(1 + max(0, start - singly) // 16, most)
        yield items[start : start + size]
        start += size


class Division:
    """Finds totals and moves as a planner does, but with a whole crew. It may raise Stopped.

    What it finds out about a part is kept under a *kind* and the part's name, and is true whatever
    the budget. The kinds are `long`, `floor` (a bound below the total), `total`, `guess` (a group's
    best) and `moves`.
    """

    def __init__(self, crew: Crew, kept: Checkpoint, work: int | None) -> None:
        """Each task may take so much `work`. With None, nothing is divided."""
        self._crew, self._kept, self._work = crew, kept, work

    def share(
        self,
        batches: Iterable[Sequence[str]],
        is_open: Callable[[str], bool],
        ask: Callable[[list[str]], Answers],
        take: Callable[[dict[str, Any]], None],
        divide: Callable[[str], None],
    ) -> None:
        """Settle each named part that `is_open` when its turn comes.

        A worker answers a batch by what `ask` returns, and `take` is given the answers by name. A
        part that takes all of a task's work goes to `divide` as soon as the workers are free, since
        it may lower the budgets of the others.
        """
        waiting, unanswered = deque(batches), set[str]()
        long: list[str] = []

        def tasks() -> Iterator[Task[tuple[dict[str, Any], list[str]]]]:
            while waiting and not long:
                names = list(filter(is_open, waiting.popleft()))
                long.extend(name for name in names if self._known("long", name))
                if names := [name for name in names if name not in long]:
                    unanswered.update(names)
                    if time.time() >= self._crew.limit.deadline:
                        return
                    yield partial(_while_work_lasts, names, ask(names), self._work)

        while waiting:
            with closing(self._crew.run(tasks())) as results:
                for answers, left in results:
                    take(answers)
                    unanswered.difference_update(answers, left)
                    if left and not answers:
                        self._keep("long", {left[0]: True})
                        long.append(left.pop(0))
                    waiting.extendleft([left[1::2], left[::2]] if left else [])
            if unanswered:
                raise Stopped
            if long and self._crew.brief:  # the job is not so brief after all
                self._crew = replace(self._crew, brief=False)
            for name in filter(is_open, long):
                divide(name)
            long.clear()

    def total(self, part: Part, budget: int = NEVER) -> int:
        """Return the total if it is below the budget, and else a bound of the budget or more."""
        if self._is_open(part.name, budget):
            if part.is_plain:
                ((total, _),) = self._alone(partial(_totals, [(part, budget)]))
            else:
                total = (self._sum if part.opening else self._least)(part, budget)
            self._keep_totals({part.name: (total, total < budget)})
            self._forget(part.name + "/", "floor", "total")
        return self._floor(part.name)

    def moves(self, part: Part) -> Moves:
        """Return the moves, or raise NoTree."""
        if part.is_plain:
            return self._alone(partial(_moves, [part]))[0]
        if not part.opening:
            if self._known("guess", part.name) is None:
                self._least(part, NEVER)
                self._forget(part.name + "/", "floor", "total")
            if (guess := self._known("guess", part.name)) is None:
                raise no_play(part.pool)
            return self.moves(part.playing(guess))
        groups = {group.name: group for group in reversed(part.groups())}
        self.share(
            ([name] for name in groups),
            lambda name: not self._known("moves", name),
            lambda names: partial(_moves, [groups[name] for name in names]),
            partial(self._keep, "moves"),
            lambda name: self._keep("moves", {name: self.moves(groups[name])}),
        )
        then = ((group.pool.clues[-1], self._known("moves", n)) for n, group in groups.items())
        return new_moves(part.pool.lexicon.words[part.opening[0]], then)

    def forget(self, name: str) -> None:
        """Drop all that is kept about the pieces of a part, once its own answer is safe."""
        self._forget(name + "/", "long", "floor", "total", "guess", "moves")

    def _sum(self, part: Part, budget: int) -> int:
        """Bound each group of the opening, and then solve each within what the others leave."""
        groups = {group.name: group for group in part.groups()}
        if unbounded := [group for name, group in groups.items() if not self._floor(name)]:
            floors = self._alone(partial(_floors, unbounded))
            self._keep("floor", {g.name: floor for g, floor in zip(unbounded, floors, strict=True)})

        def total() -> int:
            return min(part.pool.weight + sum(map(self._floor, groups)), NEVER)

        def room(name: str) -> int:
            so_far = total()
            return NEVER if so_far < budget == NEVER else budget - so_far + self._floor(name)

        self._solve(groups, 1, room, self._keep_totals)
        return total()

    def _least(self, part: Part, budget: int) -> int:
        """Race the group's guesses. Of those with equal totals the first wins, as in `choose`."""
        hopefuls = self._alone(partial(_hopefuls, part.pool))
        guesses = {guess.name: guess for guess in map(part.playing, hopefuls)}
        place = {name: place for place, name in enumerate(guesses)}
        best = budget, -1

        def lead(names: Iterable[str]) -> None:
            nonlocal best
            totalled = (name for name in names if self._known("total", name))
            best = min([best, *((self._floor(name), place[name]) for name in totalled)])

        def take(answers: dict[str, Any]) -> None:
            self._keep_totals(answers)
            lead(answers)

        lead(guesses)
        self._solve(guesses, Exact.batch, lambda name: best[0] + (place[name] < best[1]), take)
        if best[0] < budget:
            self._keep("guess", {part.name: hopefuls[best[1]]})
        return best[0]

    def _solve(
        self,
        parts: dict[str, Part],
        batch: int,
        budget: Callable[[str], int],
        take: Callable[[dict[str, Any]], None],
    ) -> None:
        """Find each part's total, or that it is not below what its `budget` is by then."""

        def divide(name: str) -> None:
            within = budget(name)
            total = self.total(parts[name], within)
            take({name: (total, total < within)})

        self.share(
            in_batches(list(parts), batch),
            lambda name: self._is_open(name, budget(name)),
            lambda names: partial(_totals, [(parts[name], budget(name)) for name in names]),
            take,
            divide,
        )

    def _alone(self, answers: Answers) -> list[Any]:
        """Return answers that one worker soon finds, with no limit on its work."""
        results = list(self._crew.run([partial(_listed, answers)]))
        if not results:  # a cluster gave the task up
            raise Stopped
        return results[0]

    def _is_open(self, name: str, budget: int) -> bool:
        return not self._known("total", name) and self._floor(name) < budget

    def _floor(self, name: str) -> int:
        return self._known("total", name) or self._known("floor", name) or 0

    def _known(self, kind: str, name: str) -> Any:
        return self._kept.results.get(f"{kind} {name}")

    def _keep(self, kind: str, by_name: dict[str, Any]) -> None:
        self._kept.add({f"{kind} {name}": found for name, found in by_name.items()})

    def _keep_totals(self, by_name: dict[str, tuple[int, bool]]) -> None:
        """Keep totals, each of which comes with whether it is exact or only a bound."""
        for name, (total, is_exact) in by_name.items():
            self._keep("total" if is_exact else "floor", {name: total})

    def _forget(self, start: str, *kinds: str) -> None:
        self._kept.drop(tuple(f"{kind} {start}" for kind in kinds))


def _while_work_lasts(
    names: list[str], answers: Answers, work: int | None, planner: Planner
) -> tuple[dict[str, Any], list[str]]:
    """Return the answers that there was time and work for, and the names that lacked only work."""
    found: dict[str, Any] = {}
    planner = planner.within(replace(planner.limit, work=work))
    try:
        for name, answer in zip(names, answers(planner), strict=True):
            found[name] = answer
    except OutOfWork:
        return found, names[len(found) :]
    except Stopped:
        pass
    return found, []


def _listed(answers: Answers, planner: Planner) -> list[Any]:
    return list(answers(planner))


def _totals(parts: list[tuple[Part, int]], planner: Planner) -> Iterator[tuple[int, bool]]:
    for part, budget in parts:
        yield (total := planner.total(part.pool, part.opening, budget)), total < budget


def _floors(parts: list[Part], planner: Planner) -> Iterator[int]:
    assert isinstance(planner, Exact)
    for _, pool, opening in parts:
        yield pool.weight if opening else max(pool.weight, planner.prover.lower_bound(pool))


def _hopefuls(pool: Pool, planner: Planner) -> Iterator[int]:
    yield from planner.contenders(pool)


def _moves(parts: list[Part], planner: Planner) -> Iterator[Moves]:
    return (planner.moves(part.pool, part.opening) for part in parts)
